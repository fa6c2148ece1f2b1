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

    // One that has no place in the file is reported at the command.
    let has_place = test.script.ranges().all(|command| *command != failure.range);
    let is_expectable = has_place && ["error", "warning", "remark", "note"].contains(&kind);

    is_expectable.then(|| Produced {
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

        let mut cause = String::new();

        for _ in 0..EXPECTATION_ROUNDS {
            let run = self.following(original, &test);
            let (outputs, commands) = run.outputs(&test)?;
            if commands.outcome == Outcome::Passed {
                return run.with_new_runs_served(test, outputs, &outline);
            }

            let produced: Vec<Produced> =
                commands.failures.iter().filter_map(|failure| as_produced(&test, failure)).collect();
            let unmet = commands.failures.iter().filter(|failure| is_unmet(failure));
            let unmet: Vec<usize> = unmet.map(|failure| test.lines.line_of(failure.range.start)).collect();

            cause = first_cause(&commands);
            if produced.is_empty() && unmet.is_empty() {
                return Ok(Err(format!("a command fails before anything is checked{cause}")));
            }
            test = Test::parse(with_expectations(&test, &unmet, &produced));
        }
        Ok(Err(format!("no expectations suit all of its commands{cause}")))
    }

    /// The chunks that run.
    fn chunks(&self, test: &Test, outline: &impl Fn(&str) -> Vec<ChunkOutline>) -> Vec<ChunkOutline> {
        let mut chunks = outline(&test.text);
        if let Some(lines) = &self.chunk {
            chunks.retain(|chunk| test.lines.line_of(chunk.range.start) == lines.start);
        }
        chunks
    }

    /// A `RUN` line with a new prefix gets its checks first, so that those of the other lines can stay.
    fn with_new_runs_served(
        &self,
        test: Test,
        mut outputs: Vec<Output>,
        outline: &impl Fn(&str) -> Vec<ChunkOutline>,
    ) -> Result<Repair> {
        let is_served = |output: &Output| {
            let invocation = &test.invocations[output.invocation];
            test.directives.iter().any(|directive| invocation.has_prefix(test.prefix_of(directive)))
        };
        outputs.sort_by_key(is_served);
        let new_count = outputs.partition_point(|output| !is_served(output));

        let chunks = self.chunks(&test, outline);
        let is_mixed = (1..outputs.len()).contains(&new_count);
        let served = is_mixed.then(|| CheckUpdate::new(&test, &chunks, &outputs[..new_count]).text().ok()).flatten();
        outputs.sort_by_key(|output| output.invocation);

        match served.map(Test::parse) {
            Some(served) => {
                let run = self.following(&test, &served);
                run.with_true_checks(&served, &outputs, &run.chunks(&served, outline))
            }
            None => self.with_true_checks(&test, &outputs, &chunks),
        }
    }

    fn with_true_checks(&self, test: &Test, outputs: &[Output], chunks: &[ChunkOutline]) -> Result<Repair> {
        let report = self.run(test)?;
        if self.is_complete(test, &report) {
            return Ok(Ok(test.text.clone()));
        }

        let mut update = CheckUpdate::new(test, chunks, outputs);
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
