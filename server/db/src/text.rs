//! Byte offsets, and the lines and columns that editors count in.

use ropey::{Rope, RopeSlice};

pub type TextRange = std::ops::Range<usize>;

/// What a column counts.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Encoding {
    Utf8,
    Utf16,
    Chars,
}

/// Both count from 0.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Encoding {
    pub fn length(self, text: &str) -> usize {
        match self {
            Encoding::Utf8 => text.len(),
            Encoding::Utf16 => text.encode_utf16().count(),
            Encoding::Chars => text.chars().count(),
        }
    }

    fn units_before(self, rope: &Rope, offset: usize) -> usize {
        match self {
            _ if is_ascii(rope) => offset,
            Encoding::Utf8 => offset,
            Encoding::Utf16 => rope.char_to_utf16_cu(rope.byte_to_char(offset)),
            Encoding::Chars => rope.byte_to_char(offset),
        }
    }

    pub fn position(self, rope: &Rope, offset: usize) -> Position {
        let line = rope.byte_to_line(offset);
        let column = self.units_before(rope, offset) - self.units_before(rope, rope.line_to_byte(line));
        Position { line: line as u32, column: column as u32 }
    }

    /// A position past the end of its line or of the text means that end; one inside a character means its start.
    pub fn offset(self, rope: &Rope, position: Position) -> usize {
        let line = position.line as usize;
        if line >= rope.len_lines() {
            return rope.len_bytes();
        }

        let wanted = self.units_before(rope, rope.line_to_byte(line)) + position.column as usize;
        let units = wanted.min(self.units_before(rope, line_end(rope.slice(..), line)));

        if is_ascii(rope) {
            return units;
        }

        rope.char_to_byte(match self {
            Encoding::Utf8 => rope.byte_to_char(units),
            Encoding::Utf16 => rope.utf16_cu_to_char(units),
            Encoding::Chars => units,
        })
    }
}

fn is_ascii(rope: &Rope) -> bool {
    rope.len_chars() == rope.len_bytes()
}

/// The offset of the line's `\n` or `\r\n`, or of the end of the text.
fn line_end(text: RopeSlice, index: usize) -> usize {
    let line = text.line(index);
    let ending = line.bytes_at(line.len_bytes()).reversed().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();

    text.line_to_byte(index) + line.len_bytes() - ending
}

/// From the start of the first line that `range` touches to the end of the last, without its line end.
pub fn whole_lines(text: RopeSlice, range: &TextRange) -> TextRange {
    let start = text.line_to_byte(text.byte_to_line(range.start));
    let end = line_end(text, text.byte_to_line(range.end));

    start..end.max(range.end)
}

/// Where `needle` starts in the text, in order.
pub(crate) fn find_all<'a>(text: RopeSlice<'a>, needle: &'a str) -> impl Iterator<Item = usize> + 'a {
    let finder = memchr::memmem::Finder::new(needle);
    let mut pieces = text.chunks();
    let mut window: Vec<u8> = Vec::new();
    let mut window_start = 0;

    // Each piece is searched with the end of the one before it, in which a match may begin.
    let matches_in_next_piece = move || {
        let passed = window.len().saturating_sub(needle.len() - 1);
        window.drain(..passed);
        window_start += passed;

        window.extend(pieces.next()?.as_bytes());
        Some(Vec::from_iter(finder.find_iter(&window).map(|start| window_start + start)))
    };
    std::iter::from_fn(matches_in_next_piece).flatten()
}
