//! Folded values and dims: computed when asked for, and kept until an edit reaches them.

use super::Chunk;
use ir::{Op, Value};
use passes::fold::{Evaluation, Folder, Known};
use passes::shapes::{ShapeCache, Shapes};

#[derive(Default)]
pub struct Facts {
    pub values: Evaluation,
    pub shapes: ShapeCache,
}

impl Chunk {
    pub fn is_valid(&self, op: Op) -> bool {
        !self.checks.has_error(&self.unit, op)
    }

    pub fn folder(&self) -> Folder<'_> {
        Folder::new(&self.unit.ir, &dialects::registry().hooks, &self.checks.symbols)
    }

    /// What the value folds to.
    pub fn known(&self, value: Value) -> Option<Known> {
        self.facts.borrow_mut().values.evaluate(&self.folder(), &|op| self.is_valid(op), value).cloned()
    }

    /// As `known`, but it may rest on an assumption, which the user must be shown.
    pub fn known_assuming(&self, value: Value) -> Option<Known> {
        self.facts.borrow_mut().values.evaluate_assuming(&self.folder(), &|op| self.is_valid(op), value)
    }

    pub fn with_shapes<T>(&self, ask: impl FnOnce(&Shapes) -> T) -> T {
        ask(&Shapes::new(self.folder(), &|op| self.is_valid(op), &mut self.facts.borrow_mut().shapes))
    }
}
