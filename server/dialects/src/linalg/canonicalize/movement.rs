//! Transposes and broadcasts of one another.

use super::build;
use crate::linalg::structured::{input_loops, inverse_permutation};
use crate::support::index_list::Mixed;
use crate::support::rewriting::ensure;
use crate::support::shaped::{self, attempt};
use ir::{Attr, Op, Value};
use ods::Defined;
use ops::TypedOp;
use ops::linalg::{Broadcast, Transpose};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Merge two transposes", merge_transposes);
    patterns.add_typed("Transpose before broadcasting", transpose_of_broadcast);
    patterns.add_typed("Merge two broadcasts", merge_broadcasts);
}

/// Lets a transpose or a broadcast read another input, with other `dims` in its attribute `list`.
fn redirect(rewriter: &mut Rewriter, op: Op, input: Value, list: &str, dims: &[i64]) -> Option<()> {
    attempt(rewriter, op, |ir, trial| {
        ir.set_group(trial, Transpose::INPUT, &[input]);
        ir.set_attr(trial, list, Attr::i64_array(dims));
        Some(())
    })
}

/// The entries of `table` at these positions.
fn looked_up(table: &[usize], positions: &[i64]) -> Option<Vec<i64>> {
    positions.iter().map(|&position| Some(*table.get(position as usize)? as i64)).collect()
}

/// `transpose(transpose t)` → `transpose t`
fn merge_transposes(rewriter: &mut Rewriter, outer: Transpose) -> Option<()> {
    let inner = Transpose::defining(rewriter, outer.input(rewriter))?;
    let first = inner.permutation(rewriter)?;
    let second = outer.permutation(rewriter)?;
    let both: Vec<i64> = second.iter().map(|&dim| first.get(dim as usize).copied()).collect::<Option<_>>()?;

    let input = inner.input(rewriter);
    redirect(rewriter, outer.op, input, Transpose::PERMUTATION, &both)
}

/// `broadcast(broadcast t)` → `broadcast t`
fn merge_broadcasts(rewriter: &mut Rewriter, outer: Broadcast) -> Option<()> {
    let inner = Broadcast::defining(rewriter, outer.input(rewriter))?;

    let mut added = looked_up(&input_loops(rewriter, outer.op)?, inner.dimensions(rewriter)?)?;
    added.extend(outer.dimensions(rewriter)?);
    added.sort_unstable();

    let input = inner.input(rewriter);
    redirect(rewriter, outer.op, input, Broadcast::DIMENSIONS, &added)
}

/// `transpose(broadcast t)` → `broadcast(transpose t)`, which moves fewer elements
fn transpose_of_broadcast(rewriter: &mut Rewriter, transpose: Transpose) -> Option<()> {
    let broadcast = Broadcast::defining(rewriter, transpose.input(rewriter))?;
    ensure(rewriter.uses(transpose.input(rewriter)).len() == 1)?;

    let permutation = transpose.permutation(rewriter)?;
    let added = looked_up(&inverse_permutation(permutation)?, broadcast.dimensions(rewriter)?)?;

    // The source's own dims, in the order in which they end up.
    let kept = input_loops(rewriter, broadcast.op)?;
    let source_dim = |&dim: &i64| Some(kept.iter().position(|&own| own as i64 == dim)? as i64);
    let source_permutation: Vec<i64> = permutation.iter().filter_map(source_dim).collect();

    let source = broadcast.input(rewriter);
    let element = rewriter.ty(source).element();
    let source_sizes = shaped::dims(rewriter, source);
    let sizes: Vec<Mixed> = source_permutation.iter().map(|&dim| source_sizes[dim as usize]).collect();

    let init = transpose.init(rewriter);
    let small_init = build::empty(rewriter, &sizes, element);
    let transposed = build::transpose(rewriter, source, small_init, &source_permutation);
    let result = build::broadcast(rewriter, transposed, init, &added);

    rewriter.replace(transpose.op, &[result]);
    Some(())
}
