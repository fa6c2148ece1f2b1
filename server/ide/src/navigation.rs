//! Definitions and references.

use crate::cursor::{Target, symbol_name};
use crate::document::ChunkView;
use crate::{Document, TextRange};
use asm::{Lexer, Span, TokenKind};
use ir::{Block, Op, Value};
use rustc_hash::FxHashSet;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Mention {
    pub range: TextRange,
    pub is_definition: bool,
}

impl ChunkView<'_> {
    /// The tokens are searched, since one operand may be named several times, as in affine indices.
    fn value_mentions(&self, value: Value) -> Vec<Span> {
        let (unit, ir) = (self.unit(), self.ir());
        let Some(name) = ir.value_name(value).map(|name| name.name) else { return Vec::new() };
        // One name may stand for an argument of each region, as in `stablehlo.while`.
        let owner = ir.owner(value).filter(|_| ir.defining_op(value).is_none());
        let arguments = owner
            .into_iter()
            .flat_map(|op| ir.regions(op))
            .filter_map(|&region| ir.entry(region))
            .flat_map(|entry| ir.args(entry));
        let twins = arguments.copied().filter(|&other| unit.definition_span(other) == unit.definition_span(value));
        let mut ops: Vec<Op> =
            self.group_of(value).into_iter().chain(twins).flat_map(|member| ir.users(member)).collect();
        ops.extend(unit.naming_op(value).filter(|_| ir.owner(value).is_none()));
        let (mut seen, mut spans) = (FxHashSet::default(), Vec::new());
        while let Some(op) = ops.pop() {
            if !seen.insert(op) || !unit.is_written(op) {
                continue;
            }
            let passed_in = unit
                .header_values(op)
                .iter()
                .filter(|&&inner| ir.value_name(inner).is_some_and(|own| own.name == name));
            ops.extend(passed_in.flat_map(|&inner| ir.users(inner)));
            let own = unit.defined_values(op).filter(|&(own, _)| ir.owner(own).is_some());
            let definitions: FxHashSet<Span> = own.filter_map(|(own, _)| unit.definition_span(own)).collect();
            let named = self
                .own_pieces(op)
                .into_iter()
                .filter(|piece| piece.kind == TokenKind::Value && name == &piece.text[1..]);
            spans.extend(named.map(|piece| piece.span).filter(|span| !definitions.contains(span)));
        }
        spans
    }

    fn block_mentions(&self, block: Block) -> Vec<Span> {
        let sites = self.ir().incoming(block).iter().flat_map(|&branch| self.unit().successor_sites(branch));
        sites.filter(|&(name, _)| Some(name) == self.ir().block_name(block)).map(|(_, span)| span).collect()
    }

    /// Any attribute, type or unread text may name a symbol or an alias, so the whole chunk is searched.
    fn mentions_anywhere(&self, target: Target, may_name_it: impl Fn(&asm::Token) -> bool) -> Vec<Span> {
        let text = String::from(self.text);
        let candidates = Lexer::new(&text, 0).filter(may_name_it).map(|token| token.span());
        candidates.filter(|span| self.target_at(span.start + 1) == Some((target, *span))).collect()
    }

    /// In text order, the definition too.
    pub(crate) fn mentions(&self, target: Target) -> Vec<Span> {
        let mut spans = match target {
            Target::Value(value) => self.value_mentions(value),
            Target::Block(block) => self.block_mentions(block),
            Target::Symbol(op) => {
                let name = self.ir().symbol_name(op);
                self.mentions_anywhere(target, |token| {
                    token.kind == TokenKind::Symbol && symbol_name(token.text) == name
                })
            }
            Target::Alias(name) => self.mentions_anywhere(target, |token| name == token.text),
            Target::Op(_) => Vec::new(),
        };
        spans.extend(self.definition_of(target));
        spans.sort();
        spans.dedup();
        spans
    }
}

impl Document {
    pub fn definition(&self, offset: usize) -> Option<TextRange> {
        let (view, offset) = self.view_at(offset);
        Some(view.range(view.definition_of(view.target_at(offset)?.0)?))
    }

    pub fn references(&self, offset: usize) -> Vec<Mention> {
        let (view, offset) = self.view_at(offset);
        let Some((target, _)) = view.target_at(offset) else { return Vec::new() };
        let definition = view.definition_of(target);
        view.mentions(target)
            .into_iter()
            .map(|span| Mention { range: view.range(span), is_definition: Some(span) == definition })
            .collect()
    }
}
