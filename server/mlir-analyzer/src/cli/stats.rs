//! `mlir-analyzer stats`.

use super::batch::{self, Outcome};
use super::input;
use super::output::Format;
use anyhow::Result;
use ide::Document;
use ide::stats::{Quantity, Statistics, TensorSize};
use project::{Project, Projects};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Stats {
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Files, folders of .mlir files, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

/// A number, or a string that holds an expression.
fn quantity(quantity: &Quantity) -> Value {
    match quantity {
        Quantity::Exact(number) => json!(number),
        Quantity::Symbolic(expression) => json!(expression),
    }
}

fn tensors(tensors: &[TensorSize]) -> Value {
    let object = |tensor: &TensorSize| json!({"name": tensor.name, "type": tensor.ty, "line": tensor.line, "bytes": quantity(&tensor.bytes)});
    tensors.iter().map(object).collect()
}

fn json_row(file: &str, function: &Statistics) -> Value {
    json!({
        "file": file,
        "function": function.name,
        "line": function.line,
        "ops": function.op_count(),
        "opCounts": function.op_counts.iter().cloned().collect::<Value>(),
        "parameterBytes": function.parameter_bytes,
        "argumentBytes": quantity(&function.argument_bytes),
        "largestTensors": tensors(&function.largest),
        "peakLiveBytes": quantity(&function.peak_bytes),
        "peakLine": function.peak_line,
        "liveAtPeak": tensors(&function.live_at_peak),
        "floatingPointOperations": quantity(&function.operations),
        "notCounted": function.uncounted,
    })
}

impl Stats {
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        batch::for_each_file(&self.paths, projects, batch::warn_of, |path, project| self.report(path, project))
    }

    fn report(&self, path: &Path, project: &Project) -> Result<Outcome> {
        let name = input::display_name(path);
        let text = input::read(path)?;
        let functions = Document::with_dialects(&text, input::dialects(project, &text)).statistics();

        let rows = functions.iter().map(|function| match self.format {
            Format::Human => format!("{name}: {}\n", function.plain_text()),
            Format::Json => format!("{}\n", json_row(&name, function)),
        });
        let complaints =
            if functions.is_empty() { format!("warning: {name} defines no function\n") } else { String::new() };
        Ok(Outcome { output: rows.collect(), complaints, has_failed: false })
    }
}
