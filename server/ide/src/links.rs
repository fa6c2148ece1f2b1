//! The source positions that locations name.

use crate::{Document, TextRange};
use asm::{Lexer, TokenKind};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Link {
    pub range: TextRange,
    /// As the text has it, so perhaps relative.
    pub path: String,
    pub line: u32,
    pub column: u32,
}

/// The link that starts with the string `path`, if `:line:column` follows.
fn link(path: asm::Token, mut rest: Lexer) -> Option<Link> {
    let mut number = || {
        (rest.token().text == ":")
            .then(|| rest.token())
            .and_then(|digits| Some((digits.text.parse().ok()?, digits.end())))
    };
    let ((line, _), (column, end)) = (number()?, number()?);
    let name = String::from_utf8(asm::unescape(path.text)?).ok()?;
    Some(Link { range: path.start as usize..end as usize, path: name, line, column })
}

impl Document {
    pub fn links(&self) -> Vec<Link> {
        let text = self.text();
        let (mut tokens, mut links) = (Lexer::new(&text, 0), Vec::new());
        while let Some(token) = tokens.next() {
            links.extend((token.kind == TokenKind::String).then(|| link(token, tokens.clone())).flatten());
        }
        links
    }
}
