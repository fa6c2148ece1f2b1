//! The few facts about raw text that have to be known before it is read. Each depends on one line only, so an edit
//! can bring them up to date from the lines that it touched.

use crate::TextRange;
use memchr::{memchr2, memchr3};

/// The grammar skips the inside of a string that is longer than this.
const LONG_STRING: usize = 1024;

#[derive(Clone, Default)]
pub struct Survey {
    /// The number of `{` less the number of `}`.
    pub open_braces: i64,
    pub long_strings: Vec<TextRange>,
    /// The number of comments that expect an error.
    pub expectations: i64,
}

/// `text` holds whole lines, and starts at offset `base`.
pub fn survey(text: &str, base: usize) -> Survey {
    let (mut survey, bytes, mut at) = (Survey::default(), text.as_bytes(), 0);
    loop {
        let plain = memchr2(b'"', b'/', &bytes[at..]).map_or(bytes.len(), |found| at + found);
        let count = |brace| memchr::memchr_iter(brace, &bytes[at..plain]).count() as i64;
        survey.open_braces += count(b'{') - count(b'}');
        let Some(token) = asm::Lexer::new(&text[plain..], 0).next() else { return survey };
        at = plain + token.text.len();
        survey.expectations +=
            i64::from(token.kind == asm::TokenKind::Comment && token.text.contains("expected-error"));
        let is_plain = || memchr3(b'\r', b'\\', 0, token.text.as_bytes()).is_none();
        if token.kind == asm::TokenKind::String && token.text.len() > LONG_STRING && is_plain() {
            survey.long_strings.push(base + plain + 1..base + at - 1);
        }
    }
}

impl Survey {
    /// Follows the replacement of the whole lines `old`, at `start`, by `new`.
    pub fn edit(&mut self, old: &str, new: &str, start: usize) {
        let (added, removed) = (survey(new, start), survey(old, start));
        self.open_braces += added.open_braces - removed.open_braces;
        self.expectations += added.expectations - removed.expectations;
        let before = |offset: usize| self.long_strings.partition_point(|string| string.start < offset);
        let replaced = before(start)..before(start + old.len());
        for string in &mut self.long_strings[replaced.end..] {
            *string = string.start + new.len() - old.len()..string.end + new.len() - old.len();
        }
        self.long_strings.splice(replaced, added.long_strings);
    }
}
