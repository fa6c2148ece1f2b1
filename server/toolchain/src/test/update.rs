//! Repairs a failing test from what its programs print. Only text that has been run, and has passed, is handed out.

use super::{Failure, Outcome, Report, TestRun};
use anyhow::Result;
use filecheck::update::{CheckUpdate, Output, Produced, with_expectations};
use filecheck::{ChunkOutline, Test};
use std::ops::Range;

/// A diagnostic may show only once another is expected, but this many rounds settle any test that can be settled.
const EXPECTATION_ROUNDS: usize = 5;

/// FileCheck stops at a label that fails, so each round may find one more function. After these, all are replaced.
const NARROW_ROUNDS: usize = 8;

/// The new text, or why there is none.
type Repair = Result<String, String>;

pub enum Updated {
    /// It passes, or is skipped.
    AsItIs(Report),
    Text(String),
    /// It is left as it is, for this reason. The report is that of its own text.
    Impossible(String, Report),
}

/// What `-verify-diagnostics` says of a diagnostic that no comment expects.
fn as_produced(test: &Test, failure: &Failure) -> Option<Produced> {
    let (kind, message) = failure.message.strip_prefix("unexpected ")?.split_once(": ")?;
    let is_kind = ["error", "warning", "remark", "note"].contains(&kind);

    is_kind.then(|| Produced {
        line: test.lines.line_of(failure.range.start),
        kind: kind.into(),
        message: message.into(),
    })
}

fn is_unmet(failure: &Failure) -> bool {
    failure.message.ends_with("was not produced") || failure.message.contains("diagnostic emitted when expecting")
}

fn failed_checks(test: &Test, report: &Report) -> Vec<usize> {
    let checks = report.failures.iter().filter(|failure| failure.expected.is_some());
    checks.map(|failure| test.lines.line_of(failure.range.start)).collect()
}

/// To end a sentence with.
fn first_cause(report: &Report) -> String {
    let Some(failure) = report.failures.first() else { return String::new() };
    let detail = failure.expected.as_ref().map_or(String::new(), |pattern| format!(": {pattern}"));

    format!(": {}{detail}", failure.message.lines().next().unwrap_or_default())
}

impl TestRun {
    /// The same run for a text that has more or fewer lines in the chunk.
    fn following(&self, old: &Test, new: &Test) -> TestRun {
        let chunk = self.chunk.as_ref().map(|chunk| chunk.start..chunk.end + new.lines.count() - old.lines.count());
        TestRun { chunk, ..self.clone() }
    }

    /// `outline` tells the chunks of a text.
    pub fn update(&self, test: &Test, outline: impl Fn(&str) -> Vec<ChunkOutline>) -> Result<Updated> {
        let report = self.run(test)?;
        if report.outcome == Outcome::Skipped || self.is_complete(test, &report) {
            return Ok(Updated::AsItIs(report));
        }

        Ok(match self.repaired(test, outline)? {
            Ok(text) if text == test.text => Updated::AsItIs(report),
            Ok(text) => Updated::Text(text),
            Err(reason) => Updated::Impossible(reason, report),
        })
    }

    /// Whether it passes, and not only because the one chunk to run has no checks yet.
    fn is_complete(&self, test: &Test, report: &Report) -> bool {
        let has_filecheck = test.invocations.iter().any(|invocation| invocation.is_certain);
        let has_checks = |chunk: &Range<usize>| test.directives.iter().any(|directive| chunk.contains(&directive.line));

        report.outcome == Outcome::Passed && (!has_filecheck || self.chunk.as_ref().is_none_or(has_checks))
    }

    /// The expectations come first, since they decide which chunks are printed.
    fn repaired(&self, original: &Test, outline: impl Fn(&str) -> Vec<ChunkOutline>) -> Result<Repair> {
        let mut test = Test::parse(original.text.clone());

        for _ in 0..EXPECTATION_ROUNDS {
            let run = self.following(original, &test);
            let (outputs, commands) = run.outputs(&test)?;
            if commands.outcome == Outcome::Passed {
                return run.with_true_checks(&test, &outputs, outline(&test.text));
            }

            let produced: Vec<Produced> =
                commands.failures.iter().filter_map(|failure| as_produced(&test, failure)).collect();
            let unmet = commands.failures.iter().filter(|failure| is_unmet(failure));
            let unmet: Vec<usize> = unmet.map(|failure| test.lines.line_of(failure.range.start)).collect();
            if produced.is_empty() && unmet.is_empty() {
                return Ok(Err(format!("a command fails before anything is checked{}", first_cause(&commands))));
            }
            test = Test::parse(with_expectations(&test, &unmet, &produced));
        }
        Ok(Err("its commands do not agree on the diagnostics".into()))
    }

    fn with_true_checks(&self, test: &Test, outputs: &[Output], mut chunks: Vec<ChunkOutline>) -> Result<Repair> {
        let report = self.run(test)?;
        if self.is_complete(test, &report) {
            return Ok(Ok(test.text.clone()));
        }

        if let Some(lines) = &self.chunk {
            chunks.retain(|chunk| test.lines.line_of(chunk.range.start) == lines.start);
        }
        let mut update = CheckUpdate::new(test, &chunks, outputs);
        update.widen(&failed_checks(test, &report));

        let mut round = 0;
        loop {
            let candidate = match update.text() {
                Ok(text) => Test::parse(text),
                Err(reason) => return Ok(Err(reason)),
            };
            let report = self.following(test, &candidate).run(&candidate)?;
            if report.outcome == Outcome::Passed {
                return Ok(Ok(candidate.text));
            }

            round += 1;
            let failed = if round < NARROW_ROUNDS { failed_checks(&candidate, &report) } else { Vec::new() };
            if !update.widen(&failed) {
                return Ok(Err(format!("it would fail with new checks too{}", first_cause(&report))));
            }
        }
    }
}
