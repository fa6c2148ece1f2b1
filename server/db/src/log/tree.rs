//! The folder that `--mlir-print-ir-tree-dir` fills. It has a folder for each op, and in that a file for each dump.
//!
//! A file's name starts with a counter for each op from the top down, as in `1_4_cse.mlir`. In the order of those
//! numbers, each dump follows all that its op has gone through.

use std::io;
use std::path::{Path, PathBuf};

fn counters(path: &Path) -> Vec<u64> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split('_').map_while(|counter| counter.parse().ok()).collect()
}

/// The folder of the top-level op, if the file is named and placed as a dump in a tree.
pub fn tree_root(file: &Path) -> Option<&Path> {
    let depth = counters(file).len();
    let root = file.ancestors().nth(depth).filter(|_| depth > 0)?;

    root.file_name()?.to_str()?.starts_with("builtin_module_").then_some(root)
}

fn collect_dumps(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = entry.path();

        if entry.file_type()?.is_dir() {
            collect_dumps(&path, files)?;
        } else if path.is_file() && !counters(&path).is_empty() {
            files.push(path);
        }
    }
    Ok(())
}

/// The files of the log that `path` is, or is a part of, in the order of the passes.
pub fn files_of_log(path: &Path) -> io::Result<Vec<PathBuf>> {
    // A relative path may start inside the tree.
    let absolute = std::path::absolute(path)?;
    let folder = if path.is_dir() { Some(path) } else { tree_root(path).or_else(|| tree_root(&absolute)) };
    let Some(folder) = folder else { return Ok(vec![path.to_owned()]) };

    let mut files = Vec::new();
    collect_dumps(folder, &mut files)?;
    files.sort_by_cached_key(|file| (counters(file), file.clone()));
    Ok(files)
}
