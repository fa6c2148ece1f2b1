//! How rewrites change the edges of a branch.

use crate::Registry;
use analysis::branch::{BranchInterface, Edge};
use ir::{Attr, Op, Position};
use ods::{Ir, OPERAND_SEGMENTS};
use ops::cf::{Br, CondBr, Switch};
use transforms::Rewriter;

pub(super) fn register(registry: &mut Registry) {
    let branches = &mut registry.hooks.branches;

    branches.add(Br::NAME, BranchInterface { own_operands: 0, set_lengths: |_, _, _| {} });
    branches.add(CondBr::NAME, BranchInterface { own_operands: 1, set_lengths: set_segment_sizes });
    branches.add(Switch::NAME, BranchInterface { own_operands: 1, set_lengths: set_switch_lengths });
}

/// The groups are the tested value, the operands of the first edge, and those of all other edges.
fn set_segment_sizes(ir: &mut Ir, op: Op, lengths: &[i64]) {
    let sizes = [1, lengths[0], lengths[1..].iter().sum()];
    ir.set_attr(op, OPERAND_SEGMENTS, Attr::i32_array(&sizes));
}

fn set_switch_lengths(ir: &mut Ir, op: Op, lengths: &[i64]) {
    set_segment_sizes(ir, op, lengths);
    ir.set_attr(op, Switch::CASE_OPERAND_SEGMENTS, Attr::i32_array(&lengths[1..]));
}

/// Replaces the last op of a block by a `cf.br`.
pub fn jump(rewriter: &mut Rewriter, op: Op, edge: &Edge) {
    let mut branch = Br::build(&edge.values);
    branch.successors.push(edge.target);

    rewriter.position = Position::Before(op);
    rewriter.insert(branch);
    rewriter.erase(op);
}
