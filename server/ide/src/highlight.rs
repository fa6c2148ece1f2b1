//! What each token is, for semantic highlighting.

use crate::document::ChunkView;
use crate::test_file::comment_parts;
use crate::{Document, TextRange};
use asm::{Lexer, Span, Token, TokenKind};
use filecheck::Test;
use ir::{Name, Op, Traits, ValueDef};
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
    let width = ["si", "ui", "i", "f"].iter().find_map(|prefix| word.strip_prefix(prefix));
    CONTAINERS.contains(&word) || width.is_some_and(|width| width.starts_with(|first: char| first.is_ascii_digit()))
}

/// What the token is, going by the text alone.
fn classify(previous: Option<&Token>, token: &Token, next: Option<&Token>) -> Option<Highlight> {
    // The lexer cuts `%r#1` in two, and `4x?xf32` in several.
    let continues_previous = previous.is_some_and(|previous| {
        let may_be_continued =
            matches!(previous.kind, TokenKind::Value | TokenKind::Integer) || matches!(previous.text, "?" | "*" | "]");
        may_be_continued && previous.end() == token.start
    });
    let is_dim = next.is_some_and(|next| next.start == token.end() && next.text.starts_with('x'));

    Some(match token.kind {
        TokenKind::Comment => Highlight::Comment,
        TokenKind::Value => Highlight::Value,
        TokenKind::Hash if continues_previous => Highlight::Value,
        TokenKind::Hash => Highlight::Attribute,
        TokenKind::Block => Highlight::Block,
        TokenKind::Symbol => Highlight::Symbol,
        TokenKind::Bang => Highlight::Type,
        TokenKind::Integer if is_dim => Highlight::Type,
        TokenKind::Integer | TokenKind::Float => Highlight::Number,
        TokenKind::String => Highlight::String,
        TokenKind::Word if is_type_word(token.text) => Highlight::Type,
        TokenKind::Word if continues_previous && token.text.starts_with('x') => Highlight::Type,
        TokenKind::Word if next.is_some_and(|next| next.text == "=") => Highlight::Key,
        TokenKind::Word => Highlight::Keyword,
        TokenKind::Punctuation | TokenKind::Invalid | TokenKind::End => return None,
    })
}

impl ChunkView<'_> {
    /// `ops` are those on the token's lines, in text order.
    fn is_parameter(&self, token: &Token, ops: &[Op]) -> bool {
        let unit = self.unit();
        let ir = self.ir();
        let Some(&op) = ops[..ops.partition_point(|&op| unit.span(op).start <= token.start)].last() else {
            return false;
        };

        // What an op declares for its body is in scope only from the body's first op.
        let value = unit.lookup(ir.children(op).next().unwrap_or(op), Name::new(&token.text[1..]));
        let Some(ValueDef::Argument(block, _)) = value.map(|value| ir.value_def(value)) else { return false };

        ir.incoming(block).is_empty() && ir.block_op(block).is_some_and(|owner| ir.has(owner, Traits::FUNCTION))
    }

    fn highlights(&self, span: Span, test: Option<&Test>, all: &mut Vec<(TextRange, Highlight)>) {
        let unit = self.unit();
        let lines = self.lines(span);

        let ops: Vec<Op> = unit.op_at(lines.start).into_iter().chain(unit.ops_in(lines)).collect();
        let named_ops = ops.iter().filter(|&&op| !self.ir().name(op).is_empty());
        let op_names: FxHashSet<Span> = named_ops.map(|&op| unit.name_span(op)).collect();

        let text = self.slice(lines);
        let mut tokens = Lexer::new(&text, lines.start).peekable();
        let mut previous = None;

        while let Some(token) = tokens.next() {
            let range = self.range(token.span());

            match classify(previous.as_ref(), &token, tokens.peek()) {
                _ if op_names.contains(&token.span()) => all.push((range, Highlight::Op)),
                Some(Highlight::Comment) => all.extend(comment_parts(test, token.text, range)),
                _ if token.kind == TokenKind::Value && self.is_parameter(&token, &ops) => {
                    all.push((range, Highlight::Parameter))
                }
                Some(highlight) => all.push((range, highlight)),
                None => {}
            }
            previous = Some(token);
        }
    }
}

impl Document {
    /// The tokens of the lines that `range` touches, in order. None spans lines.
    pub fn highlights(&self, range: TextRange) -> Vec<(TextRange, Highlight)> {
        let mut all = Vec::new();
        for (view, span) in self.views_in(range) {
            view.highlights(span, self.test_with_commands(), &mut all);
        }
        all
    }
}
