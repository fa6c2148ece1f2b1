//! What MLIR calls the `BranchOpInterface`: the edges from a terminator to its successors.

use crate::Hooks;
use ir::{Block, Op, Value};
use ods::Ir;

/// A successor, and the values for its arguments.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Edge {
    pub target: Block,
    pub values: Vec<Value>,
}

/// How to read and write all the edges of a branch.
#[derive(Clone, Copy)]
pub struct BranchInterface {
    /// So many of the first operands go to no successor, as a condition does not.
    pub own_operands: usize,
    /// Records how many values each edge passes, after the operands were set.
    pub set_lengths: fn(&mut Ir, Op, &[i64]),
}

impl Hooks {
    /// `None` for an op whose edges we cannot change.
    pub fn branch(&self, ir: &Ir, op: Op) -> Option<BranchInterface> {
        self.branches.get(ir, op).first().copied()
    }
}
