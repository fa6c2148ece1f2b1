//! Regenerates the tree-sitter parser.

use anyhow::{Context, Result, ensure};
use std::process::Command;

pub fn generate() -> Result<()> {
    for step in ["generate", "test"] {
        let status = Command::new("tree-sitter").arg(step).current_dir(crate::project_root().join("grammar")).status();
        ensure!(status.context("cannot run `tree-sitter`")?.success(), "`tree-sitter {step}` failed");
    }
    Ok(())
}
