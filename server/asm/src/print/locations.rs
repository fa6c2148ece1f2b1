//! The locations that `--mlir-print-debuginfo` prints. The IR holds none, so they are taken from the text.

use crate::parse::KEPT_ALIAS_BYTES;
use crate::{Lexer, Span, TokenKind, Unit};
use ir::{AttrKind, Name, Op, Quoted, Value};
use ods::Ir;
use rustc_hash::FxHashMap;

const UNKNOWN: &str = "unknown";

/// Each location is the text between the parentheses of `loc(…)`.
#[derive(Default)]
pub struct Locations {
    ops: FxHashMap<Op, String>,
    arguments: FxHashMap<Value, String>,
}

impl Locations {
    /// For `ir`, which is the unit's IR or a rewritten copy of it. What has no location in `text` gets its place in the
    /// file, which `line_and_column` gives for an offset into `text`.
    pub fn new(unit: &Unit, ir: &Ir, text: &str, file: &str, line_and_column: impl Fn(u32) -> (u32, u32)) -> Locations {
        let place = |(line, column)| format!("{}:{line}:{column}", Quoted(file.as_bytes()));
        let mut locations = Locations::default();
        locations.ops.insert(unit.root, place((0, 0)));

        for op in unit.ir.walk(unit.root).skip(1) {
            let location = match unit.ir.parent(op) {
                Some(parent) if !unit.is_written(op) => locations.of_op(parent).to_owned(),
                _ => match stated_location(tail_of(unit, op, text)) {
                    Some(stated) => without_aliases(unit, stated),
                    None => place(line_and_column(unit.name_span(op).start)),
                },
            };

            for &argument in unit.ir.blocks_in(op).flat_map(|block| unit.ir.args(block)) {
                let own = unit.definition_span(argument).map(|name| {
                    match stated_location(rest_of_argument(&text[name.end as usize..])) {
                        Some(stated) => without_aliases(unit, stated),
                        None => place(line_and_column(name.start)),
                    }
                });
                locations.arguments.insert(argument, own.unwrap_or_else(|| location.clone()));
            }
            locations.ops.insert(op, location);
        }

        locations.hand_on_to_new_ops(unit, ir);
        locations
    }

    /// A new op takes the location of the op whose result it replaces, or else that of its user.
    fn hand_on_to_new_ops(&mut self, unit: &Unit, ir: &Ir) {
        let ops: Vec<Op> = ir.walk(unit.root).collect();
        let (old_ops, new_ops): (Vec<Op>, Vec<Op>) = ops.into_iter().partition(|op| self.ops.contains_key(op));

        for user in old_ops {
            // Operands that were dropped or added no longer pair up.
            if unit.ir.operands(user).len() != ir.operands(user).len() {
                continue;
            }
            let (old_operands, operands) = (unit.ir.operands(user), ir.operands(user));
            let gone = old_operands.iter().filter(|old| !operands.contains(old));
            let come = operands.iter().filter(|new| !old_operands.contains(new));
            for (&old, &new) in gone.zip(come) {
                if let Some((replaced, replacement)) = unit.ir.defining_op(old).zip(ir.defining_op(new)) {
                    let location = self.of_op(replaced).to_owned();
                    self.ops.entry(replacement).or_insert(location);
                }
            }
        }

        for op in new_ops.into_iter().rev() {
            let user = ir.results(op).iter().find_map(|&result| ir.users(result).next());
            let location = user.map_or(UNKNOWN, |user| self.of_op(user)).to_owned();
            self.ops.entry(op).or_insert(location);
        }
    }

    pub(super) fn of_op(&self, op: Op) -> &str {
        self.ops.get(&op).map_or(UNKNOWN, String::as_str)
    }

    pub(super) fn of_argument(&self, argument: Value) -> &str {
        self.arguments.get(&argument).map_or(UNKNOWN, String::as_str)
    }
}

/// The op's text after its name and its regions.
fn tail_of<'a>(unit: &Unit, op: Op, text: &'a str) -> &'a str {
    let regions = unit.ir.regions(op).iter().filter_map(|&region| unit.region_span(region));
    let start = regions.map(|span| span.end).fold(unit.name_span(op).end, u32::max);
    &text[Span { start, end: unit.span(op).end.max(start) }.range()]
}

/// The `: type {attributes} loc(…)` at the start of `text`.
fn rest_of_argument(text: &str) -> &str {
    let mut tokens = Lexer::new(text, 0);
    if tokens.token().text != ":" {
        return "";
    }

    let mut brackets = 0;
    let mut angles = 0;
    for token in tokens {
        match token.text {
            "," | ")" | "=" if brackets == 0 && angles == 0 => return &text[..token.start as usize],
            "(" | "[" | "{" => brackets += 1,
            ")" | "]" | "}" => brackets -= 1,
            // Within brackets these may be comparisons.
            "<" if brackets == 0 => angles += 1,
            ">" if brackets == 0 => angles -= 1,
            _ => {}
        }
    }
    ""
}

/// What is inside the `loc(…)` that ends `text`.
pub fn stated_location(text: &str) -> Option<&str> {
    let tokens: Vec<_> = Lexer::new(text, 0).filter(|token| token.kind != TokenKind::Comment).collect();
    let closing = tokens.last().filter(|last| last.text == ")")?;

    let mut depth = 0;
    let opening = tokens.iter().rposition(|token| {
        depth += i32::from(token.text == ")") - i32::from(token.text == "(");
        depth == 0
    })?;

    let is_location = tokens[..opening].last()?.text == "loc";
    is_location.then(|| text[tokens[opening].end() as usize..closing.start as usize].trim())
}

/// The printer writes out aliases, except the largest, whose definitions it keeps.
fn without_aliases(unit: &Unit, location: &str) -> String {
    let mut expanded = String::new();
    let mut copied = 0;
    for token in Lexer::new(location, 0) {
        let alias = unit.aliases.get(&Name::new(token.text)).filter(|alias| alias.expansion <= KEPT_ALIAS_BYTES);
        let replacement = match alias.map(|alias| (&alias.value, alias.value.kind())) {
            Some((_, AttrKind::Location(inner))) => inner.clone(),
            Some((value, _)) => value.to_string(),
            None if token.kind == TokenKind::Comment => String::new(),
            None => continue,
        };
        expanded += &location[copied..token.start as usize];
        expanded += &replacement;
        copied = token.end() as usize;
    }

    expanded += &location[copied..];
    ir::join(expanded.lines().map(str::trim), " ")
}
