//! Finds files in folders: the MLIR files of a tree, and those that a glob names.

use crate::config::{find_config, read_exclusions};
use crate::parallel::lock;
use crate::paths;
use crate::watch::Watched;
use anyhow::{Result, anyhow};
use globset::GlobBuilder;
use ignore::gitignore::Gitignore;
use ignore::{DirEntry, WalkBuilder};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// MLIR's own, and those under which Triton writes its IR.
const EXTENSIONS: [&str; 3] = ["mlir", "ttir", "ttgir"];

/// The `exclude` patterns of the projects that a walk passes through, by their configuration file.
#[derive(Default)]
struct Exclusions(Mutex<FxHashMap<PathBuf, Gitignore>>);

impl Exclusions {
    fn excludes(&self, entry: &DirEntry) -> bool {
        let path = paths::absolute(entry.path());
        let Some(config) = find_config(&path) else { return false };

        let mut by_config = lock(&self.0);
        let exclusions = by_config.entry(config).or_insert_with_key(|config| read_exclusions(config));
        exclusions.matched(&path, is_folder(entry)).is_ignore()
    }
}

pub(crate) fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found == *known))
}

/// A sorted walk over the entries that `is_wanted` takes, and that are not hidden, ignored or excluded.
pub(crate) fn walk(folder: &Path, is_wanted: impl Fn(&DirEntry) -> bool + Send + Sync + 'static) -> WalkBuilder {
    // In a repository, Git's own rules hold, so a `.gitignore` above its root hides nothing.
    let is_in_repository =
        dunce::canonicalize(folder).is_ok_and(|folder| folder.ancestors().any(|above| above.join(".git").exists()));
    let exclusions = Exclusions::default();

    let mut walk = WalkBuilder::new(folder);
    walk.require_git(is_in_repository).git_global(is_in_repository).sort_by_file_path(Path::cmp);
    walk.filter_entry(move |entry| is_wanted(entry) && !exclusions.excludes(entry));
    walk
}

/// The MLIR files in the folder that are not ignored or excluded, and an error for each folder that cannot be read.
pub fn files_in(folder: &Path) -> Vec<Result<PathBuf>> {
    let is_wanted = |entry: &DirEntry| is_folder(entry) || has_extension(entry.path(), &EXTENSIONS);

    let mut files = Vec::new();
    for entry in walk(folder, is_wanted).build() {
        match entry {
            Ok(entry) if entry.path().is_file() => files.push(Ok(entry.into_path())),
            Ok(_) => {}
            Err(error) => files.push(Err(anyhow!("cannot read {error}"))),
        }
    }
    files
}

/// What an entry of the configuration stands for.
pub(crate) enum Expansion {
    /// It need not exist.
    Path(PathBuf),
    Matches(Vec<PathBuf>),
}

impl Expansion {
    pub fn into_paths(self) -> Vec<PathBuf> {
        match self {
            Expansion::Path(path) => vec![path],
            Expansion::Matches(paths) => paths,
        }
    }
}

/// A path that exists stands for itself, whatever characters it has. Watches the folders in which a match may appear.
pub(crate) fn expand(base: &Path, pattern: &str, watched: &mut Watched) -> Expansion {
    let whole = paths::absolute(&base.join(pattern));
    let has_wildcard = |part: &std::ffi::OsStr| part.to_string_lossy().contains(['*', '?', '[', '{']);
    let parts: Vec<_> = Path::new(pattern).iter().collect();

    let first_wildcard = parts.iter().position(|part| has_wildcard(part));
    let Some(first_wildcard) = first_wildcard.filter(|_| !whole.exists()) else { return Expansion::Path(whole) };

    let (plain, wild) = parts.split_at(first_wildcard);
    let glob = wild.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    let Ok(matcher) = GlobBuilder::new(&glob).literal_separator(true).build() else { return Expansion::Path(whole) };
    let matcher = matcher.compile_matcher();

    // A glob may well name what a build has generated, so Git's rules do not apply.
    let start = paths::absolute(&base.join(PathBuf::from_iter(plain)));
    let mut walk = walk(&start, |_| true);
    walk.standard_filters(false).hidden(true).max_depth((!glob.contains("**")).then_some(wild.len()));

    watched.add(&start);
    let mut matches = Vec::new();
    for entry in walk.build().flatten() {
        if is_folder(&entry) {
            watched.add(entry.path());
        }
        if entry.path().strip_prefix(&start).is_ok_and(|rest| matcher.is_match(rest)) {
            matches.push(entry.into_path());
        }
    }
    Expansion::Matches(matches)
}
