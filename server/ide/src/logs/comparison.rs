//! Two listings side by side. The old one takes over the names of the new, so that only real changes differ.

use super::alignment::align;
use super::listing::{Line, Mention, Variable, listing};
use crate::Document;
use crate::format::STEP;
use ir::Name;
use rustc_hash::{FxHashMap, FxHashSet};

/// Two texts for any tool that compares lines.
pub struct Diff {
    pub before: String,
    pub after: String,
    /// For each line of `after`, its line in the dump or the file.
    pub lines: Vec<usize>,
}

/// One side of a comparison.
pub struct Side<'a> {
    pub lines: Vec<&'a Line>,
    /// For each line, the one that it is paired with on the other side.
    partners: Vec<Option<usize>>,
    /// What each variable is on the other side.
    counterparts: FxHashMap<Variable, &'a Mention>,
}

pub struct Comparison<'a> {
    pub old: Side<'a>,
    pub new: Side<'a>,
    /// The names of the new variables that have a counterpart. No other old variable may go by one of them.
    taken_names: FxHashSet<Name>,
}

impl<'a> Side<'a> {
    fn new(lines: Vec<&'a Line>) -> Side<'a> {
        Side { partners: vec![None; lines.len()], lines, counterparts: FxHashMap::default() }
    }

    /// The line on the `other` side that this one is paired with, or else the one that defines what it defines.
    pub fn counterpart(&self, index: usize, other: &Side) -> Option<usize> {
        self.partners[index].or_else(|| {
            let mut defined = self.lines[index].mentions.iter().filter(|mention| mention.is_definition);
            let wanted = defined.find_map(|mention| self.counterparts.get(&mention.variable))?.variable;

            let defines_it = |mention: &Mention| mention.is_definition && mention.variable == wanted;
            other.lines.iter().position(|line| line.op.is_some() && line.mentions.iter().any(defines_it))
        })
    }
}

impl<'a> Comparison<'a> {
    pub fn new(old: Vec<&'a Line>, new: Vec<&'a Line>) -> Comparison<'a> {
        let pairs = align(&old, &new);
        let (equal, similar): (Vec<_>, Vec<_>) =
            pairs.into_iter().partition(|&(one, other)| old[one].key == new[other].key);

        let mut comparison = Comparison { old: Side::new(old), new: Side::new(new), taken_names: FxHashSet::default() };

        // The surest evidence comes first. A use pairs the result of a replaced op with that of its replacement.
        for pairs in [equal, similar] {
            for are_definitions in [true, false] {
                pairs.iter().for_each(|&pair| comparison.pair_lines(pair, are_definitions));
            }
        }
        comparison
    }

    fn pair_lines(&mut self, (old, new): (usize, usize), are_definitions: bool) {
        self.old.partners[old] = Some(new);
        self.new.partners[new] = Some(old);

        let mentions = |line: &'a Line| line.mentions.iter().filter(move |name| name.is_definition == are_definitions);
        for (old, new) in mentions(self.old.lines[old]).zip(mentions(self.new.lines[new])) {
            let are_free = !self.old.counterparts.contains_key(&old.variable)
                && !self.new.counterparts.contains_key(&new.variable);

            if are_free && old.name[..1] == new.name[..1] {
                self.old.counterparts.insert(old.variable, new);
                self.new.counterparts.insert(new.variable, old);
                self.taken_names.insert(new.name);
            }
        }
    }

    fn new_name(&self, old: &Mention) -> String {
        match self.old.counterparts.get(&old.variable) {
            Some(new) => new.name.to_string(),
            None if self.taken_names.contains(&old.name) => format!("{}_old", old.name),
            None => old.name.to_string(),
        }
    }

    /// The new line that an old one has the same tokens as.
    fn equal_line(&self, old: usize) -> Option<&'a Line> {
        let partner = self.new.lines[self.old.partners[old]?];
        (partner.key == self.old.lines[old].key).then_some(partner)
    }

    /// The old line with the new names, and with the new spacing if only that differs.
    pub fn renamed(&self, old: usize) -> String {
        let line = self.old.lines[old];
        let names: Vec<String> = line.mentions.iter().map(|mention| self.new_name(mention)).collect();

        self.equal_line(old).unwrap_or(line).spelt(names.iter().map(String::as_str))
    }

    pub fn diff(&self) -> Diff {
        let mut diff = Diff { before: String::new(), after: String::new(), lines: Vec::new() };

        let margin = self.new.lines.first().map_or(0, |line| line.indent);
        for line in &self.new.lines {
            diff.after += &format!("{}{}\n", " ".repeat(line.indent.saturating_sub(margin)), line.as_written());
            diff.lines.push(line.number);
        }

        let mut shifts: FxHashMap<usize, isize> = FxHashMap::default();
        for (index, line) in self.old.lines.iter().enumerate() {
            let shift = *shifts.entry(line.dump).or_insert_with(|| self.shift_of_dump(index));
            let equal_indent = self.equal_line(index).map(|equal| equal.indent.saturating_sub(margin));

            let indent = equal_indent.unwrap_or(line.indent.saturating_add_signed(shift));
            diff.before += &format!("{}{}\n", " ".repeat(indent), self.renamed(index));
        }
        diff
    }

    /// How far the old lines of one dump move, given the first of them. What is compared starts at the margin, and a
    /// function that was dumped alone goes into its module.
    fn shift_of_dump(&self, first: usize) -> isize {
        match (first, self.old.lines[first].indent) {
            (0, indent) => -(indent as isize),
            (_, 0) => STEP as isize,
            _ => 0,
        }
    }
}

pub fn diff_of_documents(old: &Document, new: &Document) -> Diff {
    let old = listing(old, 0);
    let new = listing(new, 1);

    Comparison::new(old.iter().collect(), new.iter().collect()).diff()
}
