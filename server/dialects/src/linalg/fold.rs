//! Structured ops whose result is a constant, or a value that is already there.

use super::packing::PACKINGS;
use super::structured::{indexing_maps, input_loops, loop_sizes};
use crate::Registry;
use crate::support::rewriting::ensure;
use crate::tensor::fold::fold_part_of_splat;
use analysis::fold::{Fold, Folder};
use ir::{Attr, Op};
use ods::Defined;
use ops::linalg::{Broadcast, Fill, Index, Pack, Transpose};

pub fn register(registry: &mut Registry) {
    let folds = &mut registry.hooks.folders.ops;
    folds.add_typed(fold_index_of_unit_loop);
    folds.add_typed(fold_identity_transpose);
    folds.add(PACKINGS, fold_packing_of_splat);

    let evaluators = &mut registry.hooks.folders.evaluators;
    evaluators.add_typed(evaluate_fill);
    evaluators.add([Transpose::NAME, Broadcast::NAME], evaluate_movement);
}

/// `linalg.index 0` → `0`, in a loop of size 1
fn fold_index_of_unit_loop(folder: &Folder, index: Index) -> Option<Fold> {
    let structured = folder.parent(index.op)?;
    let sizes = loop_sizes(folder, structured, &indexing_maps(folder, structured)?)?;

    ensure(*sizes.get(index.dim(folder)? as usize)? == 1)?;
    Some(Fold::constant(Attr::index(0), "the loop runs once"))
}

/// `transpose ins(t) permutation = [0, 1]` → `t`. On buffers it is a copy, and stays.
fn fold_identity_transpose(folder: &Folder, transpose: Transpose) -> Option<Fold> {
    ensure(transpose.init_type(folder).is_tensor() && transpose.permutation(folder)?.is_sorted())?;
    Some(Fold::value(transpose.input(folder), "the dims stay in order"))
}

/// `pack dense<1>` → `dense<1>`, unless it pads with another value, and so for `unpack`
fn fold_packing_of_splat(folder: &Folder, op: Op) -> Option<Fold> {
    if let Some(padding) = folder.named(op, Pack::PADDING_VALUE) {
        let element = folder.dense(folder.named(op, Pack::SOURCE)?)?.splat_value()?;
        ensure(folder.constant(padding)?.as_uniform()? == element)?;
    }

    fold_part_of_splat(folder, op)
}

/// `fill ins(1)` → `dense<1>`
fn evaluate_fill(folder: &Folder, fill: Fill) -> Option<Fold> {
    let value = *fill.inputs(folder).first()?;
    let ty = folder.ty(*fill.result_tensors(folder).first()?);
    ensure(ty.element_count().is_some() && ty.element() == folder.ty(value))?;

    Some(Fold::computed(Attr::constant(ty, folder.constant(value)?.as_uniform()?)))
}

/// `transpose ins(dense<[[1, 2]]>)` → `dense<[[1], [2]]>`, and so for `broadcast`
fn evaluate_movement(folder: &Folder, op: Op) -> Option<Fold> {
    let input = folder.dense(folder.named(op, Transpose::INPUT)?)?;
    let ty = folder.named_type(op, Transpose::RESULT)?;
    let loops = input_loops(folder, op)?;

    folder.gather(&input, ty, |at| loops.iter().map(|&index| at[index]).collect()).map(Fold::computed)
}
