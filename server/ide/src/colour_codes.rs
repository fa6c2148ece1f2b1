//! A log that was saved from a terminal holds colour codes. They do not show, and they cut tokens in two, so the
//! parser's own message seldom points at them.

use crate::Diagnostic;
use crate::document::ChunkView;
use asm::{Lexer, TokenKind};
use ir::Severity;

/// A line may hold megabytes of weights, so only this much of it is searched.
const SEARCHED_CHARS: usize = 1000;

impl ChunkView<'_> {
    /// Names the colour codes in an error or warning on a line that has some outside its strings and comments.
    pub(crate) fn blame_colour_codes(&self, found: &mut Diagnostic) {
        if found.severity > Severity::Warning {
            return;
        }

        let line = self.file.line(self.file.byte_to_line(found.range.start));
        let start: String = line.chars().take(SEARCHED_CHARS).collect();
        if Lexer::new(&start, 0).any(|token| token.kind == TokenKind::Invalid && token.text == "\u{1b}") {
            found.message = "this line holds a terminal's colour codes; save the text without colour".into();
        }
    }
}
