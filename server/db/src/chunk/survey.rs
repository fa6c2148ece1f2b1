//! The few facts about raw text that have to be known before it is read. Each depends on one line only, so an edit
//! can bring them up to date from the lines that it touched.

use crate::TextRange;
use asm::{Lexer, TokenKind};
use memchr::{memchr_iter, memchr2, memchr3};

/// The grammar skips the inside of a string that is longer than this.
const LONG_STRING: usize = 1024;

/// In a comment, the codes to silence follow this.
pub const SUPPRESSION_MARK: &str = "mlir-analyzer: ignore[";

#[derive(Clone, Default)]
pub struct Survey {
    /// The number of `{` less the number of `}`.
    pub open_braces: i64,
    pub long_strings: Vec<TextRange>,
    /// The number of comments that expect an error.
    pub expectations: i64,
    /// The number of comments that silence a code.
    pub suppressions: i64,
}

/// `text` holds whole lines, and starts at offset `base`.
pub fn survey(text: &str, base: usize) -> Survey {
    let mut survey = Survey::default();
    let bytes = text.as_bytes();
    let mut position = 0;

    loop {
        // Braces count only outside strings and comments.
        let code_end = memchr2(b'"', b'/', &bytes[position..]).map_or(bytes.len(), |found| position + found);
        let count = |brace| memchr_iter(brace, &bytes[position..code_end]).count() as i64;
        survey.open_braces += count(b'{') - count(b'}');

        let Some(token) = Lexer::new(&text[code_end..], 0).next() else { return survey };
        position = code_end + token.text.len();

        match token.kind {
            TokenKind::Comment => {
                survey.expectations += i64::from(token.text.contains("expected-error"));
                survey.suppressions += i64::from(token.text.contains(SUPPRESSION_MARK));
            }
            TokenKind::String if token.text.len() > LONG_STRING && has_no_escape(token.text) => {
                let between_quotes = code_end + 1..position - 1;
                survey.long_strings.push(base + between_quotes.start..base + between_quotes.end);
            }
            _ => {}
        }
    }
}

/// The grammar has to see a string in which it might disagree with the lexer.
fn has_no_escape(string: &str) -> bool {
    memchr3(b'\r', b'\\', 0, string.as_bytes()).is_none()
}

impl Survey {
    /// Follows the replacement of the whole lines `old`, at `start`, by `new`.
    pub fn edit(&mut self, old: &str, new: &str, start: usize) {
        let added = survey(new, start);
        let removed = survey(old, start);
        self.open_braces += added.open_braces - removed.open_braces;
        self.expectations += added.expectations - removed.expectations;
        self.suppressions += added.suppressions - removed.suppressions;

        let count_before = |offset: usize| self.long_strings.partition_point(|string| string.start < offset);
        let replaced = count_before(start)..count_before(start + old.len());

        let shifted = |offset: usize| offset + new.len() - old.len();
        for string in &mut self.long_strings[replaced.end..] {
            *string = shifted(string.start)..shifted(string.end);
        }
        self.long_strings.splice(replaced, added.long_strings);
    }
}
