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
        calls.for_each(|(op, span)| groups.entry(op).or_default().push(self.range(span)));
        groups.into_iter().filter_map(|(op, ranges)| Some(Calls { item: self.item(op)?, ranges })).collect()
    }
}

impl Document {
    fn symbol_at(&self, offset: usize) -> Option<(ChunkView<'_>, Op)> {
        let (view, offset) = self.view_at(offset);
        if let (Target::Symbol(op), _) = view.target_at(offset)? { Some((view, op)) } else { None }
    }

    pub fn callable(&self, offset: usize) -> Option<Item> {
        self.symbol_at(offset).and_then(|(view, op)| view.item(op))
    }

    pub fn callers(&self, offset: usize) -> Vec<Calls> {
        let Some((view, callee)) = self.symbol_at(offset) else { return Vec::new() };
        let (ir, definition) = (view.ir(), view.symbol_span(callee));
        let caller = |span: Span| {
            Some((ir.ancestors(view.unit().op_at(span.start + 1)?).find(|&op| ir.symbol_name(op).is_some())?, span))
        };
        view.grouped(
            view.mentions(Target::Symbol(callee))
                .into_iter()
                .filter(|&span| Some(span) != definition)
                .filter_map(caller),
        )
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
