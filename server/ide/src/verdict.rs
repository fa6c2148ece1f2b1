//! What the user's compiler has said of the text, laid over what we find ourselves.
//!
//! It holds for the text as it was saved. An edit drops the messages of its chunk, which may no longer be true, and the
//! types below it. Our errors stay withdrawn on the lines that it does not touch.

mod messages;
mod types;

use crate::{Diagnostic, Document, TextRange};
use ir::{Code, Op, Severity};
use std::sync::Arc;

/// Offsets count in the file.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct CompilerMessage {
    pub offset: usize,
    /// `error`, `warning` or `remark`.
    pub kind: String,
    pub text: String,
    /// Each with its place, if that is in the file.
    pub notes: Vec<(Option<usize>, String)>,
}

/// What the compiler makes of one chunk.
#[derive(Default, Debug)]
pub struct ChunkVerdict {
    pub is_accepted: bool,
    pub messages: Vec<CompilerMessage>,
    /// The types of an op's results at its name, and that of a block's argument at its own.
    pub types: Vec<(usize, Vec<String>)>,
}

#[derive(Clone)]
struct Shown {
    diagnostic: Diagnostic,
    message: CompilerMessage,
    /// The start and the code of our own diagnostic that says the same.
    replaces: Option<(usize, Code)>,
}

#[derive(Clone, Default)]
pub(crate) struct Verdict {
    program: String,
    shown: Vec<Shown>,
    /// The start and the code of each of our diagnostics in a chunk that the compiler accepts.
    withdrawn: Vec<(usize, Code)>,
    /// For the values whose type we cannot read: where their name ends, and the type of each that has this name.
    types: Vec<(usize, Vec<String>)>,
}

/// Whether the diagnostic claims that MLIR refuses the text.
fn claims_invalid(found: &Diagnostic) -> bool {
    found.code.severity() == Severity::Error || matches!(found.code, Code::Misfit | Code::UnknownOp)
}

impl Verdict {
    /// Follows the replacement of `range` by `length` bytes. `lines` and `chunks` hold that range, in the old text.
    fn follow_edit(&mut self, range: &TextRange, length: usize, lines: &TextRange, chunks: &TextRange) {
        let shift = |offset: &mut usize| {
            if *offset >= range.end {
                *offset = *offset + length - range.len();
            }
        };
        let is_within = |range: &TextRange, offset: usize| filecheck::touches(range, offset);

        self.shown.retain(|shown| !is_within(chunks, shown.message.offset));
        self.withdrawn.retain(|(offset, _)| !is_within(lines, *offset));
        self.types.retain(|(offset, _)| !is_within(&(lines.start..chunks.end), *offset));

        for Shown { diagnostic, message, replaces } in &mut self.shown {
            let related = diagnostic.related.iter_mut().map(|(range, _)| range);
            related.chain([&mut diagnostic.range]).flat_map(|range| [&mut range.start, &mut range.end]).for_each(shift);

            let notes = message.notes.iter_mut().filter_map(|(offset, _)| offset.as_mut());
            notes.chain([&mut message.offset]).chain(replaces.as_mut().map(|(offset, _)| offset)).for_each(shift);
        }
        self.withdrawn.iter_mut().for_each(|(offset, _)| shift(offset));
        self.types.iter_mut().for_each(|(offset, _)| shift(offset));
    }

    /// `all` are our own diagnostics.
    pub fn merge_into(&self, all: &mut Vec<Diagnostic>) {
        let replaced = self.shown.iter().filter_map(|shown| shown.replaces);
        let hidden: rustc_hash::FxHashSet<(usize, Code)> = replaced.chain(self.withdrawn.iter().copied()).collect();

        all.retain(|found| !hidden.contains(&(found.range.start, found.code)));
        all.extend(self.shown.iter().map(|shown| shown.diagnostic.clone()));
    }
}

impl Document {
    pub fn is_log(&self) -> bool {
        self.file.is_log()
    }

    pub fn chunk_ranges(&self) -> Vec<TextRange> {
        (0..self.file.chunk_count()).map(|index| self.file.chunk_range(index)).collect()
    }

    pub fn clear_verdict(&mut self) {
        self.verdict = None;
    }

    /// Takes what `program` has said of the present text, with one verdict for each chunk.
    pub fn set_verdict(&mut self, program: &str, chunks: Vec<ChunkVerdict>) {
        self.catch_up(crate::ParseBudget::UNLIMITED);
        let mut verdict = Verdict { program: program.to_owned(), ..Verdict::default() };

        for (view, chunk) in self.views().zip(chunks) {
            let mut findings = view.findings();
            findings.retain(|(_, found)| claims_invalid(found));
            let key = |(_, found): (Op, Diagnostic)| (found.range.start, found.code);

            if chunk.is_accepted {
                verdict.withdrawn.extend(findings.drain(..).map(key));
            }
            for message in chunk.messages {
                let diagnostic = self.compiler_diagnostic(&view, program, &message);
                let counterpart = view
                    .counterpart(&findings, &message)
                    .filter(|_| diagnostic.severity != Severity::Warning && message.kind == "error");
                verdict.shown.push(Shown {
                    diagnostic,
                    message,
                    replaces: counterpart.map(|index| key(findings.remove(index))),
                });
            }
            verdict.types.extend(view.new_types(chunk.types));
        }
        self.verdict = Some(Arc::new(verdict));
    }

    /// To be called before `range` is replaced by `length` bytes.
    pub(crate) fn follow_edit_in_verdict(&mut self, range: &TextRange, length: usize) {
        let Some(verdict) = &mut self.verdict else { return };
        let file = &self.file;

        let lines = db::whole_lines(file.rope().slice(..), range);
        let chunks = file.chunk_range(file.chunk_at(range.start)).start..file.chunk_range(file.chunk_at(range.end)).end;
        Arc::make_mut(verdict).follow_edit(range, length, &lines, &chunks);
    }
}
