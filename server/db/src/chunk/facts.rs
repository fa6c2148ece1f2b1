//! Folded values and dims: computed when asked for, and kept until an edit reaches them.

use super::Chunk;
use super::splice::OpSet;
use analysis::fold::{Evaluation, Folder, Known};
use analysis::ranges::RangeCache;
use analysis::shapes::{ShapeCache, Shapes};
use ir::{Op, Value};
use ods::Ir;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone, Default)]
pub(super) struct Facts {
    values: Evaluation,
    shapes: ShapeCache,
    pub ranges: RangeCache,
}

/// Snapshots of a chunk fill in the same facts.
#[derive(Default)]
pub(super) struct SharedFacts(Mutex<Facts>);

impl Clone for SharedFacts {
    fn clone(&self) -> SharedFacts {
        SharedFacts(Mutex::new(self.lock().clone()))
    }
}

impl SharedFacts {
    pub(super) fn lock(&self) -> MutexGuard<'_, Facts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets what is known of the old ops. Gives the values whose dims rested on them.
    pub(super) fn before_splice(&self, ir: &Ir, old: &OpSet) -> Vec<Value> {
        let mut facts = self.lock();

        facts.values.forget(ir, old);
        facts.ranges = RangeCache::default();
        facts.shapes.remove(ir, old)
    }
}

impl Chunk {
    /// Gives the values whose dims have changed.
    pub(super) fn facts_after_splice(&self, suspects: Vec<Value>, verified: &OpSet) -> Vec<Value> {
        self.facts.lock().values.forget(&self.unit.ir, verified);
        self.with_shapes(|shapes| shapes.revise(suspects, verified))
    }

    pub fn is_valid(&self, op: Op) -> bool {
        !self.checks.has_error(&self.unit, op)
    }

    pub fn folder(&self) -> Folder<'_> {
        Folder::new(&self.unit.ir, &pipelines::registry().hooks, &self.checks.symbols)
    }

    /// What the value folds to.
    pub fn known(&self, value: Value) -> Option<Known> {
        self.facts.lock().values.evaluate(&self.folder(), &|op| self.is_valid(op), value).cloned()
    }

    /// As `known`, but it may rest on an assumption, which the user must be shown.
    pub fn known_assuming(&self, value: Value) -> Option<Known> {
        self.facts.lock().values.evaluate_assuming(&self.folder(), &|op| self.is_valid(op), value)
    }

    pub fn with_shapes<T>(&self, ask: impl FnOnce(&Shapes) -> T) -> T {
        ask(&Shapes::new(self.folder(), &|op| self.is_valid(op), &mut self.facts.lock().shapes))
    }
}
