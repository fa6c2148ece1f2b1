//! Which definition each use of a capture refers to. That may differ between the runs of FileCheck that read the use.

use crate::invocation::defined_name;
use crate::lines::range_in;
use crate::{Directive, Invocation, Kind, Test, TextRange, shell};
use rustc_hash::FxHashMap;

/// One mention of a variable, in a pattern or after `-D`.
pub struct Capture {
    pub name: TextRange,
    /// With its brackets, or with its value.
    pub block: TextRange,
    pub is_definition: bool,
    pub is_numeric: bool,
    /// For a use: the indices of its definitions, ascending.
    pub definitions: Vec<usize>,
    /// For a use: the first invocation that is certain to have no definition for it.
    pub undefined_in: Option<usize>,
}

pub fn is_capture_name(name: &str) -> bool {
    let name = name.strip_prefix('$').unwrap_or(name);
    let starts_well = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');

    starts_well && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// The definitions that are in force, by name and by whether they are numeric.
type Scope<'a> = FxHashMap<(&'a str, bool), usize>;

impl Capture {
    fn new(name: TextRange, block: TextRange, is_definition: bool, is_numeric: bool) -> Capture {
        Capture { name, block, is_definition, is_numeric, definitions: Vec::new(), undefined_in: None }
    }

    /// Those of the command lines, and then those of the patterns in text order.
    pub(crate) fn all_in(test: &Test) -> Vec<Capture> {
        let mut captures: Vec<Capture> = test.script.ranges().flat_map(|line| defined_in(&test.text, line)).collect();
        let defined_count = captures.len();

        let mut first_captures = Vec::new();
        for directive in &test.directives {
            first_captures.push(captures.len());
            captures.extend(directive.pattern.variables.iter().map(|variable| {
                Capture::new(variable.name.clone(), variable.block.clone(), variable.is_definition, variable.is_numeric)
            }));
        }

        let mut resolver = Resolver { test, captures, defined_count, first_captures };
        for (index, invocation) in test.readers().enumerate() {
            resolver.resolve(index, invocation);
        }

        for capture in &mut resolver.captures {
            capture.definitions.sort_unstable();
            capture.definitions.dedup();
        }
        resolver.captures
    }
}

/// The `-D` definitions in a line of the script.
fn defined_in(text: &str, line: &TextRange) -> Vec<Capture> {
    let line = &text[line.clone()];
    let mut captures = Vec::new();
    let mut follows_flag = false;

    for word in shell::stages(line).into_iter().flat_map(|stage| stage.words) {
        let written = &line[word.range];
        let after_flag = written.trim_start_matches(['"', '\'']).strip_prefix("-D");
        let definition = if follows_flag { Some(written) } else { after_flag };
        follows_flag = written == "-D";

        let Some(definition) = definition.map(|definition| definition.trim_start_matches(['"', '\''])) else {
            continue;
        };
        let name = defined_name(definition);
        if is_capture_name(name) {
            captures.push(Capture::new(
                range_in(text, name),
                range_in(text, written),
                true,
                definition.starts_with('#'),
            ));
        }
    }
    captures
}

struct Resolver<'a> {
    test: &'a Test,
    captures: Vec<Capture>,
    /// So many of the captures are defined on command lines.
    defined_count: usize,
    /// For each directive, the index of its first capture.
    first_captures: Vec<usize>,
}

impl<'a> Resolver<'a> {
    fn key(&self, capture: usize) -> (&'a str, bool) {
        let capture = &self.captures[capture];
        (&self.test.text[capture.name.clone()], capture.is_numeric)
    }

    /// What `-D` defines. Of several definitions of one name, the invocation's is the last up to its own line.
    fn initial_scope(&self, invocation: &Invocation) -> Scope<'a> {
        let own_lines = self.test.script.commands.get(invocation.command).map(|command| &command.ranges);
        let end = own_lines.and_then(|ranges| ranges.last()).map_or(0, |range| range.end);

        let mut earlier: Vec<usize> =
            (0..self.defined_count).filter(|&index| self.captures[index].name.end <= end).collect();
        earlier.sort_by_key(|&index| self.captures[index].name.start);

        let keyed = earlier.into_iter().map(|index| (self.key(index), index));
        keyed.filter(|((name, _), _)| invocation.defined.iter().any(|defined| defined == name)).collect()
    }

    fn resolve(&mut self, index: usize, invocation: &Invocation) {
        let test = self.test;
        let mut scope = self.initial_scope(invocation);

        // What must not match is looked for only once the next match is known, so it may use that one's captures.
        let mut waiting = Vec::new();
        let mut was_dag = false;

        for (position, directive) in test.directives.iter().enumerate() {
            if !invocation.has_prefix(test.prefix_of(directive)) {
                continue;
            }

            if was_dag && directive.kind != Kind::Dag {
                self.follow_all(&mut waiting, index, &mut scope);
            }
            was_dag = directive.kind == Kind::Dag;

            if directive.kind == Kind::Not {
                waiting.push(position);
            } else {
                self.follow(position, index, &mut scope);
            }
            if !matches!(directive.kind, Kind::Not | Kind::Dag) {
                self.follow_all(&mut waiting, index, &mut scope);
            }

            if directive.kind == Kind::Label && invocation.scopes_variables {
                scope.retain(|(name, _), _| name.starts_with('$'));
            }
        }
        self.follow_all(&mut waiting, index, &mut scope);
    }

    fn follow_all(&mut self, directives: &mut Vec<usize>, invocation: usize, scope: &mut Scope<'a>) {
        for directive in directives.drain(..) {
            self.follow(directive, invocation, scope);
        }
    }

    /// Resolves the uses of a directive, and adds its definitions to the scope.
    fn follow(&mut self, position: usize, invocation: usize, scope: &mut Scope<'a>) {
        let directive: &Directive = &self.test.directives[position];
        let first = self.first_captures[position];
        let is_certain = self.test.invocations.get(invocation).is_some_and(|invocation| invocation.is_certain);

        // A number has its new value only after the line, as in `[[#N:N+1]]`.
        let mut new_numbers = Vec::new();

        for index in first..first + directive.pattern.variables.len() {
            let key = self.key(index);
            let capture = &mut self.captures[index];

            match scope.get(&key) {
                _ if capture.is_definition && capture.is_numeric => new_numbers.push((key, index)),
                _ if capture.is_definition => drop(scope.insert(key, index)),
                Some(&definition) => capture.definitions.push(definition),
                None if is_certain => drop(capture.undefined_in.get_or_insert(invocation)),
                None => {}
            }
        }
        scope.extend(new_numbers);
    }
}
