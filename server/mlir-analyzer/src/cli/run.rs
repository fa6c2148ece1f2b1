//! `mlir-analyzer run`.

use super::report::Report;
use super::{batch, input, output};
use anyhow::{Result, bail};
use ide::{Document, Entry, PassFailure, RunOptions, RunRefusal};
use project::{Projects, find_config};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Run {
    /// A file, or - for standard input
    input: PathBuf,
    /// The function to evaluate
    #[arg(long, value_name = "@NAME", default_value = "@main")]
    entry: String,
    /// The next argument, such as 42, 1.5, [[1, 2], [3, 4]] or "dense<0> : tensor<8xi32>"
    #[arg(long = "arg", value_name = "VALUE", allow_hyphen_values = true)]
    arguments: Vec<String>,
    /// Stop after this many steps. An op counts as one, and so does each element that it computes
    #[arg(long, value_name = "COUNT", default_value_t = ir::limits::RUN_STEPS)]
    max_steps: u64,
}

impl Run {
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        let name = input::display_name(&self.input);
        let text = input::read(&self.input)?;

        let project = projects.get(find_config(&self.input).as_deref(), None);
        for problem in project.problems() {
            output::complain(&batch::warn_of(problem).complaints)?;
        }

        let document = Document::with_dialects(&text, input::dialects(&project, &text));
        let report = Report { name: &name, text: &text, document: &document };
        let entry = Entry::Named(self.entry.strip_prefix('@').unwrap_or(&self.entry).trim_matches('"'));

        // `-inf` has been taken for a long flag with one dash.
        let arguments: Vec<String> = self.arguments.iter().map(|argument| argument.replacen("--", "-", 1)).collect();

        let outcome =
            match document.run(entry, &arguments, &RunOptions { steps: self.max_steps, ..RunOptions::default() }) {
                Ok(outcome) => outcome,
                Err(RunRefusal::Request(message)) => bail!("{name}: {message}"),
                Err(RunRefusal::Invalid(errors)) => {
                    output::complain(&report.failure(&PassFailure::Invalid(errors)))?;
                    return Ok(ExitCode::FAILURE);
                }
            };

        output::print(&outcome.output)?;
        match outcome.results {
            Ok(results) => output::print(&results.into_iter().map(|result| result + "\n").collect::<String>())?,
            Err(stopped) => {
                output::complain(&report.stop(&stopped))?;
                return Ok(ExitCode::FAILURE);
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
