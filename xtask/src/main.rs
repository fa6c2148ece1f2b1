//! Development tasks, run as `cargo xtask TASK`.

mod bench;
mod compare;
mod dist;
mod grammar;
mod project_tables;
mod startup;
mod support;
mod table;

use clap::Parser;
use std::path::{Path, PathBuf};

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
    /// Build `target/dist/mlir-analyzer.vsix`, with the server inside. Needs `npm`.
    Dist,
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
    let status =
        std::process::Command::new(command[0]).args(&command[1..]).current_dir(project_root().join(folder)).status();
    let status = anyhow::Context::with_context(status, || format!("cannot run `{}`", command[0]))?;
    anyhow::ensure!(status.success(), "`{}` failed", command.join(" "));
    Ok(())
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Table(tblgen) => table::generate(&tblgen),
        Task::ProjectTables { trees, tblgen } => project_tables::generate(&trees, &tblgen),
        Task::Dialects => support::generate(),
        Task::Compare { folder, mlir_opt } => compare::run(&folder, &mlir_opt),
        Task::Grammar => grammar::generate(),
        Task::Dist => dist::package(),
        Task::Bench(bench) => bench.run(),
        Task::Startup { binary } => startup::generate(binary),
    }
}
