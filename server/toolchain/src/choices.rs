//! The user's answers on which programs may check their files. They are kept in the user's own configuration folder,
//! where no workspace can write.

use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each program's full path, with whether it may run.
#[derive(Default)]
pub struct Choices(BTreeMap<PathBuf, bool>);

fn file() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("mlir-analyzer").join("compilers.json"))
}

impl Choices {
    /// A file that cannot be read allows nothing.
    pub fn load() -> Choices {
        Choices::read().unwrap_or_default()
    }

    fn read() -> Result<Choices> {
        let Some(path) = file().filter(|path| path.exists()) else { return Ok(Choices::default()) };
        let read = || Ok::<_, anyhow::Error>(serde_json::from_slice(&std::fs::read(&path)?)?);

        read().map(Choices).with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn allows(&self, program: &Path) -> Option<bool> {
        self.0.get(program).copied()
    }

    /// Adds to what the file holds now, since another server may have written it meanwhile.
    pub fn remember(program: &Path, is_allowed: bool) -> Result<()> {
        let mut choices = Choices::read()?;
        choices.0.insert(program.to_owned(), is_allowed);

        let path = file().context("there is no folder for your configuration")?;
        let write = || {
            std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
            Ok::<_, anyhow::Error>(std::fs::write(&path, serde_json::to_string_pretty(&choices.0)? + "\n")?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}
