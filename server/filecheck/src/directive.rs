//! FileCheck's directives, such as `CHECK-NEXT:`.

use crate::lines::range_in;
use crate::{Pattern, TextRange};

const LITERAL_MODIFIER: &str = "{LITERAL}";

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Plain,
    Next,
    Same,
    Label,
    Dag,
    Not,
    Empty,
    Count,
}

impl Kind {
    /// The commonest first.
    pub const ALL: [Kind; 8] =
        [Kind::Plain, Kind::Next, Kind::Same, Kind::Label, Kind::Dag, Kind::Not, Kind::Empty, Kind::Count];

    /// What follows the prefix. A number follows that of `Count`.
    pub fn suffix(self) -> &'static str {
        match self {
            Kind::Plain => "",
            Kind::Next => "-NEXT",
            Kind::Same => "-SAME",
            Kind::Label => "-LABEL",
            Kind::Dag => "-DAG",
            Kind::Not => "-NOT",
            Kind::Empty => "-EMPTY",
            Kind::Count => "-COUNT-",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Kind::Plain => "Matches anywhere after the previous match",
            Kind::Next => "Matches on the line after the previous match",
            Kind::Same => "Matches on the rest of the line of the previous match",
            Kind::Label => "Is matched first, and confines the checks below it to the output up to the next label",
            Kind::Dag => "Matches in any order with the neighbouring checks of this kind",
            Kind::Not => "Must not match between the previous match and the next one",
            Kind::Empty => "Requires the line after the previous match to be empty",
            Kind::Count => "Matches the given number of times in a row",
        }
    }

    pub(crate) fn of_suffix(suffix: &str) -> Option<Kind> {
        if let Some(count) = suffix.strip_prefix(Kind::Count.suffix()) {
            return count.parse::<u32>().ok().map(|_| Kind::Count);
        }
        Kind::ALL.into_iter().find(|kind| kind.suffix() == suffix)
    }
}

pub struct Directive {
    pub line: usize,
    pub prefix: TextRange,
    /// From the prefix through the colon.
    pub name: TextRange,
    pub kind: Kind,
    pub pattern: Pattern,
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_'
}

/// The word that ends the text.
fn last_word(text: &str) -> &str {
    let length = text.bytes().rev().take_while(|&byte| is_word_byte(byte)).count();
    &text[text.len() - length..]
}

/// The prefixes that FileCheck looks for in a file.
pub struct Prefixes {
    /// The longest first, since FileCheck takes the longest that fits.
    pub checks: Vec<String>,
    pub comments: Vec<String>,
}

impl Prefixes {
    /// The length of the prefix in a word such as `CHECK-NEXT`, and the kind that the rest gives.
    pub fn split(&self, word: &str) -> Option<(usize, Kind)> {
        self.checks
            .iter()
            .find_map(|prefix| Some((prefix.len(), Kind::of_suffix(word.strip_prefix(prefix.as_str())?)?)))
    }

    /// The directive in `line_text`, which is a slice of `text`. It may stand anywhere, and takes the rest of the line.
    pub fn directive_in(&self, text: &str, line: usize, line_text: &str) -> Option<Directive> {
        for colon in memchr::memchr_iter(b':', line_text.as_bytes()) {
            let before = &line_text[..colon];
            let word = last_word(before.strip_suffix(LITERAL_MODIFIER).unwrap_or(before));
            if self.comments.iter().any(|comment| comment == word) {
                return None;
            }
            let Some((prefix_length, kind)) = self.split(word) else { continue };

            let start = range_in(text, word).start;
            let after = &line_text[colon + 1..];
            let pattern = range_in(text, after.trim_matches([' ', '\t']));
            let is_literal = before.ends_with(LITERAL_MODIFIER);

            return Some(Directive {
                line,
                prefix: start..start + prefix_length,
                name: start..range_in(text, after).start,
                kind,
                pattern: if is_literal { Pattern::literal(pattern) } else { Pattern::parse(text, pattern) },
            });
        }
        None
    }
}
