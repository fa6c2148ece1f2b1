//! Reads each TableGen file once, and follows includes as TableGen does.

use super::outline::Outline;
use crate::cache::hashed;
use crate::parallel::lock;
use crate::paths;
use crate::watch::{Stamp, Watched, stamp};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// A file to run TableGen on. The paths are absolute, so none can be taken for an option.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Root {
    pub file: PathBuf,
    /// These are searched in order, after the file's own folder.
    pub includes: Vec<PathBuf>,
}

impl Root {
    pub fn search_path(&self) -> impl Iterator<Item = &Path> {
        [paths::folder_of(&self.file)].into_iter().chain(self.includes.iter().map(PathBuf::as_path))
    }
}

pub struct File {
    pub path: PathBuf,
    pub outline: Outline,
    pub content_hash: u64,
    stamp: Stamp,
}

impl File {
    pub fn is_unchanged(&self) -> bool {
        stamp(&self.path) == self.stamp
    }
}

/// The files that have been read or looked for during one load.
#[derive(Default)]
pub struct Files {
    by_path: Mutex<FxHashMap<OsString, Option<Arc<File>>>>,
    watched: Mutex<Watched>,
}

impl Files {
    pub fn get(&self, path: &Path) -> Option<Arc<File>> {
        if let Some(known) = lock(&self.by_path).get(path.as_os_str()) {
            return known.clone();
        }

        let file = self.read(paths::absolute(path)).map(Arc::new);
        lock(&self.by_path).entry(path.into()).or_insert(file).clone()
    }

    fn read(&self, path: PathBuf) -> Option<File> {
        lock(&self.watched).add(&path);

        // Reading a device or a pipe might never end.
        if !path.is_file() {
            return None;
        }

        let stamp = stamp(&path);
        let bytes = std::fs::read(&path).ok()?;
        Some(File { outline: Outline::of(&String::from_utf8_lossy(&bytes)), content_hash: hashed(bytes), path, stamp })
    }

    /// The root's file and all that it includes. It is empty if the root cannot be read.
    pub fn closure(&self, root: &Root) -> Vec<Arc<File>> {
        self.closure_by(&root.file, |name, _| root.search_path().find_map(|folder| self.get(&folder.join(name))))
    }

    /// As `closure`. `resolve` gets each included name once, with the first file that includes it.
    pub fn closure_by(&self, file: &Path, mut resolve: impl FnMut(&str, &File) -> Option<Arc<File>>) -> Vec<Arc<File>> {
        let mut closure = Vec::from_iter(self.get(file));
        let mut seen_names = FxHashSet::default();

        let mut next = 0;
        while let Some(includer) = closure.get(next).cloned() {
            for name in &includer.outline.includes {
                if seen_names.insert(name.clone()) {
                    closure.extend(resolve(name, &includer));
                }
            }
            next += 1;
        }

        closure
    }

    pub fn watched(&self) -> Watched {
        lock(&self.watched).clone()
    }
}
