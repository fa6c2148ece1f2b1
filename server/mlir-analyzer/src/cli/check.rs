//! `mlir-analyzer check`.

use super::batch::{self, Outcome};
use super::input;
use super::report::Report;
use anyhow::Result;
use ide::Document;
use ir::Severity;
use ods::DialectSet;
use project::Projects;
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
    pub fn run(&self, projects: &mut Projects) -> Result<ExitCode> {
        batch::for_each_file(&self.paths, projects, |path, dialects| self.report(path, dialects))
    }

    fn report(&self, path: &Path, dialects: DialectSet) -> Result<Outcome> {
        let text = input::read(path)?;
        let document = Document::with_dialects(&text, dialects);
        let diagnostics = document.diagnostics();
        let report = Report { name: &input::display_name(path), text: &text, document: &document };
        let lines = diagnostics.iter().map(|diagnostic| match self.format {
            Format::Human => report.human(diagnostic, std::io::stdout().is_terminal()) + "\n",
            Format::Json => report.json(diagnostic) + "\n",
        });
        let has_failed = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        Ok(Outcome { output: lines.collect(), has_failed, ..Outcome::default() })
    }
}
