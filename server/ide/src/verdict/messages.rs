//! The compiler's messages as diagnostics, and the fix that makes a test expect one.

use super::{CompilerMessage, Shown};
use crate::document::ChunkView;
use crate::markdown::shortened;
use crate::{Action, ActionKind, Diagnostic, Document, TextRange};
use asm::{Lexer, Span};
use filecheck::update::Produced;
use ir::{Code, Op, Severity};

const EXPECT_ID: &str = "expect-diagnostic";
/// Enough of a line to find the end of the token that a message points at.
const TOKEN_CHARS: usize = 200;

impl ChunkView<'_> {
    fn token_range(&self, offset: usize) -> TextRange {
        let start = self.boundary(offset.saturating_sub(self.start));
        let text = self.prefix(Span { start, end: self.lines(Span::at(start, 0)).end.max(start) }, TOKEN_CHARS);
        let token = Lexer::new(&text, start).next().filter(|token| token.start == start);

        self.range(token.map_or(Span::at(start, 0), |token| token.span()))
    }

    /// Of our findings, the one that the compiler's error is most likely about.
    pub(super) fn counterpart(&self, findings: &[(Op, Diagnostic)], message: &CompilerMessage) -> Option<usize> {
        let line_of = |offset: usize| self.file.byte_to_line(offset) - self.file.byte_to_line(self.start);
        let line = line_of(message.offset.max(self.start));

        let on_its_line = findings.iter().position(|(_, found)| line_of(found.range.start) == line);
        let may_be_blamed =
            |(op, found): &(Op, Diagnostic)| self.blamable_lines(*op, found).iter().any(|lines| lines.contains(&line));
        on_its_line.or_else(|| findings.iter().position(may_be_blamed))
    }
}

impl Document {
    pub(super) fn compiler_diagnostic(&self, view: &ChunkView, program: &str, message: &CompilerMessage) -> Diagnostic {
        let mut text = shortened(&message.text, crate::diagnostics::MESSAGE_BYTES);
        let mut severity = match message.kind.as_str() {
            "error" => Severity::Error,
            "warning" => Severity::Warning,
            _ => Severity::Info,
        };

        // The text may well be valid, and only meant for another compiler.
        let lacked = message.text.strip_prefix("Dialect `").and_then(|rest| rest.split_once('\''));
        if let Some((dialect, _)) = lacked.filter(|(dialect, _)| self.dialects().has_dialect(dialect)) {
            severity = Severity::Warning;
            text = format!("{program} has no dialect `{dialect}`, so it cannot check this chunk");
        }

        let is_expected =
            |test: &filecheck::Test| test.expects(test.lines.line_of(message.offset), &message.kind, &message.text);
        if self.test().is_some_and(is_expected) {
            severity = Severity::Hint;
            text.insert_str(0, "as expected: ");
        }

        let range = view.token_range(message.offset);
        let note = |(offset, note): &(Option<usize>, String)| {
            let place = offset.map_or(range.clone(), |offset| self.view_at(offset).0.token_range(offset));
            (place, shortened(note, crate::diagnostics::MESSAGE_BYTES))
        };
        let related = message.notes.iter().map(note).collect();
        Diagnostic { range, severity, code: Code::Compiler, message: text, related }
    }

    /// For each of the compiler's messages on the lines of `range`: an action that makes the test expect it.
    pub(crate) fn expectation_fixes(&self, range: &TextRange) -> Vec<Action> {
        let Some(verdict) = &self.verdict else { return Vec::new() };
        let lines = db::whole_lines(self.file.rope().slice(..), range);

        let fix = |Shown { diagnostic, message, .. }: &Shown| {
            let is_unexpected = diagnostic.severity != Severity::Hint && filecheck::touches(&lines, message.offset);
            let test = is_unexpected.then(|| self.test())??;

            let produced = |offset: usize, kind: &str, text: &str| Produced {
                line: test.lines.line_of(offset),
                kind: kind.into(),
                message: text.into(),
            };
            let notes = message.notes.iter().filter_map(|(offset, note)| Some(produced((*offset)?, "note", note)));
            let all: Vec<Produced> =
                [produced(message.offset, &message.kind, &message.text)].into_iter().chain(notes).collect();

            Some(Action {
                id: format!("{EXPECT_ID}@{}", message.offset),
                title: format!("Add an `expected-{}` line for this", message.kind),
                kind: ActionKind::QuickFix,
                edits: Some(crate::rewrite::changed_lines(&test.text, &test.expecting(&all), 0)),
                fixes: Some(diagnostic.clone()),
            })
        };
        verdict.shown.iter().filter_map(fix).collect()
    }
}
