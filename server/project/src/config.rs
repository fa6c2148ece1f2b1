//! `mlir-analyzer.toml`. It comes with the workspace, so it can name files but never a program.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Config {
    dialects: Vec<PathBuf>,
    include: Vec<PathBuf>,
}

/// One run of TableGen. The paths are absolute, so none can be taken for an option.
#[derive(Hash)]
pub struct Source {
    pub file: PathBuf,
    pub includes: Vec<PathBuf>,
}

fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or_else(|_| Path::new(".").join(path))
}

impl Source {
    pub fn all(base: &Path, files: &[PathBuf], includes: &[PathBuf]) -> Vec<Source> {
        let source = |file: PathBuf| {
            let folders = includes.iter().map(|folder| absolute(base.join(folder)));
            Source { includes: file.parent().map(Path::to_owned).into_iter().chain(folders).collect(), file }
        };
        files.iter().map(|file| source(absolute(base.join(file)))).collect()
    }
}

/// The nearest one in the file's folder or above it.
pub fn find_config(file: &Path) -> Option<PathBuf> {
    absolute(file.to_owned())
        .ancestors()
        .skip(1)
        .map(|folder| folder.join("mlir-analyzer.toml"))
        .find(|config| config.is_file())
}

pub fn read(path: &Path, more_includes: &[PathBuf]) -> Result<Vec<Source>> {
    let parse = || anyhow::Ok(toml::from_str::<Config>(&std::fs::read_to_string(path)?)?);
    let mut config = parse().with_context(|| format!("cannot read {}", path.display()))?;
    config.include.extend(more_includes.iter().cloned().map(absolute));
    Ok(Source::all(path.parent().unwrap_or(path), &config.dialects, &config.include))
}
