//! Finds which of a tree's files define which dialect, and chooses the few roots that give all of one.
//!
//! Most files are no such root: they are fragments that load only inside another file, or hold passes, patterns or
//! interfaces, or include a root for the sake of Python bindings.

use super::files::{File, Root};
use super::loader::{Loader, Table};
use super::outline::Record;
use super::program::Failure;
use crate::paths;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Dialect,
    Op,
    TypeOrAttribute,
    PassOrPattern,
}

/// MLIR's classes from which all others of their kind derive.
const BASE_CLASSES: [(&str, Kind); 7] = [
    ("Dialect", Kind::Dialect),
    ("Op", Kind::Op),
    ("TypeDef", Kind::TypeOrAttribute),
    ("AttrDef", Kind::TypeOrAttribute),
    ("EnumAttr", Kind::TypeOrAttribute),
    ("PassBase", Kind::PassOrPattern),
    ("Pattern", Kind::PassOrPattern),
];

/// Stands for a dialect that only TableGen can name, as when it is computed. Its definitions need a root all the same.
const UNTRACED_DIALECT: &str = "?";

/// The records of many files by their names.
struct Names<'a>(FxHashMap<&'a str, Vec<(&'a File, &'a Record)>>);

impl<'a> Names<'a> {
    fn new(files: &[&'a File]) -> Names<'a> {
        let mut names: FxHashMap<&str, Vec<_>> = FxHashMap::default();
        for &file in files {
            for record in &file.outline.records {
                names.entry(&record.name).or_default().push((file, record));
            }
        }
        Names(names)
    }

    /// A fragment does not include what it uses, so of several records the nearest is taken to be meant.
    fn lookup(&self, name: &str, user: &File) -> Option<(&'a File, &'a Record)> {
        match self.0.get(name)?.as_slice() {
            &[only] => Some(only),
            several => several.iter().copied().max_by_key(|(file, _)| paths::closeness(&file.path, &user.path)),
        }
    }

    /// The record, and the classes that it derives from up to the base classes.
    fn lineage(&self, file: &'a File, record: &'a Record) -> Vec<(&'a File, &'a Record)> {
        let mut lineage = vec![(file, record)];

        let mut next = 0;
        while let Some(&(file, record)) = lineage.get(next) {
            for parent in record.parents.iter().filter(|parent| base_kind(parent).is_none()) {
                let is_new =
                    |(_, class): &(&File, &Record)| lineage.iter().all(|(_, seen)| !std::ptr::eq(*seen, *class));
                let class = self.lookup(parent, file).filter(is_new);
                lineage.extend(class);
            }
            next += 1;
        }

        lineage
    }

    fn kind(&self, file: &'a File, record: &'a Record) -> Option<Kind> {
        self.lineage(file, record).iter().flat_map(|(_, record)| &record.parents).find_map(|parent| base_kind(parent))
    }

    /// The name of the dialect that an op, type or attribute passes up to its base class.
    fn dialect_of(&self, file: &'a File, record: &'a Record) -> Option<&'a str> {
        for (file, record) in self.lineage(file, record) {
            let mut arguments = record.arguments.iter().filter_map(|argument| self.lookup(argument, file));
            let found = arguments.find(|(file, argument)| self.kind(file, argument) == Some(Kind::Dialect));
            if let Some((_, dialect)) = found {
                return Some(dialect.title.as_ref().unwrap_or(&dialect.name));
            }
        }
        None
    }
}

fn base_kind(class: &str) -> Option<Kind> {
    BASE_CLASSES.iter().find(|(name, _)| *name == class).map(|(_, kind)| *kind)
}

/// An op, type or attribute by the name of its record. Two copies of a dialect have the same ones.
type Definition = (Kind, String);

/// A file that may be a root.
pub struct Candidate {
    pub root: Root,
    pub closure: Vec<Arc<File>>,
}

pub struct Survey {
    candidates: Vec<Candidate>,
    /// For each dialect, the files that define parts of it.
    definitions: BTreeMap<String, FxHashMap<PathBuf, Vec<Definition>>>,
    files_with_passes_or_patterns: FxHashSet<PathBuf>,
}

#[derive(Default)]
pub struct Choice {
    pub roots: Vec<(Root, Vec<Table>)>,
    /// The roots that would have given what is still missing.
    pub failures: Vec<(PathBuf, Failure)>,
}

/// A candidate, as seen for one dialect.
struct Offer<'a> {
    candidate: &'a Candidate,
    definitions: BTreeSet<&'a Definition>,
    /// Whether it lies among the dialect's files and is there for no other purpose.
    is_at_home: bool,
}

impl Survey {
    /// Only the definitions in files that `counts` takes are looked for.
    pub fn new(candidates: Vec<Candidate>, counts: impl Fn(&Path) -> bool) -> Survey {
        let mut seen_paths = FxHashSet::default();
        let all_files = candidates.iter().flat_map(|candidate| &candidate.closure).map(Arc::as_ref);
        let files: Vec<&File> = all_files.filter(|file| seen_paths.insert(file.path.as_os_str())).collect();
        let names = Names::new(&files);

        let mut definitions: BTreeMap<String, FxHashMap<PathBuf, Vec<Definition>>> = BTreeMap::new();
        let mut files_with_passes_or_patterns = FxHashSet::default();
        for &file in files.iter().filter(|file| counts(&file.path)) {
            for record in file.outline.records.iter().filter(|record| !record.is_class) {
                match names.kind(file, record) {
                    Some(Kind::PassOrPattern) => drop(files_with_passes_or_patterns.insert(file.path.clone())),
                    Some(kind @ (Kind::Op | Kind::TypeOrAttribute)) => {
                        let dialect = names.dialect_of(file, record).unwrap_or(UNTRACED_DIALECT);
                        let name =
                            if record.name.is_empty() { file.path.display().to_string() } else { record.name.clone() };

                        let by_file = definitions.entry(dialect.to_owned()).or_default();
                        by_file.entry(file.path.clone()).or_default().push((kind, name));
                    }
                    Some(Kind::Dialect) | None => {}
                }
            }
        }

        Survey { candidates, definitions, files_with_passes_or_patterns }
    }

    pub fn dialects(&self) -> impl Iterator<Item = &String> {
        self.definitions.keys()
    }

    fn offers(&self, dialect: &str) -> Vec<Offer<'_>> {
        let Some(by_file) = self.definitions.get(dialect) else { return Vec::new() };
        let home_folders: FxHashSet<&Path> = by_file.keys().map(|file| paths::folder_of(file)).collect();

        let mut offers = Vec::new();
        for candidate in &self.candidates {
            let file = &candidate.root.file;
            let definitions = candidate.closure.iter().filter_map(|file| by_file.get(&file.path)).flatten().collect();
            let is_at_home =
                home_folders.contains(paths::folder_of(file)) && !self.files_with_passes_or_patterns.contains(file);

            offers.push(Offer { candidate, definitions, is_at_home });
        }
        offers
    }

    /// Loads the most promising candidates, until every definition of the dialect is loaded or none is left.
    pub fn choose_roots(&self, dialect: &str, loader: &Loader) -> Choice {
        let mut offers = self.offers(dialect);
        let mut missing: BTreeSet<&Definition> = offers.iter().flat_map(|offer| &offer.definitions).copied().collect();

        let mut loaded = Vec::new();
        let mut failed = Vec::new();
        while let Some(offer) = take_best(&mut offers, &missing) {
            match loader.load(&offer.candidate.root) {
                Ok(tables) => {
                    missing.retain(|definition| !offer.definitions.contains(definition));
                    loaded.push((offer, tables));
                }
                Err(failure) => failed.push((offer, failure)),
            }
        }

        // With its types alone the dialect would count as known, and each of its ops as misspelt.
        let is_op = |definition: &&Definition| definition.0 == Kind::Op;
        if missing.iter().any(is_op) && !loaded.iter().any(|(offer, _)| offer.definitions.iter().any(is_op)) {
            loaded.clear();
        }

        let mut choice = Choice::default();
        while let Some((offer, tables)) = loaded.pop() {
            choice.roots.push((offer.candidate.root.clone(), tables));
            loaded.retain(|(earlier, _)| !earlier.definitions.is_subset(&offer.definitions));
        }
        choice.roots.retain(|(_, tables)| !tables.is_empty());
        choice.roots.reverse();

        for (offer, failure) in failed {
            if !offer.definitions.is_disjoint(&missing) {
                missing.retain(|definition| !offer.definitions.contains(definition));
                choice.failures.push((offer.candidate.root.file.clone(), failure));
            }
        }
        choice
    }
}

/// Of the offers that have something missing: one at home, with the most of it, and with the least else.
fn take_best<'a>(offers: &mut Vec<Offer<'a>>, missing: &BTreeSet<&Definition>) -> Option<Offer<'a>> {
    offers.retain(|offer| !offer.definitions.is_disjoint(missing));

    let rank = |offer: &Offer| {
        let gain = offer.definitions.intersection(missing).count();
        (!offer.is_at_home, Reverse(gain), offer.candidate.closure.len())
    };
    let best = (0..offers.len()).min_by_key(|&index| rank(&offers[index]))?;
    Some(offers.remove(best))
}
