//! The white space between two tokens of a line.

use asm::{Token, TokenKind};

#[derive(Default)]
pub struct Spacer {
    /// The brackets that are open, each with whether it is or stands in the body of a dialect's type or attribute.
    open: Vec<(char, bool)>,
    /// False within a label, and within the names of results.
    is_past_op_name: bool,
    /// Whether the last token is the `=` of a `keyword=value`, as some ops print.
    is_after_tight_equals: bool,
}

impl Spacer {
    /// MLIR keeps the body of an unknown dialect's type or attribute as text, so its white space has meaning.
    pub fn is_verbatim(&self) -> bool {
        self.open.last().is_some_and(|&(_, is_verbatim)| is_verbatim)
    }

    fn is_in(&self, brackets: &str) -> bool {
        self.open.iter().any(|(open, _)| brackets.contains(*open))
    }

    /// In a dictionary, the printer has spaces around each `=`.
    fn may_have_tight_equals(&self, key: &Token) -> bool {
        let is_in_dictionary = self.is_in("{") && !self.is_in("(");
        key.kind == TokenKind::Word && !is_in_dictionary
    }

    /// The printer has no space in `fastmath<nnan,ninf>`, nor in the complex number of `dense<(1,2)>`.
    fn may_have_tight_comma(&self, next: &Token) -> bool {
        let is_keyword = next.kind == TokenKind::Word && !matches!(next.text, "true" | "false");

        match self.open.last() {
            Some(('<', _)) => is_keyword,
            Some(('(', _)) => !is_keyword && self.is_in("<"),
            _ => false,
        }
    }

    pub fn pass(&mut self, previous: Option<&Token>, token: &Token) {
        self.is_after_tight_equals = token.text == "="
            && previous.is_some_and(|key| key.end() == token.start && self.may_have_tight_equals(key));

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
            (",", _) if self.may_have_tight_comma(right) => kept,
            // As in the `[0]->[1]` of a convolution's dims.
            ("]", "->") | ("->", "[") => kept,
            (",", _) => " ",
            ("{", "}") | ("}", ">") => kept,
            (_, "{") if left.kind == TokenKind::String => kept,
            _ if at_region => " ",
            // `>=`, `<=` and `==` are two tokens each.
            (">" | "<" | "=", "=") => kept,
            (_, "=") if self.may_have_tight_equals(left) => kept,
            ("=", _) if self.is_after_tight_equals => kept,
            ("=", _) | (_, "=") | ("->", _) | (_, "->") => " ",
            // `@a::@b`, `%r:2`, and lines and columns in locations.
            (":", _) if right.text == ":" || matches!(right.kind, TokenKind::Symbol | TokenKind::Integer) => kept,
            (":", _) if !self.is_in("<") => " ",
            // A keyword may be a label, as in `offset: [0]`.
            (_, ":") if left.kind == TokenKind::Word => kept,
            (_, ":") if self.open.is_empty() && self.is_past_op_name && left.kind != TokenKind::Symbol => " ",
            _ => kept,
        }
    }
}
