//! Comments such as `// mlir-analyzer: ignore[unused]`, which silence a code on one op.

use crate::document::ChunkView;
use crate::{Diagnostic, Document};
use asm::{Lexer, TokenKind};
use db::SUPPRESSION_MARK;
use ir::{Code, Op};
use rustc_hash::FxHashSet;
use std::borrow::Cow;

/// What a comment or a diagnostic is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Op(Op),
    /// A line of the chunk that is in no op, such as that of an alias.
    Line(usize),
}

/// The codes that the comment silences. Text after the list is free for a reason.
fn suppressed_codes(comment: &str) -> impl Iterator<Item = Code> {
    let list = comment.split_once(SUPPRESSION_MARK).and_then(|(_, rest)| rest.split_once(']'));
    let names = list.into_iter().flat_map(|(names, _)| names.split(','));

    names.filter_map(|name| Code::ALL.iter().copied().find(|code| code.name() == name.trim()))
}

impl ChunkView<'_> {
    fn subject_at(&self, offset: u32) -> Subject {
        match self.unit().op_at(offset) {
            Some(op) => Subject::Op(op),
            None => Subject::Line(self.text.byte_to_line(offset as usize)),
        }
    }

    /// A comment is about the first code on its own line, or else on the next line that has any.
    fn suppressions(&self) -> Vec<(Subject, Code)> {
        let mut suppressions = Vec::new();
        let mut waiting = Vec::new();
        let mut next_start = 0;

        for line in self.text.lines().map(Cow::from) {
            let mut tokens = Lexer::new(&line, next_start);
            next_start += line.len() as u32;

            if line.contains(SUPPRESSION_MARK) {
                let comment = tokens.clone().last().filter(|last| last.kind == TokenKind::Comment);
                waiting.extend(comment.into_iter().flat_map(|comment| suppressed_codes(comment.text)));
            }

            if !waiting.is_empty()
                && let Some(first) = tokens.find(|token| token.kind != TokenKind::Comment)
            {
                let subject = self.subject_at(first.span().start);
                suppressions.extend(waiting.drain(..).map(|code| (subject, code)));
            }
        }
        suppressions
    }
}

impl Document {
    pub(crate) fn remove_suppressed(&self, diagnostics: &mut Vec<Diagnostic>) {
        if diagnostics.is_empty() {
            return;
        }

        let analysed = self.file.chunks_in(0..self.len_bytes());
        let mut suppressed = FxHashSet::default();
        for index in analysed.filter(|&index| self.file.chunk(index).has_suppressions()) {
            let view = self.view(index);
            suppressed.extend(view.suppressions().into_iter().map(|(subject, code)| (view.start, subject, code)));
        }
        if suppressed.is_empty() {
            return;
        }

        diagnostics.retain(|found| {
            let (view, offset) = self.view_at(found.range.start);
            !suppressed.contains(&(view.start, view.subject_at(offset), found.code))
        });
    }
}
