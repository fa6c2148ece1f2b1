//! Definitions and references.

use crate::cursor::{Target, symbol_name};
use crate::document::ChunkView;
use crate::{Document, TextRange};
use asm::{Lexer, Span, TokenKind};
use ir::{Block, Name, Op, Value};
use rustc_hash::FxHashSet;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Mention {
    pub range: TextRange,
    pub is_definition: bool,
}

impl ChunkView<'_> {
    /// The tokens are searched, since one operand may be named several times, as in affine indices.
    fn value_mentions(&self, value: Value) -> Vec<Span> {
        let unit = self.unit();
        let ir = self.ir();
        let Some(name) = ir.value_name(value).map(|name| name.name) else { return Vec::new() };

        let mut worklist: Vec<Op> = self.namesakes(value).into_iter().flat_map(|namesake| ir.users(namesake)).collect();
        if ir.owner(value).is_none() {
            worklist.extend(unit.naming_op(value));
        }

        let mut seen = FxHashSet::default();
        let mut spans = Vec::new();
        while let Some(op) = worklist.pop() {
            if !seen.insert(op) || !unit.is_written(op) {
                continue;
            }

            // An opaque op stands between the value and its uses in the op's regions.
            for &inner in unit.header_values(op) {
                if ir.value_name(inner).is_some_and(|own| own.name == name) {
                    worklist.extend(ir.users(inner));
                }
            }
            spans.extend(self.uses_of_name(op, name));
        }
        spans
    }

    /// The values that the definition of the value's name defines: the rest of its group, or an argument of each
    /// region, as in `stablehlo.while`.
    fn namesakes(&self, value: Value) -> Vec<Value> {
        let unit = self.unit();
        let mut values = self.group_of(value);

        if self.ir().defining_op(value).is_none()
            && let Some(owner) = self.ir().owner(value)
        {
            let definition = unit.definition_span(value);
            values.extend(self.entry_arguments(owner).filter(|&other| unit.definition_span(other) == definition));
        }
        values
    }

    /// Where the op's own text has `%name`, other than to define a value.
    fn uses_of_name(&self, op: Op, name: Name) -> Vec<Span> {
        let unit = self.unit();
        let defined = unit.defined_values(op).filter(|&(value, _)| self.ir().owner(value).is_some());
        let definitions: FxHashSet<Span> = defined.filter_map(|(value, _)| unit.definition_span(value)).collect();

        let named =
            self.own_pieces(op).into_iter().filter(|piece| piece.kind == TokenKind::Value && name == &piece.text[1..]);
        named.map(|piece| piece.span).filter(|span| !definitions.contains(span)).collect()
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
        if self.is_in_comment(offset) {
            return self.test_name_at(offset).map_or_else(|| self.checked_symbol(offset), |name| name.definition());
        }

        let (view, offset) = self.view_at(offset);
        let Some((target, _)) = view.target_at(offset) else { return view.resource_definition(offset) };
        Some(view.range(view.definition_of(target)?))
    }

    pub fn references(&self, offset: usize) -> Vec<Mention> {
        if let Some(name) = self.test_name_at(offset) {
            return name.mentions();
        }

        let (view, offset) = self.view_at(offset);
        let Some((target, _)) = view.target_at(offset) else { return Vec::new() };
        let definition = view.definition_of(target);

        let mention = |span| Mention { range: view.range(span), is_definition: Some(span) == definition };
        view.mentions(target).into_iter().map(mention).collect()
    }
}
