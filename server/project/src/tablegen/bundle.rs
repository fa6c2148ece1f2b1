//! The tables of many roots without their repetitions. While no file's stamp changes, one read of the cache gives them.

use super::loader::Table;
use super::program::Failure;
use crate::cache::Entry;
use crate::watch::Watched;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Default, Serialize, Deserialize)]
pub struct Bundle {
    #[serde(skip)]
    pub tables: Vec<Table>,
    /// Each root that failed, and why.
    pub failures: Vec<(PathBuf, Failure)>,
    /// The roots that were named one by one, but define nothing.
    pub empty_roots: Vec<PathBuf>,
    /// Why the installed MLIR headers had to stand in for the project's own.
    pub header_failure: Option<Failure>,
    pub watched: Watched,
}

/// The dialect and the root of each table.
type Labels = Vec<(String, PathBuf)>;

impl Bundle {
    pub fn cached(entry: &Entry, load: impl FnOnce() -> Bundle) -> Bundle {
        if let Some(((bundle, labels), texts)) = entry.read::<(Bundle, Labels)>()
            && bundle.watched.is_unchanged()
        {
            let table = |((dialect, root), text)| Table { dialect, root, text };
            return Bundle { tables: labels.into_iter().zip(texts).map(table).collect(), ..bundle };
        }

        let mut bundle = load();
        bundle.tables = without_repetitions(&bundle.tables);

        let is_lasting = bundle.failures.iter().all(|(_, failure)| failure.place.is_some());
        if is_lasting && bundle.watched.is_unchanged() {
            let labels = Vec::from_iter(bundle.tables.iter().map(|table| (&table.dialect, &table.root)));
            let texts = Vec::from_iter(bundle.tables.iter().map(|table| table.text.as_str()));
            entry.write(&(&bundle, labels), &texts);
        }
        bundle
    }
}

/// A root's tables also hold what it includes of other dialects. This drops each table whose lines are all in another.
fn without_repetitions(tables: &[Table]) -> Vec<Table> {
    let mut kept: Vec<(&Table, FxHashSet<&str>)> = Vec::new();

    for table in tables {
        let lines: FxHashSet<&str> = table.text.lines().collect();
        if kept.iter().any(|(other, other_lines)| other.dialect == table.dialect && lines.is_subset(other_lines)) {
            continue;
        }

        // The first table that defines a name wins, so this one takes the place of the first that it replaces.
        let is_replaced = |(other, other_lines): &(&Table, FxHashSet<&str>)| {
            other.dialect == table.dialect && other_lines.is_subset(&lines)
        };
        let position = kept.iter().position(is_replaced).unwrap_or(kept.len());
        kept.retain(|other| !is_replaced(other));
        kept.insert(position, (table, lines));
    }

    kept.into_iter().map(|(table, _)| table.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::{Table, without_repetitions};

    #[test]
    fn a_table_that_adds_nothing_is_dropped_and_the_first_definition_still_wins() {
        let table = |text: &str| Table { dialect: "paint".into(), root: "paint.td".into(), text: text.into() };
        let tables = ["canvas 1", "canvas 2", "canvas 1\nfill", "fill"].map(table);

        let kept = without_repetitions(&tables).into_iter().map(|table| table.text);
        assert_eq!(Vec::from_iter(kept), ["canvas 1\nfill", "canvas 2"]);
    }
}
