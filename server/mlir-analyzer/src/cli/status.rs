//! `mlir-analyzer status`.

use super::{input, output};
use anyhow::Result;
use project::{DialectNames, Projects, find_config, find_config_from, mentioned_dialects};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Status {
    /// An MLIR file, or a folder of the project
    #[arg(default_value = ".")]
    path: PathBuf,
}

impl Status {
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        let (config, mentioned) = if self.path.is_dir() {
            (find_config_from(&self.path), DialectNames::new())
        } else {
            (find_config(&self.path), mentioned_dialects(&input::read(&self.path)?))
        };

        output::print(&projects.get(config.as_deref(), None).status(&mentioned))?;
        Ok(ExitCode::SUCCESS)
    }
}
