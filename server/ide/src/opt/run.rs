//! Runs the steps of a pipeline on one chunk.

use super::{PassFailure, Step};
use crate::Document;
use crate::document::ChunkView;
use ir::{Op, Traits};
use ods::Ir;
use transforms::Rewriter;

/// The op that a pipeline starts at: the chunk's only module, or else the one that the chunk implies.
fn top_module(ir: &Ir, root: Op) -> Op {
    let mut top_level = ir.children(root);
    match (top_level.next(), top_level.next()) {
        (Some(only), None) if ir.is(only, "builtin.module") => only,
        _ => root,
    }
}

impl Step {
    /// The ops whose insides the pass rewrites.
    fn scopes(&self, ir: &Ir, root: Op) -> Result<Vec<Op>, PassFailure> {
        if self.anchors.is_empty() {
            return Ok(vec![root]);
        }

        let mut scopes = vec![top_module(ir, root)];
        for anchor in &self.anchors {
            let is_anchor = |&op: &Op| if anchor == "any" { ir.has(op, Traits::ISOLATED) } else { ir.is(op, anchor) };
            scopes = scopes.iter().flat_map(|&scope| ir.children(scope)).filter(is_anchor).collect();

            if scopes.iter().any(|&op| !ir.has(op, Traits::ISOLATED)) {
                let reason = format!("no pass can run on `{anchor}`, which is not known to be isolated from above");
                return Err(PassFailure::Refused(reason));
            }
        }
        Ok(scopes)
    }

    fn divergence(&self) -> PassFailure {
        PassFailure::Refused(format!("`--{}` did not converge", self.pass.name))
    }
}

impl ChunkView<'_> {
    /// A copy of the IR after the steps.
    pub(super) fn run_on_ir(&self, steps: &[Step], remarks: &mut Vec<String>) -> Result<Ir, PassFailure> {
        let unit = self.unit();
        let dialects::Registry { hooks, rewrites, .. } = pipelines::registry();
        let mut ir = unit.ir.clone();

        for step in steps {
            let scopes = step.scopes(&ir, unit.root)?;
            let mut rewriter = Rewriter::new(&mut ir, hooks, rewrites, unit.root);
            rewriter.is_in_older_spelling = unit.is_from_2020();
            scopes.iter().for_each(|&scope| (step.pass.run)(&mut rewriter, scope));
            remarks.extend(rewriter.remarks.drain(..).map(|(_, remark)| remark));

            if step.tests_convergence {
                let changes = rewriter.changes;
                scopes.iter().for_each(|&scope| (step.pass.run)(&mut rewriter, scope));
                if rewriter.changes != changes {
                    return Err(step.divergence());
                }
            }

            if let Some(finding) = analysis::verify::first_finding(&ir, hooks, unit.root) {
                let reason =
                    format!("`--{}` made an invalid `{}`: {}", step.pass.name, ir.name(finding.op), finding.message);
                return Err(PassFailure::Withheld(reason));
            }
        }
        Ok(ir)
    }

    /// The text after the steps, as `fix` would leave it. This is for a chunk with an op that we cannot print.
    pub(super) fn run_on_text(&self, steps: &[Step], remarks: &mut Vec<String>) -> Result<String, PassFailure> {
        let mut text = String::from(self.text);
        for group in steps.chunk_by(|step, next| step.anchors == next.anchors && !step.tests_convergence) {
            text = edited_by(&text, self.dialects(), group, remarks)?;

            if let [.., last] = group
                && last.tests_convergence
                && edited_by(&text, self.dialects(), std::slice::from_ref(last), &mut Vec::new())? != text
            {
                return Err(last.divergence());
            }
        }
        Ok(text)
    }
}

/// `text` is one chunk, and the steps all have the same anchors.
fn edited_by(
    text: &str,
    dialects: ods::DialectSet,
    steps: &[Step],
    remarks: &mut Vec<String>,
) -> Result<String, PassFailure> {
    let document = Document::with_dialects(text, dialects);
    // A chunk's text starts with its separator, which leaves an empty chunk before it.
    let (view, _) = document.view_at(text.len());
    let passes: Vec<_> = steps.iter().map(|step| step.pass).collect();

    let mut edits = Vec::new();
    let mut notes = Vec::new();
    for scope in steps[0].scopes(view.ir(), view.unit().root)? {
        edits.extend(view.run_passes(scope, &passes, &mut notes)?);
    }

    remarks.extend(notes.into_iter().map(|note| note.message));
    Ok(crate::apply_edits(text, &view.confirmed(edits)?))
}
