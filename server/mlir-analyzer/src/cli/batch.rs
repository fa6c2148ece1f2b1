//! Runs a command on many files at once, and prints what it has to say in their order.

use super::input;
use crate::user_dialects::{Loader, find_config};
use anyhow::Result;
use rayon::prelude::*;
use std::io::Write;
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
    dialects: &mut Loader,
    command: impl Fn(&Path) -> Result<Outcome> + Sync,
) -> Result<ExitCode> {
    let (pool, mut status) = (ide::threads(), 0);
    let files: Vec<_> = input::files(paths)?.into_iter().map(|file| (find_config(&file), file)).collect();
    for batch in files.chunk_by(|a, b| a.0 == b.0).flat_map(|project| project.chunks(BATCH)) {
        input::load_dialects(dialects, batch[0].0.clone())?;
        for outcome in pool.install(|| batch.par_iter().map(|(_, path)| command(path)).collect::<Vec<_>>()) {
            match outcome {
                Ok(outcome) => {
                    std::io::stdout().write_all(outcome.output.as_bytes())?;
                    std::io::stderr().write_all(outcome.complaints.as_bytes())?;
                    status = status.max(outcome.has_failed.into());
                }
                Err(error) => {
                    writeln!(std::io::stderr(), "error: {error:#}")?;
                    status = 2;
                }
            }
        }
    }
    Ok(ExitCode::from(status))
}
