//! The lines of a text, counted from 0.

use crate::TextRange;
use asm::{Lexer, TokenKind};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A line's range leaves out its line end, and the first one's the byte order mark.
pub struct Lines(Vec<TextRange>);

impl Lines {
    pub fn of(text: &str) -> Lines {
        let mut ranges = Vec::new();
        let mut start = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };

        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
            // The `\n` of a `\r\n` has been passed already.
            if end >= start {
                ranges.push(start..end);
                start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
            }
        }

        ranges.push(start..text.len());
        Lines(ranges)
    }

    /// A text that ends in a line end has an empty last line.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn range(&self, line: usize) -> TextRange {
        self.0[line].clone()
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.0.partition_point(|range| range.start <= offset).saturating_sub(1)
    }

    pub(crate) fn texts<'a>(&self, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        self.0.iter().map(|range| &text[range.clone()]).enumerate()
    }
}

/// Where the line's comment starts. The `//` in a string starts none.
pub fn comment_start(line: &str) -> Option<usize> {
    let first_slashes = line.find("//")?;
    if !line[..first_slashes].contains('"') {
        return Some(first_slashes);
    }

    let last = Lexer::new(line, 0).last()?;
    (last.kind == TokenKind::Comment).then_some(last.start as usize)
}

pub fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The range of `part` in the text that it is a slice of.
pub fn range_in(text: &str, part: &str) -> TextRange {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}
