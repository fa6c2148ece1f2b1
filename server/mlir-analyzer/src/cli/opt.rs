//! `mlir-analyzer opt`.

use super::pipeline::Pipeline;
use super::report::Report;
use super::{batch, input, output, pass_options, pass_pipeline, save};
use anyhow::{Context, Result, bail, ensure};
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction};
use ide::{Document, ExpectedErrors, OptOptions, Step};
use project::{Projects, find_config};
use std::path::PathBuf;

const DEFAULT_MARKER: &str = "// -----";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Verification {
    /// Each error is expected, and each expected error occurs
    All,
    /// Each expected error occurs
    OnlyExpected,
}

/// LLVM's tools take `=true` and `=false` after a switch.
fn with_optional_truth_value(argument: Arg) -> Arg {
    if !matches!(argument.get_action(), ArgAction::SetTrue) {
        return argument;
    }
    let argument = argument.num_args(0..=1).require_equals(true).value_name("BOOL");
    argument.value_parser(BoolishValueParser::new()).hide_possible_values(true)
}

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Opt {
    /// A file, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Where to write the result
    #[arg(short, default_value = "-")]
    output: PathBuf,
    /// The passes and the ops that they run on, as in builtin.module(func.func(canonicalize,cse))
    #[arg(long, value_name = "PIPELINE")]
    pass_pipeline: Option<String>,
    /// The line that parts chunks. Without this flag, // ----- does, unless the file's RUN lines never split
    #[arg(long, value_name = "MARKER", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    split_input_file: Option<String>,
    /// The line that parts the printed chunks
    #[arg(long, value_name = "MARKER", default_value = DEFAULT_MARKER)]
    output_split_marker: String,
    /// Succeed if errors stand on the lines that expected-error comments name
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    verify_diagnostics: Option<Verification>,
    #[command(flatten)]
    switches: Switches,
    #[command(flatten)]
    pipeline: Pipeline,
}

#[derive(clap::Args)]
struct Switches {
    /// Print every op in generic form
    #[arg(long)]
    mlir_print_op_generic: bool,
    /// Print affine maps, sets and locations in place, without aliases
    #[arg(long)]
    mlir_print_local_scope: bool,
    /// Print the location of each op and argument
    #[arg(long)]
    mlir_print_debuginfo: bool,
    /// Fail if what is printed does not read back as the same IR
    #[arg(long)]
    verify_roundtrip: bool,
    /// Accepted as by mlir-opt; the IR is always verified after each pass
    #[arg(long)]
    verify_each: bool,
    /// Accepted as by mlir-opt; the result never depends on threads
    #[arg(long)]
    mlir_disable_threading: bool,
    /// Accepted as by mlir-opt; unknown dialects are always allowed
    #[arg(long)]
    allow_unregistered_dialect: bool,
}

/// Lets each switch of `opt` take a truth value.
pub fn with_truth_values(opt: clap::Command) -> clap::Command {
    opt.mut_args(with_optional_truth_value)
}

/// The text with `marker` in the role of the default marker. Every line keeps its number.
fn with_default_marker(text: &str, marker: &str) -> Result<String> {
    let mut rewritten = String::with_capacity(text.len());
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let content = line.trim_start_matches('\u{feff}').trim();
        let is_free_of_code = |text: &str| text.is_empty() || text.starts_with("//");

        if content.strip_prefix(marker).is_some_and(|rest| is_free_of_code(rest.trim_start())) {
            rewritten += &line.replacen(content, DEFAULT_MARKER, 1);
        } else if is_free_of_code(content) {
            rewritten += &line.replace(DEFAULT_MARKER, "// - - -");
        } else if content.contains(marker) {
            bail!("line {number} holds both the marker `{marker}` and code; give the marker a line of its own");
        } else {
            rewritten += line;
        }
    }
    Ok(rewritten)
}

impl Opt {
    /// Gives whether every chunk succeeded.
    pub fn run(&self, projects: &Projects) -> Result<bool> {
        let steps = self.steps()?;
        let name = input::display_name(&self.input);
        let text = self.read_input()?;

        let project = projects.get(find_config(&self.input).as_deref(), None);
        for problem in project.problems() {
            output::complain(&batch::warn_of(problem).complaints)?;
        }

        let dialects = input::dialects(&project, &text);
        let document = if self.split_input_file.is_some() {
            Document::split(&text, dialects)
        } else {
            Document::with_dialects(&text, dialects)
        };
        let mut remarks = Vec::new();
        let outcomes = document.opt_with(&steps, &self.options(&name), &mut remarks);

        let report = Report { name: &name, text: &text, document: &document };
        for remark in remarks {
            output::complain(&format!("note: {name}: {remark}\n"))?;
        }
        for failure in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
            output::complain(&report.failure(failure))?;
        }

        let has_succeeded = outcomes.iter().all(Result::is_ok);
        let chunks: Vec<String> = outcomes.into_iter().map(Result::unwrap_or_default).collect();
        let printed = chunks.join(&format!("\n{}\n", self.output_split_marker));
        if input::is_standard_stream(&self.output) {
            output::print(&printed)?;
        } else if has_succeeded {
            save::save(&self.output, &printed)?;
        }
        Ok(has_succeeded)
    }

    fn read_input(&self) -> Result<String> {
        let text = input::read(&self.input)?;
        match self.split_input_file.as_deref().map(str::trim) {
            None | Some("" | DEFAULT_MARKER) => Ok(text),
            Some(marker) => with_default_marker(&text, marker),
        }
    }

    fn steps(&self) -> Result<Vec<Step>> {
        let mut nested_calls = Vec::new();
        if let Some(text) = &self.pass_pipeline {
            ensure!(self.pipeline.0.is_empty(), "--pass-pipeline cannot be used with the flag of a pass");
            nested_calls = pass_pipeline::parse(text).context("cannot read --pass-pipeline")?;
        }

        let mut warnings = Vec::new();
        let calls = self.pipeline.0.iter().chain(&nested_calls);
        let steps = calls.map(|call| pass_options::step(call, &mut warnings)).collect::<Result<_>>()?;
        for warning in warnings {
            output::complain(&format!("warning: {warning}\n"))?;
        }
        Ok(steps)
    }

    fn options<'a>(&self, file_name: &'a str) -> OptOptions<'a> {
        OptOptions {
            generic: self.switches.mlir_print_op_generic,
            local_scope: self.switches.mlir_print_local_scope,
            locations_in: self.switches.mlir_print_debuginfo.then_some(file_name),
            verifies_round_trip: self.switches.verify_roundtrip,
            expected_errors: self.verify_diagnostics.map(|verification| match verification {
                Verification::All => ExpectedErrors::Exactly,
                Verification::OnlyExpected => ExpectedErrors::AtLeast,
            }),
        }
    }
}
