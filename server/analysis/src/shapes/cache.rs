//! The sizes that are known, and what has to go when ops change.

use super::context::Contexts;
use super::origins::OriginSolver;
use super::{Facet, Iterations, Key, Shapes, Size};
use ir::{Op, Traits, Value, ValueDef};
use ods::Ir;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::collections::hash_map;
use std::sync::Arc;

#[derive(Clone, Default)]
pub(super) struct Entry {
    pub sizes: Option<Arc<[Size]>>,
    /// The values whose sizes were computed from these.
    pub dependents: SmallVec<[Value; 2]>,
}

/// A rule asks for the same operand several times in a row, so a repeat is among the last few dependents.
const RECENT_DEPENDENTS: usize = 4;

/// A change to one shape tensor mostly dies out within a few ops, where another operand gives the same dims. So it is
/// followed for so many steps, while it reaches few values. After that, dropping is cheaper than comparing.
const COMPARED_STEPS: usize = 8;
const COMPARED_VALUES: usize = 64;

impl Entry {
    pub fn add_dependent(&mut self, value: Value) {
        if !self.dependents.iter().rev().take(RECENT_DEPENDENTS).any(|&known| known == value) {
            self.dependents.push(value);
        }
    }

    fn add_dependents(&mut self, values: SmallVec<[Value; 2]>) {
        self.dependents.extend(values);
        self.dependents.sort_unstable();
        self.dependents.dedup();
    }
}

#[derive(Clone, Default)]
pub struct ShapeCache {
    pub(super) entries: FxHashMap<Key, Entry>,
    /// The results of calls, by the name of the function whose body they depend on.
    pub(super) calls: FxHashMap<ir::Name, FxHashSet<Value>>,
    /// What each loop counted when it was last asked.
    pub(super) loops: FxHashMap<Op, Option<Arc<[Iterations]>>>,
    /// These two may rest on any op of the chunk, so they last only until the next change.
    pub(super) contexts: Contexts,
    pub(super) origins: OriginSolver,
}

impl ShapeCache {
    /// Adds what another cache knows of the same IR.
    pub fn merge(&mut self, other: ShapeCache) {
        if self.entries.is_empty() {
            self.entries = other.entries;
        } else {
            self.entries.reserve(other.entries.len());
            for (key, entry) in other.entries {
                match self.entries.entry(key) {
                    hash_map::Entry::Occupied(known) => known.into_mut().add_dependents(entry.dependents),
                    hash_map::Entry::Vacant(place) => _ = place.insert(entry),
                }
            }
        }

        for (function, results) in other.calls {
            self.calls.entry(function).or_default().extend(results);
        }
        self.loops.extend(other.loops);
    }

    fn take(&mut self, value: Value) -> impl Iterator<Item = (Key, Entry)> + use<> {
        [Facet::Dims, Facet::Contents].map(|facet| self.entries.remove_entry(&(value, facet))).into_iter().flatten()
    }

    fn callers(&mut self, ir: &Ir, op: Op) -> impl Iterator<Item = Value> + use<> {
        ir.symbol_name(op).and_then(|name| self.calls.remove(&name)).into_iter().flatten()
    }

    /// To be called before the ops are erased. Gives the values whose sizes were computed from theirs.
    pub fn remove(&mut self, ir: &Ir, ops: &FxHashSet<Op>) -> Vec<Value> {
        self.contexts = Contexts::default();
        self.origins = OriginSolver::default();
        let mut suspects = Vec::new();

        for &op in ops {
            self.loops.remove(&op);

            let arguments = ir.blocks_in(op).flat_map(|block| ir.args(block));
            for &value in ir.results(op).iter().chain(arguments) {
                suspects.extend(self.take(value).flat_map(|(_, entry)| entry.dependents));
            }
            suspects.extend(self.callers(ir, op));
        }
        suspects
    }
}

impl Shapes<'_> {
    /// Computes the sizes of the suspects and of the ops' results again. Only where they differ is all that depends on
    /// them dropped, so that most edits cost nothing downstream. Gives the values whose sizes may have changed.
    pub fn revise(&self, mut suspects: Vec<Value>, ops: &FxHashSet<Op>) -> Vec<Value> {
        let ir = self.folder.ir;
        let mut stale = Vec::new();

        for &op in ops {
            suspects.extend(ir.results(op));
            suspects.extend(self.cache.borrow_mut().callers(ir, op));

            // A function's arguments stay what they are when its body changes.
            let unchanged_entry = if ir.has(op, Traits::FUNCTION) { ir.blocks_in(op).next() } else { None };
            let blocks = ir.blocks_in(op).filter(|&block| Some(block) != unchanged_entry);

            // Nor does the variable of a loop change, on which most of its body may rest.
            let arguments = blocks.flat_map(|block| ir.args(block));
            stale.extend(arguments.filter(|&&argument| !self.is_counter(argument)));
        }

        let mut changed = Vec::new();
        let mut dependents = self.recompute(suspects, &mut changed);

        for _ in 0..COMPARED_STEPS {
            if dependents.is_empty() || dependents.len() > COMPARED_VALUES {
                break;
            }
            dependents = self.recompute(dependents, &mut changed);
        }
        stale.extend(dependents);

        while let Some(value) = stale.pop() {
            for (_, entry) in self.cache.borrow_mut().take(value) {
                stale.extend(entry.dependents);
                changed.push(value);
            }
        }
        changed
    }

    /// Adds the values whose sizes now differ to `changed`, and gives those that were computed from them.
    fn recompute(&self, mut values: Vec<Value>, changed: &mut Vec<Value>) -> Vec<Value> {
        values.retain(|&value| self.value_def(value) != ValueDef::Erased);

        // All are taken out before any is computed again, since one may depend on another.
        let earlier: Vec<_> = values.into_iter().flat_map(|value| self.cache.borrow_mut().take(value)).collect();

        let mut dependents = Vec::new();
        for (key @ (value, _), before) in earlier {
            let is_same = self.get(key) == before.sizes;
            match self.cache.borrow_mut().entries.get_mut(&key) {
                Some(entry) if is_same => entry.add_dependents(before.dependents),
                _ => {
                    dependents.extend(before.dependents);
                    changed.push(value);
                }
            }
        }
        dependents
    }
}
