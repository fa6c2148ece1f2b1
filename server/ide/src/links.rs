//! The source positions that locations and a log's messages name.

use crate::{Document, TextRange};
use asm::{Lexer, Token, TokenKind};
use db::Content;
use db::log::Message;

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

/// The `path:line:column` that a compiler's message starts with. The line stands at `start` in the file.
fn message_link(line: &str, start: usize) -> Option<Link> {
    let location = Message::parse(line)?.location;
    let (rest, column) = line[location.clone()].rsplit_once(':')?;
    let (path, number) = rest.rsplit_once(':')?;

    Some(Link {
        range: start + location.start..start + location.end,
        path: path.to_owned(),
        line: number.parse().ok()?,
        column: column.parse().ok()?,
    })
}

fn add_location_links(text: &str, start: usize, links: &mut Vec<Link>) {
    let mut tokens = Lexer::new(text, start as u32);

    while let Some(token) = tokens.next() {
        if token.kind == TokenKind::String {
            links.extend(link(token, tokens.clone()));
        }
    }
}

impl Document {
    pub fn links(&self) -> Vec<Link> {
        let mut links = Vec::new();

        for view in self.views() {
            add_location_links(&String::from(view.text), view.start, &mut links);
        }

        for index in (0..self.file.chunk_count()).filter(|&index| self.file.content(index) == Content::Prose) {
            let range = self.file.chunk_range(index);
            let mut start = range.start;

            for line in String::from(self.file.rope().byte_slice(range)).split_inclusive('\n') {
                links.extend(message_link(line, start));
                add_location_links(line, start, &mut links);
                start += line.len();
            }
        }
        links
    }
}
