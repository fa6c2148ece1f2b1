//! Runs a command on many files at once, and prints what it has to say in their order.

use super::{input, output};
use anyhow::Result;
use ods::DialectSet;
use project::{Projects, find_config};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Default)]
pub struct Outcome {
    pub output: String,
    /// For standard error.
    pub complaints: String,
    pub has_failed: bool,
}

/// So many files are done before their output is printed.
const BATCH: usize = 64;

/// Exits with 2 if a file could not be read or written, and otherwise with 1 if one has failed.
pub fn for_each_file(
    paths: &[PathBuf],
    projects: &mut Projects,
    command: impl Fn(&Path, DialectSet) -> Result<Outcome> + Sync,
) -> Result<ExitCode> {
    let mut status = 0;
    let mut files = Vec::new();
    for file in input::files(paths) {
        match file {
            Ok(file) => files.push((find_config(&file), file)),
            Err(error) => status = report(Err(error))?,
        }
    }

    let by_project = files.chunk_by(|(config, _), (next_config, _)| config == next_config);
    for batch in by_project.flat_map(|project| project.chunks(BATCH)) {
        let (config, _) = &batch[0];
        let dialects = input::load_dialects(projects, config.clone())?;

        for outcome in threads::map(batch, |(_, path)| command(path, dialects)) {
            status = status.max(report(outcome)?);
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
