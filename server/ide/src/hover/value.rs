//! A value's type, what it folds to and its dims.

use super::types::{dialect_shape, extent};
use super::{constant, quoted};
use crate::document::ChunkView;
use crate::markdown::code;
use crate::run::brief_constant;
use analysis::fold::{self, Budget, Outcome};
use analysis::shapes::Size;
use asm::Span;
use ir::Value;

impl ChunkView<'_> {
    pub(crate) fn name_of(&self, value: Value) -> String {
        self.ir().value_name(self.ir().origin(value)).map_or("?".into(), |name| name.to_string())
    }

    /// Plain text for a hint.
    pub(crate) fn brief_value(&self, value: Value, budget: &Budget) -> Option<String> {
        match self.chunk.shown(value, budget).map(|known| known.outcome) {
            Some(Outcome::Constant(known)) => Some(brief_constant(&known)),
            Some(Outcome::Value(same)) => self.index_size(value).or_else(|| Some(self.name_of(same))),
            None => self.index_size(value),
        }
    }

    /// Plain text for the title of an action.
    pub(crate) fn brief_outcome(&self, outcome: &Outcome) -> Option<String> {
        match outcome {
            Outcome::Constant(known) => Some(constant::brief(known)),
            Outcome::Value(same) => self.ir().value_name(*same).map(|name| name.to_string()),
        }
    }

    /// The number of elements and bytes, if every dim is known.
    fn known_extent(&self, value: Value) -> Option<String> {
        let ty = self.ir().ty(value);
        if let Some((dims, element)) = dialect_shape(ty) {
            return extent(dims, element);
        }
        if ty.is_scalable() {
            return None;
        }

        let dims: Vec<i64> = self.sizes(value)?.iter().map(Size::as_constant).collect::<Option<_>>()?;
        extent(&dims, ty.element())
    }

    fn folded(&self, value: Value, budget: &Budget) -> Option<String> {
        if let Some(literal) = fold::literal(self.ir(), value) {
            return Some(format!("**Value:** {}", constant::detailed(&literal)));
        }

        let size = self.index_size(value).map(|size| format!("**Value:** {}", code(size)));
        let Some(known) = self.chunk.shown_assuming(value, budget) else { return size };

        let mut lines = Vec::new();
        match known.outcome {
            Outcome::Constant(folded) => lines.push(format!("**Value:** {}", constant::detailed(&folded))),
            Outcome::Value(same) => {
                lines.extend(size);
                lines.push(format!("**Value:** {}", code(format!("same as {}", self.name_of(same)))));
            }
        }

        let caveat = known.assumption.map_or(String::new(), |assumption| format!(", assuming that {assumption}"));
        lines.push(format!("Rule: {}{caveat}", code(known.rule)));
        Some(lines.join("  \n"))
    }

    fn why(&self, value: Value, budget: &Budget) -> Option<String> {
        match self.chunk.shown_assuming(value, budget).map(|known| known.outcome) {
            Some(Outcome::Constant(_)) => self.derivation(value, budget),
            _ if self.index_size(value).is_some_and(|size| size.parse::<i64>().is_ok()) => None,
            _ => self.obstacle(value, budget),
        }
    }

    pub(super) fn value_hover(&self, value: Value, budget: &Budget) -> Vec<String> {
        let name = self.name_of(value);
        let ty = self.ir().ty(value);

        let paragraphs = [
            Some(quoted(&if ty.is_unknown() { name } else { format!("{name}: {ty}") })),
            self.written_types(value),
            self.folded(value, budget),
            self.inferred_dims(value).map(|dims| format!("**Dims:** {}", code(dims))),
            self.held_sizes(value).map(|sizes| format!("**As sizes:** {}", code(sizes))),
            self.known_extent(value).map(|size| format!("**Size:** {size}")),
            self.buffer_hover(value),
            self.why(value, budget),
        ];
        paragraphs.into_iter().flatten().collect()
    }

    /// For a result whose type we cannot tell: the types that its op's text ends with.
    fn written_types(&self, value: Value) -> Option<String> {
        let op = self.ir().defining_op(value).filter(|_| self.ir().ty(value).is_unknown())?;
        let tail = *self.own_spans(op).last()?;
        let pieces = self.pieces(Span { start: tail.start.max(self.unit().name_span(op).end), end: tail.end });

        let mut depth = 0usize;
        let mut start = None;
        let mut end = tail.end;
        for piece in &pieces {
            match piece.text.as_str() {
                "(" | "[" | "{" | "<" => depth += 1,
                ")" | "]" | "}" | ">" => depth = depth.saturating_sub(1),
                ":" if depth == 0 => start = Some(piece.span.start),
                "->" if depth == 0 => start = start.or(Some(piece.span.start)),
                "loc" if depth == 0 => end = piece.span.start,
                _ => {}
            }
        }

        let written = self.quotable(Span { start: start.filter(|&start| start < end)?, end });
        Some(format!("The type is not known here. Its op ends with:\n{}", quoted(written.trim_end())))
    }
}
