//! Turns a change to the IR into the smallest change to the text.
//!
//! The change is made on an `Excerpt`, a copy of one isolated op, and verified. `render` then writes the copy back,
//! reusing the text of every op that is still what it was.

mod excerpt;
mod naming;
mod render;

pub(crate) use excerpt::Excerpt;

use crate::document::ChunkView;
use crate::{Document, Pass, PassFailure, TextRange};
use asm::Span;
use ir::{Op, Severity, Traits};
use passes::rewrite::Rewriter;
use rustc_hash::FxHashSet;
use std::time::Duration;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct TextEdit {
    pub range: TextRange,
    pub text: String,
}

/// After this long, the search for the fewest changed lines settles for more of them.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// `edits` are in order and do not overlap.
pub fn apply_edits(text: &str, edits: &[TextEdit]) -> String {
    let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        edited.extend([&text[copied..edit.range.start], &edit.text]);
        copied = edit.range.end;
    }
    edited + &text[copied..]
}

/// The lines in which `new` differs from `old`, which stands at `base`.
pub(crate) fn changed_lines(old: &str, new: &str, base: usize) -> Vec<TextEdit> {
    let diff = similar::TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
    let (mut edits, mut offset) = (Vec::new(), base);
    for change in diff.ops() {
        let length: usize = diff.old_slices()[change.old_range()].iter().map(|line| line.len()).sum();
        if change.tag() != similar::DiffTag::Equal {
            edits.push(TextEdit {
                range: offset..offset + length,
                text: diff.new_slices()[change.new_range()].concat(),
            });
        }
        offset += length;
    }
    edits
}

impl ChunkView<'_> {
    /// The ops that have an error in or on them.
    pub(crate) fn faulty_ops(&self) -> FxHashSet<Op> {
        let faults = self.chunk.checks.faults.keys().filter(|&&op| !self.chunk.is_valid(op));
        faults.flat_map(|&op| self.ir().ancestors(op)).collect()
    }

    /// The nearest isolated op at or around `op`, if it is free of errors.
    pub(crate) fn rewrite_scope(&self, op: Op) -> Option<Op> {
        let scope = self.ir().ancestors(op).find(|&around| self.ir().has(around, Traits::ISOLATED))?;
        (!self.faulty_ops().contains(&scope)).then_some(scope)
    }

    /// The largest isolated ops that are free of errors.
    fn rewrite_scopes(&self) -> Vec<Op> {
        let (faulty, mut scopes, mut pending) = (self.faulty_ops(), Vec::new(), vec![self.unit().root]);
        while let Some(op) = pending.pop() {
            if !faulty.contains(&op) && self.ir().has(op, Traits::ISOLATED) {
                scopes.push(op);
            } else {
                pending.extend(self.ir().children(op));
            }
        }
        scopes.reverse();
        scopes
    }

    pub(crate) fn scope_span(&self, scope: Op) -> Span {
        if scope == self.unit().root { Span::at(0, self.text.len_bytes()) } else { self.unit().span(scope) }
    }

    /// The edits for what `change` does to a copy of `scope`.
    pub(crate) fn rewrite(
        &self,
        scope: Op,
        change: impl FnOnce(&mut Rewriter, &ir::Mapping),
    ) -> Result<Vec<TextEdit>, PassFailure> {
        let mut excerpt = Excerpt::new(self, scope);
        match excerpt.change(change)? {
            true => self.edits_for(&excerpt),
            false => excerpt.remarks.pop().map_or(Ok(Vec::new()), |why| Err(PassFailure::Refused(why))),
        }
    }

    fn edits_for(&self, excerpt: &Excerpt) -> Result<Vec<TextEdit>, PassFailure> {
        let span = self.scope_span(excerpt.original);
        let old = self.slice(span);
        let new = render::render(self, excerpt, &old, span.start)?;
        let new = if excerpt.is_upgraded { asm::upgrade_types(&new) } else { new };
        Ok(changed_lines(&old, &new, self.range(span).start))
    }

    pub(crate) fn run_passes(
        &self,
        scope: Op,
        pipeline: &[Pass],
        remarks: &mut Vec<String>,
    ) -> Result<Vec<TextEdit>, PassFailure> {
        let mut excerpt = Excerpt::new(self, scope);
        let has_changed = excerpt.run(pipeline)?;
        remarks.append(&mut excerpt.remarks);
        if has_changed { self.edits_for(&excerpt) } else { Ok(Vec::new()) }
    }

    pub(crate) fn edited(&self, edits: &[TextEdit]) -> String {
        let local = |edit: &TextEdit| TextEdit {
            range: edit.range.start - self.start..edit.range.end - self.start,
            ..edit.clone()
        };
        apply_edits(&String::from(self.text), &edits.iter().map(local).collect::<Vec<_>>())
    }

    /// Reads the edited text once more, as the last guard: it may have no error that the chunk did not have.
    pub(crate) fn confirmed(&self, edits: Vec<TextEdit>) -> Result<Vec<TextEdit>, PassFailure> {
        if edits.is_empty() {
            return Ok(edits);
        }
        let edited = Document::new(&self.edited(&edits));
        let after: Vec<_> = edited.views().flat_map(|view| view.errors()).collect();
        match after.last().filter(|_| after.len() > self.errors().len()) {
            Some(error) => Err(PassFailure::Refused(format!("the rewritten text would be invalid: {}", error.message))),
            None => Ok(edits),
        }
    }

    /// Adds what the passes left undone to `remarks`.
    pub(crate) fn pass_edits(
        &self,
        pipeline: &[Pass],
        remarks: &mut Vec<String>,
    ) -> Result<Vec<TextEdit>, PassFailure> {
        let edits = self.rewrite_scopes().into_iter().map(|scope| self.run_passes(scope, pipeline, remarks));
        self.confirmed(edits.collect::<Result<Vec<_>, _>>()?.concat())
    }
}

/// What passes make of a document.
#[derive(Default)]
pub struct Rewritten {
    /// In order.
    pub edits: Vec<TextEdit>,
    /// Why a chunk, or a function with an error, was left alone.
    pub failures: Vec<PassFailure>,
    /// What else the passes left undone.
    pub remarks: Vec<String>,
}

impl Document {
    pub fn rewritten(&self, pipeline: &[Pass]) -> Rewritten {
        let mut all = Rewritten::default();
        for view in self.views() {
            let errors: Vec<_> = if view.chunk.expects_errors() {
                view.diagnostics().into_iter().filter(|found| found.severity == Severity::Error).collect()
            } else {
                view.errors()
            };
            all.failures.extend((!errors.is_empty()).then_some(PassFailure::Invalid(errors)));
            match view.pass_edits(pipeline, &mut all.remarks) {
                Ok(edits) => all.edits.extend(edits),
                Err(failure) => all.failures.push(failure),
            }
        }
        all
    }
}
