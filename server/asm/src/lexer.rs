//! MLIR's tokens. None spans lines, so lexing can start at any line.

use crate::Span;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TokenKind {
    Word,
    /// `%name`
    Value,
    /// `^name`
    Block,
    /// `@name` or `@"name"`
    Symbol,
    /// `#name`
    Hash,
    /// `!name`
    Bang,
    Integer,
    Float,
    String,
    Punctuation,
    Comment,
    /// A character that MLIR has no use for, or a string without its closing quote.
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: u32,
}

impl Token<'_> {
    pub fn end(&self) -> u32 {
        self.start + self.text.len() as u32
    }

    pub fn span(&self) -> Span {
        Span { start: self.start, end: self.end() }
    }
}

/// As an iterator it gives comments too, and stops before `End`.
#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    /// The offset that the start of `text` has.
    base: u32,
    position: usize,
}

fn is_word_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, base: u32) -> Lexer<'a> {
        Lexer { text, base, position: 0 }
    }

    pub fn seek(&mut self, offset: u32) {
        self.position = (offset - self.base) as usize;
    }

    pub fn slice(&self, span: Span) -> &'a str {
        &self.text[(span.start - self.base) as usize..(span.end - self.base) as usize]
    }

    pub(crate) fn before(&self, offset: u32) -> &'a str {
        self.slice(Span { start: self.base, end: offset })
    }

    fn byte(&self, index: usize) -> u8 {
        self.text.as_bytes().get(index).copied().unwrap_or(0)
    }

    fn run(&self, mut index: usize, test: impl Fn(u8) -> bool) -> usize {
        while test(self.byte(index)) {
            index += 1;
        }
        index
    }

    fn string(&self, quote: usize, kind: TokenKind) -> (TokenKind, usize) {
        let bytes = self.text.as_bytes();
        let mut index = quote + 1;
        loop {
            index += memchr::memchr3(b'"', b'\\', b'\n', &bytes[index..]).unwrap_or(bytes.len() - index);
            match (self.byte(index), self.byte(index + 1)) {
                (b'"', _) => return (kind, index + 1),
                (b'\\', b'"' | b'\\') => index += 2,
                (b'\\', _) => index += 1,
                _ => return (TokenKind::Invalid, index),
            }
        }
    }

    fn number(&self, start: usize) -> (TokenKind, usize) {
        if (self.byte(start), self.byte(start + 1)) == (b'0', b'x') && self.byte(start + 2).is_ascii_hexdigit() {
            return (TokenKind::Integer, self.run(start + 2, |byte| byte.is_ascii_hexdigit()));
        }
        let digits = |from| self.run(from, |byte| byte.is_ascii_digit());
        let whole = digits(start);
        if self.byte(whole) != b'.' {
            return (TokenKind::Integer, whole);
        }
        let end = digits(whole + 1);
        let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
        let scaled = matches!(self.byte(end), b'e' | b'E') && self.byte(exponent).is_ascii_digit();
        (TokenKind::Float, if scaled { digits(exponent) } else { end })
    }

    fn prefixed(&self, start: usize, kind: TokenKind) -> (TokenKind, usize) {
        let end = match self.byte(start + 1) {
            b'0'..=b'9' => self.run(start + 1, |byte| byte.is_ascii_digit()),
            _ => self.run(start + 1, |byte| is_word_part(byte) || byte == b'-'),
        };
        (if end == start + 1 { TokenKind::Invalid } else { kind }, end)
    }

    /// MLIR ends a name at the last of its leading digits, and then fails at the rest. Taking `%1_new` whole makes that
    /// an undefined value, also in an op whose syntax we are unsure of. Only `_` joins: `%0x%1` may be valid.
    fn value(&self, start: usize) -> (TokenKind, usize) {
        let (kind, end) = self.prefixed(start, TokenKind::Value);
        if self.byte(end) == b'_' { (kind, self.run(end, is_word_part)) } else { (kind, end) }
    }

    fn classify(&self, start: usize) -> (TokenKind, usize) {
        let rest = &self.text.as_bytes()[start..];
        match rest {
            [] => (TokenKind::End, start),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (TokenKind::Word, self.run(start, is_word_part)),
            [b'0'..=b'9', ..] => self.number(start),
            [b'{', b'-', b'#', ..] | [b'#', b'-', b'}', ..] | [b'.', b'.', b'.', ..] => {
                (TokenKind::Punctuation, start + 3)
            }
            [b'%', ..] => self.value(start),
            [b'^', ..] => self.prefixed(start, TokenKind::Block),
            [b'#', ..] => self.prefixed(start, TokenKind::Hash),
            [b'!', ..] => self.prefixed(start, TokenKind::Bang),
            [b'"', ..] => self.string(start, TokenKind::String),
            [b'@', b'"', ..] => self.string(start + 1, TokenKind::Symbol),
            [b'@', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (TokenKind::Symbol, self.run(start + 1, is_word_part)),
            [b'/', b'/', ..] => (TokenKind::Comment, start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())),
            [b'-', b'>', ..] => (TokenKind::Punctuation, start + 2),
            [byte, ..] if b"()[]{}<>,:=+-*?|/".contains(byte) => (TokenKind::Punctuation, start + 1),
            _ => (TokenKind::Invalid, start + self.text[start..].chars().next().map_or(1, char::len_utf8)),
        }
    }

    fn token_or_comment(&mut self) -> Token<'a> {
        let mut start = self.position;
        loop {
            match &self.text.as_bytes()[start..] {
                [b' ' | b'\n' | b'\t' | b'\r' | 0, ..] => start += 1,
                // A byte order mark.
                [0xEF, 0xBB, 0xBF, ..] => start += 3,
                _ => break,
            }
        }
        let (kind, end) = self.classify(start);
        self.position = end;
        Token { kind, text: &self.text[start..end], start: self.base + start as u32 }
    }

    /// The next token that is no comment.
    pub fn token(&mut self) -> Token<'a> {
        loop {
            let token = self.token_or_comment();
            if token.kind != TokenKind::Comment {
                return token;
            }
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;
    fn next(&mut self) -> Option<Token<'a>> {
        Some(self.token_or_comment()).filter(|token| token.kind != TokenKind::End)
    }
}

/// The bytes of a string literal; `None` if it has a bad escape. Text without quotes stands for itself.
pub fn unescape(literal: &str) -> Option<Vec<u8>> {
    let mut rest = literal.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(literal);
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        let (byte, length) = match escape.as_bytes().first()? {
            b'n' => (b'\n', 1),
            b't' => (b'\t', 1),
            quoted @ (b'"' | b'\\') => (*quoted, 1),
            _ => (u8::from_str_radix(escape.get(..2).filter(|digits| !digits.starts_with('+'))?, 16).ok()?, 2),
        };
        bytes.extend(plain.bytes().chain([byte]));
        rest = &escape[length..];
    }
    bytes.extend(rest.bytes());
    Some(bytes)
}
