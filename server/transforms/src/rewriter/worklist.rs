//! The ops that are worth another look.

use ir::{Op, SideTable};
use ods::Ir;
use std::collections::VecDeque;

/// An op with more operands than this is costly to look at.
const FEW_OPERANDS: usize = 16;

/// Costly ops wait until no other is left, so that many changes in a body lead to one look at the op around it.
#[derive(Default)]
pub struct Worklist {
    soon: Vec<Op>,
    later: VecDeque<Op>,
    queued: SideTable<Op, bool>,
}

impl Worklist {
    /// Gives the ops in their order, unless others are added in between.
    pub fn of(mut ops: Vec<Op>) -> Worklist {
        let mut queued = SideTable::default();
        for &op in &ops {
            queued[op] = true;
        }

        ops.reverse();
        Worklist { soon: ops, later: VecDeque::new(), queued }
    }

    pub fn add(&mut self, ir: &Ir, op: Op) {
        if std::mem::replace(&mut self.queued[op], true) {
            return;
        }

        if ir.regions(op).is_empty() && ir.operands(op).len() + ir.successors(op).len() <= FEW_OPERANDS {
            self.soon.push(op);
        } else {
            self.later.push_back(op);
        }
    }

    pub fn take(&mut self) -> Option<Op> {
        let op = self.soon.pop().or_else(|| self.later.pop_front())?;
        self.queued[op] = false;
        Some(op)
    }
}
