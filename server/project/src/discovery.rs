//! Finds the MLIR files in a folder, and tells when a file has changed.

use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// MLIR's own, and those under which Triton writes its IR.
const EXTENSIONS: [&str; 3] = ["mlir", "ttir", "ttgir"];

/// What tells that a file has been saved, made or removed.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The MLIR files in the folder that are not ignored, and an error for each folder in it that cannot be read.
pub fn files_in(folder: &Path) -> Vec<Result<PathBuf>> {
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
