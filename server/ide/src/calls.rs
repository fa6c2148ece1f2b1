//! The call hierarchy. Any mention of a symbol counts as a call, since an unknown op may be one.

use crate::cursor::Target;
use crate::document::ChunkView;
use crate::{Document, Item, TextRange};
use asm::{Lexer, Span, TokenKind};
use indexmap::IndexMap;
use ir::Op;

/// The other symbol, and where the calls stand.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Calls {
    pub item: Item,
    pub ranges: Vec<TextRange>,
}

impl ChunkView<'_> {
    fn grouped(&self, calls: impl Iterator<Item = (Op, Span)>) -> Vec<Calls> {
        let mut groups = IndexMap::<Op, Vec<TextRange>>::new();
        for (op, span) in calls {
            groups.entry(op).or_default().push(self.range(span));
        }

        groups.into_iter().filter_map(|(op, ranges)| Some(Calls { item: self.item(op)?, ranges })).collect()
    }

    /// The innermost symbol whose text holds the span.
    fn symbol_around(&self, span: Span) -> Option<Op> {
        let op = self.unit().op_at(span.start + 1)?;
        self.ir().ancestors(op).find(|&around| self.ir().symbol_name(around).is_some())
    }
}

impl Document {
    fn symbol_at(&self, offset: usize) -> Option<(ChunkView<'_>, Op)> {
        let (view, offset) = self.view_at(offset);
        let (Target::Symbol(op), _) = view.target_at(offset)? else { return None };
        Some((view, op))
    }

    pub fn callable(&self, offset: usize) -> Option<Item> {
        self.symbol_at(offset).and_then(|(view, op)| view.item(op))
    }

    pub fn callers(&self, offset: usize) -> Vec<Calls> {
        let Some((view, callee)) = self.symbol_at(offset) else { return Vec::new() };
        let definition = view.symbol_span(callee);

        let uses = view.mentions(Target::Symbol(callee)).into_iter().filter(|&span| Some(span) != definition);
        view.grouped(uses.filter_map(|span| Some((view.symbol_around(span)?, span))))
    }

    pub fn callees(&self, offset: usize) -> Vec<Calls> {
        let Some((view, caller)) = self.symbol_at(offset) else { return Vec::new() };
        let whole = view.unit().span(caller);
        let text = view.slice(whole);

        let symbols = Lexer::new(&text, whole.start).filter(|token| token.kind == TokenKind::Symbol);
        view.grouped(symbols.filter_map(|token| match view.target_at(token.start + 1)? {
            (Target::Symbol(callee), span) if view.symbol_span(callee) != Some(span) => Some((callee, span)),
            _ => None,
        }))
    }
}
