//! Which part of a text has changed, and how much work may be spent on following that.

use crate::TextRange;
use ropey::Rope;

/// `range` of the old text has become `length` bytes.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Replacement {
    pub range: TextRange,
    pub length: usize,
}

/// How many bytes of IR may be parsed again at once. An edit that needs more is left unread for the time being.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ParseBudget(pub usize);

impl ParseBudget {
    pub const UNLIMITED: ParseBudget = ParseBudget(usize::MAX);
    /// A few milliseconds.
    pub const KEYSTROKE: ParseBudget = ParseBudget(32 << 10);
    /// About as long as a key may wait without being felt to.
    pub const PAUSE: ParseBudget = ParseBudget(512 << 10);

    /// A small chunk is always read, so that its diagnostics are complete after every key.
    pub(crate) fn for_chunk(self, length: usize) -> ParseBudget {
        if length / 4 <= self.0 { ParseBudget::UNLIMITED } else { self }
    }
}

fn common_length<'a>(one: impl Iterator<Item = &'a u8>, other: impl Iterator<Item = &'a u8>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}

impl Replacement {
    /// In the new text.
    pub fn new_range(&self) -> TextRange {
        self.range.start..self.range.start + self.length
    }

    /// How much text it takes away or brings, whichever is more.
    pub fn size(&self) -> usize {
        self.range.len().max(self.length)
    }

    /// One replacement that does the work of this and of the `next`, and takes in what lies between them.
    pub fn then(&self, next: &Replacement) -> Replacement {
        let start = self.range.start.min(next.range.start);
        let end = self.new_range().end.max(next.range.end);

        let old_end = end + self.range.len() - self.length;
        Replacement { range: start..old_end, length: end + next.length - next.range.len() - start }
    }

    /// The part in which `new` differs from `old`.
    pub fn between(old: &Rope, new: &str) -> Replacement {
        let mut start = 0;
        for piece in old.chunks() {
            if !new[start..].starts_with(piece) {
                start += common_length(piece.as_bytes().iter(), new.as_bytes()[start..].iter());
                break;
            }
            start += piece.len();
        }
        let start = new.floor_char_boundary(start);

        let rest = old.byte_slice(start..);
        let mut end = new.len();
        for piece in rest.chunks_at_byte(rest.len_bytes()).0.reversed() {
            if !new[start..end].ends_with(piece) {
                end -= common_length(piece.as_bytes().iter().rev(), new.as_bytes()[start..end].iter().rev());
                break;
            }
            end -= piece.len();
        }
        let end = new.ceil_char_boundary(end);

        Replacement { range: start..old.len_bytes() - (new.len() - end), length: end - start }
    }

    pub fn apply(range: &TextRange, text: &str, rope: &mut Rope) -> Replacement {
        let start = rope.byte_to_char(range.start);
        rope.remove(start..rope.byte_to_char(range.end));
        rope.insert(start, text);

        Replacement { range: range.clone(), length: text.len() }
    }
}

#[cfg(test)]
mod tests {
    use super::Replacement;
    use ropey::Rope;

    #[test]
    fn a_whole_text_is_narrowed_to_whole_characters_that_differ() {
        let long = "x".repeat(5000);
        let between = |old: &str, new: &str| {
            Replacement::between(&Rope::from_str(&[&long, old, &long].concat()), &[&long, new, &long].concat())
        };

        assert_eq!(between("aéb", "aèb"), Replacement { range: 5001..5003, length: 2 });
        assert_eq!(between("aa", "aaa"), Replacement { range: 5002..5002, length: 1 });
        assert_eq!(between("a", "a").size(), 0);
    }

    #[test]
    fn two_replacements_make_one() {
        let first = Replacement { range: 10..12, length: 5 };

        assert_eq!(first.then(&Replacement { range: 20..21, length: 0 }), Replacement { range: 10..18, length: 10 });
        assert_eq!(first.then(&Replacement { range: 2..2, length: 1 }), Replacement { range: 2..12, length: 14 });
        assert_eq!(first.then(&Replacement { range: 10..15, length: 0 }), Replacement { range: 10..12, length: 0 });
    }
}
