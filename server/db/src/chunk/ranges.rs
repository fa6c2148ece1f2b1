//! The ranges of integers. They are computed when they are asked for, and an edit only drops them.

use super::Chunk;
use analysis::ranges::{RangeCache, Ranges};
use ir::limits;

impl Chunk {
    /// For one question, which gets the whole budget for the values near it.
    pub fn with_ranges<T>(&self, ask: impl FnOnce(&mut Ranges) -> T) -> T {
        self.ask_ranges(&mut RangeCache::default(), limits::SHOWN_FLOW, ask)
    }

    /// For the many questions of a screen of hints, which are asked after each key. They share their work.
    pub fn with_shared_ranges<T>(&self, ask: impl FnOnce(&mut Ranges) -> T) -> T {
        self.ask_ranges(&mut self.facts.lock().ranges, limits::HINTED_FLOW, ask)
    }

    fn ask_ranges<T>(&self, cache: &mut RangeCache, budget: usize, ask: impl FnOnce(&mut Ranges) -> T) -> T {
        let hooks = &pipelines::registry().hooks;
        ask(&mut Ranges::new(&self.unit.ir, hooks, &self.checks.dominance, &|op| self.is_valid(op), cache, budget))
    }
}
