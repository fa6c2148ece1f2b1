//! Inlay hints: what a value folds to, and the dims that its type leaves open.

use crate::document::ChunkView;
use crate::markdown::shortened;
use crate::{Document, TextRange};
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

impl ChunkView<'_> {
    fn hint(&self, op: Op, value: Value, kinds: &[HintKind]) -> Option<Hint> {
        // A member of a group has no name of its own to stand after, and a constant shows its value already.
        if self.ir().value_name(value)?.member.is_some() || self.ir().has(op, Traits::CONSTANT) {
            return None;
        }

        let text_of = |kind: HintKind| match kind {
            HintKind::Value => self.brief_value(value).or_else(|| self.decided(op)).map(|text| format!("⇒ {text}")),
            HintKind::Dims => self.brief_dims(value, HINT_BYTES - ": ".len()).map(|text| format!(": {text}")),
        };
        let (kind, text) = kinds.iter().find_map(|&kind| Some((kind, text_of(kind)?)))?;

        let offset = self.range(self.unit().definition_span(value)?).end;
        Some(Hint { offset, kind, text: shortened(&text, HINT_BYTES) })
    }
}

impl Document {
    /// For each result, the first of `kinds` that has something to say.
    pub fn hints(&self, range: TextRange, kinds: &[HintKind]) -> Vec<Hint> {
        let mut hints = Vec::new();
        for (view, span) in self.views_in(range) {
            for op in view.unit().ops_in(span) {
                hints.extend(view.ir().results(op).iter().filter_map(|&result| view.hint(op, result, kinds)));
            }
        }
        hints
    }
}
