//! Inlay hints: what a value folds to, and the dims that its type leaves open.

use crate::document::ChunkView;
use crate::markdown::shortened;
use crate::{Document, TextRange};
use analysis::fold::Budget;
use asm::Span;
use ir::{Op, Traits, Value};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum HintKind {
    Value,
    Dims,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Hint {
    pub offset: usize,
    pub kind: HintKind,
    pub text: String,
}

const HINT_BYTES: usize = 48;
/// The count of a group of results stands within this much text after its name.
const COUNT_BYTES: usize = 32;

impl ChunkView<'_> {
    /// The offset after the value's name, and what a text there starts with. The members of `%r:2` stand after the
    /// count, each with its number.
    pub(crate) fn hint_place(&self, value: Value) -> Option<(usize, String)> {
        let name = self.unit().definition_span(value)?;
        let Some(member) = self.ir().value_name(value)?.member else {
            return Some((self.range(name).end, String::new()));
        };

        let rest = self.prefix(Span { start: name.end, end: self.whole().end }, COUNT_BYTES);
        let count = asm::Lexer::new(&rest, name.end).nth(1)?;
        Some((self.range(count.span()).end, format!("#{member} ")))
    }

    fn hint(&self, op: Op, value: Value, kinds: &[HintKind], budget: &Budget) -> Option<Hint> {
        // A constant shows its value already.
        if self.ir().has(op, Traits::CONSTANT) {
            return None;
        }
        let (offset, member) = self.hint_place(value)?;

        let text_of = |kind: HintKind| match kind {
            HintKind::Value => {
                self.brief_value(value, budget).or_else(|| self.decided(op)).map(|text| format!("⇒ {text}"))
            }
            HintKind::Dims => self.brief_dims(value, HINT_BYTES - ": ".len()).map(|text| format!(": {text}")),
        };
        let (kind, text) = kinds.iter().find_map(|&kind| Some((kind, text_of(kind)?)))?;

        Some(Hint { offset, kind, text: member + &shortened(&text, HINT_BYTES) })
    }
}

impl Document {
    /// For each result, the first of `kinds` that has something to say.
    pub fn hints(&self, range: TextRange, kinds: &[HintKind]) -> Vec<Hint> {
        self.hints_while(range, kinds, &|| true)
    }

    /// The evaluator stops as soon as `is_wanted` says no, and its values are then left out.
    pub fn hints_while(&self, range: TextRange, kinds: &[HintKind], is_wanted: &dyn Fn() -> bool) -> Vec<Hint> {
        let budget = Budget::new(is_wanted);

        let mut hints = if kinds.contains(&HintKind::Dims) { self.compiler_hints(&range) } else { Vec::new() };
        for (view, span) in self.views_in(range) {
            for op in view.unit().ops_in(span) {
                hints.extend(view.ir().results(op).iter().filter_map(|&result| view.hint(op, result, kinds, &budget)));
            }
        }
        hints
    }
}
