//! `mlir-analyzer diff`.

use super::{in_place, input, log, output};
use anyhow::{Context, Result};
use ide::logs::{self, Diff};
use project::Projects;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(override_usage = "mlir-analyzer diff <OLD> <NEW>\n       mlir-analyzer diff <LOG> [OLD_DUMP] <DUMP>")]
pub struct Compare {
    /// A file, a pass log or a tree of dumps
    #[arg(value_name = "OLD|LOG")]
    first: PathBuf,
    /// Another file, or the number of a dump as `log` lists it. One dump alone is compared with the state before it
    #[arg(value_name = "NEW|DUMP")]
    second: PathBuf,
    /// The number of a second dump
    #[arg(value_name = "DUMP")]
    third: Option<usize>,
}

impl Compare {
    /// Exits with 1 if the two differ.
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        let number = self.second.to_str().and_then(|second| second.parse().ok());

        let (diff, names) = match number {
            None if self.third.is_none() => self.of_files(projects)?,
            _ => self.of_dumps(number.context("with three arguments, the last two are numbers of dumps")?, projects)?,
        };

        output::print(&in_place::unified_diff(&names, &diff.before, &diff.after))?;
        Ok(ExitCode::from(u8::from(diff.before != diff.after)))
    }

    fn of_files(&self, projects: &Projects) -> Result<(Diff, [String; 2])> {
        let paths: [&Path; 2] = [&self.first, &self.second];
        let [old, new] = paths.map(|path| input::document(path, projects));

        Ok((logs::diff_of_documents(&old?, &new?), paths.map(input::display_name)))
    }

    fn of_dumps(&self, number: usize, projects: &Projects) -> Result<(Diff, [String; 2])> {
        let log = log::open(&self.first)?;
        let name_of = |index: usize| format!("{} {}", index + 1, log.dumps[index].header.title);
        let dump = log::dump_index(&log, number)?;

        let Some(later) = self.third else {
            let diff = log::with_reader(&log, &self.first, projects, |reader| reader.changes(dump))?;
            return Ok((diff, [format!("{} until then", log.dumps[dump].subject()), name_of(dump)]));
        };

        let later = log::dump_index(&log, later)?;
        let diff = log::with_reader(&log, &self.first, projects, |reader| reader.diff(dump, later))?;
        Ok((diff, [dump, later].map(name_of)))
    }
}
