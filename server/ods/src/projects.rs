//! The tables in the binary: upstream's, and those of other projects. Each is indexed when it is first used.

use crate::table::{Owner, Table};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::borrow::Cow;
use std::fmt;
use std::sync::{LazyLock, OnceLock};

/// The tables of some dialects, sorted by name.
#[derive(PartialEq)]
struct Texts {
    /// Parted by spaces. Separate strings would lie between the tables, and reading them would page all of those in.
    names: &'static str,
    tables: &'static [&'static str],
}

impl Texts {
    fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split_whitespace()
    }
}

static UPSTREAM: Texts = include!("../table/index.rs");

/// Where several define one op, the earlier is tried first.
pub static PROJECTS: &[Project] = &include!("../table/projects.rs");

/// One version of a project whose dialects are built in. A file may be written for another version.
#[derive(PartialEq)]
pub struct Project {
    pub name: &'static str,
    /// A release or a commit.
    pub version: &'static str,
    texts: Texts,
}

impl Project {
    /// A complaint that rests on this table, with the version that it holds for.
    pub fn with_caveat(&self, complaint: &str) -> String {
        format!("{complaint} (going by {self})")
    }

    pub fn dialect_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.texts.names()
    }
}

impl fmt::Display for Project {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.name, self.version)
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// Where a dialect's definitions come from.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Origin {
    /// Our tables of MLIR 22 and StableHLO.
    Upstream,
    Project(&'static Project),
    /// The user's TableGen files.
    User,
}

pub(crate) struct BuiltIn {
    /// `None` for upstream.
    pub project: Option<&'static Project>,
    text: &'static str,
    table: OnceLock<Table>,
}

impl BuiltIn {
    /// Upstream's comes first.
    pub fn of(dialect: &str) -> &'static [BuiltIn] {
        static ALL: LazyLock<FxHashMap<&str, SmallVec<[BuiltIn; 1]>>> = LazyLock::new(by_dialect);
        ALL.get(dialect).map_or(&[], SmallVec::as_slice)
    }

    pub fn table(&self) -> &Table {
        let owner = || self.project.map_or(Owner::Upstream, Owner::Project);
        self.table.get_or_init(|| Table::index(self.text, owner(), Cow::Borrowed))
    }
}

fn by_dialect() -> FxHashMap<&'static str, SmallVec<[BuiltIn; 1]>> {
    let projects = PROJECTS.iter().map(|project| (Some(project), &project.texts));

    let mut all: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
    for (project, texts) in [(None, &UPSTREAM)].into_iter().chain(projects) {
        for (dialect, &text) in texts.names().zip(texts.tables) {
            all.entry(dialect).or_default().push(BuiltIn { project, text, table: OnceLock::new() });
        }
    }
    all
}

pub(crate) fn upstream_names() -> impl Iterator<Item = &'static str> {
    UPSTREAM.names()
}

pub(crate) fn is_upstream(dialect: &str) -> bool {
    BuiltIn::of(dialect).first().is_some_and(|first| first.project.is_none())
}
