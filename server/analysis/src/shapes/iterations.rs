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
        self.folder.hooks.loops.get(self, op).first()?;
        if let Some(known) = self.cache.borrow().loops.get(&op) {
            return known.clone();
        }

        let counters = loops::counters(self, self.folder.hooks, op).filter(|_| (self.is_valid)(op));
        let iterations = counters.and_then(|counters| counters.iter().map(|counter| self.counted(counter)).collect());
        self.cache.borrow_mut().loops.insert(op, Option::clone(&iterations));
        iterations
    }

    /// Gives those of the ops whose `iterations` differ from the last answer.
    pub fn revise_loops(&self, ops: impl Iterator<Item = Op>) -> Vec<Op> {
        let has_changed = |&op: &Op| {
            let before = self.cache.borrow_mut().loops.remove(&op);
            before.is_some_and(|before| before != self.iterations(op))
        };
        ops.filter(has_changed).collect()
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
