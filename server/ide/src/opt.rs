//! Runs passes on whole chunks and prints them as `mlir-opt` does.

mod aliases;
mod run;

use crate::document::ChunkView;
use crate::{Diagnostic, Document, Encoding, Pass};
use aliases::{with_affine_aliases, with_location_aliases};
use asm::{Lexer, Locations, TokenKind};
use ir::{Severity, Traits};
use ods::Ir;

/// A pass in a pipeline.
pub struct Step {
    pub pass: Pass,
    /// The names of the nested ops that lead from the top module to those that the pass runs on. `any` stands for
    /// every op that is isolated from above.
    pub anchors: Vec<String>,
    /// Whether to fail if a second run would change the IR again.
    pub tests_convergence: bool,
}

impl Step {
    pub fn new(pass: Pass) -> Step {
        Step { pass, anchors: Vec::new(), tests_convergence: false }
    }
}

/// How a chunk's errors must compare with its `expected-error` comments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExpectedErrors {
    Exactly,
    AtLeast,
}

#[derive(Clone, Copy, Default)]
pub struct OptOptions<'a> {
    pub generic: bool,
    /// Whether to print no aliases.
    pub local_scope: bool,
    /// Set to the name of the file to print locations.
    pub locations_in: Option<&'a str>,
    pub verifies_round_trip: bool,
    /// Without this, any error is a failure.
    pub expected_errors: Option<ExpectedErrors>,
}

#[derive(Debug)]
pub enum PassFailure {
    /// The input has these errors.
    Invalid(Vec<Diagnostic>),
    /// The work cannot be done, for this reason.
    Refused(String),
    /// The result was wrong in this way, and has been thrown away. The fault is ours.
    Withheld(String),
}

impl std::fmt::Display for PassFailure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            PassFailure::Invalid(errors) => {
                write!(formatter, "the ops around {} are left as they are", ir::counted(errors.len(), "error"))
            }
            PassFailure::Refused(reason) | PassFailure::Withheld(reason) => formatter.write_str(reason),
        }
    }
}

pub fn passes() -> &'static [Pass] {
    pipelines::registry().rewrites.passes.all()
}

pub fn find_pass(name: &str) -> Option<Pass> {
    pipelines::registry().rewrites.passes.find(name)
}

pub(crate) fn upgrades(pipeline: &[Pass]) -> bool {
    pipeline.iter().any(|pass| pass.name == pipelines::UPGRADE)
}

impl ChunkView<'_> {
    fn opt(&self, steps: &[Step], options: &OptOptions, remarks: &mut Vec<String>) -> Result<String, PassFailure> {
        if let Some(expected) = options.expected_errors {
            self.verify_diagnostics(expected, remarks)?;
        }

        let errors = self.errors();
        if !errors.is_empty() {
            let are_expected = options.expected_errors.is_some() && self.chunk.expects_errors();
            let are_excused = options.expected_errors == Some(ExpectedErrors::AtLeast);
            return if are_expected || are_excused { Ok(String::new()) } else { Err(PassFailure::Invalid(errors)) };
        }

        let obstacle = self.obstacle_to_printing();
        if let Some(reason) = &obstacle
            && options.generic
        {
            return Err(PassFailure::Refused(reason.clone()));
        }

        if let Some(reason) = obstacle.or_else(|| self.reason_to_keep_text(options)) {
            if options.local_scope || options.locations_in.is_some() || options.verifies_round_trip {
                remarks.push(format!("{reason}, so its chunk keeps its aliases and locations as they are written"));
            }
            return Ok(without_comments(&self.run_on_text(steps, remarks)?));
        }

        let ir = self.run_on_ir(steps, remarks)?;
        let is_upgraded = upgrades(&steps.iter().map(|step| step.pass).collect::<Vec<_>>());
        let printed = self.print(&ir, is_upgraded, options);
        if options.verifies_round_trip {
            self.verify_round_trip(&ir, &printed)?;
        }
        Ok(printed)
    }

    /// Why the chunk's IR does not hold all that its text says.
    fn obstacle_to_printing(&self) -> Option<String> {
        let ir = self.ir();
        let has_unknown_type =
            |op| ir.results(op).iter().copied().chain(self.entry_arguments(op)).any(|value| ir.ty(value).is_unknown());

        ir.walk(self.unit().root).find_map(|op| match ir.name(op) {
            name if ir.has(op, Traits::OPAQUE) => Some(format!("cannot read the syntax of `{name}`")),
            name if ir.has(op, Traits::FOREIGN) && has_unknown_type(op) => {
                Some(format!("cannot infer the types of `{name}`"))
            }
            _ => None,
        })
    }

    /// Another version of a project may not read what we would print, but it reads the text that it has written.
    fn reason_to_keep_text(&self, options: &OptOptions) -> Option<String> {
        if options.generic {
            return None;
        }

        let ir = self.ir();
        let uncertain = ir.walk(self.unit().root).find(|&op| ir.has(op, Traits::UNCERTAIN))?;
        Some(format!("cannot be sure how `{}` is printed", ir.name(uncertain)))
    }

    fn verify_diagnostics(&self, expected: ExpectedErrors, remarks: &mut Vec<String>) -> Result<(), PassFailure> {
        let text = String::from(self.text);
        let first_line = self.file.byte_to_line(self.start) + 1;
        if text.contains("expected-warning") || text.contains("expected-remark") {
            remarks
                .push(format!("the warnings and remarks that the chunk at line {first_line} expects are not checked"));
        }

        let mut unexpected = self.diagnostics();
        unexpected.retain(|found| found.severity == Severity::Error);
        if expected == ExpectedErrors::Exactly && !unexpected.is_empty() {
            return Err(PassFailure::Invalid(unexpected));
        }

        let unmet = self.unmet_expectations();
        if unmet.is_empty() {
            return Ok(());
        }
        let reasons = unmet.iter().map(|line| format!("line {} lacks its expected error", first_line + line));
        Err(PassFailure::Refused(ir::join(reasons, "; ")))
    }

    fn print(&self, ir: &Ir, is_upgraded: bool, options: &OptOptions) -> String {
        let unit = self.unit();
        let syntax = &pipelines::registry().syntax;
        let text = String::from(self.text);
        let spelling = if options.generic || is_upgraded { None } else { unit.spelling(syntax) };

        let line_and_column = |offset: u32| {
            let position = Encoding::Utf8.position(self.file, self.start + offset as usize);
            (position.line + 1, position.column + 1)
        };
        let locations = options.locations_in.map(|file| Locations::new(unit, ir, &text, file, line_and_column));

        let mut printed =
            asm::print_unit(unit, ir, &text, syntax, spelling.as_ref(), locations.as_ref(), options.generic);
        if !options.local_scope && !options.generic {
            printed = with_affine_aliases(&printed);
        }
        if !options.local_scope && locations.is_some() {
            printed = with_location_aliases(&printed);
        }
        printed
    }

    fn verify_round_trip(&self, ir: &Ir, printed: &str) -> Result<(), PassFailure> {
        let generic = self.print(ir, false, &OptOptions { generic: true, ..OptOptions::default() });
        let reads_back = |text: &str| {
            Document::with_dialects(text, self.dialects())
                .opt(&[], true)
                .all(|again| again.is_ok_and(|again| again == generic))
        };

        if reads_back(printed) && reads_back(&generic) {
            Ok(())
        } else {
            Err(PassFailure::Refused("the printed text does not read back as the same IR".into()))
        }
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
        let steps: Vec<Step> = pipeline.iter().copied().map(Step::new).collect();
        self.opt_with(&steps, &OptOptions { generic, ..OptOptions::default() }, &mut Vec::new()).into_iter()
    }

    /// Adds what was left undone to `remarks`.
    pub fn opt_with(
        &self,
        steps: &[Step],
        options: &OptOptions,
        remarks: &mut Vec<String>,
    ) -> Vec<Result<String, PassFailure>> {
        self.views().map(|view| view.opt(steps, options, remarks)).collect()
    }
}
