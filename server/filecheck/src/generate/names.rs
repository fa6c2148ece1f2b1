//! Names the captures of one function after the values of its input.

use super::printed::PrintedLine;
use crate::InputOp;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

pub struct Namer<'a> {
    input: &'a [InputOp],
    /// The input's ops that no printed op stands for yet, by their operands, or for want of any by their text.
    by_content: FxHashMap<String, VecDeque<usize>>,
    /// The same by name, for the names that the output has as often as the input.
    by_name: FxHashMap<&'a str, VecDeque<usize>>,
    is_claimed: Vec<bool>,
    /// The names of the printed ops.
    printed_names: FxHashSet<String>,
    /// The names that the input has for the arguments that are still to be printed, for the op at each indentation.
    arguments: FxHashMap<usize, &'a [String]>,
    /// How many captures have each name.
    taken: FxHashMap<String, usize>,
    /// Whether the captures must outlast a label.
    is_global: bool,
}

/// The op's name without its dialect, which the printer leaves out of some.
fn mnemonic(op_name: &str) -> &str {
    op_name.rsplit('.').next().unwrap_or(op_name)
}

fn content_key<'n>(operands: impl Iterator<Item = &'n str>, tail: &str) -> String {
    let operands = ir::join(operands, " %");
    if operands.is_empty() { format!("={tail}") } else { operands }
}

/// In upper case, and without what a capture's name may not have.
pub fn capture_spelling(name: &str) -> String {
    name.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter.to_ascii_uppercase() } else { '_' }).collect()
}

fn is_numbered(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_digit())
}

impl<'a> Namer<'a> {
    pub fn new(input: &'a [InputOp], printed: &[PrintedLine], is_global: bool) -> Namer<'a> {
        let mut printed_counts: FxHashMap<&str, usize> = FxHashMap::default();
        for name in printed.iter().filter_map(PrintedLine::op_name) {
            *printed_counts.entry(mnemonic(name)).or_default() += 1;
        }

        let mut by_content: FxHashMap<String, VecDeque<usize>> = FxHashMap::default();
        let mut by_name: FxHashMap<&str, VecDeque<usize>> = FxHashMap::default();
        for (index, op) in input.iter().enumerate() {
            by_content
                .entry(content_key(op.operands.iter().map(String::as_str), &op.tail))
                .or_default()
                .push_back(index);
            by_name.entry(mnemonic(&op.name)).or_default().push_back(index);
        }
        by_name.retain(|name, ops| printed_counts.get(name) == Some(&ops.len()));

        Namer {
            input,
            by_content,
            by_name,
            is_claimed: vec![false; input.len()],
            printed_names: printed_counts.into_keys().map(String::from).collect(),
            arguments: FxHashMap::default(),
            taken: FxHashMap::default(),
            is_global,
        }
    }

    /// The input's op that a printed one stands for. `operands` has the input's names of the values that it uses.
    pub fn claim(&mut self, line: &PrintedLine, operands: &[&str], is_header: bool) -> Option<&'a InputOp> {
        let name = mnemonic(line.op_name()?);
        let claimed =
            if is_header { Some(0).filter(|_| !self.input.is_empty()) } else { self.partner(name, operands, line) };

        let op = claimed.map(|index| {
            self.is_claimed[index] = true;
            &self.input[index]
        });
        self.arguments.insert(line.indent, op.map_or(&[], |op| &op.arguments));
        op
    }

    fn partner(&mut self, name: &str, operands: &[&str], line: &PrintedLine) -> Option<usize> {
        /// So many ops with the same operands are compared by name.
        const COMPARED: usize = 16;

        let is_claimed = &self.is_claimed;
        let mut alike = self.by_content.get_mut(&content_key(operands.iter().copied(), &line.tail()));
        if let Some(alike) = &mut alike {
            while alike.pop_front_if(|index| is_claimed[*index]).is_some() {}
        }
        let alike =
            || alike.iter().flat_map(|alike| alike.iter().copied().take(COMPARED)).filter(|&index| !is_claimed[index]);

        // An op whose name is gone from the output has been lowered to another.
        let name_of = |index: usize| mnemonic(&self.input[index].name);
        let same = alike().find(|&index| name_of(index) == name);
        let lowered = || alike().find(|&index| !self.printed_names.contains(name_of(index)));

        let in_order = self.by_name.get_mut(name).and_then(VecDeque::pop_front);
        let in_order = in_order.filter(|&index| !is_claimed[index] && !operands.is_empty());
        same.or(in_order).or_else(lowered)
    }

    /// The input's name for the next argument of the op that is printed at this indentation.
    pub fn next_argument(&mut self, indent: usize) -> Option<&'a str> {
        let remaining = self.arguments.get_mut(&indent)?;
        let (first, rest) = remaining.split_first()?;
        *remaining = rest;
        Some(first)
    }

    /// A name that no other capture of the function has. Numbers say nothing, so the op's name stands in for them.
    pub fn capture(&mut self, input_name: Option<&str>, printed_name: &str, op_name: Option<&str>) -> String {
        // The printer counts equal names on, as in `%cst_0`, and arguments as in `%arg3`.
        let without_count = |name: &'_ str| -> String {
            let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
            if stem == "arg" { stem } else { stem.strip_suffix('_').unwrap_or(name) }.to_owned()
        };

        let stem = match input_name.filter(|name| !is_numbered(name)) {
            Some(name) => name.to_owned(),
            None if is_numbered(printed_name) => op_name.map_or("value", mnemonic).to_owned(),
            None => without_count(printed_name),
        };
        let stem = capture_spelling(if stem.is_empty() || is_numbered(&stem) { "value" } else { &stem });

        let mut name = stem.clone();
        while self.taken.contains_key(&name) {
            let count = self.taken.entry(stem.clone()).or_default();
            *count += 1;
            name = format!("{stem}_{count}");
        }
        self.taken.insert(name.clone(), 1);

        if self.is_global { format!("${name}") } else { name }
    }
}
