//! Reads IR as MLIR prints it. The layout tells the structure, so this works for every dialect.

use crate::lines::{comment_start, indentation};
use asm::{Lexer, Token, TokenKind};

pub struct PrintedLine<'a> {
    pub indent: usize,
    /// Without its indentation.
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
}

pub struct PrintedFunction<'a> {
    pub name: &'a str,
    /// The length of the header through the name, and the parenthesis after that.
    pub label_length: usize,
    pub lines: std::ops::Range<usize>,
}

pub fn lines<'a>(output: &[&'a str], keeps_comments: bool) -> Vec<PrintedLine<'a>> {
    let read = |line: &&'a str| {
        let mut text = line.trim();

        // Only the printer's note on a block's predecessors goes. Other comments are what a pass has printed.
        if let Some(comment) = comment_start(text).filter(|_| text.starts_with('^') && !keeps_comments) {
            text = text[..comment].trim_end();
        }
        PrintedLine { indent: indentation(line).len(), text, tokens: tokens(text, 0) }
    };
    output.iter().map(read).collect()
}

/// With those inside a comment, which may name values too.
fn tokens(text: &str, base: u32) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Lexer::new(text, base).collect();

    while let Some(comment) = tokens.pop_if(|last| last.kind == TokenKind::Comment) {
        tokens.extend(Lexer::new(&comment.text[2..], comment.start + 2));
    }
    tokens
}

impl<'a> PrintedLine<'a> {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn opens_region(&self) -> bool {
        self.text.ends_with('{')
    }

    /// The name in `#name = …` or `!name = …`.
    pub fn defined_alias(&self) -> Option<&'a str> {
        let [name, equals, ..] = &self.tokens[..] else { return None };
        let is_alias = matches!(name.kind, TokenKind::Hash | TokenKind::Bang) && equals.text == "=";

        (is_alias && self.indent == 0).then_some(name.text)
    }

    /// The number of tokens in `%a, %b:2 =`, which is 0 if the line starts otherwise.
    pub fn result_tokens(&self) -> usize {
        let is_in_list =
            |token: &&Token| matches!(token.kind, TokenKind::Value | TokenKind::Integer) || ",:".contains(token.text);
        let length = self.tokens.iter().take_while(is_in_list).count();

        let has_results = length > 0 && self.tokens.get(length).is_some_and(|token| token.text == "=");
        if has_results { length + 1 } else { 0 }
    }

    /// As it is printed, so `func.return` may be `return`.
    pub fn op_name(&self) -> Option<&'a str> {
        let token = self.tokens.get(self.result_tokens())?;
        matches!(token.kind, TokenKind::Word | TokenKind::String).then(|| token.text.trim_matches('"'))
    }

    /// What follows the op's name, without white space.
    pub fn tail(&self) -> String {
        self.tokens.iter().skip(self.result_tokens() + 1).map(|token| token.text).collect()
    }

    /// The symbol that the line defines, where its name ends, and whether parameters follow.
    fn symbol(&self) -> Option<(&'a str, usize, bool)> {
        if self.text.starts_with('"') {
            let entry = self.tokens.windows(3).find(|entry| entry[0].text == "sym_name")?;
            return Some((entry[2].text.trim_matches('"'), entry[2].end() as usize, false));
        }

        let position = self.tokens.iter().position(|token| token.kind != TokenKind::Word).filter(|&at| at > 0)?;
        let symbol = Some(&self.tokens[position]).filter(|token| token.kind == TokenKind::Symbol)?;
        let bracket = self.tokens.get(position + 1).filter(|next| matches!(next.text, "(" | "<"));

        Some((symbol.text[1..].trim_matches('"'), bracket.unwrap_or(symbol).end() as usize, bracket.is_some()))
    }
}

/// The outermost symbols that have parameters, or that the input has as functions.
pub fn functions<'a>(lines: &[PrintedLine<'a>], input_names: &[&str]) -> Vec<PrintedFunction<'a>> {
    let known: rustc_hash::FxHashSet<&str> = input_names.iter().copied().collect();
    let mut functions = Vec::new();
    let mut start = 0;

    while start < lines.len() {
        let symbol = lines[start].symbol().filter(|(name, _, has_parameters)| *has_parameters || known.contains(name));
        let Some((name, label_length, _)) = symbol else {
            start += 1;
            continue;
        };

        let end = op_end(lines, start);
        functions.push(PrintedFunction { name, label_length, lines: start..end });
        start = end;
    }
    functions
}

/// The line after the last of the op that starts at `start`.
fn op_end(lines: &[PrintedLine], start: usize) -> usize {
    if !lines[start].opens_region() {
        return start + 1;
    }

    let closes =
        |line: &PrintedLine| line.indent <= lines[start].indent && line.text.starts_with('}') && !line.opens_region();
    lines[start + 1..].iter().position(closes).map_or(lines.len(), |length| start + length + 2)
}
