//! Comments that look like directives, but that FileCheck passes over.

use super::Lint;
use crate::directive::is_word_byte;
use crate::invocation::DEFAULT_PREFIX;
use crate::lines::{comment_start, range_in};
use crate::script::KEYWORDS;
use crate::{Kind, Test};
use ir::Code;
use rustc_hash::FxHashSet;

/// A word with one of these in it marks a check that is switched off on purpose.
const SWITCHED_OFF: [&str; 6] = ["TODO", "FIXME", "DISABLE", "XFAIL", "SKIP", "C_HECK"];

/// The start of a comment: its first word, and what follows that.
struct Comment<'a> {
    word: &'a str,
    rest: &'a str,
}

impl<'a> Comment<'a> {
    fn of(line: &'a str) -> Option<Comment<'a>> {
        let body = line[comment_start(line)?..].trim_start_matches(['/', ' ', '\t']);
        let (word, rest) = body.split_at(body.bytes().take_while(|&byte| is_word_byte(byte)).count());

        (!word.is_empty()).then_some(Comment { word, rest })
    }

    fn has_colon(&self) -> bool {
        self.rest.starts_with(':') || self.rest.starts_with("{LITERAL}:")
    }

    /// Whether the rest reads as IR, and not as a sentence.
    fn has_pattern(&self) -> bool {
        let is_op_name = |word: &str| word.trim_end_matches('.').contains('.') && word.len() > "e.g.".len();
        let mut words = self.rest.split_whitespace();

        self.rest.contains(['%', '@', '{', '}', '[', '<', '=']) || words.clone().count() <= 1 || words.any(is_op_name)
    }
}

pub fn lint(test: &Test, lints: &mut Vec<Lint>) {
    let mut unused_prefixes = FxHashSet::default();

    for (line, line_text) in test.lines.texts(&test.text) {
        let Some(comment) = Comment::of(line_text) else { continue };
        let is_switched_off = SWITCHED_OFF.iter().any(|mark| comment.word.contains(mark));
        let is_for_tools =
            KEYWORDS.contains(&comment.word) || test.prefixes.comments.iter().any(|own| own == comment.word);

        // Without any run of FileCheck, the directives are only assumed.
        let is_read = test.directive_on(line).is_some() && !test.invocations.is_empty();
        if is_read || is_switched_off || is_for_tools {
            continue;
        }

        let lint =
            missing_colon(test, &comment).or_else(|| misspelt(test, &comment)).or_else(|| two_kinds(test, &comment));
        lints.extend(lint.or_else(|| unused_prefix(test, &comment, &mut unused_prefixes)));
    }
}

fn missing_colon(test: &Test, comment: &Comment) -> Option<Lint> {
    let (_, kind) = test.prefixes.split(comment.word).filter(|_| !test.invocations.is_empty())?;

    // A sentence may start with the word `CHECK`, or with a prefix such as `ALL`.
    let is_set_apart = comment.rest.is_empty() || comment.rest.starts_with([' ', '\t', ';']);
    let has_late_colon = comment.rest.trim_start().starts_with([':', ';']);
    let is_bare = comment.rest.trim().is_empty() && kind != Kind::Empty;
    if !is_set_apart || is_bare || !(has_late_colon || comment.has_pattern()) {
        return None;
    }

    let word = range_in(&test.text, comment.word);
    let slip = comment.rest.trim_start().strip_prefix([':', ';']);
    let end = slip.map_or(word.end, |after| range_in(&test.text, after).start);

    let message = format!("FileCheck passes over this line, since no colon follows `{}`", comment.word);
    Some(Lint {
        correction: Some(format!("{}:", comment.word)),
        ..Lint::new(word.start..end, Code::MissingColon, message)
    })
}

/// How many edits part the word from the directive, if it is a likely slip for it.
fn slip_distance(word: &str, prefix: &str, kind: Kind) -> Option<usize> {
    let directive = format!("{prefix}{}", kind.suffix());
    let evened = |text: &str| text.to_ascii_uppercase().replace(['-', '_'], "");
    if evened(word) == evened(&directive) {
        return Some(0);
    }

    let in_suffix = word.strip_prefix(prefix).filter(|_| kind != Kind::Plain);
    let in_suffix = in_suffix.and_then(|suffix| asm::typo_distance(suffix, kind.suffix()));

    // Prefixes such as `CHECK1` and `CHECK2`, or `AVX` and `AMX`, differ by one letter and are both meant.
    let written_prefix =
        word.strip_suffix(kind.suffix()).filter(|written| !written.contains(|letter: char| letter.is_ascii_digit()));
    let in_prefix = written_prefix.filter(|_| prefix.len() >= DEFAULT_PREFIX.len());
    in_suffix.or(in_prefix.and_then(|written| asm::typo_distance(written, prefix)).filter(|&distance| distance == 1))
}

fn misspelt(test: &Test, comment: &Comment) -> Option<Lint> {
    let has_lower_case = comment.word.contains(|letter: char| letter.is_ascii_lowercase());
    let is_prose = has_lower_case && !comment.word.contains('-') && !comment.has_pattern();
    if !comment.has_colon() || is_prose || test.invocations.is_empty() {
        return None;
    }

    let kinds = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Count);
    let directives = test.prefixes().iter().flat_map(|prefix| kinds.clone().map(move |kind| (prefix, kind)));
    let slips =
        directives.filter_map(|(prefix, kind)| Some((slip_distance(comment.word, prefix, kind)?, prefix, kind)));
    let (_, prefix, kind) = slips.min_by_key(|(distance, ..)| *distance)?;

    let meant = format!("{prefix}{}", kind.suffix());
    let message = format!("FileCheck passes over `{}:`; did you mean `{meant}:`?", comment.word);
    Some(Lint {
        correction: Some(meant),
        ..Lint::new(range_in(&test.text, comment.word), Code::MisspeltDirective, message)
    })
}

/// As in `CHECK-SAME-COUNT-2:`.
fn two_kinds(test: &Test, comment: &Comment) -> Option<Lint> {
    let word = comment.word;
    let has_kind = |kind: Option<Kind>| kind.is_some_and(|kind| kind != Kind::Plain);
    let parts_kinds = |dash: usize| {
        has_kind(test.prefixes.split(&word[..dash]).map(|(_, kind)| kind)) && has_kind(Kind::of_suffix(&word[dash..]))
    };

    let message = format!("FileCheck passes over `{word}:`, since a directive has only one suffix");
    let is_doubled = comment.has_colon() && word.match_indices('-').any(|(dash, _)| parts_kinds(dash));
    is_doubled.then(|| Lint::new(range_in(&test.text, word), Code::MisspeltDirective, message))
}

/// Each prefix is pointed out once.
fn unused_prefix<'a>(test: &Test, comment: &Comment<'a>, seen: &mut FxHashSet<&'a str>) -> Option<Lint> {
    let word = comment.word;
    let is_upper_case = word.starts_with(|first: char| first.is_ascii_uppercase()) && word == word.to_ascii_uppercase();
    if !comment.has_colon() || !(is_upper_case || word.starts_with(DEFAULT_PREFIX)) {
        return None;
    }

    let suffixes = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Plain);
    let before_suffix =
        suffixes.filter_map(|kind| word.find(kind.suffix())).find(|&at| Kind::of_suffix(&word[at..]).is_some());
    let prefix = &word[..before_suffix.unwrap_or(word.len())];

    // `NOTE:` and `IMPORTANT:` are upper case too.
    let has_capture = comment.rest.contains("[[") || comment.rest.contains("{{");
    let is_directive = before_suffix.is_some() || word.starts_with(DEFAULT_PREFIX) || has_capture;
    if !is_directive || !seen.insert(prefix) {
        return None;
    }

    let message = format!("no `RUN` line gives FileCheck the prefix `{prefix}`, so its lines check nothing");
    Some(Lint::new(range_in(&test.text, prefix), Code::UnusedPrefix, message))
}
