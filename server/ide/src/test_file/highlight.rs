//! The parts of a comment that a test's tools read.

use crate::{Highlight, TextRange};
use filecheck::{Pattern, Test};

/// The directive that starts a comment, going by its looks alone.
fn likely_directive(comment: &str) -> Option<TextRange> {
    let body = comment.trim_start_matches(['/', ' ', '\t']);
    let rest = body.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    let range = comment.len() - body.len()..comment.len() - rest.len();

    let word = &comment[range.clone()];
    if word.starts_with("expected-") {
        return Some(range);
    }

    let is_prefix = word.len() > 1 && word == word.to_uppercase() && !matches!(word, "TODO" | "FIXME" | "NOTE");
    match rest.chars().next() {
        Some(':') if is_prefix => Some(range.start..range.end + 1),
        // As in `CHECK{LITERAL}:`.
        Some('{') if is_prefix => Some(range),
        _ => None,
    }
}

fn pattern_parts(pattern: &Pattern) -> Vec<(TextRange, Highlight)> {
    let names = pattern.variables.iter().map(|variable| (variable.name.clone(), Highlight::Value));
    let regexes = pattern.regexes.iter().map(|regex| (regex.clone(), Highlight::String));

    let mut parts: Vec<_> = names.chain(regexes).collect();
    parts.sort_by_key(|(range, _)| range.start);
    parts
}

/// The comment at `range`, cut around its directive, captures and regexes.
pub fn comment_parts(test: Option<&Test>, comment: &str, range: TextRange) -> Vec<(TextRange, Highlight)> {
    let read = test.and_then(|test| test.directive_on(test.lines.line_of(range.start)));

    let mut marked = Vec::new();
    if let Some(directive) = read.filter(|directive| range.contains(&directive.name.start)) {
        marked.push((directive.name.clone(), Highlight::Directive));
        marked.extend(pattern_parts(&directive.pattern));
    } else if let Some(word) = likely_directive(comment) {
        marked.push((range.start + word.start..range.start + word.end, Highlight::Directive));
    }

    let mut parts = Vec::new();
    let mut end = range.start;
    for (part, highlight) in marked.into_iter().filter(|(part, _)| part.end <= range.end) {
        parts.push((end..part.start, Highlight::Comment));
        end = part.end;
        parts.push((part, highlight));
    }

    parts.push((end..range.end, Highlight::Comment));
    parts.retain(|(part, _)| !part.is_empty());
    parts
}
