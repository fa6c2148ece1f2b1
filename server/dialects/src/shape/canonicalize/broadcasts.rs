//! `shape.broadcast`, and the constraint that it succeeds.

use super::{replace_by_extents, replace_by_shape, retain_operands};
use crate::shape::extents::{broadcast, extent_tensor};
use crate::support::rewriting::{before_erasing_cast, ensure};
use crate::support::shaped::retype;
use analysis::fold::literal;
use ir::{DYNAMIC, Dense, Op, Type, Value};
use ods::Ir;
use ops::TypedOp;
use ops::shape::{Broadcast, ConstShape, CstrBroadcastable};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    let both = [Broadcast::NAME, CstrBroadcastable::NAME];
    patterns.add(both, "Remove empty shapes", remove_empty_shapes);
    patterns.add(both, "Use the shapes before their casts", skip_casts);

    patterns.add_typed("Use the one shape directly", use_only_shape);
    patterns.add_typed("Merge the constant shapes", merge_constants);
    patterns.add_typed("State the rank in the result type", state_rank);
}

/// `broadcast(a, [], b)` → `broadcast(a, b)`
fn remove_empty_shapes(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    if rewriter.is(op, Broadcast::NAME) && rewriter.operands(op).iter().all(|&shape| is_empty(rewriter, shape)) {
        return replace_by_extents(rewriter, op, &[]);
    }
    retain_operands(rewriter, op, |ir, shape| !is_empty(ir, shape))
}

fn is_empty(ir: &Ir, shape: Value) -> bool {
    let is_empty_constant = literal(ir, shape).is_some_and(|constant| constant.as_dense().is_some_and(Dense::is_empty));
    is_empty_constant || ir.ty(shape).dims() == Some(&[0])
}

/// `broadcast(cast(a), b)` → `broadcast(a, b)`, if the cast only forgets the rank
fn skip_casts(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let old = rewriter.operands(op);
    let new: Vec<Value> = old.iter().map(|&shape| before_erasing_cast(rewriter, shape).unwrap_or(shape)).collect();
    ensure(new != old)?;

    rewriter.set_operands(op, &new);
    Some(())
}

/// `broadcast(a)` → `a`, converted to the type of the result
fn use_only_shape(rewriter: &mut Rewriter, op: Broadcast) -> Option<()> {
    let &[only] = op.shapes(rewriter) else { return None };
    replace_by_shape(rewriter, op.op, only)
}

/// `broadcast([2, 1], a, [3])` → `broadcast(a, [2, 3])`
fn merge_constants(rewriter: &mut Rewriter, op: Broadcast) -> Option<()> {
    let mut merged = Vec::new();
    let mut operands = Vec::new();
    for &shape in op.shapes(rewriter) {
        let extents = ConstShape::defining(rewriter, shape).and_then(|constant| constant.shape(rewriter));

        match extents.and_then(|extents| broadcast(&[merged.clone(), extents])) {
            Some(both) => merged = both,
            None => operands.push(shape),
        }
    }

    let merged_count = op.shapes(rewriter).len() - operands.len();
    ensure(merged_count > 1)?;

    let constant = extent_tensor(&merged);
    operands.push(rewriter.constant("shape", &constant, constant.ty()?)?);
    rewriter.set_operands(op.op, &operands);
    Some(())
}

/// `broadcast(a, b) : tensor<?xindex>` → `cast(broadcast(a, b) : tensor<3xindex>)`, if the operands state their ranks
fn state_rank(rewriter: &mut Rewriter, op: Broadcast) -> Option<()> {
    ensure(op.result_type(rewriter).dims()? == [DYNAMIC])?;

    let mut rank = None;
    for &shape in op.shapes(rewriter) {
        let &own_rank = rewriter.ty(shape).dims()?.first()?;
        ensure(own_rank != DYNAMIC)?;
        rank = rank.max(Some(own_rank));
    }

    let ty = Type::tensor(&[rank?], Type::index());
    retype(rewriter, op.result(rewriter), ty)
}
