//! The work that one request of the editor may cause. What it does not cover is left to the next request.

use ir::limits;
use std::cell::Cell;

pub struct Budget<'a> {
    /// For the evaluator.
    steps: Cell<u64>,
    /// For folds.
    elements: Cell<u64>,
    pub(super) is_wanted: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    /// `is_wanted` is asked now and then, so that an edit does not have to wait.
    pub fn new(is_wanted: &'a dyn Fn() -> bool) -> Budget<'a> {
        Budget { steps: Cell::new(limits::REQUEST_STEPS), elements: Cell::new(limits::REQUEST_ELEMENTS), is_wanted }
    }

    /// Every run gets the same steps, so that its outcome does not depend on the runs before it.
    pub(super) fn allows_run(&self) -> bool {
        self.steps.get() >= limits::SHOWN_STEPS
    }

    pub(super) fn allows_folds(&self) -> bool {
        self.elements.get() > 0
    }

    pub(super) fn spend_steps(&self, steps: u64) {
        self.steps.set(self.steps.get().saturating_sub(steps));
    }

    pub(super) fn spend_elements(&self, count: u64) {
        self.elements.set(self.elements.get().saturating_sub(count));

        if count > 0 && !(self.is_wanted)() {
            self.exhaust();
        }
    }

    pub(super) fn exhaust(&self) {
        self.steps.set(0);
        self.elements.set(0);
    }
}
