//! Development tasks, run as `cargo xtask TASK`.

mod grammar;
mod table;

use clap::Parser;
use std::path::{Path, PathBuf};

#[derive(Parser)]
enum Task {
    /// Regenerate the op table from MLIR's TableGen files.
    Table {
        /// The folder that holds `mlir/Dialect`.
        #[arg(long, default_value = "/usr/lib/llvm-22/include")]
        include: PathBuf,
        #[arg(long, default_value = "llvm-tblgen-22")]
        tblgen: PathBuf,
    },
    /// Regenerate the tree-sitter parser and run its corpus tests. Needs the `tree-sitter` command.
    Grammar,
}

fn project_root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Table { include, tblgen } => table::generate(&include, &tblgen),
        Task::Grammar => grammar::generate(),
    }
}
