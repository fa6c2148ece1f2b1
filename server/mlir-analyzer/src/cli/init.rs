//! `mlir-analyzer init`.

use super::{output, save};
use anyhow::Result;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Init {
    /// The top of the project's sources
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// The build that holds tablegen_compile_commands.yml; by default one in the folder or beside it
    #[arg(long, value_name = "DIR")]
    build: Option<PathBuf>,
    /// Print what would be written, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the JSON schema of mlir-analyzer.toml, and do nothing else
    #[arg(long, conflicts_with_all = ["folder", "build", "dry_run"])]
    schema: bool,
}

impl Init {
    /// Fails if the folder is left without a configuration.
    pub fn run(&self, options: &project::Options) -> Result<ExitCode> {
        if self.schema {
            output::print(project::CONFIG_SCHEMA)?;
            return Ok(ExitCode::SUCCESS);
        }

        let proposal = project::init::propose(&self.folder, self.build.as_deref(), options)?;
        for note in &proposal.notes {
            output::complain(&format!("note: {note}\n"))?;
        }
        for warning in &proposal.warnings {
            output::complain(&format!("warning: {warning}\n"))?;
        }

        match &proposal.text {
            Some(text) if self.dry_run => output::print(text)?,
            Some(text) => {
                save::save(&proposal.path, text)?;
                output::print(&format!("{}\n", proposal.summary))?;
            }
            None => output::complain(&format!("{}\n", proposal.summary))?,
        }

        let is_set_up = proposal.is_update || proposal.text.is_some();
        Ok(ExitCode::from(u8::from(!is_set_up)))
    }
}
