//! What the variables of a loop count: the part of MLIR's `LoopLikeOpInterface` that analyses need.

use crate::{Hooks, OpTable};
use ir::{AffineMap, Op, Value, ValueDef};
use ods::Ir;

pub enum Bound {
    Number(i64),
    Value(Value),
    /// With its operands. A lower bound is the greatest of its results, and an upper bound the least.
    Map(AffineMap, Vec<Value>),
}

/// A variable that runs from `lower` up to, and not including, `upper`.
pub struct Counter {
    pub variable: Value,
    pub lower: Bound,
    pub upper: Bound,
    pub step: Bound,
    pub is_unsigned: bool,
}

/// For ops that run their body once for each combination of their counters' values. The op may be invalid.
pub type Loops = OpTable<fn(&Ir, Op) -> Option<Vec<Counter>>>;

pub fn counters(ir: &Ir, hooks: &Hooks, op: Op) -> Option<Vec<Counter>> {
    hooks.loops.get(ir, op).first()?(ir, op)
}

pub fn counter_of(ir: &Ir, hooks: &Hooks, variable: Value) -> Option<Counter> {
    let ValueDef::Argument(block, _) = ir.value_def(variable) else { return None };
    counters(ir, hooks, ir.block_op(block)?)?.into_iter().find(|counter| counter.variable == variable)
}
