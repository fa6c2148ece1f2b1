//! Finds and reads the files that a command is given.

use super::{output, save};
use crate::user_dialects::Loader;
use anyhow::{Context, Result, anyhow, bail};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

/// MLIR's own, and those under which Triton writes its IR.
const EXTENSIONS: [&str; 3] = ["mlir", "ttir", "ttgir"];

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn display_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}

/// The paths, with each folder replaced by the MLIR files in it that are not ignored, and by an error for each folder
/// in it that cannot be read.
pub fn files(paths: &[PathBuf]) -> Vec<Result<PathBuf>> {
    paths.iter().flat_map(|path| if path.is_dir() { files_in(path) } else { vec![Ok(path.clone())] }).collect()
}

fn files_in(folder: &Path) -> Vec<Result<PathBuf>> {
    // In a repository, Git's own rules hold, so a `.gitignore` above its root hides nothing.
    let is_in_repository =
        folder.canonicalize().is_ok_and(|folder| folder.ancestors().any(|above| above.join(".git").exists()));
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.require_git(is_in_repository).git_global(is_in_repository).sort_by_file_path(Path::cmp);

    let is_mlir = |path: &Path| path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found == *known));
    let mut files = Vec::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) if is_mlir(entry.path()) && entry.path().is_file() => files.push(Ok(entry.into_path())),
            Ok(_) => {}
            Err(error) => files.push(Err(anyhow!("cannot read {error}"))),
        }
    }
    files
}

/// A dialect that cannot be loaded stays unknown.
pub fn load_dialects(loader: &mut Loader, config: Option<PathBuf>) -> Result<()> {
    let failures = loader.load(config.into_iter().collect(), None);
    Ok(failures.iter().try_for_each(|failure| output::complain(&format!("warning: {failure}\n")))?)
}

pub fn read(path: &Path) -> Result<String> {
    let _no_overwriting = save::OVERWRITING.read().unwrap_or_else(PoisonError::into_inner);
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
