//! Development tasks, run as `cargo xtask TASK`.

mod bench;
mod compare;
mod dist;
mod grammar;
mod project_tables;
mod startup;
mod support;
mod table;

use anyhow::Context;
use clap::Parser;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Parser)]
enum Task {
    /// Regenerate the op table from MLIR's TableGen files.
    Table(table::TableGen),
    /// Regenerate the tables of other projects from their TableGen files.
    ProjectTables {
        /// A folder with one for each project, which holds its files and an `mlir-analyzer.toml` without globs.
        trees: PathBuf,
        #[command(flatten)]
        tblgen: table::TableGen,
    },
    /// Regenerate the table in `docs/dialects.md`.
    Dialects,
    /// Compare our verdicts with those of an installed `mlir-opt`, on the `.mlir` files in a folder.
    Compare {
        folder: PathBuf,
        #[arg(long, default_value = "mlir-opt")]
        mlir_opt: PathBuf,
    },
    /// Regenerate the tree-sitter parsers and run their corpus tests. Needs the `tree-sitter` command.
    Grammar,
    /// Build the wheel, the archive and the VS Code extension in `target/dist`. Needs `maturin`, `npm` and `tar`.
    Dist(dist::Dist),
    /// Measure latency and memory beside `mlir-lsp-server`. Needs Linux.
    Bench(bench::Bench),
    /// Regenerate the list of the functions that opening a file runs. Needs Linux, `valgrind` and `nm`.
    Startup {
        /// A release build with its symbols, to be used instead of building one.
        #[arg(long)]
        binary: Option<PathBuf>,
    },
}

fn project_root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Runs a command in a folder of the project.
fn run(folder: &str, command: &[&str]) -> anyhow::Result<()> {
    run_with_output(folder, command, Stdio::inherit()).map(drop)
}

/// As `run`, and gives what the command has printed.
fn output_of(folder: &str, command: &[&str]) -> anyhow::Result<String> {
    Ok(String::from_utf8(run_with_output(folder, command, Stdio::piped())?)?)
}

fn run_with_output(folder: &str, command: &[&str], output: Stdio) -> anyhow::Result<Vec<u8>> {
    let mut process = Command::new(command[0]);
    process.args(&command[1..]).current_dir(project_root().join(folder)).stdout(output).stderr(Stdio::inherit());

    let finished = process.output().with_context(|| format!("cannot run `{}`", command[0]))?;
    anyhow::ensure!(finished.status.success(), "`{}` failed", command.join(" "));
    Ok(finished.stdout)
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Table(tblgen) => table::generate(&tblgen),
        Task::ProjectTables { trees, tblgen } => project_tables::generate(&trees, &tblgen),
        Task::Dialects => support::generate(),
        Task::Compare { folder, mlir_opt } => compare::run(&folder, &mlir_opt),
        Task::Grammar => grammar::generate(),
        Task::Dist(dist) => dist.run(),
        Task::Bench(bench) => bench.run(),
        Task::Startup { binary } => startup::generate(binary),
    }
}
