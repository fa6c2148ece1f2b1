//! The ops of `vector` on constants. Passes fold those whose result is no larger than what it replaces; the others
//! are only shown.

mod arithmetic;
mod movement;
mod products;

use crate::Registry;
use crate::support::rewriting::{boolean, ensure};
use analysis::fold::{Fold, Folder, uniform};
use ir::{Attr, Dense, FloatFormat, Op, Scalar, Type, Value};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::vector::{
    Bitcast, Broadcast, ConstantMask, CreateMask, Insert, InsertStridedSlice, Mask, Shuffle, Step, Transpose,
};

/// Each insertion into a constant copies it, so passes do that only up to this size.
const COPIED_ELEMENTS: i64 = 256;

pub fn register(registry: &mut Registry) {
    let folds = &mut registry.hooks.folders.ops;
    folds.add_typed(movement::extract);
    folds.add_typed(movement::extract_strided_slice);
    folds.add_typed(movement::shape_cast);
    folds.add_typed(movement::from_elements);
    folds.add_typed(fold_broadcast_of_splat);
    folds.add_typed(fold_transpose_of_splat);
    folds.add_typed(fold_widening_bitcast_of_splat);
    folds.add([Insert::NAME, InsertStridedSlice::NAME], fold_insertion_of_constants);
    folds.add_typed(fold_flat_shuffle);
    folds.add_typed(fold_uniform_mask);

    let evaluators = &mut registry.hooks.folders.evaluators;
    evaluators.add_typed(movement::broadcast);
    evaluators.add_typed(movement::transpose);
    evaluators.add_typed(movement::insert);
    evaluators.add_typed(movement::insert_strided_slice);
    evaluators.add_typed(movement::shuffle);
    evaluators.add_typed(movement::interleave);
    evaluators.add_typed(movement::deinterleave);
    evaluators.add_typed(movement::to_elements);
    evaluators.add_typed(products::outer_product);
    evaluators.add_typed(products::contract);
    evaluators.add_typed(constant_mask);
    evaluators.add_typed(create_mask);
    evaluators.add_typed(step);
    arithmetic::register(registry);
}

/// A constant scalar counts as a vector without dims.
fn known_vector(folder: &Folder, value: Value) -> Option<Dense> {
    let ty = folder.ty(value);
    ensure(is_number(ty.element()))?;

    let constant = folder.constant(value)?;
    match constant.as_dense() {
        Some(dense) => Some(dense.clone()),
        None => Some(Dense::splat(Type::vector(&[], &[], ty), &constant.as_uniform()?)),
    }
}

/// The mask of the `vector.mask` that holds the op.
pub fn mask_around(ir: &Ir, op: Op) -> Option<Value> {
    Some(Mask::cast(ir, ir.parent(op)?)?.mask(ir))
}

/// The lanes that an op computes: all, unless a mask lies around it.
struct Lanes(Option<Dense>);

impl Lanes {
    fn of(folder: &Folder, op: Op) -> Option<Lanes> {
        let Some(mask) = mask_around(folder, op) else { return Some(Lanes(None)) };
        Some(Lanes(Some(folder.constant_around(mask)?.as_dense()?.clone())))
    }

    fn is_set(&self, lane: &[i64]) -> bool {
        self.0.as_ref().is_none_or(|mask| mask.splat_value().or_else(|| mask.at(lane)) == Some(boolean(true)))
    }
}

/// Vectors may also hold pointers and other types of dialects.
fn is_number(element: Type) -> bool {
    element.width().is_some()
}

fn splat_value(folder: &Folder, value: Value) -> Option<Scalar> {
    folder.constant(value)?.as_uniform()
}

/// `broadcast(1.0)` → `dense<1.0>`
fn fold_broadcast_of_splat(folder: &Folder, broadcast: Broadcast) -> Option<Fold> {
    splat_value(folder, broadcast.source(folder))?;
    movement::broadcast(folder, broadcast)
}

/// `transpose(dense<1.0>)` → `dense<1.0>`
fn fold_transpose_of_splat(folder: &Folder, transpose: Transpose) -> Option<Fold> {
    splat_value(folder, transpose.vector(folder))?;
    movement::transpose(folder, transpose)
}

/// `bitcast(dense<1> : vector<2xi8>)` → `dense<257> : vector<1xi16>`
fn fold_widening_bitcast_of_splat(folder: &Folder, bitcast: Bitcast) -> Option<Fold> {
    let from = bitcast.source_type(folder).element();
    let to = bitcast.result_type(folder).element();

    let widens_integers = from.is_int() && to.is_int() && from.width() < to.width();
    let widens_halves = from.float_format() == Some(FloatFormat::F16) && to == Type::f32();
    ensure(widens_integers || widens_halves)?;

    splat_value(folder, bitcast.source(folder))?;
    arithmetic::bitcast(folder, bitcast)
}

/// `insert 7, dense<[1, 2]>[0]` → `dense<[7, 2]>` and `insert 7, dense<7>[i]` → `dense<7>`
fn fold_insertion_of_constants(folder: &Folder, op: Op) -> Option<Fold> {
    let part = folder.named(op, Insert::VALUE_TO_STORE)?;
    let whole = folder.named(op, Insert::DEST)?;

    // A splat stays one, rather than having all its elements spelt out.
    if let Some(splat) = folder.constant(whole)?.as_uniform() {
        ensure(splat_value(folder, part)? == splat)?;
        return Some(Fold::value(whole, "the elements are already there"));
    }

    ensure(folder.ty(whole).element_count()? <= COPIED_ELEMENTS)?;
    match Insert::cast(folder, op) {
        Some(insert) => movement::insert(folder, insert),
        None => movement::insert_strided_slice(folder, InsertStridedSlice::cast(folder, op)?),
    }
}

/// `shuffle dense<[1, 2]>, dense<[3, 4]> [3, 0]` → `dense<[4, 1]>`
fn fold_flat_shuffle(folder: &Folder, shuffle: Shuffle) -> Option<Fold> {
    ensure(shuffle.v1_type(folder).rank()? == 1)?;
    movement::shuffle(folder, shuffle)
}

/// `constant_mask [4] : vector<4xi1>` → `dense<true>` and `constant_mask [0]` → `dense<false>`
fn fold_uniform_mask(folder: &Folder, mask: ConstantMask) -> Option<Fold> {
    let bounds = mask.mask_dim_sizes(folder)?;
    let ty = mask.result_type(folder);

    let is_full = bounds == ty.dims()? || ty.rank()? == 0 && bounds == [1];
    ensure(is_full || bounds.contains(&0))?;
    Some(Fold::constant(uniform(ty, is_full.into())?, "all lanes of the mask are alike"))
}

/// `constant_mask [1]` → `dense<[true, false]>`
fn constant_mask(folder: &Folder, mask: ConstantMask) -> Option<Fold> {
    lanes_below(folder, mask.result_type(folder), mask.mask_dim_sizes(folder)?).map(Fold::computed)
}

/// `create_mask 1` → `dense<[true, false]>`
fn create_mask(folder: &Folder, mask: CreateMask) -> Option<Fold> {
    let bounds: Vec<i64> = mask.operands(folder).iter().map(|&bound| folder.index(bound)).collect::<Option<_>>()?;
    lanes_below(folder, mask.result_type(folder), &bounds).map(Fold::computed)
}

fn lanes_below(folder: &Folder, ty: Type, bounds: &[i64]) -> Option<Attr> {
    folder.generate(ty, |at| {
        // A mask without dims still has one bound.
        let indices = at.iter().chain([&0]);
        Some(boolean(indices.zip(bounds).all(|(index, bound)| index < bound)))
    })
}

/// `step` → `dense<[0, 1, 2]>`
fn step(folder: &Folder, step: Step) -> Option<Fold> {
    let ty = step.result_type(folder);
    folder.generate(ty, |at| Scalar::of(ty.element(), *at.first()?)).map(Fold::computed)
}
