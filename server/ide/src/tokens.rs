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
        let unit = self.unit();
        let whole = unit.span(op);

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

pub fn is_opening(text: &str) -> bool {
    matches!(text, "(" | "[" | "{" | "<")
}

pub fn is_closing(text: &str) -> bool {
    matches!(text, ")" | "]" | "}" | ">")
}

/// Follows one token on a stack of the indices of open brackets.
fn follow_bracket(tokens: &[Piece], index: usize, open: &mut Vec<usize>) {
    let is_angle = |&open: &usize| tokens[open].text == "<";

    match tokens[index].text.as_str() {
        text if is_opening(text) => open.push(index),
        // An affine set compares with `<=` and `>=`, so angle brackets need not come in pairs.
        ">" => drop(open.pop_if(|last| is_angle(last))),
        text if is_closing(text) => {
            let partner = open.iter().rposition(|open| !is_angle(open));
            open.truncate(partner.unwrap_or(0));
        }
        _ => {}
    }
}

/// The indices of the brackets that the tokens leave open, outermost first.
pub fn open_brackets(tokens: &[Piece]) -> Vec<usize> {
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        follow_bracket(tokens, index, &mut open);
    }
    open
}

/// The index of the bracket that closes the one at `opening`.
pub fn closing_bracket(tokens: &[Piece], opening: usize) -> Option<usize> {
    let mut open = Vec::new();

    (opening..tokens.len()).find(|&index| {
        follow_bracket(tokens, index, &mut open);
        open.is_empty()
    })
}

/// The items of a list, split at the commas that stand outside brackets. There is always at least one.
pub fn list_items(tokens: &[Piece]) -> Vec<&[Piece]> {
    let mut items = Vec::new();
    let mut open = Vec::new();
    let mut start = 0;

    for (index, token) in tokens.iter().enumerate() {
        follow_bracket(tokens, index, &mut open);
        if token.text == "," && open.is_empty() {
            items.push(&tokens[start..index]);
            start = index + 1;
        }
    }

    items.push(&tokens[start..]);
    items
}
