//! Shows a template on one line, with what is optional in `⟦…⟧`.

use super::{Match, Part, Presence, Template};
use crate::TextRange;

/// The words that a bracket follows at a distance. After other words, it follows as in a call.
const PREPOSITIONS: &[&str] = &["to", "in", "into", "by", "step", "init", "x", "output_shape"];

/// Decides where spaces go between the pieces of an op, as MLIR prints them.
pub(super) struct Spacing {
    /// Whether the last piece opens a bracket.
    is_open: bool,
    /// Whether an opening bracket would follow the last piece without a space.
    takes_bracket: bool,
}

impl Spacing {
    /// MLIR prints `memref.alloc()` but `scf.while (…)`.
    pub fn after_name(template: &Template) -> Spacing {
        Spacing { is_open: false, takes_bracket: !template.has_region() }
    }

    pub fn after_keyword() -> Spacing {
        Spacing { is_open: false, takes_bracket: true }
    }

    pub fn before_literal(&mut self, text: &str) -> &'static str {
        let opens = matches!(text, "(" | "[" | "<");
        let hugs = self.is_open || matches!(text, "," | ")" | "]" | ">") || opens && self.takes_bracket;

        self.is_open = opens;
        self.takes_bracket = text.ends_with(char::is_alphanumeric) && !PREPOSITIONS.contains(&text);
        if hugs { "" } else { " " }
    }

    /// `start` is the text that the hole starts with.
    pub fn before_hole(&mut self, start: &str) -> &'static str {
        let hugs = self.is_open || start.starts_with('<') && self.takes_bracket;

        self.is_open = false;
        self.takes_bracket = true;
        if hugs { "" } else { " " }
    }
}

pub struct Label {
    pub text: String,
    /// Where each hole stands in the text.
    pub holes: Vec<TextRange>,
}

struct Writer {
    label: Label,
    spacing: Spacing,
    /// The `⟦` that go before the next piece, after its space.
    pending_marks: String,
}

impl Writer {
    fn push(&mut self, space: &str, text: &str) {
        self.label.text += space;
        self.label.text += &std::mem::take(&mut self.pending_marks);
        self.label.text += text;
    }

    fn literal(&mut self, text: &str) {
        let space = self.spacing.before_literal(text);
        self.push(space, text);
    }

    fn parts(&mut self, parts: &[Part]) {
        for part in parts {
            match part {
                Part::Literal(text) => self.literal(text),
                Part::Region { .. } => self.literal("{…}"),
                Part::Attributes { .. } => {}
                Part::Group(Presence::PerResult, inner) => self.parts(inner),
                Part::Group(_, inner) => {
                    self.pending_marks.push('⟦');
                    self.parts(inner);
                    self.push("", "⟧");
                }
                Part::Hole(hole) => {
                    let name = format!("{}{}", hole.name, if hole.is_list { "…" } else { "" });
                    let space = self.spacing.before_hole(&name);
                    self.push(space, &name);

                    let end = self.label.text.len();
                    self.label.holes.push(end - name.len()..end);
                }
            }
        }
    }
}

impl Template {
    pub fn label(&self) -> Label {
        let label = Label { text: self.name.into(), holes: Vec::new() };
        let mut writer = Writer { label, spacing: Spacing::after_name(self), pending_marks: String::new() };

        writer.parts(&self.parts);
        writer.label
    }

    /// The index in the label of the hole that the user is at, or comes to next.
    pub fn active_hole(&self, matched: &Match) -> Option<usize> {
        let is_hole = |part: &Part| matches!(part, Part::Hole(_));
        let parts = || matched.expected.iter().map(|expected| expected.part);
        let next = parts().find(|part| is_hole(part)).or_else(|| parts().next_back())?;

        let leaves = Part::leaves(&self.parts);
        let before = leaves.into_iter().take_while(|&leaf| !std::ptr::eq(leaf, next));
        Some(before.filter(|leaf| is_hole(leaf)).count())
    }
}
