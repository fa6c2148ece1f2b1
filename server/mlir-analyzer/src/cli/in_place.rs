//! Gives a file its new text, or shows what that would change.

use super::input;
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

pub fn diff(path: &Path, old: &str, new: &str) -> String {
    let name = input::display_name(path);
    let diff = similar::TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(old, new);
    diff.unified_diff().header(&name, &name).to_string()
}

/// Gives what to print: the new text if the old came from standard input.
pub fn replace(path: &Path, old: &str, new: String) -> Result<String> {
    if input::is_standard_stream(path) {
        return Ok(new);
    }
    if old != new {
        write_atomically(path, &new).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(String::new())
}

fn write_atomically(path: &Path, text: &str) -> Result<()> {
    // A link stays a link.
    let target = path.canonicalize()?;
    let permissions = target.metadata()?.permissions();
    ensure!(!permissions.readonly(), "it is read-only");
    let mut file = tempfile::NamedTempFile::new_in(target.parent().context("it has no folder")?)?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(permissions)?;
    file.as_file().sync_all()?;
    file.persist(target)?;
    Ok(())
}
