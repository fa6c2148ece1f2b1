//! Large constants: where they stand in the text, and the text without them.

use crate::TextRange;
use crate::document::ChunkView;
use asm::{Lexer, Span, Token, TokenKind};
use ir::{Attr, AttrKind, Op};
use ods::Ir;

/// Elements that take more text than this are left out.
pub(crate) const LARGE_BYTES: usize = 256;
/// The start of a blob's string, through the digits of its alignment.
const ALIGNMENT_BYTES: usize = "\"0x04000000".len();

/// The op's `dense` and `dense_resource` attributes.
pub(crate) fn elements_attrs(ir: &Ir, op: Op) -> impl Iterator<Item = &Attr> {
    let attrs = ir.attrs(op).iter().map(|(_, attr)| attr);
    attrs.filter(|attr| matches!(attr.kind(), AttrKind::Dense(_) | AttrKind::DenseResource(..)))
}

/// If `keyword` starts a `dense<…>` or its like, takes the rest of that from `tokens` and gives its span.
pub(crate) fn take_elements(keyword: &Token, tokens: &mut Lexer) -> Option<Span> {
    if !matches!(keyword.text, "dense" | "dense_resource" | "sparse") {
        return None;
    }

    let mut rest = tokens.clone();
    if rest.token().text != "<" {
        return None;
    }
    let closing = rest.find(|token| matches!(token.text, "<" | ">" | "{" | "}")).filter(|token| token.text == ">")?;

    *tokens = rest;
    Some(Span { start: keyword.start, end: closing.end() })
}

/// The text as MLIR prints it when told to elide elements. Every line keeps its number.
pub fn without_large_constants(text: &str) -> String {
    let mut shortened = String::new();
    let mut copied = 0;

    let mut tokens = Lexer::new(text, 0);
    while let Some(token) = tokens.next() {
        let elements = take_elements(&token, &mut tokens);
        let range = elements.unwrap_or(token.span()).range();
        let is_blob = token.kind == TokenKind::String && token.text.starts_with("\"0x");
        if range.len() <= LARGE_BYTES || elements.is_none() && !is_blob {
            continue;
        }

        shortened += &text[copied..range.start];
        if is_blob {
            shortened += &token.text[..token.text.floor_char_boundary(ALIGNMENT_BYTES)];
            shortened += "\"";
        } else {
            shortened += "dense_resource<__elided__>";
            shortened.extend(text[range.clone()].matches(['\r', '\n']));
        }
        copied = range.end;
    }
    shortened + &text[copied..]
}

impl<'a> ChunkView<'a> {
    /// The attribute whose `dense<…>` or `dense_resource<…>` holds the offset, and the span of its keyword.
    pub(crate) fn elements_at(&self, offset: u32) -> Option<(&'a Attr, Span)> {
        let op = self.unit().op_at(offset)?;
        let candidates: Vec<&Attr> = elements_attrs(self.ir(), op).collect();
        if candidates.is_empty() {
            return None;
        }

        let own = self.own_spans(op).into_iter().find(|span| span.touches(offset))?;
        let text = self.slice(own);
        let mut tokens = Lexer::new(&text, own.start);

        let mut key = "";
        let mut previous = "";
        while let Some(token) = tokens.next().filter(|token| token.start <= offset) {
            if take_elements(&token, &mut tokens).is_some_and(|span| span.touches(offset)) {
                // The op's own syntax may give the attribute no key.
                let keyed = self.ir().attr(op, key).filter(|_| previous == "=");
                let keyed = keyed.filter(|&keyed| candidates.iter().any(|&other| std::ptr::eq(keyed, other)));
                return Some((keyed.or((candidates.len() == 1).then(|| candidates[0]))?, token.span()));
            }
            (key, previous) = (previous, token.text);
        }
        None
    }

    /// Where the file's resources give the blob of the `dense_resource<…>` at the offset.
    pub(crate) fn resource_definition(&self, offset: u32) -> Option<TextRange> {
        let AttrKind::DenseResource(key, ..) = self.elements_at(offset)?.0.kind() else { return None };
        Some(self.range(self.unit().resource_span(*key)?))
    }
}
