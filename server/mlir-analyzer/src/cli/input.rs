//! Finds and reads the files that a command is given.

use crate::user_dialects::Loader;
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn display_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}

/// The paths, with each folder replaced by the `.mlir` files in it that are not ignored.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        for entry in ignore::WalkBuilder::new(path).sort_by_file_path(Path::cmp).build() {
            let file = entry?.into_path();
            if file.is_file() && file.extension().is_some_and(|extension| extension == "mlir") {
                files.push(file);
            }
        }
    }
    Ok(files)
}

/// A dialect that cannot be loaded stays unknown.
pub fn load_dialects(loader: &mut Loader, config: Option<PathBuf>) -> Result<()> {
    let failures = loader.load(config.into_iter().collect(), None);
    Ok(failures.iter().try_for_each(|failure| writeln!(std::io::stderr(), "warning: {failure}"))?)
}

pub fn read(path: &Path) -> Result<String> {
    read_text(path).with_context(|| format!("cannot read {}", display_name(path)))
}

fn read_text(path: &Path) -> Result<String> {
    let limit = ir::limits::FILE_BYTES;
    let (source, length): (Box<dyn Read>, u64) = match is_standard_stream(path) {
        true => (Box::new(std::io::stdin()), 0),
        false => (Box::new(File::open(path)?), path.metadata()?.len()),
    };
    let mut bytes = Vec::new();
    if length <= limit as u64 {
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    }
    if let Some((_, why)) = ide::refusal(&bytes, bytes.len().max(length as usize)) {
        bail!(why);
    }
    String::from_utf8(bytes).context("it is not UTF-8 text")
}
