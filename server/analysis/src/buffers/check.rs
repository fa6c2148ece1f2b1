//! The faults of one buffer's lifetime that are certain whenever the op at fault runs.

mod leaks;
mod uses;

use super::{Buffers, Step, Trace};
use crate::verify::{Finding, Watch};
use ir::{Dominance, Op, SymbolIndex, Use, Value};

/// What is found of one buffer. It stays true until a user or the definition of one of `aliases` changes, or something
/// in `watches`.
#[derive(Default)]
pub struct Lifetime {
    pub findings: Vec<Finding>,
    /// Whether nothing frees or keeps the buffer on any path.
    pub is_never_freed: bool,
    pub aliases: Vec<Value>,
    pub watches: Vec<Watch>,
}

struct Checker<'a> {
    buffers: Buffers<'a>,
    symbols: &'a SymbolIndex,
    dominance: &'a Dominance,
    is_valid: &'a dyn Fn(Op) -> bool,
    buffer: Value,
    lifetime: Lifetime,
}

impl Buffers<'_> {
    /// For a buffer that is no view. Nothing is found if an op on its way is not valid.
    pub fn check(
        &self,
        buffer: Value,
        symbols: &SymbolIndex,
        dominance: &Dominance,
        is_valid: &dyn Fn(Op) -> bool,
    ) -> Lifetime {
        let mut checker =
            Checker { buffers: *self, symbols, dominance, is_valid, buffer, lifetime: Lifetime::default() };
        let trace = checker.trace(buffer);
        if !self.defining_op(buffer).is_none_or(is_valid) {
            return checker.lifetime;
        }

        // Where a trace is cut off depends on the order of uses, which edits change, so only whole parts count.
        if checker.are_valid(trace.certain_steps()) {
            checker.check_uses(trace.certain_steps());
        }
        if trace.is_whole && checker.are_valid(&trace.steps) {
            checker.check_leak(&trace);
        }

        checker.lifetime
    }
}

impl Checker<'_> {
    fn trace(&mut self, value: Value) -> Trace {
        let trace = self.buffers.trace(value);
        self.lifetime.aliases.extend(&trace.aliases);
        trace
    }

    fn watch(&mut self, op: Op) {
        self.lifetime.watches.push(Watch::Op(op));
    }

    fn are_valid(&self, steps: &[(Use, Step)]) -> bool {
        steps.iter().all(|(used, _)| (self.is_valid)(used.op))
    }

    /// The op, then each op around it that is within the region of the buffer's definition.
    fn way_out(&self, op: Op) -> Vec<Op> {
        let home = self.buffers.value_block(self.buffer).and_then(|block| self.buffers.block_op(block));
        self.buffers.ancestors(op).take_while(|&around| Some(around) != home).collect()
    }
}
