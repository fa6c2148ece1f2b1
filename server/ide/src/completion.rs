//! Completes the name or word at the cursor.

mod attributes;
mod definitions;
mod items;
mod keywords;
mod names;
mod ops;
mod types;
mod values;
mod wanted;

use crate::document::ChunkView;
use crate::template::Match;
use crate::tokens::Piece;
use crate::typed_op::TypedOp;
use crate::{Document, TextRange};
use asm::{Span, TokenKind};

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
    Attribute,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: String,
    /// Plain text.
    pub documentation: Option<String>,
    /// What to insert, if that is not the label.
    pub text: Option<String>,
    /// What to insert in place of either, where the editor has snippets.
    pub snippet: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Completions {
    /// The whole word that an item replaces.
    pub range: TextRange,
    /// Best first.
    pub items: Vec<Completion>,
    /// Whether typing on may bring other items, so that the editor has to ask again rather than filter these.
    pub is_incomplete: bool,
}

/// More items than this are of no use before more is typed.
const MAX_ITEMS: usize = 1000;
/// A list shows no more of an item's detail than this.
const DETAIL_BYTES: usize = 120;

impl Completion {
    pub(crate) fn new(kind: CompletionKind, label: impl ToString, detail: impl ToString) -> Completion {
        let detail = crate::markdown::shortened(&detail.to_string(), DETAIL_BYTES);
        Completion { label: label.to_string(), kind, detail, documentation: None, text: None, snippet: None }
    }
}

/// Where the cursor is.
struct Site<'a> {
    view: ChunkView<'a>,
    /// The word being completed.
    word: Span,
    /// The word's part before the cursor.
    typed: String,
    /// The tokens before the word on its line.
    before: Vec<Piece>,
    /// The tokens after the word on its line, without a comment.
    after: Vec<Piece>,
    /// Whether the word is in the quotes of a string.
    is_quoted: bool,
    /// The op whose name the word follows.
    op: Option<TypedOp>,
}

fn is_name_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.' | '$')
}

/// The part of the token that completion replaces, or `None` if nothing can be offered there.
fn word_in(token: &Piece, previous: Option<&Piece>, offset: u32) -> Option<Span> {
    let Span { mut start, mut end } = token.span;

    if let Some(content) = token.text.strip_prefix('"') {
        start += 1;
        end = start + content.find(|character| !is_name_part(character)).unwrap_or(content.len()) as u32;
    }

    // The lexer reads `4x8xf32` as a number and a word.
    let follows_dim = previous.is_some_and(|previous| {
        let is_dim = previous.kind == TokenKind::Integer || matches!(previous.text.as_str(), "?" | "*" | "]");
        is_dim && previous.span.end == start
    });
    if follows_dim {
        let dims_end = token.text.find(|c: char| c != 'x' && !c.is_ascii_digit()).unwrap_or(token.text.len());
        start += token.text[..dims_end].strip_suffix('x')?.len() as u32 + 1;
    }

    // Before its dot, an op's name is completed only as far as its dialect.
    if let Some(dot) = token.text.find('.').filter(|_| !token.text.starts_with(['%', '^', '@', '#', '!'])) {
        let dot = token.span.start + dot as u32;
        end = if offset <= dot { end.min(dot) } else { end };
    }

    let word = Span { start, end };
    (token.kind != TokenKind::Comment && word.touches(offset)).then_some(word)
}

impl<'a> Site<'a> {
    fn new(view: ChunkView<'a>, offset: u32) -> Option<Site<'a>> {
        let mut before = view.pieces(view.lines(Span::at(offset, 0)));
        let mut after = before.split_off(before.partition_point(|token| token.span.start < offset));
        after.retain(|token| token.kind != TokenKind::Comment);

        let token = before.pop_if(|last| last.span.end >= offset && last.kind != TokenKind::Punctuation);
        let word = match &token {
            Some(token) => word_in(token, before.last(), offset)?,
            None => Span::at(offset, 0),
        };

        // What is left of the token, such as the name after a dialect, follows the word.
        if let Some(token) = token.as_ref().filter(|token| word.end < token.span.end) {
            let rest = Span { start: word.end, end: token.span.end };
            after.insert(0, Piece { kind: token.kind, text: view.slice(rest), span: rest });
        }

        let is_quoted = token.as_ref().is_some_and(|token| token.text.starts_with('"'));
        let op = view.typed_op(token.map_or(offset, |token| token.span.start));
        let typed = view.slice(Span { start: word.start, end: offset });
        Some(Site { view, word, typed, before, after, is_quoted, op })
    }

    fn ends_line(&self) -> bool {
        self.after.is_empty()
    }

    /// What the syntax of the op allows at the word.
    fn matched(&self) -> Match<'_> {
        let matched = self.op.as_ref().and_then(|op| Some(op.template.as_ref()?.matched(&op.tokens)));
        matched.unwrap_or_default()
    }

    fn items(&self) -> Option<Vec<Completion>> {
        let entry = self.op.as_ref().and_then(TypedOp::dictionary_entry);
        if self.is_quoted {
            return (entry.is_none() && self.starts_op()).then(|| self.ops());
        }
        if self.defines_name() {
            return None;
        }

        match (self.typed.chars().next(), entry) {
            (Some('%'), _) => Some(self.values()),
            (Some('^'), _) => Some(self.blocks()),
            (Some('@'), _) => self.symbols(),
            (Some('0'..='9'), _) => None,
            (_, Some(entry)) => Some(self.in_dictionary(&entry)),
            (Some('#' | '!'), None) => Some(self.aliases_and_items()),
            _ if self.starts_op() => Some(self.ops()),
            _ => Some([self.keywords(), self.types()].concat()),
        }
    }
}

impl Document {
    pub fn completions(&self, offset: usize) -> Option<Completions> {
        if self.is_in_comment(offset) {
            return self.test_completions(offset);
        }

        let (view, offset) = self.view_at(offset);
        let site = Site::new(view, offset)?;
        let mut items = site.items()?;

        // A dot turns a list of dialects into one of ops, and a long list of names has been cut short.
        let is_before_dot = site.typed.starts_with(['!', '#']) && !site.typed.contains('.');
        let is_incomplete = is_before_dot
            || items.len() >= MAX_ITEMS / 2
            || items.iter().any(|item| item.kind == CompletionKind::Dialect);
        items.truncate(MAX_ITEMS);
        Some(Completions { range: view.range(site.word), items, is_incomplete })
    }
}
