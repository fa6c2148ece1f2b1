//! Runs a command on many files at once, and prints what it has to say in their order.

use super::progress::Progress;
use super::{input, output};
use anyhow::Result;
use project::{Problem, Project, Projects, find_config, find_config_from};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Default)]
pub struct Outcome {
    pub output: String,
    /// For standard error.
    pub complaints: String,
    pub has_failed: bool,
}

impl Outcome {
    fn is_silent(&self) -> bool {
        self.output.is_empty() && self.complaints.is_empty()
    }
}

/// So many files are done before their output is printed.
const BATCH: usize = 64;

/// For the commands that go on without a dialect that fails to load.
pub fn warn_of(problem: &Problem) -> Outcome {
    Outcome { complaints: format!("warning: {problem}\n"), ..Outcome::default() }
}

/// Each problem of a project goes to `on_problem` once, before the project's files.
///
/// Exits with 2 if a file could not be read or written, and otherwise with 1 if one has failed.
pub fn for_each_file(
    paths: &[PathBuf],
    projects: &Projects,
    on_problem: impl Fn(&Problem) -> Outcome,
    command: impl Fn(&Path, &Project) -> Result<Outcome> + Sync,
) -> Result<ExitCode> {
    let mut status = 0;
    let mut files = Vec::new();
    for file in input::files(paths) {
        match file {
            Ok(file) => files.push((find_config(&file), file)),
            Err(error) => status = report(Err(error))?,
        }
    }

    // A folder's own project counts even if it has no MLIR file yet.
    let folder_configs = paths.iter().filter(|path| path.is_dir()).filter_map(|folder| find_config_from(folder));
    let without_files = folder_configs.map(|config| (Some(config), &files[..0]));
    let runs = files.chunk_by(|(config, _), (next_config, _)| config == next_config);
    let with_files = runs.map(|run| (run[0].0.clone(), run));

    let progress = Progress::new(files.len());
    let mut loaded = BTreeMap::new();
    let mut reported_places = Vec::new();
    for (config, files) in without_files.chain(with_files) {
        let project = loaded.entry(config).or_insert_with_key(|config| projects.get(config.as_deref(), None));

        for problem in project.problems() {
            if !reported_places.contains(&problem.place) {
                reported_places.push(problem.place.clone());
                progress.erase();
                status = status.max(report(Ok(on_problem(problem)))?);
            }
        }

        for batch in files.chunks(BATCH) {
            let outcomes = threads::map(batch, |(_, path)| {
                let outcome = command(path, project);
                progress.advance();
                outcome
            });

            for outcome in outcomes {
                if !outcome.as_ref().is_ok_and(Outcome::is_silent) {
                    progress.erase();
                }
                status = status.max(report(outcome)?);
            }
        }
    }
    Ok(ExitCode::from(status))
}

/// Prints the outcome of one file, and gives its exit status.
fn report(outcome: Result<Outcome>) -> Result<u8> {
    match outcome {
        Ok(outcome) => {
            output::print(&outcome.output)?;
            output::complain(&outcome.complaints)?;
            Ok(outcome.has_failed.into())
        }
        Err(error) => {
            output::complain(&format!("error: {error:#}\n"))?;
            Ok(2)
        }
    }
}
