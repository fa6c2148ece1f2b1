//! `mlir-analyzer opt`.

use super::input;
use super::pipeline::Pipeline;
use super::report::Report;
use crate::user_dialects::Loader;
use anyhow::{Context, Result};
use ide::Document;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Opt {
    /// A file, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Where to write the result
    #[arg(short, default_value = "-")]
    output: PathBuf,
    /// Print every op in generic form
    #[arg(long)]
    mlir_print_op_generic: bool,
    /// Accepted as by mlir-opt; chunks are always processed on their own
    #[arg(long)]
    split_input_file: bool,
    /// Accepted as by mlir-opt; unknown dialects are always allowed
    #[arg(long)]
    allow_unregistered_dialect: bool,
    #[command(flatten)]
    pipeline: Pipeline,
}

impl Opt {
    /// Gives whether every chunk was printed.
    pub fn run(&self, dialects: &mut Loader) -> Result<bool> {
        let (text, name) = (input::read(&self.input)?, input::display_name(&self.input));
        input::load_dialects(dialects, crate::user_dialects::find_config(&self.input))?;
        let document = Document::new(&text);
        let report = Report { name: &name, text: &text, document: &document };
        let mut remarks = Vec::new();
        let outcomes = document.opt_with_remarks(&self.pipeline.0, self.mlir_print_op_generic, &mut remarks);
        remarks.iter().try_for_each(|remark| writeln!(std::io::stderr(), "note: {name}: {remark}"))?;
        for failure in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
            std::io::stderr().write_all(report.failure(failure).as_bytes())?;
        }
        let succeeded = outcomes.iter().all(Result::is_ok);
        let printed = outcomes.into_iter().map(Result::unwrap_or_default).collect::<Vec<_>>().join("\n// -----\n");
        if input::is_standard_stream(&self.output) {
            std::io::stdout().write_all(printed.as_bytes())?;
        } else if succeeded {
            std::fs::write(&self.output, printed).with_context(|| format!("cannot write {}", self.output.display()))?;
        }
        Ok(succeeded)
    }
}
