//! `mlir-analyzer fmt`.

use super::batch::{self, Outcome};
use super::{in_place, input};
use anyhow::Result;
use ide::Document;
use project::{Project, Projects};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Fmt {
    /// Print the changes, leave the files as they are, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
    /// Files, folders of .mlir files, or - for standard input and output
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

impl Fmt {
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        batch::for_each_file(&self.paths, projects, batch::warn_of, |path, project| self.format(path, project))
    }

    fn format(&self, path: &Path, project: &Project) -> Result<Outcome> {
        let old = input::read(path)?;
        let document = Document::with_dialects(&old, input::dialects(project, &old));
        let new = ide::apply_edits(&old, &document.format());

        let has_failed = self.check && old != new;
        let output = if self.check { in_place::diff(path, &old, &new) } else { in_place::replace(path, &old, new)? };
        Ok(Outcome { output, has_failed, ..Outcome::default() })
    }
}
