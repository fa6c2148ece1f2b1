//! The ops that leave their input as it is. The folder itself checks that the result has the input's type.

use super::{axis_size, is_splat};
use crate::support::rewriting::ensure;
use crate::tosa::REDUCTIONS;
use analysis::fold::{Fold, FoldTable, Folder};
use ir::{Op, Value};
use ods::TypedOp;
use ops::tosa::{Abs, Concat, Pad, Reshape, Resize, Reverse, Slice, Tile, Transpose};

pub fn register(folds: &mut FoldTable) {
    folds.add(REDUCTIONS, fold_axis_of_one_element);
    folds.add(Reverse::NAME, fold_axis_of_one_element);
    folds.add_typed(fold_reverse_of_splat);
    folds.add_typed(fold_reshape_to_same_shape);
    folds.add_typed(fold_whole_slice);
    folds.add_typed(fold_pad_by_nothing);
    folds.add_typed(fold_single_tile);
    folds.add_typed(fold_concat_of_one);
    folds.add_typed(fold_identity_transpose);
    folds.add_typed(fold_resize_by_one);
    folds.add_typed(fold_abs_of_abs);
}

fn unchanged(input: Value) -> Option<Fold> {
    Some(Fold::value(input, "it leaves its input as it is"))
}

fn all_extents_are(folder: &Folder, shape: Value, wanted: i64) -> bool {
    folder.ints(shape).is_some_and(|extents| extents.iter().all(|&extent| extent == wanted))
}

/// `reduce_sum(x)` or `reverse(x)` → `x`, along an axis of size 1
fn fold_axis_of_one_element(folder: &Folder, op: Op) -> Option<Fold> {
    let input = folder.operand(op, 0);
    ensure(folder.ty(input).rank()? == 0 || axis_size(folder, op)? == 1)?;
    unchanged(input)
}

/// `reverse(dense<7>)` → `dense<7>`
fn fold_reverse_of_splat(folder: &Folder, reverse: Reverse) -> Option<Fold> {
    ensure(is_splat(folder, reverse.input1(folder)))?;
    unchanged(reverse.input1(folder))
}

/// `reshape(x) : ?x4 to ?x4` → `x`
fn fold_reshape_to_same_shape(folder: &Folder, reshape: Reshape) -> Option<Fold> {
    // Two dynamic dims could share the elements in another way.
    let ty = reshape.output_type(folder);
    ensure(ty.rank().is_some() && ty.dynamic_dim_count() < 2)?;
    unchanged(reshape.input1(folder))
}

/// `slice(x) : 4 to 4` → `x`
fn fold_whole_slice(folder: &Folder, slice: Slice) -> Option<Fold> {
    ensure(slice.output_type(folder).has_static_shape())?;
    unchanged(slice.input1(folder))
}

/// `pad(x, [0, 0])` → `x`
fn fold_pad_by_nothing(folder: &Folder, pad: Pad) -> Option<Fold> {
    ensure(all_extents_are(folder, pad.padding(folder), 0))?;
    unchanged(pad.input1(folder))
}

/// `tile(x, [1, 1])` → `x`
fn fold_single_tile(folder: &Folder, tile: Tile) -> Option<Fold> {
    ensure(all_extents_are(folder, tile.multiples(folder), 1))?;
    unchanged(tile.input1(folder))
}

/// `concat(x)` → `x`
fn fold_concat_of_one(folder: &Folder, concat: Concat) -> Option<Fold> {
    let &[input] = concat.input1(folder) else { return None };
    unchanged(input)
}

/// `transpose(x, [0, 1])` → `x`
fn fold_identity_transpose(folder: &Folder, transpose: Transpose) -> Option<Fold> {
    ensure(transpose.perms(folder)?.iter().zip(0..).all(|(&from, to)| from == to))?;
    unchanged(transpose.input1(folder))
}

/// `resize(x, scale = [2, 2, 1, 1])` → `x`, without an offset or a border
fn fold_resize_by_one(folder: &Folder, resize: Resize) -> Option<Fold> {
    let scale = folder.ints(resize.scale(folder))?;
    let &[y_numerator, y_denominator, x_numerator, x_denominator] = &scale[..] else { return None };
    ensure(y_numerator == y_denominator && x_numerator == x_denominator)?;
    ensure(all_extents_are(folder, resize.offset(folder), 0) && all_extents_are(folder, resize.border(folder), 0))?;

    // Interpolating integers multiplies them by the numerators.
    let interpolates_integers = !resize.output_type(folder).element().is_float() && resize.mode(folder)? == "BILINEAR";
    ensure(!interpolates_integers || y_numerator == 1 && x_numerator == 1)?;

    unchanged(resize.input(folder))
}

/// `abs(abs(x))` → `abs(x)`
fn fold_abs_of_abs(folder: &Folder, abs: Abs) -> Option<Fold> {
    let inner = Abs::defining(folder, abs.input1(folder))?;
    unchanged(inner.output(folder))
}
