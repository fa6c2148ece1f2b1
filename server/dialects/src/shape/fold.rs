//! The folds of `shape`. A known shape is a tensor of indices, and a known witness is a boolean.

mod sizes;
mod witnesses;

use super::extents::{broadcast, constant_extents, extent_tensor, split, static_extents};
use super::{SHAPE_TYPE, SIZE_TYPE, WITNESS_TYPE};
use crate::Registry;
use crate::support::rewriting::{ensure, same_type, sides};
use analysis::fold::{Fold, Folder};
use ir::{Attr, Op, Type};
use ods::OpState;
use ops::shape::{
    Any, Broadcast, Concat, ConstShape, ConstSize, ConstWitness, FromExtentTensor, FromExtents, Max, Min, ShapeOf,
    SplitAt, ToExtentTensor,
};

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.materializers.insert("shape", materialize);

    let folds = &mut folders.ops;
    folds.add([Max::NAME, Min::NAME], fold_same_operands);
    folds.add_typed(fold_any);
    folds.add_typed(fold_concat);
    folds.add(ToExtentTensor::NAME, fold_converted_constant);
    folds.add(ToExtentTensor::NAME, same_type);
    folds.add_typed(fold_from_extents);
    folds.add_typed(fold_broadcast);
    folds.add_typed(fold_split_at);

    folders.evaluators.add_typed(evaluate_shape_of);
    folders.evaluators.add_typed(evaluate_broadcast);
    folders.evaluators.add(FromExtentTensor::NAME, fold_converted_constant);

    sizes::register(&mut folders.ops);
    witnesses::register(folders);
}

fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    if ty.is(SIZE_TYPE) {
        return value.as_int().map(|_| ConstSize::build(ty, value.clone()));
    }
    if ty.is(WITNESS_TYPE) {
        return value.as_bool().map(|_| ConstWitness::build(ty, value.clone()));
    }

    let exact_type = value.as_dense()?.ty();
    if ty.is(SHAPE_TYPE) {
        return Some(ConstShape::build(ty, value.clone()));
    }

    // `shape.const_shape` cannot have a `?` in its type, so the rewriter casts it where one is wanted.
    ensure(ty.element().is_index() && ty.rank() == Some(1) && exact_type.has_compatible_shape(ty))?;
    Some(ConstShape::build(exact_type, value.clone()))
}

fn known_shape(extents: &[i64]) -> Fold {
    Fold::computed(extent_tensor(extents))
}

/// `max(x, x)` → `x`
fn fold_same_operands(folder: &Folder, op: Op) -> Option<Fold> {
    let (left, right) = sides(folder, op);

    ensure(left == right)?;
    Some(Fold::value(left, "both operands are the same"))
}

/// `any(x, [2, 3])` → `[2, 3]`. The op is commutative, so a constant has been moved to the end.
fn fold_any(folder: &Folder, any: Any) -> Option<Fold> {
    Some(known_shape(&folder.ints(*any.inputs(folder).last()?)?))
}

/// `concat([2], [3, 4])` → `[2, 3, 4]`
fn fold_concat(folder: &Folder, concat: Concat) -> Option<Fold> {
    let mut extents = folder.ints(concat.lhs(folder))?;
    extents.extend(folder.ints(concat.rhs(folder))?);
    Some(known_shape(&extents))
}

/// `to_extent_tensor([2, 3])` → `[2, 3]`
fn fold_converted_constant(folder: &Folder, op: Op) -> Option<Fold> {
    Some(known_shape(&folder.ints(folder.operand(op, 0))?))
}

/// `from_extents(2, 3)` → `[2, 3]`
fn fold_from_extents(folder: &Folder, from_extents: FromExtents) -> Option<Fold> {
    let extents = from_extents.extents(folder).iter().map(|&extent| folder.index(extent));
    Some(known_shape(&extents.collect::<Option<Vec<i64>>>()?))
}

/// `broadcast(x)` → `x` and `broadcast([2, 1], [3])` → `[2, 3]`
fn fold_broadcast(folder: &Folder, op: Broadcast) -> Option<Fold> {
    match op.shapes(folder) {
        &[only] => Some(Fold::value(only, "there is one shape")),
        _ => evaluate_broadcast(folder, op),
    }
}

fn evaluate_broadcast(folder: &Folder, op: Broadcast) -> Option<Fold> {
    let extents = broadcast(&constant_extents(folder, op.shapes(folder))?);
    Some(known_shape(&extents.or_else(|| folder.undefined("is given shapes that do not broadcast"))?))
}

/// `split_at([2, 3, 4], 1)` → `[2], [3, 4]`
fn fold_split_at(folder: &Folder, split_at: SplitAt) -> Option<Fold> {
    let extents = folder.ints(split_at.operand(folder))?;
    let parts = split(&extents, folder.index(split_at.index(folder))?)?;

    Some(Fold::all_computed(parts.map(extent_tensor)))
}

/// `shape_of(x : tensor<2x3xf32>)` → `[2, 3]`. Canonicalization has a pattern for it.
fn evaluate_shape_of(folder: &Folder, shape_of: ShapeOf) -> Option<Fold> {
    Some(known_shape(static_extents(shape_of.arg_type(folder))?))
}
