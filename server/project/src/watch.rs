//! Tells when the files that a result was made of have changed.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// The coarsest clock of a common file system. A file this young may change again and keep its stamp.
const CLOCK_TICK: Duration = Duration::from_secs(2);

/// What tells that a file has been saved, made or removed.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Files and folders as they were before they were read, and those that were looked for in vain.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Watched {
    stamps: BTreeMap<String, Stamp>,
    /// Whether the stamps might miss a change.
    is_doubtful: bool,
}

impl Watched {
    /// Call this before reading the file, so that a save during the read counts as a change.
    pub fn add(&mut self, path: &Path) {
        let found = stamp(path);
        if let Some((modified, _)) = found {
            let age = modified.elapsed().unwrap_or_else(|ahead| ahead.duration());
            self.is_doubtful |= age < CLOCK_TICK;
        }

        // One missing folder stands for all the files that were looked for in it.
        let missing: Option<PathBuf> = path.ancestors().take_while(|above| !above.exists()).last().map(Path::to_owned);
        match missing.as_deref().unwrap_or(path).to_str() {
            Some(name) => drop(self.stamps.entry(name.to_owned()).or_insert(found)),
            None => self.is_doubtful = true,
        }
    }

    pub fn extend(&mut self, other: &Watched) {
        self.stamps.extend(other.stamps.clone());
        self.is_doubtful |= other.is_doubtful;
    }

    pub fn is_unchanged(&self) -> bool {
        !self.is_doubtful && self.stamps.iter().all(|(path, seen)| stamp(path.as_ref()) == *seen)
    }
}
