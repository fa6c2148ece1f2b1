//! All that dialects add to the table, by engine.

use crate::{Passes, buffers, effects, flow, fold, rewrite, shapes, verify};
use ir::{Name, Op};
use ods::Ir;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Hooks {
    pub verifiers: verify::Verifiers,
    pub effects: effects::Effects,
    pub folders: fold::Folders,
    pub patterns: rewrite::Patterns,
    /// Rewrites of one op that an editor offers and canonicalization does not make.
    pub assists: rewrite::Patterns,
    pub flows: flow::Flows,
    pub shapes: shapes::Rules,
    pub buffers: buffers::Rules,
    pub passes: Passes,
}

/// Hooks of one kind, by op name.
pub struct OpTable<T>(FxHashMap<Name, Vec<T>>);

impl<T> Default for OpTable<T> {
    fn default() -> Self {
        OpTable(FxHashMap::default())
    }
}

impl<T: Clone> OpTable<T> {
    /// `names` holds op names, separated by white space.
    pub fn add(&mut self, names: &str, hook: T) {
        for name in names.split_whitespace() {
            debug_assert!(name.contains('.'), "`{name}` is no op name");
            self.0.entry(name.into()).or_default().push(hook.clone());
        }
    }

    /// In the order in which they were added. An op that was not read as what its name says has none.
    pub fn get(&self, ir: &Ir, op: Op) -> &[T] {
        ir.kind(op).hook_name().map_or(&[], |&name| self.named(name))
    }

    pub fn named(&self, name: Name) -> &[T] {
        self.0.get(&name).map_or(&[], Vec::as_slice)
    }

    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.0.keys().copied()
    }
}
