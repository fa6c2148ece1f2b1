//! Arithmetic on paths.

use std::path::{Component, Path, PathBuf};

/// An absolute path without `..`, as far as it exists. Links stay as they are spelt, unless `..` may lead out of one.
pub fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let goes_up = |path: &Path| path.components().any(|part| part == Component::ParentDir);

    let resolved = || {
        let last_ascent = path.ancestors().take_while(|above| goes_up(above)).last()?;
        let rest = path.strip_prefix(last_ascent).ok()?;
        Some(dunce::canonicalize(last_ascent).ok()?.join(rest))
    };
    resolved().unwrap_or_else(|| path.clone()).components().collect()
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// How many leading components two paths share.
pub fn closeness(one: &Path, other: &Path) -> usize {
    one.components().zip(other.components()).take_while(|(one, other)| one == other).count()
}

/// The path as a file in `base` best names it: relative if it lies in `base` or beside it, and else absolute.
pub fn relative(path: &Path, base: &Path) -> String {
    let beside = || Some(Path::new("..").join(path.strip_prefix(base.parent()?).ok()?));
    let short = path.strip_prefix(base).map(Path::to_owned).ok().or_else(beside);
    let Some(short) = short else { return path.display().to_string() };

    let parts: Vec<_> = short.iter().map(|part| part.to_string_lossy()).collect();
    if parts.is_empty() { ".".into() } else { parts.join("/") }
}
