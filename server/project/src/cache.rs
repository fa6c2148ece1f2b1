//! Keeps imported tables in the user's cache folder.
//!
//! An entry is a line of JSON, and then its tables' texts as they are, so that reading them costs no more than a copy.

use crate::watch::stamp;
use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

pub fn hashed(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn folder() -> Result<PathBuf> {
    Ok(dirs::cache_dir().context("there is no cache folder")?.join("mlir-analyzer"))
}

/// Writes a file of the cache in one step, since another process may be reading it.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let folder = crate::paths::folder_of(path);
    std::fs::create_dir_all(folder)?;

    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}

/// A place in the cache.
pub struct Entry {
    /// `None` if the user has no cache folder.
    path: Option<PathBuf>,
    fingerprint: u64,
}

#[derive(Serialize, Deserialize)]
struct Header<Facts> {
    fingerprint: u64,
    facts: Facts,
    text_lengths: Vec<usize>,
}

impl Entry {
    /// There is one entry for each `name`. It counts only for the same `inputs`, and the same build of our importer.
    pub fn new(name: impl Hash, inputs: impl Hash) -> Entry {
        let own_build = std::env::current_exe().ok().and_then(|program| stamp(&program));
        let path = folder().ok().map(|folder| folder.join(format!("{:016x}.tables", hashed(name))));

        Entry { path, fingerprint: hashed((inputs, own_build)) }
    }

    /// `None` if the entry is missing, outdated or damaged.
    pub fn read<Facts: DeserializeOwned>(&self) -> Option<(Facts, Vec<String>)> {
        let content = std::fs::read_to_string(self.path.as_ref()?).ok()?;
        let (header, mut rest) = content.split_once('\n')?;
        let header: Header<Facts> = serde_json::from_str(header).ok()?;
        if header.fingerprint != self.fingerprint {
            return None;
        }

        let mut texts = Vec::new();
        for length in header.text_lengths {
            let (text, after) = rest.split_at_checked(length)?;
            texts.push(text.to_owned());
            rest = after;
        }
        Some((header.facts, texts))
    }

    /// A cache that cannot be written only costs time.
    pub fn write(&self, facts: &impl Serialize, texts: &[&str]) {
        if let Err(error) = self.try_write(facts, texts) {
            tracing::info!("cannot cache a dialect: {error}");
        }
    }

    fn try_write(&self, facts: &impl Serialize, texts: &[&str]) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };

        let text_lengths = texts.iter().map(|text| text.len()).collect();
        let header = serde_json::to_string(&Header { fingerprint: self.fingerprint, facts, text_lengths })?;
        replace(path, &format!("{header}\n{}", texts.concat()))
    }
}
