//! What the reader takes from a tree: where things begin, but not how they nest.

use std::ops::Range;
use tree_sitter::{Node, Tree, TreeCursor};

/// A place at which the grammar sees something begin.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Mark {
    pub offset: usize,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MarkKind {
    Op,
    Label,
    Alias,
    Region,
}

fn mark(node: Node) -> Option<Mark> {
    let kind = match node.kind() {
        "head" => MarkKind::Op,
        "label" => MarkKind::Label,
        "alias_name" => MarkKind::Alias,
        "{" => MarkKind::Region,
        _ => return None,
    };
    Some(Mark { offset: node.start_byte(), kind })
}

/// Goes through the nodes that touch a range, in text order.
struct Walk<'t> {
    cursor: TreeCursor<'t>,
    range: Range<usize>,
    is_over: bool,
}

impl<'t> Walk<'t> {
    fn new(tree: &'t Tree, range: Range<usize>) -> Walk<'t> {
        Walk { cursor: tree.walk(), range, is_over: false }
    }

    fn node(&self) -> Option<Node<'t>> {
        Some(self.cursor.node()).filter(|node| !self.is_over && node.start_byte() < self.range.end)
    }

    /// Goes past the node and all in it.
    fn skip(&mut self) {
        while !self.is_over && !self.cursor.goto_next_sibling() {
            self.is_over = !self.cursor.goto_parent();
        }
    }

    /// Goes on by one node, and gives the mark that it passes.
    fn step(&mut self) -> Option<Mark> {
        let passed = mark(self.cursor.node()).filter(|mark| mark.offset >= self.range.start);
        if self.cursor.goto_first_child_for_byte(self.range.start).is_none() {
            self.skip();
        }
        passed
    }
}

pub(crate) fn within(tree: &Tree, range: Range<usize>) -> Vec<Mark> {
    let mut walk = Walk::new(tree, range);
    std::iter::from_fn(|| walk.node().map(|_| walk.step())).flatten().collect()
}

/// The part of `range` in which the trees' marks differ. One brace changes the nesting of all that follows it, but
/// hardly any mark.
pub(crate) fn changed(old: &Tree, new: &Tree, range: Range<usize>) -> Option<Range<usize>> {
    let (mut walks, mut marks) = ([old, new].map(|tree| Walk::new(tree, range.clone())), [Vec::new(), Vec::new()]);
    let order = |node: Node| (node.start_byte(), std::cmp::Reverse(node.end_byte()));
    loop {
        let side = match walks.each_ref().map(Walk::node) {
            [Some(old), Some(new)] if old.id() == new.id() && order(old) == order(new) => {
                walks.iter_mut().for_each(Walk::skip);
                continue;
            }
            [Some(old), Some(new)] if order(old) == order(new) => 0..2,
            [Some(old), new] if new.is_none_or(|new| order(old) < order(new)) => 0..1,
            [_, Some(_)] => 1..2,
            _ => break,
        };
        side.for_each(|side| marks[side].extend(walks[side].step()));
    }
    let [mut old, mut new] = marks.each_ref().map(Vec::as_slice);
    while !old.is_empty() && old.first() == new.first() {
        (old, new) = (&old[1..], &new[1..]);
    }
    while !old.is_empty() && old.last() == new.last() {
        (old, new) = (&old[..old.len() - 1], &new[..new.len() - 1]);
    }
    let offsets = || old.iter().chain(new).map(|mark| mark.offset);
    Some(offsets().min()?..offsets().max()? + 1)
}

#[cfg(test)]
mod tests {
    use crate::Structure;

    /// The text between the first and the last mark that inserting `new` before `anchor` adds or removes.
    fn changed(old: &str, anchor: &str, new: &str) -> String {
        let at = old.find(anchor).unwrap();
        let text = [&old[..at], new, &old[at..]].concat();
        let mut structure = Structure::new(|offset| &old.as_bytes()[offset.min(old.len())..], &[]);
        let range = structure
            .edit(at..at, new.len(), |offset| &text.as_bytes()[offset.min(text.len())..], &[], &mut || true)
            .unwrap();
        text[range.unwrap_or_default()].into()
    }

    #[test]
    fn an_unclosed_brace_changes_no_mark_of_later_functions() {
        let functions = "func.func @f() {\n  a.first\n  a.second\n}\n".repeat(200);
        assert_eq!(changed(&functions, "  a.second", "  a.open {\n"), "a.open {");
    }

    /// How often the parser reports its progress when the first bytes of the text are deleted.
    fn work_of_deleting(length: usize, old: &str) -> usize {
        let mut structure = Structure::new(|offset| &old.as_bytes()[offset.min(old.len())..], &[]);
        let new = &old.as_bytes()[length..];

        let mut reports = 0;
        let mut count = || {
            reports += 1;
            true
        };
        structure.edit(0..length, 0, |offset| &new[offset.min(new.len())..], &[], &mut count).unwrap();
        reports
    }

    #[test]
    fn an_edit_passes_over_neither_every_alias_nor_every_op() {
        let aliases: String = (0..20_000).map(|index| format!("#loc{index} = loc(unknown)\n")).collect();
        assert!(work_of_deleting(1, &format!("an.op\n{aliases}")) < 20);

        let ops: String = (0..20_000).map(|index| format!("  %v{index} = an.op\n")).collect();
        assert!(work_of_deleting("// note\n".len(), &format!("// note\nmodule {{\n{ops}}}\n")) < 20);
    }

    #[test]
    fn an_unclosed_brace_reaches_an_alias_that_it_takes_in() {
        let text = "a.first\na.second\n#one = 1\na.third\n";
        assert_eq!(changed(text, "a.second", "a.open {\n"), "a.open {\na.second\n#");
    }
}
