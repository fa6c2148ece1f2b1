//! The tokens of an op's own text, and of the line at the cursor.

use crate::document::ChunkView;
use asm::{Lexer, Span, TokenKind};
use ir::Op;

/// A token that does not borrow the text.
#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: TokenKind,
    pub text: String,
    pub span: Span,
}

impl ChunkView<'_> {
    /// `span` starts between tokens.
    pub fn pieces(&self, span: Span) -> Vec<Piece> {
        let text = self.slice(span);
        Lexer::new(&text, span.start)
            .map(|token| Piece { kind: token.kind, text: token.text.into(), span: token.span() })
            .collect()
    }

    /// The op's text, without that of its regions.
    pub fn own_spans(&self, op: Op) -> Vec<Span> {
        let (unit, whole) = (self.unit(), self.unit().span(op));
        let mut regions: Vec<Span> =
            unit.ir.regions(op).iter().filter_map(|&region| unit.region_span(region)).collect();
        regions.sort();
        let starts = [whole.start].into_iter().chain(regions.iter().map(|region| region.end));
        let ends = regions.iter().map(|region| region.start).chain([whole.end]);
        starts.zip(ends).map(|(start, end)| Span { start, end }).filter(|span| span.start < span.end).collect()
    }

    /// Without comments.
    pub fn own_pieces(&self, op: Op) -> Vec<Piece> {
        self.own_spans(op)
            .into_iter()
            .flat_map(|span| self.pieces(span))
            .filter(|piece| piece.kind != TokenKind::Comment)
            .collect()
    }

    /// The tokens of the cursor's line through the one at the cursor, if it is on one. Between a name and
    /// punctuation, it is on the name.
    pub fn pieces_through(&self, offset: u32) -> Vec<Piece> {
        let mut pieces = self.pieces(self.lines(Span::at(offset, 0)));
        pieces.retain(|piece| piece.span.start <= offset);
        if let [.., name, last] = &pieces[..]
            && last.kind == TokenKind::Punctuation
            && name.span.end == offset
        {
            pieces.pop();
        }
        if pieces.last().is_some_and(|last| last.span.touches(offset)) { pieces } else { Vec::new() }
    }
}
