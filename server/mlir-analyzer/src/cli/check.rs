//! `mlir-analyzer check`.

mod github;
mod sarif;
mod tally;

use super::batch::{self, Outcome};
use super::compiler::SharedCompiler;
use super::report::{self, Finding, Report};
use super::{input, output};
use anyhow::Result;
use ide::Document;
use ir::Severity;
use project::{Problem, Project, Projects};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};
use tally::Tally;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// With the source around each diagnostic
    Human,
    /// One object per line
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// One SARIF 2.1.0 log, for code scanning
    Sarif,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Level {
    Error,
    Warning,
    Info,
    Hint,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Denied {
    Warnings,
}

#[derive(clap::Args)]
pub struct Check {
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Hide the diagnostics that are milder than this
    #[arg(long, value_enum, default_value = "hint")]
    level: Level,
    /// Fail on these as on errors
    #[arg(long, value_enum)]
    deny: Option<Denied>,
    /// Add the verdict of your own mlir-opt, which also opens bytecode
    #[arg(long, value_name = "PROGRAM")]
    opt: Option<PathBuf>,
    /// Files, folders of .mlir files, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

/// What is printed once all files are done.
#[derive(Default)]
struct Totals {
    tally: Tally,
    sarif_findings: Vec<Finding>,
}

struct Run<'a> {
    flags: &'a Check,
    compiler: SharedCompiler,
    totals: Mutex<Totals>,
}

impl Check {
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        let run = Run { flags: self, compiler: SharedCompiler::new(self.opt.as_deref())?, totals: Mutex::default() };

        let on_problem = |problem: &Problem| run.report_problem(problem);
        let report_file = |path: &Path, project: &Project| run.report_file(path, project);
        let status = batch::for_each_file(&self.paths, projects, on_problem, report_file)?;
        let status = if run.compiler.has_failed() { ExitCode::from(2) } else { status };

        let Totals { tally, sarif_findings } = std::mem::take(&mut *run.totals());
        if self.format == Format::Sarif {
            let is_complete = status != ExitCode::from(2);
            output::print(&format!("{:#}\n", sarif::log(sarif_findings, is_complete)))?;
        }

        // A program that reads JSON may have both streams in one pipe.
        if matches!(self.format, Format::Human | Format::Github) || std::io::stderr().is_terminal() {
            output::sum_up(&tally.to_string())?;
        }
        Ok(status)
    }

    fn fails_on(&self, severity: Severity) -> bool {
        severity == Severity::Error || severity == Severity::Warning && self.deny.is_some()
    }

    /// What fails the check is shown at any level.
    fn shows(&self, severity: Severity) -> bool {
        let mildest = match self.level {
            Level::Error => Severity::Error,
            Level::Warning => Severity::Warning,
            Level::Info => Severity::Info,
            Level::Hint => Severity::Hint,
        };
        severity <= mildest || self.fails_on(severity)
    }
}

impl Run<'_> {
    fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts the finding, and adds to the outcome what the format prints of it. `human` is told whether to use colour.
    fn add(&self, outcome: &mut Outcome, finding: Finding, human: impl FnOnce(bool) -> String) {
        let is_shown = self.flags.shows(finding.severity);
        self.totals().tally.add_finding(finding.severity, is_shown);
        if !is_shown {
            return;
        }

        outcome.has_failed |= self.flags.fails_on(finding.severity);
        outcome.output += &match self.flags.format {
            Format::Human => human(std::io::stdout().is_terminal()),
            Format::Json => finding.json(),
            Format::Github => github::annotation(&finding),
            Format::Sarif => return self.totals().sarif_findings.push(finding),
        };
        outcome.output.push('\n');
    }

    fn report_problem(&self, problem: &Problem) -> Outcome {
        let mut outcome = Outcome::default();
        self.add(&mut outcome, Finding::of_problem(problem), |coloured| report::human_problem(problem, coloured));
        outcome
    }

    fn report_file(&self, path: &Path, project: &Project) -> Result<Outcome> {
        let text = input::read_converting(path, |bytes| self.compiler.as_text(bytes))?;
        let mut document = Document::with_dialects(&text, input::dialects(project, &text));
        let complaints = self.compiler.judge(path, &text, &mut document);
        self.totals().tally.add_file();

        let mut diagnostics = document.unsuppressed_diagnostics();
        diagnostics.retain_mut(|diagnostic| project.levels().adjust(diagnostic.code, &mut diagnostic.severity));

        let report = Report { name: &input::display_name(path), text: &text, document: &document };
        let mut outcome = Outcome { complaints, ..Outcome::default() };
        for diagnostic in &diagnostics {
            self.add(&mut outcome, report.finding(diagnostic), |coloured| report.human(diagnostic, coloured));
        }
        Ok(outcome)
    }
}
