//! Runs the `RUN` lines of a test, or of one of its chunks.
//!
//! The file runs where it is if it can. Otherwise a copy runs, with the same line numbers: for one chunk, for text that is
//! not saved, for a path that a shell would take apart, and to catch what FileCheck is given.

mod conditions;
mod copy;
mod failures;
mod lit;
mod standard;
mod update;

pub use failures::Failure;
pub use update::Updated;

use crate::Builds;
use anyhow::{Context, Result, bail};
use copy::Copy;
use filecheck::Test;
use filecheck::update::Output;
use ide::TextRange;
use lit::Lit;
use project::runner::{Cancellation, Invocation};
use std::path::{Path, PathBuf};
use std::time::Duration;

const OUTPUT_LIMIT: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Outcome {
    Passed,
    Failed,
    /// Its `REQUIRES` or `UNSUPPORTED` lines, or its configuration, keep it from running.
    Skipped,
}

pub struct Report {
    pub outcome: Outcome,
    pub failures: Vec<Failure>,
    /// What the programs have printed, or why the test is skipped.
    pub log: String,
}

/// What to run, and where its programs are.
#[derive(Clone)]
pub struct TestRun {
    /// Absolute.
    pub path: PathBuf,
    /// The lines of the one chunk to run, from its marker on.
    pub chunk: Option<std::ops::Range<usize>>,
    pub builds: Builds,
    pub may_use_lit: bool,
    pub time_limit: Duration,
    pub cancellation: Cancellation,
}

/// How the commands have ended.
struct Ended {
    outcome: Outcome,
    log: String,
}

impl TestRun {
    pub const TIME_LIMIT: Duration = Duration::from_secs(120);

    /// Without any `..`, so that the folders above the test can be told. A link to a file keeps its own name.
    pub fn absolute(path: &Path) -> std::io::Result<PathBuf> {
        let path = std::path::absolute(path)?;
        let has_dots = path.components().any(|part| part == std::path::Component::ParentDir);

        match path.parent().zip(path.file_name()).filter(|_| has_dots) {
            Some((folder, name)) => Ok(dunce::canonicalize(folder)?.join(name)),
            None => Ok(path),
        }
    }

    /// The lines of the chunk that holds `line`. A file of one chunk runs whole.
    pub fn chunk_lines(test: &Test, chunks: &[TextRange], line: usize) -> Result<Option<std::ops::Range<usize>>> {
        if line >= test.lines.count() {
            bail!("there is no line {}", line + 1);
        }

        let starts: Vec<usize> = chunks.iter().map(|chunk| test.lines.line_of(chunk.start)).collect();
        let next = starts.partition_point(|&start| start <= line);
        Ok((chunks.len() > 1).then(|| starts[next - 1]..starts.get(next).copied().unwrap_or(test.lines.count())))
    }

    /// `test` is the file's text, saved or not.
    pub fn run(&self, test: &Test) -> Result<Report> {
        let is_saved = std::fs::read(&self.path).is_ok_and(|saved| saved == test.text.as_bytes());
        let runs_in_place =
            is_saved && self.chunk.is_none() && copy::is_plain(&self.path) && !test.text.contains(['\u{feff}', '\r']);

        let copy = if runs_in_place { None } else { Some(Copy::new(self, test, false)?) };
        self.report(test, copy.as_ref())
    }

    /// What each run of FileCheck on this file is given, and how the commands fare without those runs.
    pub fn outputs(&self, test: &Test) -> Result<(Vec<Output>, Report)> {
        let copy = Copy::new(self, test, true)?;
        let report = self.report(test, Some(&copy))?;

        let output = |invocation: usize| {
            let bytes = std::fs::read(copy.output_path(invocation)).ok()?;
            let text = copy.with_real_paths(&String::from_utf8_lossy(&bytes));
            Some(Output { invocation, text, path: self.path.display().to_string() })
        };
        Ok(((0..test.invocations.len()).filter_map(output).collect(), report))
    }

    fn report(&self, test: &Test, copy: Option<&Copy>) -> Result<Report> {
        let Ended { outcome, mut log } = self.execute(test, copy)?;
        if let Some(copy) = copy {
            log = copy.with_real_paths(&log);
        }

        let failures = if outcome == Outcome::Failed { failures::in_log(self, test, &log)? } else { Vec::new() };
        Ok(Report { outcome, failures, log })
    }

    fn execute(&self, test: &Test, copy: Option<&Copy>) -> Result<Ended> {
        if test.script.commands.is_empty() {
            bail!("it has no `RUN` line");
        }

        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let lit = if self.may_use_lit { Lit::of(self) } else { None };
        if let Some(lit) = lit
            && let Some(ended) = lit.run(self, test, copy, scratch.path())?
        {
            return Ok(ended);
        }

        let path = copy.map_or(self.path.as_path(), |copy| &copy.path);
        standard::run(self, copy.map_or(test, |copy| &copy.test), path, scratch.path())
    }

    /// The folders of the builds, and then those of `PATH`.
    fn search_path(&self, test: &Test) -> Result<std::ffi::OsString> {
        let mut folders = self.builds.program_folders();
        folders.extend(project::runner::program_folders());

        // `FileCheck-22` links into a folder in which it has the name that tests use, as `not` does.
        for name in test.script.programs().into_iter().chain(["FileCheck".into()]) {
            let real = self.builds.find_program(&name).and_then(|program| dunce::canonicalize(program).ok());
            folders.extend(
                real.and_then(|program| program.parent().map(Path::to_owned))
                    .filter(|folder| !folders.contains(folder)),
            );
        }
        Ok(std::env::join_paths(folders)?)
    }

    fn invocation(&self, program: &Path, directory: &Path, test: &Test) -> Result<Invocation> {
        Ok(Invocation {
            environment: vec![("PATH".into(), self.search_path(test)?)],
            time_limit: self.time_limit,
            output_limit: OUTPUT_LIMIT,
            cancellation: self.cancellation.clone(),
            ..Invocation::new(program, directory)
        })
    }
}
