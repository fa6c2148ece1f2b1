//! Gives a file its new text, or shows what that would change.

use super::{input, save};
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

pub fn diff(path: &Path, old: &str, new: &str) -> String {
    let name = input::display_name(path);
    unified_diff(&[name.clone(), name], old, new)
}

pub fn unified_diff([old_name, new_name]: &[String; 2], old: &str, new: &str) -> String {
    let diff = similar::TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(old, new);
    diff.unified_diff().header(old_name, new_name).to_string()
}

/// Gives what to print: the new text if the old came from standard input.
pub fn replace(path: &Path, old: &str, new: String) -> Result<String> {
    if input::is_standard_stream(path) {
        return Ok(new);
    }
    if old != new {
        save::save(path, &new)?;
    }
    Ok(String::new())
}
