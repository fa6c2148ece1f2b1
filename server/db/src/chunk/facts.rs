//! Folded values and dims: computed when asked for, and kept until an edit reaches them.

use super::Chunk;
use super::splice::OpSet;
use analysis::execution::Stop;
use analysis::fold::{Budget, Evaluation, Folder, Known, Means};
use analysis::ranges::RangeCache;
use analysis::shapes::{ShapeCache, Shapes};
use ir::{Op, Value};
use ods::Ir;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone, Default)]
pub(super) struct Facts {
    /// What folds give. Rewrites may rest on it.
    values: Evaluation,
    /// The same with what the evaluator adds, for hover and hints.
    shown: Evaluation,
    pub shapes: ShapeCache,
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
        facts.shown.forget(ir, old);
        facts.ranges = RangeCache::default();
        facts.shapes.remove(ir, old)
    }
}

impl Chunk {
    /// Gives the values whose dims have changed.
    pub(super) fn facts_after_splice(&self, suspects: Vec<Value>, verified: &OpSet) -> Vec<Value> {
        self.facts.lock().values.forget(&self.unit.ir, verified);
        self.facts.lock().shown.forget(&self.unit.ir, verified);
        self.with_shapes(|shapes| shapes.revise(suspects, verified))
    }

    pub fn is_valid(&self, op: Op) -> bool {
        !self.checks.has_error(&self.unit, op)
    }

    pub fn folder(&self) -> Folder<'_> {
        Folder::new(&self.unit.ir, &pipelines::registry().hooks, &self.checks.symbols)
    }

    fn with_shown<T>(&self, budget: &Budget, ask: impl FnOnce(&mut Evaluation, Means) -> T) -> T {
        let means = Means { folder: self.folder(), is_valid: &|op| self.is_valid(op), budget, runs_ops: true };
        ask(&mut self.facts.lock().shown, means)
    }

    /// What the value folds to. It may rest on an assumption, which the user must be shown.
    pub fn known_assuming(&self, value: Value) -> Option<Known> {
        let budget = &Budget::new(&|| true);
        let means = Means { folder: self.folder(), is_valid: &|op| self.is_valid(op), budget, runs_ops: false };
        self.facts.lock().values.evaluate_assuming(means, value)
    }

    /// What the value is in every execution, by the folds and by running its op.
    pub fn shown(&self, value: Value, budget: &Budget) -> Option<Known> {
        self.with_shown(budget, |values, means| values.evaluate(means, value).cloned())
    }

    /// As `shown`, but it may rest on an assumption.
    pub fn shown_assuming(&self, value: Value, budget: &Budget) -> Option<Known> {
        self.with_shown(budget, |values, means| values.evaluate_assuming(means, value))
    }

    /// The argument or result that keeps the value from being a constant.
    pub fn obstacle(&self, value: Value, budget: &Budget) -> Value {
        self.with_shown(budget, |values, means| {
            values.evaluate(means, value);
            values.obstacle(value)
        })
    }

    /// Why a result that `obstacle` has given is not known.
    pub fn explain(&self, obstacle: Value, budget: &Budget) -> Option<Stop> {
        self.with_shown(budget, |values, means| values.explain(means, obstacle))
    }

    pub fn with_shapes<T>(&self, ask: impl FnOnce(&Shapes) -> T) -> T {
        ask(&Shapes::new(self.folder(), &|op| self.is_valid(op), &mut self.facts.lock().shapes))
    }
}
