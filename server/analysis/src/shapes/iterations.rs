//! The values that the variables of a loop take, as sizes.

use super::{Operation, Shapes, Size};
use crate::loops::{self, Bound, Counter};
use ir::{Op, Value};
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub struct Iterations {
    pub variable: Value,
    pub first: Size,
    /// The variable stays below it.
    pub end: Size,
    pub step: Size,
}

impl Shapes<'_> {
    /// Whether the value is a variable of a loop.
    pub fn is_counter(&self, value: Value) -> bool {
        loops::counter_of(self, self.folder.hooks, value).is_some()
    }

    /// For each variable of a valid loop. Whatever rests on the answer must look out for `revise_loops`.
    pub fn iterations(&self, op: Op) -> Option<Arc<[Iterations]>> {
        let hooks = self.folder.hooks;
        if hooks.loops.get(self, op).is_empty() && hooks.shapes.counting.get(self, op).is_empty() {
            return None;
        }
        if let Some(known) = self.cache.borrow().loops.get(&op) {
            return known.clone();
        }

        let iterations = self.derive_iterations(op);
        self.cache.borrow_mut().loops.insert(op, iterations.clone());
        iterations
    }

    fn derive_iterations(&self, op: Op) -> Option<Arc<[Iterations]>> {
        let hooks = self.folder.hooks;
        if !(self.is_valid)(op) {
            return None;
        }

        match hooks.shapes.counting.get(self, op).first() {
            Some(counting) => Some([counting(self, op)?].into()),
            None => loops::counters(self, hooks, op)?.iter().map(|counter| self.counted(counter)).collect(),
        }
    }

    /// Gives the loops, among the ops and directly around them, whose `iterations` differ from the last answer.
    pub fn revise_loops(&self, ops: impl Iterator<Item = Op>) -> Vec<Op> {
        let has_changed = |&op: &Op| {
            let before = self.cache.borrow_mut().loops.remove(&op);
            before.is_some_and(|before| before != self.iterations(op))
        };

        let mut loops: Vec<Op> = ops.flat_map(|op| self.ancestors(op).take(2)).collect();
        loops.retain(|op| self.cache.borrow().loops.contains_key(op));
        loops.sort_unstable();
        loops.dedup();
        loops.into_iter().filter(has_changed).collect()
    }

    fn counted(&self, counter: &Counter) -> Option<Iterations> {
        if counter.is_unsigned {
            return None;
        }

        Some(Iterations {
            variable: counter.variable,
            first: self.bound(&counter.lower, Operation::Max)?,
            end: self.bound(&counter.upper, Operation::Min)?,
            step: self.bound(&counter.step, Operation::Min)?,
        })
    }

    /// `extreme` picks among the results of a map.
    pub fn bound(&self, bound: &Bound, extreme: Operation) -> Option<Size> {
        let (map, operands) = match bound {
            Bound::Number(number) => return Some((*number).into()),
            Bound::Value(value) => return Some(self.index(*value)),
            Bound::Map(map, operands) => (map, operands),
        };

        let inputs: Vec<Size> = operands.iter().map(|&operand| self.index(operand)).collect();
        let mut results = map.results.iter().map(|result| Size::of_affine(result, map.dims, &inputs));
        let first = results.next()??;
        results.try_fold(first, |combined, result| combined.apply(extreme, &result?))
    }
}
