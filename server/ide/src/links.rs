//! The source positions that locations name.

use crate::{Document, TextRange};
use asm::{Lexer, Token, TokenKind};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Link {
    pub range: TextRange,
    /// As the text has it, so perhaps relative.
    pub path: String,
    pub line: u32,
    pub column: u32,
}

/// The link that starts with the string `path`, if `:line:column` follows.
fn link(path: Token, mut rest: Lexer) -> Option<Link> {
    let mut after_colon = || (rest.token().text == ":").then(|| rest.token());
    let line = after_colon()?;
    let column = after_colon()?;

    Some(Link {
        range: path.start as usize..column.end() as usize,
        path: String::from_utf8(asm::unescape(path.text)?).ok()?,
        line: line.text.parse().ok()?,
        column: column.text.parse().ok()?,
    })
}

impl Document {
    pub fn links(&self) -> Vec<Link> {
        let text = self.text();
        let mut tokens = Lexer::new(&text, 0);
        let mut links = Vec::new();

        while let Some(token) = tokens.next() {
            if token.kind == TokenKind::String {
                links.extend(link(token, tokens.clone()));
            }
        }
        links
    }
}
