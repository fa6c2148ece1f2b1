//! Shows diagnostics to people, with the source around them, or places them for programs.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use ide::{Diagnostic, Document, Encoding, PassFailure, TextRange};
use ir::{Code, Severity};
use project::Problem;
use std::io::IsTerminal;
use std::path::Path;

pub struct Report<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub document: &'a Document,
}

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy)]
pub struct Point {
    pub line: usize,
    pub column: usize,
}

/// A diagnostic or a project's problem, as programs are told of it.
pub struct Finding {
    pub file: String,
    pub start: Point,
    /// Just past the last character.
    pub end: Point,
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    /// The start, end and note of other places in the file.
    pub related: Vec<(Point, Point, String)>,
}

/// A snippet shows no more than this of a line on either side of its mark.
const CONTEXT_BYTES: usize = 2000;

impl<'a> Report<'a> {
    fn point(&self, offset: usize) -> Point {
        let position = self.document.position(offset, Encoding::Chars);
        let mark = u32::from(position.line == 0 && position.column > 0 && self.text.starts_with('\u{feff}'));

        Point { line: position.line as usize + 1, column: (position.column + 1 - mark) as usize }
    }

    pub fn finding(&self, diagnostic: &Diagnostic) -> Finding {
        let related =
            |(range, note): &(TextRange, String)| (self.point(range.start), self.point(range.end), note.clone());

        Finding {
            file: self.name.to_owned(),
            start: self.point(diagnostic.range.start),
            end: self.point(diagnostic.range.end),
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: diagnostic.message.clone(),
            related: diagnostic.related.iter().map(related).collect(),
        }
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

    /// For standard error.
    pub fn stop(&self, stopped: &'a ide::Stopped) -> String {
        let notes = stopped.notes.iter().map(|(range, note)| self.snippet(range, AnnotationKind::Context, Some(note)));
        let place = self.snippet(&stopped.range, AnnotationKind::Primary, None);

        let group = Level::ERROR.primary_title(&stopped.message).element(place).elements(notes);
        render(group, std::io::stderr().is_terminal())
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
        let title = level(diagnostic.severity).primary_title(&diagnostic.message).id(diagnostic.code.name());
        let related =
            diagnostic.related.iter().map(|(range, note)| self.snippet(range, AnnotationKind::Context, Some(note)));
        let group = title.element(self.snippet(&diagnostic.range, AnnotationKind::Primary, None)).elements(related);
        render(group, coloured)
    }
}

impl Finding {
    pub fn of_problem(problem: &Problem) -> Finding {
        let place = &problem.place;
        let start = Point { line: place.line, column: place.column() };

        Finding {
            file: short_name(&place.file),
            start,
            end: Point { column: start.column + place.marked().chars().count(), ..start },
            severity: problem.severity,
            code: problem.code,
            message: problem.message.clone(),
            related: Vec::new(),
        }
    }

    /// As a repository names the file, if the current folder is its top: relative, without `./`, and with `/`.
    pub fn portable_path(&self) -> String {
        let path = Path::new(&self.file);
        short_name(path.strip_prefix(".").unwrap_or(path)).replace(std::path::MAIN_SEPARATOR, "/")
    }

    pub fn json(&self) -> String {
        let row = serde_json::json!({
            "file": self.file,
            "line": self.start.line,
            "column": self.start.column,
            "severity": self.severity.name(),
            "code": self.code.name(),
            "message": self.message,
        });
        row.to_string()
    }
}

pub fn human_problem(problem: &Problem, coloured: bool) -> String {
    let Problem { place, severity, code, message } = problem;
    let line = format!("{}{}", place.before, place.after);
    let mark = AnnotationKind::Primary.span(place.before.len()..place.before.len() + place.marked().len());
    let snippet = Snippet::source(&line).path(short_name(&place.file)).line_start(place.line).annotation(mark);

    render(level(*severity).primary_title(message).id(code.name()).element(snippet), coloured)
}

/// A project's file, as seen from the current folder if it lies in that.
fn short_name(file: &Path) -> String {
    let current = std::env::current_dir().unwrap_or_default();
    file.strip_prefix(current).unwrap_or(file).display().to_string()
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
        Severity::Hint => Level::HELP.with_name("hint"),
    }
}

fn render(group: Group, coloured: bool) -> String {
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n"
}
