//! Completes the name or word at the cursor.

mod names;
mod words;

use crate::document::ChunkView;
use crate::tokens::Piece;
use crate::{Document, TextRange};
use asm::{Span, TokenKind};
use ir::Op;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum CompletionKind {
    Dialect,
    Op,
    Value,
    Block,
    Symbol,
    Alias,
    Type,
    Keyword,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: String,
    /// What to insert in place of the label, where the editor has snippets.
    pub snippet: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Completions {
    /// The whole word that an item replaces.
    pub range: TextRange,
    /// Best first.
    pub items: Vec<Completion>,
}

/// More items than this are of no use before more is typed.
pub const MAX_ITEMS: usize = 1000;

impl Completion {
    fn new(kind: CompletionKind, label: impl ToString, detail: impl ToString) -> Completion {
        Completion {
            label: label.to_string(),
            kind,
            detail: crate::markdown::shortened(&detail.to_string(), 120),
            snippet: None,
        }
    }
}

/// Where the cursor is.
struct Site<'a> {
    view: ChunkView<'a>,
    /// The word being completed, and its part before the cursor.
    word: Span,
    typed: String,
    /// The tokens before the word on its line, and whether any follow it.
    before: Vec<Piece>,
    ends_line: bool,
}

impl Site<'_> {
    /// The op whose text the word is part of, or else the one that it follows or stands in.
    fn near_op(&self) -> Option<Op> {
        self.view.op_being_typed(self.word.end).or_else(|| self.view.unit().op_before(self.word.start))
    }
}

impl ChunkView<'_> {
    /// The op whose own text holds the offset, or ends before it on its line.
    pub(crate) fn op_being_typed(&self, offset: u32) -> Option<Op> {
        let (unit, line) = (self.unit(), self.lines(Span::at(offset, 0)));
        let is_near = |&op: &Op| self.own_spans(op).iter().any(|span| span.start <= offset && span.end > line.start);
        let is_in_region = |op: Op| {
            let mut regions = unit.ir.regions(op).iter().filter_map(|&region| unit.region_span(region));
            regions.any(|span| span.start < offset && offset < span.end)
        };
        unit.ir
            .ancestors(unit.op_before(offset)?)
            .filter(|&op| unit.is_written(op))
            .find(is_near)
            .filter(|&op| !is_in_region(op))
    }
}

impl Document {
    pub fn completions(&self, offset: usize) -> Option<Completions> {
        let (view, offset) = self.view_at(offset);
        let mut before = view.pieces(view.lines(Span::at(offset, 0)));
        let ends_line = before.iter().all(|piece| piece.span.start < offset || piece.kind == TokenKind::Comment);
        before.retain(|piece| piece.span.start < offset);
        let word = before.pop_if(|last| last.span.end >= offset && last.kind != TokenKind::Punctuation);
        if word.as_ref().is_some_and(|word| {
            matches!(word.kind, TokenKind::Comment | TokenKind::String) || word.text.starts_with('"')
        }) {
            return None;
        }
        // Before its dot, an op's name is completed only as far as its dialect.
        let dot = word
            .as_ref()
            .filter(|word| word.kind == TokenKind::Word)
            .and_then(|word| Some(word.span.start + word.text.find('.')? as u32));
        let mut word = word.map_or(Span::at(offset, 0), |word| word.span);
        word.end = dot.filter(|&dot| offset <= dot).unwrap_or(word.end);
        let site = Site { view, word, typed: view.slice(Span { start: word.start, end: offset }), before, ends_line };
        let mut items = match site.typed.chars().next() {
            Some('%') => site.values(),
            Some('^') => site.blocks(),
            Some('@') => site.symbols(),
            Some('#' | '!') => Some(site.aliases()),
            Some('0'..='9') => None,
            _ if site.starts_op() => Some(site.ops()),
            _ => Some(site.keywords_and_types()),
        }?;
        items.truncate(MAX_ITEMS);
        Some(Completions { range: view.range(word), items })
    }
}
