//! What each token is, for semantic highlighting.

use crate::document::ChunkView;
use crate::{Document, TextRange};
use asm::{Lexer, Span, Token, TokenKind};
use ir::{Name, Traits};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Highlight {
    Op,
    Value,
    /// An argument of a function.
    Parameter,
    Block,
    Symbol,
    Type,
    /// An attribute's alias, or a dialect's attribute.
    Attribute,
    /// The key of an attribute.
    Key,
    Keyword,
    Number,
    String,
    Comment,
    /// `RUN:`, `CHECK:` or `expected-error` in a comment.
    Directive,
}

const CONTAINERS: &[&str] = &["tensor", "memref", "vector", "complex", "tuple", "index", "none", "bf16", "tf32"];

fn is_type_word(word: &str) -> bool {
    let sized = ["si", "ui", "i", "f"].iter().find_map(|prefix| word.strip_prefix(prefix));
    CONTAINERS.contains(&word) || sized.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Where in a comment a test tool's directive stands.
fn directive(comment: &str) -> Option<TextRange> {
    let body = comment.trim_start_matches(['/', ' ', '\t']);
    let start = comment.len() - body.len();
    let length = body.find(|c: char| !(c.is_ascii_alphanumeric() || "-_".contains(c))).unwrap_or(body.len());
    let (word, rest) = body.split_at(length);
    let is_prefix = word.len() > 1 && word == word.to_uppercase() && !matches!(word, "TODO" | "FIXME" | "NOTE");
    match word.starts_with("expected-") {
        true => Some(start..start + length),
        false => (is_prefix && rest.starts_with([':', '{']))
            .then(|| start..start + length + usize::from(rest.starts_with(':'))),
    }
}

impl ChunkView<'_> {
    fn highlights(&self, span: Span, all: &mut Vec<(TextRange, Highlight)>) {
        let (unit, ir, lines) = (self.unit(), self.ir(), self.lines(span));
        let ops: Vec<_> = unit.op_at(lines.start).into_iter().chain(unit.ops_in(lines)).collect();
        let names: FxHashSet<Span> =
            ops.iter().filter(|&&op| !ir.name(op).is_empty()).map(|&op| unit.name_span(op)).collect();
        let is_parameter = |token: &Token| {
            let near = ops[..ops.partition_point(|&op| unit.span(op).start <= token.start)].last();
            let value =
                near.and_then(|&op| unit.lookup(ir.children(op).next().unwrap_or(op), Name::new(&token.text[1..])));
            let entry = value.filter(|&value| ir.defining_op(value).is_none()).and_then(|value| ir.value_block(value));
            entry.is_some_and(|entry| {
                ir.incoming(entry).is_empty() && ir.block_op(entry).is_some_and(|op| ir.has(op, Traits::FUNCTION))
            })
        };
        let text = self.slice(lines);
        let (mut tokens, mut previous_end) = (Lexer::new(&text, lines.start).peekable(), None);
        while let Some(token) = tokens.next() {
            let (range, is_attached) = (self.range(token.span()), previous_end == Some(token.start));
            previous_end = (matches!(token.kind, TokenKind::Value | TokenKind::Integer)
                || matches!(token.text, "?" | "*" | "]"))
            .then(|| token.end());
            let highlight = match token.kind {
                _ if names.contains(&token.span()) => Highlight::Op,
                TokenKind::Comment => match directive(token.text) {
                    Some(word) => {
                        let (start, end) = (range.start + word.start, range.start + word.end);
                        let parts = [
                            (range.start..start, Highlight::Comment),
                            (start..end, Highlight::Directive),
                            (end..range.end, Highlight::Comment),
                        ];
                        all.extend(parts.into_iter().filter(|(part, _)| !part.is_empty()));
                        continue;
                    }
                    None => Highlight::Comment,
                },
                TokenKind::Value if is_parameter(&token) => Highlight::Parameter,
                TokenKind::Value => Highlight::Value,
                TokenKind::Hash if is_attached => Highlight::Value,
                TokenKind::Hash => Highlight::Attribute,
                TokenKind::Block => Highlight::Block,
                TokenKind::Symbol => Highlight::Symbol,
                TokenKind::Bang => Highlight::Type,
                TokenKind::Integer
                    if tokens.peek().is_some_and(|next| next.start == token.end() && next.text.starts_with('x')) =>
                {
                    Highlight::Type
                }
                TokenKind::Integer | TokenKind::Float => Highlight::Number,
                TokenKind::String => Highlight::String,
                TokenKind::Word if is_type_word(token.text) || is_attached && token.text.starts_with('x') => {
                    Highlight::Type
                }
                TokenKind::Word if tokens.peek().is_some_and(|next| next.text == "=") => Highlight::Key,
                TokenKind::Word => Highlight::Keyword,
                TokenKind::Punctuation | TokenKind::Invalid | TokenKind::End => continue,
            };
            all.push((range, highlight));
        }
    }
}

impl Document {
    /// The tokens of the lines that `range` touches, in order. None spans lines.
    pub fn highlights(&self, range: TextRange) -> Vec<(TextRange, Highlight)> {
        let mut all = Vec::new();
        self.views_in(range).for_each(|(view, span)| view.highlights(span, &mut all));
        all
    }
}
