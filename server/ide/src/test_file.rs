//! The features in the comments of a lit test. The crate `filecheck` reads those; this puts what it finds in our terms.

mod completion;
mod highlight;
mod hover;
mod navigation;
mod outline;
mod symbols;

pub(crate) use highlight::comment_parts;
pub use outline::TestCase;

use crate::{Action, ActionKind, Diagnostic, Document, TextEdit, TextRange};
use asm::{Span, TokenKind};
use filecheck::{Lint, Test};
use ir::limits;
use std::sync::Arc;

const CORRECTION_ID: &str = "check-spelling";

fn diagnostic(lint: &Lint) -> Diagnostic {
    let Lint { range, code, message, .. } = lint;
    let message = crate::markdown::shortened(message, crate::diagnostics::MESSAGE_BYTES);

    Diagnostic { range: range.clone(), severity: code.severity(), code: *code, message, related: Vec::new() }
}

impl Document {
    /// The file's comments, read once for each version. `None` for a file that is too large for that.
    pub(crate) fn test(&self) -> Option<&Test> {
        let is_small = self.len_bytes() <= limits::TEST_BYTES;
        is_small.then(|| &**self.test.get_or_init(|| Arc::new(Test::parse(self.text()))))
    }

    /// The same, at no cost for a file that is no test.
    pub fn test_with_commands(&self) -> Option<&Test> {
        self.file.has_run_lines().then(|| self.test())?
    }

    /// The same, if the offset is in a comment.
    pub(crate) fn test_at(&self, offset: usize) -> Option<&Test> {
        if self.len_bytes() > limits::TEST_BYTES {
            return None;
        }

        let (view, offset) = self.view_at(offset);
        let line = view.lines(Span::at(offset, 0));
        let last = view.pieces(Span { start: line.start, end: offset }).pop()?;
        (last.kind == TokenKind::Comment && last.span.end == offset).then(|| self.test())?
    }

    pub fn is_in_comment(&self, offset: usize) -> bool {
        self.test_at(offset).is_some()
    }

    pub(crate) fn test_diagnostics(&self) -> Vec<Diagnostic> {
        self.test_with_commands().map_or(Vec::new(), |test| test.lints().iter().map(diagnostic).collect())
    }

    /// The corrections for the lints on the lines that `range` touches.
    pub(crate) fn test_fixes(&self, range: &TextRange) -> Vec<Action> {
        let Some(test) = self.test_with_commands() else { return Vec::new() };
        let lines = test.lines.line_of(range.start)..=test.lines.line_of(range.end);

        let fix = |lint: Lint| {
            let text = lint.correction.clone().filter(|_| lines.contains(&test.lines.line_of(lint.range.start)))?;
            Some(Action {
                id: format!("{CORRECTION_ID}@{}", lint.range.start),
                title: format!("Change to `{text}`"),
                kind: ActionKind::QuickFix,
                edits: Some(vec![TextEdit { range: lint.range.clone(), text }]),
                fixes: Some(diagnostic(&lint)),
            })
        };
        test.lints().into_iter().filter_map(fix).collect()
    }
}
