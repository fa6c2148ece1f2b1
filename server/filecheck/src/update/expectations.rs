//! Makes the `expected-error` comments and their kin say what the compiler says.

use crate::lines::indentation;
use crate::rewrite::Rewrite;
use crate::script::KEYWORDS;
use crate::{Target, Test};
use std::collections::BTreeMap;

/// A diagnostic that no comment expects.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Produced {
    pub line: usize,
    /// `error`, `warning`, `remark` or `note`.
    pub kind: String,
    pub message: String,
}

/// The start of the message, up to what a comment cannot hold: another line, or a word that a test's tools act on.
fn quotable<'a>(test: &Test, message: &'a str) -> &'a str {
    let words = KEYWORDS.into_iter().chain(test.prefixes().iter().map(String::as_str));
    let marks = words.map(|word| format!("{word}:")).chain(["\n", "// -----", "END."].map(String::from));

    let end = marks.filter_map(|mark| message.find(&mark)).min();
    message[..end.unwrap_or(message.len())].trim()
}

/// The comments that go right above `line` to expect these kinds and messages there, in the style of the file.
fn expectation_lines(test: &Test, line: usize, diagnostics: &[(&str, &str)]) -> Vec<String> {
    let indent = indentation(test.line_text(line));
    let says_below = test.text.contains("@below");

    let comment = |(index, (kind, message)): (usize, &(&str, &str))| {
        let place = if says_below { "below".into() } else { format!("+{}", diagnostics.len() - index) };
        format!("{indent}// expected-{kind} @{place} {{{{{}}}}}", quotable(test, message))
    };
    diagnostics.iter().enumerate().map(comment).collect()
}

/// The test without the expectations on the lines `unmet`, and with one for each of `produced`.
pub fn with_expectations(test: &Test, unmet: &[usize], produced: &[Produced]) -> String {
    let mut rewrite = Rewrite::new(test);
    let mut stale: Vec<_> = test.expectations.iter().filter(|expectation| unmet.contains(&expectation.line)).collect();
    let mut added: BTreeMap<usize, Vec<(&str, &str)>> = BTreeMap::new();

    for diagnostic in produced {
        let is_reworded = |old: &&crate::Expectation| {
            old.target == Target::Line(diagnostic.line) && old.kind == diagnostic.kind && !old.is_regex
        };

        match stale.iter().position(is_reworded) {
            Some(index) => rewrite.replace(&stale.remove(index).message, quotable(test, &diagnostic.message)),
            None => added.entry(diagnostic.line).or_default().push((&diagnostic.kind, &diagnostic.message)),
        }
    }

    for expectation in stale {
        rewrite.remove_from(expectation.name.start);
    }
    for (line, mut diagnostics) in added {
        diagnostics.dedup();
        rewrite.insert_above(line, expectation_lines(test, line, &diagnostics));
    }
    rewrite.finish().0
}

impl Test {
    /// The test with expectations for the diagnostics, each in place of one on its line that has other words.
    pub fn expecting(&self, produced: &[Produced]) -> String {
        let is_replaced = |old: &&crate::Expectation| {
            let mut alike = produced.iter().filter(|new| old.target == Target::Line(new.line) && old.kind == new.kind);
            alike.clone().next().is_some() && alike.all(|new| !old.admits(&self.text, &new.message))
        };
        let unmet: Vec<usize> = self.expectations.iter().filter(is_replaced).map(|old| old.line).collect();

        let is_new = |new: &&Produced| !self.expects(new.line, &new.kind, &new.message);
        with_expectations(self, &unmet, &produced.iter().filter(is_new).cloned().collect::<Vec<_>>())
    }

    pub fn expects(&self, line: usize, kind: &str, message: &str) -> bool {
        let mut here = self.expectations.iter().filter(|expectation| expectation.target == Target::Line(line));
        here.any(|expectation| expectation.kind == kind && expectation.admits(&self.text, message))
    }
}
