//! `mlir-analyzer check`.

use super::batch::{self, Outcome};
use super::compiler::SharedCompiler;
use super::input;
use super::report::{self, Report};
use anyhow::Result;
use ide::Document;
use ir::Severity;
use project::{Problem, Project, Projects};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// With the source around each diagnostic
    Human,
    /// One object per line
    Json,
}

#[derive(clap::Args)]
pub struct Check {
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Add the verdict of your own mlir-opt, which also opens bytecode
    #[arg(long, value_name = "PROGRAM")]
    opt: Option<PathBuf>,
    /// Files, folders of .mlir files, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

impl Check {
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        let on_problem = |problem: &Problem| self.report_problem(problem);
        let compiler = SharedCompiler::new(self.opt.as_deref())?;

        let report_file = |path: &Path, project: &Project| self.report_file(path, project, &compiler);
        let status = batch::for_each_file(&self.paths, projects, on_problem, report_file)?;
        Ok(if compiler.has_failed() { ExitCode::from(2) } else { status })
    }

    fn report_problem(&self, problem: &Problem) -> Outcome {
        let line = match self.format {
            Format::Human => report::human_problem(problem, std::io::stdout().is_terminal()),
            Format::Json => report::json_problem(problem),
        };
        Outcome { output: line + "\n", has_failed: problem.severity == Severity::Error, ..Outcome::default() }
    }

    fn report_file(&self, path: &Path, project: &Project, compiler: &SharedCompiler) -> Result<Outcome> {
        let text = input::read_converting(path, |bytes| compiler.as_text(bytes))?;
        let mut document = Document::with_dialects(&text, input::dialects(project, &text));
        let complaints = compiler.judge(path, &text, &mut document);

        let mut diagnostics = document.diagnostics();
        diagnostics.retain_mut(|diagnostic| project.levels().adjust(diagnostic.code, &mut diagnostic.severity));

        let report = Report { name: &input::display_name(path), text: &text, document: &document };
        let lines = diagnostics.iter().map(|diagnostic| match self.format {
            Format::Human => report.human(diagnostic, std::io::stdout().is_terminal()) + "\n",
            Format::Json => report.json(diagnostic) + "\n",
        });
        let has_failed = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        Ok(Outcome { output: lines.collect(), complaints, has_failed })
    }
}
