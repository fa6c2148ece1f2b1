//! The parser's state and its token-level moves. The submodules add types, attributes and the parts of ops.

mod affine;
mod attrs;
mod dense;
mod items;
mod location;
mod metadata;
mod op;
mod sharing;
mod types;

pub(crate) use items::KEPT_ALIAS_BYTES;
pub(crate) use metadata::Resource;
pub(crate) use op::PendingOp;
pub use op::{Argument, Operand};

use crate::source::RegionContext;
use crate::{Input, Lexer, Problem, Span, Token, TokenKind, Unit, unescape};
use ir::{Code, Name, Op, limits};

#[derive(Debug)]
pub enum Error {
    Invalid(Box<Problem>),
    /// The text may well be valid, but we cannot read it. Its op becomes opaque, without a diagnostic.
    Unsupported,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(span: Span, code: Code, message: impl Into<String>) -> Error {
        Error::Invalid(Box::new(Problem { span, code, message: message.into(), related: None }))
    }

    /// For text that we may have misunderstood: the error is dropped, unless it holds in any syntax.
    pub fn doubted(self) -> Error {
        match self {
            Error::Invalid(problem) if problem.is_certain() => Error::Invalid(problem),
            _ => Error::Unsupported,
        }
    }
}

impl Problem {
    /// Whether it holds whatever syntax a dialect gives to the text.
    pub(crate) fn is_certain(&self) -> bool {
        matches!(self.code, Code::Limit | Code::UndefinedAlias)
    }
}

#[derive(Clone, Copy)]
struct Checkpoint {
    offset: u32,
    expansion: u64,
}

pub struct Parser<'a> {
    pub(crate) input: &'a Input<'a>,
    pub(crate) unit: &'a mut Unit,
    pub(crate) lexer: Lexer<'a>,
    pub(crate) token: Token<'a>,
    pub(crate) previous_end: u32,
    /// The end of the furthest token seen.
    pub(crate) reach: u32,
    pub(crate) depth: u32,
    /// How many types and attributes of dialects are open.
    item_depth: u32,
    /// The greatest depth so far, and the bytes that aliases have stood for.
    pub(crate) deepest: u32,
    pub(crate) expansion: u64,
    pub(crate) op: PendingOp,
    pub(crate) context: RegionContext,
    /// Location aliases that were not yet defined where they are used.
    pub(crate) later_aliases: Vec<(Op, Name, Span)>,
    pub(crate) kept_body: Option<crate::read::KeptBody>,
    /// How much of a block is read before the rest is shared among threads. `None` if it never is.
    pub(crate) read_ahead_lead: Option<u32>,
    /// For a parser that reads ahead, into a unit that lacks these.
    pub(crate) shared: Option<&'a crate::read::Shared>,
    /// What each `distinct[id]` read so far refers to.
    pub(crate) distinct: rustc_hash::FxHashMap<u64, ir::Attr>,
    /// The types read so far that hold nothing but dims and a builtin element type, by their text.
    plain_shapes: rustc_hash::FxHashMap<&'a str, ir::Type>,
    pub(crate) shared_attrs: sharing::SharedAttrs,
}

impl<'a> Parser<'a> {
    pub fn dialects(&self) -> ods::DialectSet {
        self.unit.ir.dialects()
    }

    pub(crate) fn new(input: &'a Input<'a>, unit: &'a mut Unit) -> Parser<'a> {
        let mut lexer = Lexer::new(input.text, input.base);
        let token = lexer.token();
        let op = PendingOp::new(unit.ir.kind(unit.root), 0);

        Parser {
            input,
            unit,
            lexer,
            token,
            previous_end: input.base,
            reach: token.end(),
            depth: 0,
            item_depth: 0,
            deepest: 0,
            expansion: 0,
            op,
            context: RegionContext::default(),
            later_aliases: Vec::new(),
            kept_body: None,
            read_ahead_lead: None,
            shared: None,
            distinct: Default::default(),
            plain_shapes: Default::default(),
            shared_attrs: Default::default(),
        }
    }

    pub fn token(&self) -> Token<'a> {
        self.token
    }

    /// The token after the current one.
    pub fn peek(&mut self) -> Token<'a> {
        let token = self.lexer.clone().token();
        self.reach = self.reach.max(token.end());
        token
    }

    /// Moves on, and gives the token that was current.
    pub fn bump(&mut self) -> Token<'a> {
        let next = self.lexer.token();
        self.previous_end = self.token.end();
        self.reach = self.reach.max(next.end());
        std::mem::replace(&mut self.token, next)
    }

    /// Goes on lexing at `offset`, which may lie before the current token or inside it.
    pub fn seek(&mut self, offset: u32) {
        self.lexer.seek(offset);
        self.bump();
        self.previous_end = offset;
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint { offset: self.previous_end, expansion: self.expansion }
    }

    /// Goes back, so that the aliases read since then do not count twice.
    fn rewind(&mut self, checkpoint: Checkpoint) {
        self.seek(checkpoint.offset);
        self.expansion = checkpoint.expansion;
    }

    /// The start of the current token.
    pub fn offset(&self) -> u32 {
        self.token.start
    }

    /// From `start` through the last token that was consumed.
    pub fn span_from(&self, start: u32) -> Span {
        Span { start, end: self.previous_end.max(start) }
    }

    /// Whether the current token is this keyword or punctuation.
    pub fn at(&self, text: &str) -> bool {
        self.token.text == text
    }

    pub fn at_kind(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.bump();
        }
        found
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expect_kind(&mut self, kind: TokenKind, what: &str) -> Result<Token<'a>> {
        if self.at_kind(kind) { Ok(self.bump()) } else { Err(self.expected(what)) }
    }

    /// "expected `what`, found …" at the current token.
    pub fn expected(&self, what: &str) -> Error {
        let found = match self.token.kind {
            TokenKind::End => "the end of the text".to_owned(),
            TokenKind::Invalid if self.token.text.contains('"') => "a string without its closing quote".to_owned(),
            TokenKind::Invalid if self.token.text == "\u{1b}" => "a terminal's colour code".to_owned(),
            TokenKind::Invalid if self.token.text.chars().all(|c| c.is_whitespace() || c.is_control()) => {
                format!("the invisible character {}", self.token.text.escape_unicode())
            }
            _ => format!("`{}`", self.token.text.chars().take(40).collect::<String>()),
        };
        Error::new(self.token.span(), Code::Syntax, format!("expected {what}, found {found}"))
    }

    /// An error on the text from `start` through the last token that was consumed.
    pub fn error_from(&self, start: u32, code: Code, message: impl Into<String>) -> Error {
        Error::new(self.span_from(start), code, message)
    }

    pub fn keyword(&mut self) -> Result<&'a str> {
        self.expect_kind(TokenKind::Word, "a keyword").map(|token| token.text)
    }

    /// Consumes the current token if it is one of the keywords.
    pub fn eat_any(&mut self, keywords: &[&'static str]) -> Option<&'static str> {
        keywords.iter().copied().find(|keyword| self.eat(keyword))
    }

    pub(crate) fn unescaped(&self, token: Token, prefix: usize) -> Result<Vec<u8>> {
        let message = "a backslash must be followed by `\\`, `\"`, `n`, `t` or two hex digits";
        unescape(&token.text[prefix..]).ok_or_else(|| Error::new(token.span(), Code::Syntax, message))
    }

    /// For a string at the current token whose bytes are not needed.
    pub(crate) fn check_escapes(&self) -> Result<()> {
        if self.token.text.contains('\\') {
            self.unescaped(self.token, 0)?;
        }
        Ok(())
    }

    pub fn string(&mut self) -> Result<String> {
        let token = self.expect_kind(TokenKind::String, "a string")?;
        Ok(String::from_utf8_lossy(&self.unescaped(token, 0)?).into_owned())
    }

    pub fn keyword_or_string(&mut self) -> Result<String> {
        if self.at_kind(TokenKind::String) { self.string() } else { self.keyword().map(str::to_owned) }
    }

    /// `@name`, without the `@`.
    pub fn symbol_name(&mut self) -> Result<Name> {
        let token = self.expect_kind(TokenKind::Symbol, "a symbol name such as `@f`")?;
        Ok(Name::new(&String::from_utf8_lossy(&self.unescaped(token, 1)?)))
    }

    /// An integer with an optional minus.
    pub fn integer(&mut self) -> Result<i64> {
        let start = self.offset();
        let negative = self.eat("-");
        let token = self.expect_kind(TokenKind::Integer, "an integer")?;
        let value =
            small_integer(token.text).and_then(|value| i64::try_from(if negative { -value } else { value }).ok());
        value.ok_or_else(|| self.error_from(start, Code::Syntax, "the integer does not fit 64 bits"))
    }

    pub fn at_integer(&self) -> bool {
        self.at_kind(TokenKind::Integer) || self.at("-")
    }

    /// One or more items, separated by commas.
    pub fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items, separated by commas, in `brackets` such as `"()"`.
    pub fn list<T>(&mut self, brackets: &str, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let (open, close) = brackets.split_at(1);
        self.expect(open)?;
        let items = if self.at(close) { Vec::new() } else { self.separated(item)? };
        if self.eat(close) { Ok(items) } else { Err(self.expected(&format!("`,` or `{close}`"))) }
    }

    /// One item in `brackets` such as `"<>"`.
    pub fn within<T>(&mut self, brackets: &str, item: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(&brackets[..1])?;
        let item = item(self)?;
        self.expect(&brackets[1..]).map(|()| item)
    }

    pub(crate) fn check_depth(&mut self, more: u32) -> Result<()> {
        self.deepest = self.deepest.max(self.depth + more);
        if self.depth + more <= limits::NESTING {
            return Ok(());
        }
        Err(Error::new(self.token.span(), Code::Limit, format!("nested more than {} levels deep", limits::NESTING)))
    }

    /// Every recursion whose depth the input controls goes through here.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.check_depth(1)?;
        self.depth += 1;
        let outcome = inner(self);
        self.depth -= 1;
        outcome
    }
}

pub(crate) fn small_integer(literal: &str) -> Option<i128> {
    literal.strip_prefix("0x").map_or_else(|| literal.parse().ok(), |digits| i128::from_str_radix(digits, 16).ok())
}
