//! Runs passes on whole chunks and prints them as `mlir-opt` does.

use crate::document::ChunkView;
use crate::{Diagnostic, Document, Pass};
use ir::{Severity, Traits};
use passes::rewrite::Rewriter;

#[derive(Debug)]
pub enum PassFailure {
    /// The input has these errors.
    Invalid(Vec<Diagnostic>),
    /// The result was thrown away, for this reason.
    Refused(String),
}

pub fn passes() -> &'static [Pass] {
    dialects::registry().hooks.passes.all()
}

pub fn find_pass(name: &str) -> Option<Pass> {
    dialects::registry().hooks.passes.find(name)
}

impl ChunkView<'_> {
    fn opt(&self, pipeline: &[Pass], generic: bool) -> Result<String, PassFailure> {
        let mut errors = self.diagnostics();
        errors.retain(|diagnostic| diagnostic.severity == Severity::Error);
        if !errors.is_empty() {
            return Err(PassFailure::Invalid(errors));
        }
        let (unit, registry, text) = (&self.chunk.unit, dialects::registry(), String::from(self.text));
        if let Some(opaque) = unit.ir.walk(unit.root).find(|&op| unit.ir.has(op, Traits::OPAQUE)) {
            return Err(PassFailure::Refused(format!("cannot read the syntax of `{}`", unit.ir.name(opaque))));
        }
        let mut ir = unit.ir.clone();
        for pass in pipeline {
            (pass.run)(&mut Rewriter::new(&mut ir, &registry.hooks, unit.root), unit.root);
            if let Some(finding) = passes::verify::first_finding(&ir, &registry.hooks, unit.root) {
                let (pass, op) = (pass.name, ir.name(finding.op));
                return Err(PassFailure::Refused(format!("`--{pass}` made an invalid `{op}`: {}", finding.message)));
            }
        }
        Ok(asm::print_unit(unit, &ir, unit.root, &text, &registry.syntax, generic))
    }
}

impl Document {
    /// Each chunk after the passes.
    pub fn opt(&self, pipeline: &[Pass], generic: bool) -> impl Iterator<Item = Result<String, PassFailure>> {
        self.views().map(move |view| view.opt(pipeline, generic))
    }
}
