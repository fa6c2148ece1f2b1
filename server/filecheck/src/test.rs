//! A test file, with all that its comments say.

use crate::directive::Prefixes;
use crate::invocation::{DEFAULT_PREFIX, is_filecheck};
use crate::lines::range_in;
use crate::{Capture, Directive, Expectation, Invocation, Kind, Lines, Script, TextRange, shell, touches};

/// Each directive is resolved once for each run of FileCheck, so no more runs than this are followed.
const MAX_READERS: usize = 64;

pub struct Test {
    pub text: String,
    pub lines: Lines,
    pub script: Script,
    pub invocations: Vec<Invocation>,
    /// In text order.
    pub directives: Vec<Directive>,
    pub captures: Vec<Capture>,
    pub expectations: Vec<Expectation>,
    pub(crate) prefixes: Prefixes,
    /// Stands in for FileCheck in a file whose `RUN` lines do not show it, so that `CHECK` lines still lead somewhere.
    assumed: Option<Invocation>,
}

impl Test {
    pub fn parse(text: String) -> Test {
        let lines = Lines::of(&text);
        let script = Script::parse(&text, &lines);
        let invocations = Invocation::all_in(&script);

        let default = || Invocation { prefixes: vec![DEFAULT_PREFIX.into()], ..Invocation::default() };
        let assumed = invocations.is_empty().then(default);

        let mut checks: Vec<String> = invocations.iter().chain(&assumed).flat_map(|run| run.prefixes.clone()).collect();
        checks.sort_by(|one, other| (other.len(), one).cmp(&(one.len(), other)));
        checks.dedup();
        let comments = invocations.first().map_or(vec!["COM".into(), "RUN".into()], |run| run.comment_prefixes.clone());
        let prefixes = Prefixes { checks, comments };

        let directives = lines.texts(&text).filter_map(|(line, own)| prefixes.directive_in(&text, line, own)).collect();
        let expectations = Expectation::all_in(&text, &lines);

        let captures = Vec::new();
        let mut test = Test { text, lines, script, invocations, directives, captures, expectations, prefixes, assumed };
        test.captures = Capture::all_in(&test);
        test
    }

    /// The invocations whose reading of the file is followed.
    pub(crate) fn readers(&self) -> impl Iterator<Item = &Invocation> {
        self.invocations.iter().chain(&self.assumed).take(MAX_READERS)
    }

    pub fn line_text(&self, line: usize) -> &str {
        &self.text[self.lines.range(line)]
    }

    pub fn prefixes(&self) -> &[String] {
        &self.prefixes.checks
    }

    /// Whether FileCheck takes the word for a prefix of checks, or of comments.
    pub fn has_prefix(&self, word: &str) -> bool {
        self.prefixes.checks.iter().chain(&self.prefixes.comments).any(|prefix| prefix == word)
    }

    pub fn prefix_of(&self, directive: &Directive) -> &str {
        &self.text[directive.prefix.clone()]
    }

    pub fn directive_on(&self, line: usize) -> Option<&Directive> {
        let index = self.directives.binary_search_by_key(&line, |directive| directive.line).ok()?;
        Some(&self.directives[index])
    }

    /// The index of the capture whose name is at the offset.
    pub fn capture_at(&self, offset: usize) -> Option<usize> {
        self.captures.iter().position(|capture| touches(&capture.name, offset))
    }

    /// The definitions that a use at `offset` in the directive can refer to, nearest first.
    pub fn captures_in_scope(&self, directive: &Directive, offset: usize) -> impl Iterator<Item = &Capture> {
        let reader = self.readers().find(|reader| reader.has_prefix(self.prefix_of(directive)));
        let is_read = move |other: &Directive| reader.is_some_and(|reader| reader.has_prefix(self.prefix_of(other)));

        let mut labels = self.directives.iter().rev().filter(|other| other.kind == Kind::Label && is_read(other));
        let label = labels
            .find(|label| label.name.start < offset)
            .filter(|_| reader.is_some_and(|reader| reader.scopes_variables));
        let scope_start = label.map_or(0, |label| label.name.start);

        self.captures.iter().rev().filter(move |capture| {
            let is_alive = capture.name.start >= scope_start || self.text[capture.name.clone()].starts_with('$');
            let own = self.directive_on(self.lines.line_of(capture.name.start));
            capture.is_definition && capture.block.end <= offset && is_alive && own.is_none_or(is_read)
        })
    }

    /// The captures that must keep one name with this one, in text order: its definitions, their uses, and so on.
    pub fn linked_captures(&self, capture: usize) -> Vec<usize> {
        let mut neighbours = vec![Vec::new(); self.captures.len()];
        for (index, capture) in self.captures.iter().enumerate() {
            for &definition in &capture.definitions {
                neighbours[index].push(definition);
                neighbours[definition].push(index);
            }
        }

        let mut linked = Vec::new();
        let mut worklist = vec![capture];
        while let Some(index) = worklist.pop() {
            linked.push(index);
            worklist.append(&mut neighbours[index]);
        }

        linked.sort_by_key(|&index| self.captures[index].name.start);
        linked.dedup();
        linked
    }

    /// Each prefix that the script's lines name after `--check-prefix` or `--check-prefixes`.
    pub fn prefix_declarations(&self) -> Vec<TextRange> {
        let mut declarations = Vec::new();

        for line in self.script.ranges() {
            for after_flag in self.text[line.clone()].split("-check-prefix").skip(1) {
                let value =
                    after_flag.strip_prefix("es").unwrap_or(after_flag).trim_start_matches(['=', ' ', '"', '\'']);
                let length =
                    value.bytes().take_while(|&byte| crate::directive::is_word_byte(byte) || byte == b',').count();
                declarations.extend(value[..length].split(',').map(|prefix| range_in(&self.text, prefix)));
            }
        }
        declarations
    }

    /// The word `FileCheck` of each run that names no prefix, and so reads `CHECK`.
    pub fn default_prefix_users(&self) -> Vec<TextRange> {
        let mut users = Vec::new();

        for (index, command) in self.script.commands.iter().enumerate() {
            let written = command.ranges.iter().flat_map(|range| {
                let words = shell::stages(&self.text[range.clone()]).into_iter().flat_map(|stage| stage.words);
                let programs = words.filter(|word| is_filecheck(&word.text));
                programs.map(|word| range.start + word.range.start..range.start + word.range.end)
            });

            let invocations = self.invocations.iter().filter(|invocation| invocation.command == index);
            let names_none = |run: &Invocation| !command.text[run.range.clone()].contains("-check-prefix");
            users.extend(written.zip(invocations).filter(|(_, run)| names_none(run)).map(|(word, _)| word));
        }
        users
    }
}
