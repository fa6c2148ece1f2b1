//! `mlir-analyzer test`.

use super::batch::{self, Outcome};
use super::{in_place, input, output, save};
use anyhow::{Context, Result, ensure};
use filecheck::Test;
use ide::Document;
use indexmap::IndexMap;
use project::runner::Cancellation;
use project::{Project, Projects};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use toolchain::{Builds, Failure, Report, TestRun, Updated};

#[derive(clap::Args)]
pub struct TestCommand {
    /// Rewrite the checks and the expected diagnostics of the tests that fail
    #[arg(long)]
    update: bool,
    /// With --update: print the changes and write nothing
    #[arg(long, requires = "update")]
    diff: bool,
    /// The project's build folder; by default it is looked for in the project and beside it
    #[arg(long, value_name = "DIR")]
    build: Option<PathBuf>,
    /// Use the standard substitutions, even where the project has a configuration for lit
    #[arg(long)]
    no_lit: bool,
    /// How long one test may take
    #[arg(long, value_name = "SECONDS", default_value_t = TestRun::TIME_LIMIT.as_secs())]
    timeout: u64,
    /// Also print the commands of a failing test, and all that they print
    #[arg(long, short)]
    verbose: bool,
    /// Files, folders, or FILE:LINE for the chunk at that line
    #[arg(required = true, value_name = "PATH[:LINE]")]
    paths: Vec<PathBuf>,
}

/// Each path with the lines that are named in it, counted from 1. `None` stands for the whole of it.
type Selection = IndexMap<PathBuf, BTreeSet<Option<usize>>>;

/// How many tests have had each result.
type Tally = Mutex<IndexMap<&'static str, usize>>;

/// A file whose own name ends in `:3` is taken whole.
fn split_line(path: &Path) -> (PathBuf, Option<usize>) {
    let split = || {
        let (file, line) = path.to_str()?.rsplit_once(':')?;
        Some((PathBuf::from(file), Some(line.parse().ok()?)))
    };
    split().filter(|_| !path.exists()).unwrap_or((path.to_owned(), None))
}

fn failure_text(name: &str, test: &Test, failure: &Failure) -> String {
    let line = test.lines.line_of(failure.range.start);
    let column = test.text[test.lines.range(line).start..failure.range.start].chars().count();

    let source = test.line_text(line).trim();
    let notes: String = failure.notes.iter().map(|note| format!("  {note}\n")).collect();
    format!("{name}:{}:{}: error: {}\n  {source}\n{notes}", line + 1, column + 1, failure.message)
}

impl TestCommand {
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        let mut selection = Selection::new();
        for (path, line) in self.paths.iter().map(|path| split_line(path)) {
            ensure!(!input::is_standard_stream(&path), "a test must be a file, since its commands read it");
            selection.entry(path).or_default().insert(line);
        }
        if let Some(build) = &self.build {
            ensure!(build.is_dir(), "there is no build folder {}", build.display());
        }

        let tally = Tally::default();
        let paths: Vec<PathBuf> = selection.keys().cloned().collect();
        let test_file = |path: &Path, project: &Project| {
            self.test_file(path, project, selection.get(path), &tally)
                .with_context(|| format!("cannot test {}", path.display()))
        };
        let status = batch::for_each_file(&paths, projects, batch::warn_of, test_file)?;

        let mut tally = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        tally.sort_keys();
        let counts = ir::join(tally.iter().map(|(result, count)| format!("{count} {result}")), ", ");
        output::print(&format!("{}\n", if counts.is_empty() { "no test has run" } else { &counts }))?;
        Ok(status)
    }

    /// `lines` is `None` for a file that was found in a folder, which need not be a test.
    fn test_file(
        &self,
        path: &Path,
        project: &Project,
        lines: Option<&BTreeSet<Option<usize>>>,
        tally: &Tally,
    ) -> Result<Outcome> {
        let original = input::read(path)?;
        let mut test = Test::parse(original.clone());
        let mut outcome = Outcome::default();
        if lines.is_none() && test.script.commands.is_empty() {
            return Ok(outcome);
        }

        let dialects = input::dialects(project, &original);
        let chunks = Document::with_dialects(&original, dialects).chunk_ranges();
        let runs = lines
            .unwrap_or(&[None].into())
            .iter()
            .map(|&line| Ok((line, self.test_run(path, &test, &chunks, line)?)))
            .collect::<Result<Vec<_>>>()?;

        // From the end, so that an update moves no chunk that is still to come.
        let mut last_chunk = None;
        let mut results = Vec::new();
        for (line, run) in runs.iter().rev() {
            if last_chunk.replace(&run.chunk) == Some(&run.chunk) {
                continue;
            }

            let updated = match self.update {
                true => run.update(&test, |text| Document::with_dialects(text, dialects).test_outline())?,
                false => Updated::AsItIs(run.run(&test)?),
            };
            let (result, details) = self.describe(path, &test, &updated);
            if let Updated::Text(text) = updated {
                test = Test::parse(text);
            }

            let place = line.map_or(String::new(), |line| format!(":{line}"));
            outcome.output.insert_str(0, &format!("{result} {}{place}\n{details}", path.display()));
            outcome.has_failed |= result == "failed";
            results.push(result);
        }

        if self.diff {
            outcome.output += &in_place::diff(path, &original, &test.text);
        } else if test.text != original {
            ensure!(input::read(path)? == original, "it has changed while its test ran");
            save::save(path, &test.text)?;
        }

        let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
        results.into_iter().for_each(|result| *tally.entry(result).or_default() += 1);
        Ok(outcome)
    }

    fn test_run(&self, path: &Path, test: &Test, chunks: &[ide::TextRange], line: Option<usize>) -> Result<TestRun> {
        let line = line.map(|line| line.checked_sub(1).context("lines count from 1")).transpose()?;
        let chunk = line.map(|line| TestRun::chunk_lines(test, chunks, line)).transpose()?.flatten();

        let path = TestRun::absolute(path)?;
        let build = self.build.as_deref().map(std::path::absolute).transpose()?;
        let builds = Builds::around(&path, &[std::env::current_dir()?], build.as_deref());

        let time_limit = Duration::from_secs(self.timeout);
        Ok(TestRun {
            path,
            chunk,
            builds,
            may_use_lit: !self.no_lit,
            time_limit,
            cancellation: Cancellation::default(),
        })
    }

    /// One word for the result, and the lines that explain it.
    fn describe(&self, path: &Path, test: &Test, updated: &Updated) -> (&'static str, String) {
        let failures = |report: &Report| {
            let name = path.display().to_string();
            let texts: String = report.failures.iter().map(|failure| failure_text(&name, test, failure)).collect();
            texts + if self.verbose { &report.log } else { "" }
        };

        match updated {
            Updated::Text(_) => (if self.diff { "outdated" } else { "updated" }, String::new()),
            Updated::Impossible(reason, report) => {
                ("failed", format!("{}It is left as it is: {reason}\n", failures(report)))
            }
            Updated::AsItIs(report) => match report.outcome {
                toolchain::Outcome::Passed => ("passed", String::new()),
                toolchain::Outcome::Failed => ("failed", failures(report)),
                toolchain::Outcome::Skipped => ("skipped", format!("  {}\n", report.log.trim())),
            },
        }
    }
}
