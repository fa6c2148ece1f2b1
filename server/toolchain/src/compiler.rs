//! The user's `mlir-opt`, or the like of it in their project.

mod bytecode;
mod input;
mod passes;
mod types;
mod verdict;

pub use bytecode::is_bytecode;
pub use passes::{CompilerPass, CompilerPreview};
pub use verdict::Judgement;

use crate::messages::{self, Message};
use anyhow::{Context, Result, anyhow};
use project::runner::{self, Cancellation, Finished, Invocation};
use std::path::{Path, PathBuf};
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(60);

/// The generic form of an op, with its aliases written out, is many times as long as the op.
const OUTPUT_FACTOR: usize = 64;
const LEAST_OUTPUT_LIMIT: usize = 64 << 20;

#[derive(Clone)]
pub struct Compiler {
    pub program: PathBuf,
    pub time_limit: Duration,
    pub cancellation: Cancellation,
}

/// Whether it ended in another way than by succeeding or by refusing its input.
fn has_crashed(finished: &Finished) -> bool {
    !matches!(finished.status.code(), Some(0 | 1))
}

fn messages_of(finished: &Finished) -> Vec<Message> {
    let mut all = messages::parse(&String::from_utf8_lossy(&finished.stderr));
    all.retain(|message| !message.is_unmet_expectation());
    all
}

impl Compiler {
    /// `name` is the user's choice: a path, or a name on `PATH`.
    pub fn find(name: &Path) -> Result<Compiler> {
        let program =
            runner::find_program(name).with_context(|| format!("cannot find the compiler `{}`", name.display()))?;
        Ok(Compiler { program, time_limit: TIME_LIMIT, cancellation: Cancellation::default() })
    }

    pub fn name(&self) -> String {
        self.program.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// It runs in its own folder, so that nothing in the workspace is found by a relative name.
    fn run(&self, arguments: &[&str], input: Vec<u8>) -> Result<Finished> {
        let invocation = Invocation {
            arguments: arguments.iter().map(Into::into).collect(),
            time_limit: self.time_limit,
            output_limit: input.len().saturating_mul(OUTPUT_FACTOR).clamp(LEAST_OUTPUT_LIMIT, ir::limits::FILE_BYTES),
            cancellation: self.cancellation.clone(),
            // A stack trace with symbols takes seconds, and is not shown.
            environment: vec![("LLVM_DISABLE_SYMBOLIZATION".into(), "1".into())],
            input,
            ..Invocation::new(&self.program, self.program.parent().unwrap_or(&self.program))
        };
        invocation.run().map_err(|error| anyhow!("{} {error}", self.program.display()))
    }

    /// What it prints, if it succeeds.
    fn output(&self, arguments: &[&str], input: Vec<u8>) -> Result<Vec<u8>> {
        let finished = self.run(arguments, input)?;
        if finished.status.success() { Ok(finished.stdout) } else { Err(self.failure(&finished)) }
    }

    /// One sentence on a run that did not succeed.
    fn failure(&self, finished: &Finished) -> anyhow::Error {
        let complaints = String::from_utf8_lossy(&finished.stderr);
        let error = messages_of(finished).into_iter().find(|message| message.kind == "error");

        let is_telling = |line: &&str| {
            !line.trim().is_empty() && !line.starts_with("PLEASE submit") && !line.starts_with("Stack dump")
        };
        let first_line = complaints.lines().take_while(|line| !line.starts_with("Stack dump")).find(is_telling);
        let cause = match error.filter(|_| !has_crashed(finished)) {
            Some(error) => match error.place.filter(|place| place.file == messages::STANDARD_INPUT) {
                Some(place) if error.quoted.is_some() => format!(" on line {}: {}", place.line + 1, error.text),
                _ => format!(": {}", error.text),
            },
            None => {
                first_line.map_or(String::new(), |line| format!(": {}", line.chars().take(300).collect::<String>()))
            }
        };

        let what = if has_crashed(finished) { format!("crashed ({})", finished.status) } else { "failed".to_owned() };
        anyhow!("{} {what}{cause}", self.program.display())
    }
}
