//! `mlir-analyzer check`.

use super::batch::{self, Outcome};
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
    /// Files, folders of .mlir files, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

impl Check {
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        let on_problem = |problem: &Problem| self.report_problem(problem);
        batch::for_each_file(&self.paths, projects, on_problem, |path, project| self.report_file(path, project))
    }

    fn report_problem(&self, problem: &Problem) -> Outcome {
        let line = match self.format {
            Format::Human => report::human_problem(problem, std::io::stdout().is_terminal()),
            Format::Json => report::json_problem(problem),
        };
        Outcome { output: line + "\n", has_failed: problem.severity == Severity::Error, ..Outcome::default() }
    }

    fn report_file(&self, path: &Path, project: &Project) -> Result<Outcome> {
        let text = input::read(path)?;
        let document = Document::with_dialects(&text, input::dialects(project, &text));

        let mut diagnostics = document.diagnostics();
        diagnostics.retain_mut(|diagnostic| project.levels().adjust(diagnostic.code, &mut diagnostic.severity));

        let report = Report { name: &input::display_name(path), text: &text, document: &document };
        let lines = diagnostics.iter().map(|diagnostic| match self.format {
            Format::Human => report.human(diagnostic, std::io::stdout().is_terminal()) + "\n",
            Format::Json => report.json(diagnostic) + "\n",
        });
        let has_failed = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        Ok(Outcome { output: lines.collect(), has_failed, ..Outcome::default() })
    }
}
