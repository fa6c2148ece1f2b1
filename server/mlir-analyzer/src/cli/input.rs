//! Finds and reads the files that a command is given.

use super::save;
use anyhow::{Context, Result, bail};
use ide::Document;
use ods::DialectSet;
use project::{Project, Projects, files_in, find_config};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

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

/// The dialects with which a text of the project is read.
pub fn dialects(project: &Project, text: &str) -> DialectSet {
    DialectSet::with_user_tables(&project.tables_for_text(text))
}

/// Reads the file with the dialects of its project.
pub fn document(path: &Path, projects: &Projects) -> Result<Document> {
    let text = read(path)?;
    let project = projects.get(find_config(path).as_deref(), None);

    Ok(Document::with_dialects(&text, dialects(&project, &text)))
}

pub fn read(path: &Path) -> Result<String> {
    read_converting(path, Ok)
}

/// `convert` is given the file's bytes, and may turn bytecode into text.
pub fn read_converting(path: &Path, convert: impl FnOnce(Vec<u8>) -> Result<Vec<u8>>) -> Result<String> {
    let _no_overwriting = save::OVERWRITING.read().unwrap_or_else(PoisonError::into_inner);
    read_text(path, convert).with_context(|| format!("cannot read {}", display_name(path)))
}

fn read_text(path: &Path, convert: impl FnOnce(Vec<u8>) -> Result<Vec<u8>>) -> Result<String> {
    let limit = ir::limits::FILE_BYTES;
    let (source, length): (Box<dyn Read>, u64) = match is_standard_stream(path) {
        true => (Box::new(std::io::stdin()), 0),
        false => (Box::new(File::open(path)?), path.metadata()?.len()),
    };
    let mut bytes = Vec::new();
    if length <= limit as u64 {
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        bytes = convert(bytes)?;
    }
    if let Some((_, why)) = ide::refusal(&bytes, bytes.len().max(length as usize)) {
        bail!(why);
    }
    String::from_utf8(bytes).context("it is not UTF-8 text")
}
