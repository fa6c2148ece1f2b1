//! Completes a directive at the start of a comment, and a capture after `[[`. Prose gets no offers.

use crate::{Completion, CompletionKind, Completions, Document};
use filecheck::{Kind, Test};
use rustc_hash::FxHashSet;

/// So many of the nearest captures are offered.
const OFFERED_CAPTURES: usize = 200;

/// Fewer letters of `expected` may as well start a sentence.
const EXPECTATION_START: &str = "expected-";

fn is_name_part(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_' || letter == '$'
}

fn is_directive_part(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_' || letter == '-'
}

fn captures(test: &Test, offset: usize) -> Option<Completions> {
    let line = test.lines.line_of(offset);
    let directive = test.directive_on(line).filter(|directive| directive.name.end <= offset)?;

    let before = test.text[directive.name.end..offset].trim_end_matches(is_name_part);
    let (_, inside) = before.rsplit_once("[[")?;
    let is_numeric = inside.starts_with('#') && !inside.contains("]]");
    if !inside.is_empty() && !is_numeric {
        return None;
    }

    let start = directive.name.end + before.len();
    let after = test.text[offset..test.lines.range(line).end].trim_start_matches(is_name_part);
    let end = test.lines.range(line).end - after.len();
    let closing = if is_numeric || after.starts_with([']', ':']) { "" } else { "]]" };

    let mut seen = FxHashSet::default();
    let mut items = Vec::new();
    for capture in test.captures_in_scope(directive, start).filter(|capture| capture.is_numeric == is_numeric) {
        let name = &test.text[capture.name.clone()];
        let own_line = test.lines.line_of(capture.name.start);
        let shown = test.directive_on(own_line).map_or(&capture.block, |own| &own.pattern.range);

        if seen.insert(name) {
            let item = Completion::new(CompletionKind::Value, name, &test.text[shown.clone()]);
            items.push(Completion { text: Some(format!("{name}{closing}")), ..item });
        }
        if items.len() == OFFERED_CAPTURES {
            break;
        }
    }
    Some(Completions { range: start..end, items, is_incomplete: false })
}

fn directive_item(prefix: &str, kind: Kind) -> Completion {
    let label = format!("{prefix}{}", kind.suffix());
    let item = Completion::new(CompletionKind::Keyword, &label, kind.meaning());

    match kind {
        Kind::Count => Completion { snippet: Some(format!("{label}${{1:2}}: ")), ..item },
        Kind::Empty => Completion { text: Some(format!("{label}:")), ..item },
        _ => Completion { text: Some(format!("{label}: ")), ..item },
    }
}

fn expectation_item(kind: &str) -> Completion {
    let label = format!("expected-{kind}");
    let item = Completion::new(CompletionKind::Keyword, &label, "Is checked by `-verify-diagnostics`");

    Completion { snippet: Some(format!("{label} @+1 {{{{${{1:message}}}}}}")), ..item }
}

fn directives(test: &Test, offset: usize) -> Option<Completions> {
    let line = test.lines.range(test.lines.line_of(offset));
    let before = test.text[line.start..offset].trim_end_matches(is_directive_part);
    let start = line.start + before.len();
    if !before.trim_end().ends_with("//") {
        return None;
    }

    let typed = &test.text[start..offset];
    let after = test.text[offset..line.end].trim_start_matches(is_directive_part);
    let mut items = Vec::new();

    for prefix in test.prefixes().iter().rev().filter(|prefix| prefix.starts_with(typed) || typed.starts_with(*prefix))
    {
        // A prefix that a substitution supplies has no spelling that we could offer.
        if prefix.chars().all(is_directive_part) {
            items.extend(Kind::ALL.map(|kind| directive_item(prefix, kind)));
        }
    }
    if typed.is_empty() || typed.starts_with(EXPECTATION_START) {
        items.extend(["error", "warning", "remark", "note"].map(expectation_item));
    }

    // What follows the word is there already.
    if !after.trim().is_empty() {
        items.iter_mut().for_each(|item| (item.text, item.snippet) = (None, None));
    }

    // The editor must ask again, since its own fuzzy filter would keep `CHECK` on offer for `Check`.
    (!items.is_empty()).then_some(Completions { range: start..line.end - after.len(), items, is_incomplete: true })
}

impl Document {
    pub(crate) fn test_completions(&self, offset: usize) -> Option<Completions> {
        let test = self.test_at(offset)?;
        captures(test, offset).or_else(|| directives(test, offset))
    }
}
