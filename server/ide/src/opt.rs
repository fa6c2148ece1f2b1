//! Runs passes on whole chunks and prints them as `mlir-opt` does.

mod aliases;

use crate::document::ChunkView;
use crate::{Diagnostic, Document, Pass};
use aliases::with_affine_aliases;
use asm::{Lexer, TokenKind};
use ir::Traits;
use passes::rewrite::Rewriter;

#[derive(Debug)]
pub enum PassFailure {
    /// The input has these errors.
    Invalid(Vec<Diagnostic>),
    /// The result was thrown away, for this reason.
    Refused(String),
}

impl std::fmt::Display for PassFailure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            PassFailure::Invalid(errors) => {
                write!(f, "the ops around {} are left as they are", ir::counted(errors.len(), "error"))
            }
            PassFailure::Refused(reason) => f.write_str(reason),
        }
    }
}

pub fn passes() -> &'static [Pass] {
    dialects::registry().hooks.passes.all()
}

pub fn find_pass(name: &str) -> Option<Pass> {
    dialects::registry().hooks.passes.find(name)
}

pub(crate) fn upgrades(pipeline: &[Pass]) -> bool {
    pipeline.iter().any(|pass| pass.name == passes::UPGRADE)
}

impl ChunkView<'_> {
    fn opt(&self, pipeline: &[Pass], generic: bool, remarks: &mut Vec<String>) -> Result<String, PassFailure> {
        let errors = self.errors();
        if !errors.is_empty() {
            return Err(PassFailure::Invalid(errors));
        }
        let (unit, registry, text) = (&self.chunk.unit, dialects::registry(), String::from(self.text));
        match unit.ir.walk(unit.root).find(|&op| unit.ir.has(op, Traits::OPAQUE)) {
            Some(opaque) if generic => {
                return Err(PassFailure::Refused(format!("cannot read the syntax of `{}`", unit.ir.name(opaque))));
            }
            Some(_) => return Ok(without_comments(&self.edited(&self.pass_edits(pipeline, remarks)?))),
            None => {}
        }
        let mut ir = unit.ir.clone();
        for pass in pipeline {
            let mut rewriter = Rewriter::new(&mut ir, &registry.hooks, unit.root);
            rewriter.is_from_2020 = unit.is_from_2020();
            (pass.run)(&mut rewriter, unit.root);
            remarks.extend(rewriter.remarks.drain(..).map(|(_, remark)| remark));
            if let Some(finding) = passes::verify::first_finding(&ir, &registry.hooks, unit.root) {
                let (pass, op) = (pass.name, ir.name(finding.op));
                return Err(PassFailure::Refused(format!("`--{pass}` made an invalid `{op}`: {}", finding.message)));
            }
        }
        let spelling = unit.spelling(&registry.syntax).filter(|_| !generic && !upgrades(pipeline));
        let printed = asm::print_unit(unit, &ir, &text, &registry.syntax, spelling.as_ref(), generic);
        Ok(if generic { printed } else { with_affine_aliases(&printed) })
    }
}

/// An op whose syntax is unknown cannot be printed, so its chunk is given as edited text. FileCheck must not find its
/// own directives in that.
fn without_comments(text: &str) -> String {
    let code = text.lines().map(|line| {
        let comment = Lexer::new(line, 0).last().filter(|last| last.kind == TokenKind::Comment);
        line[..comment.map_or(line.len(), |comment| comment.start as usize)].trim_end().trim_start_matches('\u{feff}')
    });
    code.filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

impl Document {
    /// Each chunk after the passes.
    pub fn opt(&self, pipeline: &[Pass], generic: bool) -> impl Iterator<Item = Result<String, PassFailure>> {
        self.opt_with_remarks(pipeline, generic, &mut Vec::new()).into_iter()
    }

    /// Adds what the passes left undone to `remarks`.
    pub fn opt_with_remarks(
        &self,
        pipeline: &[Pass],
        generic: bool,
        remarks: &mut Vec<String>,
    ) -> Vec<Result<String, PassFailure>> {
        self.views().map(|view| view.opt(pipeline, generic, remarks)).collect()
    }
}
