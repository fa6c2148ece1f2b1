//! The text that the compiler is given. Its lines and columns are those of the file, so that messages need no mapping.

use asm::{Lexer, TokenKind};
use filecheck::Lines;
use ide::TextRange;

pub const SPLIT_MARKER: &str = "// -----";

/// The compiler splits its input wherever the marker stands, even in a string or a longer ruler.
const HARMLESS_MARKER: &str = "// =====";

pub struct Input<'a> {
    pub text: &'a str,
    pub lines: Lines,
    pub chunks: Vec<TextRange>,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str, chunks: Vec<TextRange>) -> Input<'a> {
        Input { text, lines: Lines::of(text), chunks }
    }

    /// Without its marker, and without the byte order mark, which the compiler refuses.
    fn body(&self, chunk: usize) -> String {
        let TextRange { start, end } = self.chunks[chunk];
        let first_line = self.lines.range(self.lines.line_of(start));
        let start = if chunk == 0 { first_line.start } else { first_line.end };

        self.text[start.min(end)..end].replace(SPLIT_MARKER, HARMLESS_MARKER)
    }

    /// The chunks, which ascend, each on its own lines and with a marker between them.
    pub fn of(&self, chunks: &[usize]) -> String {
        let mut input = String::new();
        let mut line = 0;

        for (position, &chunk) in chunks.iter().enumerate() {
            let first_line = self.lines.line_of(self.chunks[chunk].start);
            input += &"\n".repeat(first_line.saturating_sub(line));
            if position > 0 {
                input += SPLIT_MARKER;
            }

            input += &self.body(chunk);
            line = self.lines.line_of(self.chunks[chunk].end);
        }
        input
    }

    /// A place past the end of its line means that end.
    pub fn offset(&self, line: usize, column: usize) -> Option<usize> {
        let range = (line < self.lines.count()).then(|| self.lines.range(line))?;
        Some(self.text.floor_char_boundary((range.start + column).min(range.end)))
    }

    pub fn chunk_at(&self, offset: usize) -> usize {
        self.chunks.partition_point(|chunk| chunk.start <= offset).saturating_sub(1)
    }
}

/// The text with spaces for the locations of its ops and arguments, so that the compiler gives each its place in the text.
pub fn without_locations(text: &str) -> String {
    let mut blanked = String::with_capacity(text.len());
    let mut tokens = Lexer::new(text, 0).filter(|token| token.kind != TokenKind::Comment).peekable();
    let mut previous = "";

    while let Some(token) = tokens.next() {
        // After these, a location is the value of an attribute or an alias.
        let is_value = matches!(previous, "=" | "[" | "," | "<" | "(");
        previous = token.text;
        if token.text != "loc" || is_value || tokens.peek().is_none_or(|next| next.text != "(") {
            continue;
        }

        let mut depth = 0;
        let closing = tokens.find(|inner| {
            depth += i32::from(inner.text == "(") - i32::from(inner.text == ")");
            depth == 0
        });

        if let Some(closing) = closing {
            blanked += &text[blanked.len()..token.start as usize];
            let location = text[token.start as usize..closing.end() as usize].bytes();
            blanked.extend(location.map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        }
    }

    blanked += &text[blanked.len()..];
    blanked
}

#[cfg(test)]
mod tests {
    use super::{Input, without_locations};

    #[test]
    fn chunks_keep_their_lines_and_split_nowhere_else() {
        let text = "\u{feff}a // -------\n// ----- // note\nb\n  // -----\nc";
        let input = Input::new(text, vec![0..16, 16..35, 35..text.len()]);

        assert_eq!(input.of(&[0, 1, 2]), "a // =====--\n// -----\nb\n// -----\nc");
        assert_eq!(input.of(&[2]), "\n\n\n\nc");
    }

    #[test]
    fn only_the_locations_of_ops_and_arguments_go() {
        let blanked = without_locations("#a = loc(\"é\")\nf(%x: i1 loc(#a)) {b = loc(#a)} loc(callsite(\"é)\" at #a))");
        assert_eq!(blanked.trim_end(), "#a = loc(\"é\")\nf(%x: i1        ) {b = loc(#a)}");
    }
}
