//! `mlir-analyzer fix`.

use super::batch::{self, Outcome};
use super::pipeline::Pipeline;
use super::report::Report;
use super::{in_place, input};
use anyhow::{Result, ensure};
use ide::{Document, Pass};
use project::{Project, Projects};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Fix {
    /// Print the changes and leave the files as they are
    #[arg(long)]
    diff: bool,
    /// Files, folders of .mlir files, or - for standard input and output
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    pipeline: Pipeline,
}

impl Fix {
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        ensure!(!self.pipeline.0.is_empty(), "name a pass, such as --canonicalize; `fix --help` lists them");
        ensure!(self.pipeline.0.iter().all(|call| call.options.is_empty()), "only `opt` takes options for a pass");

        let passes: Vec<Pass> = self.pipeline.0.iter().map(|call| call.pass).collect();
        batch::for_each_file(&self.paths, projects, batch::warn_of, |path, project| self.fix(path, project, &passes))
    }

    fn fix(&self, path: &Path, project: &Project, passes: &[Pass]) -> Result<Outcome> {
        let old = input::read(path)?;
        let document = Document::with_dialects(&old, input::dialects(project, &old));
        let rewritten = document.rewritten(passes);
        let new = ide::apply_edits(&old, &rewritten.edits);
        let report = Report { name: &input::display_name(path), text: &old, document: &document };
        let failures = rewritten.failures.iter().map(|failure| report.failure(failure));
        let remarks = rewritten.remarks.iter().map(|remark| format!("note: {}: {remark}\n", report.name));
        let complaints = failures.chain(remarks).collect();
        let output = if self.diff { in_place::diff(path, &old, &new) } else { in_place::replace(path, &old, new)? };
        Ok(Outcome { output, complaints, has_failed: !rewritten.failures.is_empty() })
    }
}
