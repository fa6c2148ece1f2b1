//! The patterns of `shape`, and what several of them need.

mod broadcasts;
mod shape_of;
mod witnesses;

use super::extents::extent_tensor;
use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::fold::Fold;
use ir::{Attr, Op, Value};
use ods::Ir;
use ops::shape::{AssumingAll, Broadcast, CstrBroadcastable, FromExtentTensor, IsBroadcastable};
use ops::tensor;
use rustc_hash::FxHashSet;
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    witnesses::register(patterns);

    let taking_sets = [AssumingAll::NAME, Broadcast::NAME, CstrBroadcastable::NAME, IsBroadcastable::NAME];
    patterns.add(taking_sets, "Remove repeated operands", remove_repeated_operands);

    broadcasts::register(patterns);
    shape_of::register(patterns);
}

/// `broadcast(a, b, a)` → `broadcast(a, b)`
fn remove_repeated_operands(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let mut seen = FxHashSet::default();
    retain_operands(rewriter, op, |_, operand| seen.insert(operand))
}

/// Drops the operands that `keep` rejects; `None` if there are none.
fn retain_operands(rewriter: &mut Rewriter, op: Op, mut keep: impl FnMut(&Ir, Value) -> bool) -> Option<()> {
    let mut operands = rewriter.operands(op).to_vec();
    operands.retain(|&operand| keep(rewriter, operand));
    ensure(operands.len() < rewriter.operands(op).len())?;

    // The constraint needs two shapes, and holds for fewer.
    if operands.len() < 2 && rewriter.is(op, CstrBroadcastable::NAME) {
        return rewriter.apply_fold(op, &Fold::computed(Attr::bool(true)));
    }

    rewriter.set_operands(op, &operands);
    Some(())
}

fn replace_by_extents(rewriter: &mut Rewriter, op: Op, extents: &[i64]) -> Option<()> {
    rewriter.apply_fold(op, &Fold::computed(extent_tensor(extents)))
}

/// Replaces the op by the shape, converted to the type of its result.
fn replace_by_shape(rewriter: &mut Rewriter, op: Op, shape: Value) -> Option<()> {
    let from = rewriter.ty(shape);
    let to = rewriter.result_type(op);
    if from == to {
        rewriter.replace(op, &[shape]);
        return Some(());
    }

    ensure(from.is_tensor())?;
    let cast = if to.is_tensor() {
        ensure(from.has_compatible_shape(to))?;
        tensor::Cast::build(shape, to)
    } else {
        FromExtentTensor::build(shape, to)
    };
    rewriter.replace_with(op, cast);
    Some(())
}
