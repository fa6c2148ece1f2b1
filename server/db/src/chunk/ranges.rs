//! The ranges of integers. They are computed for each question and not kept, so an edit pays nothing for them.

use super::Chunk;
use analysis::ranges::Ranges;
use ir::limits;

impl Chunk {
    pub fn with_ranges<T>(&self, ask: impl FnOnce(&mut Ranges) -> T) -> T {
        let hooks = &pipelines::registry().hooks;
        ask(&mut Ranges::new(&self.unit.ir, hooks, &self.checks.dominance, &|op| self.is_valid(op), limits::SHOWN_FLOW))
    }
}
