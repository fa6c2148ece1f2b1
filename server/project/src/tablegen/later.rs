//! Lets the files of a project on a later MLIR load with the headers of MLIR 22, where the two differ only in what we do
//! not read. Such a project may come without its own headers, as in a Python wheel.

use crate::cache;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

/// A header of MLIR 22, a declaration in it, and how projects on a later MLIR expect that to start.
const CHANGES: &[(&str, &str, &str)] = &[(
    "mlir/Interfaces/SideEffectInterfaceBase.td",
    "class Resource<string resourceName",
    "class Resource<string resourceName, code parameters = \"\"",
)];

/// Writes the changed headers to a folder of the cache, which is to be searched before `installed`.
pub fn changed_headers(installed: &Path) -> Result<PathBuf> {
    let folder = cache::folder()?.join(format!("{:016x}.headers", cache::hashed(installed)));

    for (header, today, later) in CHANGES {
        let text = fs::read_to_string(installed.join(header))?.replace(today, later);

        // A new stamp would make every project that uses the file load again.
        let path = folder.join(header);
        if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            cache::replace(&path, &text)?;
        }
    }
    Ok(folder)
}
