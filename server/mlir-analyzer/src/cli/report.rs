//! Shows diagnostics to people, with the source around them, or to programs as JSON.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ide::{Diagnostic, Document, Encoding, PassFailure, TextRange};
use ir::Severity;
use std::io::IsTerminal;

pub struct Report<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub document: &'a Document,
}

/// A snippet shows no more than this of a line on either side of its mark.
const CONTEXT_BYTES: usize = 2000;

impl<'a> Report<'a> {
    pub fn json(&self, diagnostic: &Diagnostic) -> String {
        let position = self.document.position(diagnostic.range.start, Encoding::Chars);
        let mark = u32::from(position.line == 0 && position.column > 0 && self.text.starts_with('\u{feff}'));
        let row = serde_json::json!({
            "file": self.name,
            "line": position.line + 1,
            "column": position.column + 1 - mark,
            "severity": diagnostic.severity.name(),
            "code": diagnostic.code.name(),
            "message": diagnostic.message,
        });
        row.to_string()
    }

    /// For standard error.
    pub fn failure(&self, failure: &'a PassFailure) -> String {
        match failure {
            PassFailure::Invalid(errors) => {
                errors.iter().map(|error| self.human(error, std::io::stderr().is_terminal()) + "\n").collect()
            }
            PassFailure::Refused(reason) | PassFailure::Withheld(reason) => format!("error: {}: {reason}\n", self.name),
        }
    }

    /// Only the line of the mark, so that the cost does not grow with the file.
    fn snippet(
        &self,
        range: &TextRange,
        kind: AnnotationKind,
        label: Option<&'a str>,
    ) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
        let earliest = self.text.floor_char_boundary(range.start.saturating_sub(CONTEXT_BYTES));
        let start = self.text[earliest..range.start].rfind(['\n', '\r', '\u{feff}']);
        let start = start.map_or(earliest, |at| self.text.ceil_char_boundary(earliest + at + 1));
        let latest = self.text.floor_char_boundary(range.start + CONTEXT_BYTES);
        let end = self.text[range.start..latest].find(['\n', '\r']).map_or(latest, |at| range.start + at);
        Snippet::source(&self.text[start..end])
            .path(self.name)
            .line_start(self.document.position(start, Encoding::Utf8).line as usize + 1)
            .annotation(kind.span(range.start - start..range.end.min(end) - start).label(label))
    }

    pub fn human(&self, diagnostic: &'a Diagnostic, coloured: bool) -> String {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::INFO,
            Severity::Hint => Level::HELP.with_name("hint"),
        };
        let title = level.primary_title(&diagnostic.message).id(diagnostic.code.name());
        let related =
            diagnostic.related.iter().map(|(range, note)| self.snippet(range, AnnotationKind::Context, Some(note)));
        let group = title.element(self.snippet(&diagnostic.range, AnnotationKind::Primary, None)).elements(related);
        (if coloured { Renderer::styled() } else { Renderer::plain() }).render(&[group]) + "\n"
    }
}
