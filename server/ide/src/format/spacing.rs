//! The white space between two tokens of a line.

use asm::{Token, TokenKind};

#[derive(Default)]
pub struct Spacer {
    /// The brackets that are open, each with whether it is or stands in the body of a dialect's type or attribute.
    open: Vec<(char, bool)>,
    /// False within a label, and within the names of results.
    is_past_op_name: bool,
}

impl Spacer {
    /// MLIR keeps the body of an unknown dialect's type or attribute as text, so its white space has meaning.
    pub fn is_verbatim(&self) -> bool {
        self.open.last().is_some_and(|&(_, is_verbatim)| is_verbatim)
    }

    fn is_in(&self, brackets: &str) -> bool {
        self.open.iter().any(|(open, _)| brackets.contains(*open))
    }

    pub fn pass(&mut self, previous: Option<&Token>, token: &Token) {
        let closes = |open: char| self.open.last().is_some_and(|last| last.0 == open);
        match token.text {
            "(" | "[" | "{" | "<" => {
                let is_body = token.text == "<"
                    && previous.is_some_and(|name| matches!(name.kind, TokenKind::Hash | TokenKind::Bang));
                let is_verbatim = is_body || self.is_verbatim();
                self.open.extend(token.text.chars().map(|bracket| (bracket, is_verbatim)));
            }
            ")" | "]" | "}" => {
                // A `<` of a comparison has no end.
                while self.open.pop().is_some_and(|(open, _)| open == '<') {}
            }
            ">" if closes('<') => drop(self.open.pop()),
            _ => {}
        }
        self.is_past_op_name |= self.open.is_empty() && matches!(token.kind, TokenKind::Word | TokenKind::String);
    }

    /// `gap` is what stands between the two now. `at_region` says whether either is a region's brace.
    pub fn between<'a>(&self, left: &Token, gap: &'a str, right: &Token, at_region: bool) -> &'a str {
        let kept = if gap.is_empty() { "" } else { " " };
        match (left.text, right.text) {
            _ if self.is_verbatim() => gap,
            // Comments may be lined up.
            _ if right.kind == TokenKind::Comment && !gap.is_empty() => gap,
            _ if right.kind == TokenKind::Comment => " ",
            ("(" | "[", _) | (_, ")" | "]" | ",") => "",
            (",", _) => " ",
            ("{", "}") => kept,
            _ if at_region => " ",
            // `>=`, `<=` and `==` are two tokens each.
            (">" | "<" | "=", "=") => kept,
            ("=", _) | (_, "=") | ("->", _) | (_, "->") => " ",
            // `@a::@b`, `%r:2`, and lines and columns in locations.
            (":", _) if right.text == ":" || matches!(right.kind, TokenKind::Symbol | TokenKind::Integer) => kept,
            (":", _) if !self.is_in("<") => " ",
            (_, ":") if self.open.is_empty() && self.is_past_op_name && left.kind != TokenKind::Symbol => " ",
            _ => kept,
        }
    }
}
