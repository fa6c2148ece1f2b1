//! Turns a change to the IR into the smallest change to the text.
//!
//! The change is made on an `Excerpt`, a copy of one isolated op, and verified. `render` then writes the copy back,
//! reusing the text of every op that is still what it was.

mod excerpt;
mod naming;
mod note;
mod origins;
mod render;

pub(crate) use excerpt::Excerpt;
pub use note::Note;

use crate::document::ChunkView;
use crate::{Diagnostic, Document, Pass, PassFailure, TextRange};
use asm::Span;
use ir::{Op, Severity, Traits};
use rustc_hash::FxHashSet;
use std::time::Duration;
use transforms::Rewriter;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct TextEdit {
    pub range: TextRange,
    pub text: String,
}

/// After this long, the search for the fewest changed lines settles for more of them.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// `edits` are in order and do not overlap.
pub fn apply_edits(text: &str, edits: &[TextEdit]) -> String {
    let mut edited = String::with_capacity(text.len());
    let mut copied = 0;

    for edit in edits {
        edited.extend([&text[copied..edit.range.start], &edit.text]);
        copied = edit.range.end;
    }
    edited + &text[copied..]
}

/// The lines in which `new` differs from `old`, which stands at `base`.
pub fn changed_lines(old: &str, new: &str, base: usize) -> Vec<TextEdit> {
    let diff = similar::TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
    let mut edits = Vec::new();
    let mut offset = base;

    for change in diff.ops() {
        let length: usize = diff.old_slices()[change.old_range()].iter().map(|line| line.len()).sum();
        if change.tag() != similar::DiffTag::Equal {
            let text = diff.new_slices()[change.new_range()].concat();
            edits.push(TextEdit { range: offset..offset + length, text });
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
        let faulty = self.faulty_ops();
        let mut scopes = Vec::new();
        let mut worklist = vec![self.unit().root];

        while let Some(op) = worklist.pop() {
            if !faulty.contains(&op) && self.ir().has(op, Traits::ISOLATED) {
                scopes.push(op);
            } else {
                worklist.extend(self.ir().children(op));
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
        if excerpt.change(change)? {
            return self.edits_for(&excerpt);
        }

        match excerpt.remarks.pop() {
            Some((_, reason)) => Err(PassFailure::Refused(reason)),
            None => Ok(Vec::new()),
        }
    }

    fn edits_for(&self, excerpt: &Excerpt) -> Result<Vec<TextEdit>, PassFailure> {
        let span = self.scope_span(excerpt.original);
        let old = self.slice(span);
        let new = render::render(self, excerpt, &old, span.start)?;
        let new = if excerpt.is_upgraded { asm::upgrade_types(&new) } else { new };
        Ok(changed_lines(&old, &new, self.range(span).start))
    }

    /// The edits for what the passes do to `scope`. Adds what they have to say to `remarks`.
    pub(crate) fn run_passes(
        &self,
        scope: Op,
        pipeline: &[Pass],
        remarks: &mut Vec<Note>,
    ) -> Result<Vec<TextEdit>, PassFailure> {
        let mut excerpt = Excerpt::new(self, scope);
        let has_changed = excerpt.run(pipeline)?;

        for (op, message) in excerpt.remarks.drain(..) {
            let name = self.unit().name_span(self.unit().written(op));
            remarks.push(Note { range: self.range(name), message });
        }

        if has_changed { self.edits_for(&excerpt) } else { Ok(Vec::new()) }
    }

    pub(crate) fn is_changed_by(&self, scope: Op, pass: Pass) -> bool {
        Excerpt::new(self, scope).run(&[pass]).is_ok_and(|has_changed| has_changed)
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

        let edited = Document::with_dialects(&self.edited(&edits), self.dialects());
        let errors: Vec<_> = edited.views().flat_map(|view| view.errors()).collect();
        let misfits: usize = edited.views().map(|view| view.misfit_count()).sum();

        match errors.last() {
            Some(error) if errors.len() > self.errors().len() => {
                Err(PassFailure::Withheld(format!("the rewritten text would be invalid: {}", error.message)))
            }
            _ if misfits > self.misfit_count() => {
                Err(PassFailure::Withheld("the rewritten text would not fit an op's definition".into()))
            }
            _ => Ok(edits),
        }
    }

    pub(crate) fn misfit_count(&self) -> usize {
        self.chunk.checks.misfits(self.unit()).count()
    }

    /// The edits for what the passes do to the chunk. Adds what they have to say to `remarks`.
    pub(crate) fn pass_edits(&self, pipeline: &[Pass], remarks: &mut Vec<Note>) -> Result<Vec<TextEdit>, PassFailure> {
        let mut edits = Vec::new();
        for scope in self.rewrite_scopes() {
            edits.extend(self.run_passes(scope, pipeline, remarks)?);
        }

        for op in self.chunk.checks.misfits(self.unit()) {
            let message =
                format!("the ops around `{}` are left as they are, since it may be wrong", self.ir().name(op));
            remarks.push(Note { range: self.range(self.unit().name_span(self.unit().written(op))), message });
        }

        self.confirmed(edits).map_err(|failure| self.failed_upgrade(pipeline).unwrap_or(failure))
    }

    /// An op that an older function excuses becomes an error once that function is upgraded.
    fn failed_upgrade(&self, pipeline: &[Pass]) -> Option<PassFailure> {
        if !crate::opt::upgrades(pipeline) {
            return None;
        }

        let ir = self.ir();
        let is_excused = |&op: &Op| {
            let is_taken_as_unknown = ir.has(op, Traits::UNKNOWN) && self.dialects().lookup(ir.name(op)).is_some();
            is_taken_as_unknown && self.unit().is_in_older_function(op)
        };
        let excused = ir.walk(self.unit().root).find(is_excused)?;
        Some(PassFailure::Refused(format!(
            "this `{}` has no form in MLIR 22, so nothing is upgraded",
            ir.name(excused)
        )))
    }

    /// The errors that keep ops from being rewritten. An error that the chunk expects does so too.
    fn blocking_errors(&self) -> Vec<Diagnostic> {
        if !self.chunk.expects_errors() {
            return self.errors();
        }
        self.diagnostics().into_iter().filter(|found| found.severity == Severity::Error).collect()
    }
}

/// What passes make of a document.
#[derive(Default)]
pub struct Rewritten {
    /// In order.
    pub edits: Vec<TextEdit>,
    /// Why a chunk, or a function with an error, was left alone.
    pub failures: Vec<PassFailure>,
    /// What else the passes left undone, and what they assumed.
    pub remarks: Vec<Note>,
    /// The failures, each at its place.
    failure_notes: Vec<Note>,
}

impl Rewritten {
    /// The failures and the remarks, in the order of the text.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = [&self.failure_notes[..], &self.remarks].concat();
        notes.sort_by_key(|note| note.range.start);
        notes.dedup();
        notes
    }

    fn fail(&mut self, view: &ChunkView, failure: PassFailure) {
        self.failure_notes.extend(Note::of_failure(&failure, view.start));
        self.failures.push(failure);
    }
}

impl Document {
    pub fn rewritten(&self, pipeline: &[Pass]) -> Rewritten {
        let mut rewritten = Rewritten::default();
        for view in self.views() {
            let errors = view.blocking_errors();
            if !errors.is_empty() {
                rewritten.fail(&view, PassFailure::Invalid(errors));
            }

            match view.pass_edits(pipeline, &mut rewritten.remarks) {
                Ok(edits) => rewritten.edits.extend(edits),
                Err(failure) => rewritten.fail(&view, failure),
            }
        }
        rewritten
    }
}
