//! The folds of `tosa`. Passes compute on splats only, since a folded tensor may be larger than its operands;
//! `evaluate` goes further for values that are only shown.

mod contractions;
mod elements;
mod evaluate;
mod extents;
mod identities;
mod movement;
mod reductions;
mod resampling;
mod rescale;
mod unchanged;

pub use evaluate::evaluate;

use super::shape_type::is_shape;
use super::{DIALECT, axis_of};
use crate::Registry;
use crate::support::rewriting::{constant_op, ensure, same_type};
use analysis::fold::{Fold, Folder, uniform};
use ir::{Attr, DYNAMIC, Op, Type, Value};
use ods::{Defined, Ir, OpState};
use ops::tosa::{self, Argmax, Const, ConstShape, Equal, Reshape, Select, Slice};

const FOLDED_ON_SPLATS: [&str; 11] = [
    tosa::Add::NAME,
    tosa::Sub::NAME,
    tosa::Mul::NAME,
    tosa::Intdiv::NAME,
    tosa::Greater::NAME,
    tosa::GreaterEqual::NAME,
    tosa::Equal::NAME,
    tosa::Cast::NAME,
    tosa::Reciprocal::NAME,
    tosa::Transpose::NAME,
    tosa::Slice::NAME,
];

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.materializers.insert(DIALECT, materialize);

    evaluate::register(&mut folders.evaluators);
    identities::register(folders);

    folders.ops.add(tosa::Cast::NAME, same_type);
    folders.ops.add(FOLDED_ON_SPLATS, fold_splats);
    unchanged::register(&mut folders.ops);

    folders.ops.add_typed(fold_equal_to_itself);
    folders.ops.add_typed(fold_argmax_of_one_element);
    folders.ops.add_typed(fold_reshape_of_constant);
    folders.ops.add_typed(fold_slice_of_one_element);
    folders.ops.add_typed(fold_known_choice);
}

fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    if is_shape(ty) {
        return Some(constant_op(ConstShape::NAME, ConstShape::VALUES, value, ty));
    }

    // TOSA has no constant op for the scalars of `tosa.apply_scale`, and no empty tensors.
    ensure(ty.is_tensor() && value.ty() == Some(ty) && ty.element_count() != Some(0))?;
    Some(constant_op(Const::NAME, Const::VALUES, value, ty))
}

/// `add(dense<2>, dense<3>)` → `dense<5>`
fn fold_splats(folder: &Folder, op: Op) -> Option<Fold> {
    let mut tensors = folder.operands(op).iter().filter(|&&operand| folder.ty(operand).is_tensor());
    ensure(tensors.all(|&tensor| is_splat(folder, tensor)))?;

    evaluate(folder, op)
}

/// `equal(x, x)` → `true`, for integers
fn fold_equal_to_itself(folder: &Folder, equal: Equal) -> Option<Fold> {
    ensure(equal.input1(folder) == equal.input2(folder) && equal.input1_type(folder).element().is_int())?;

    Some(Fold::constant(uniform(equal.output_type(folder), 1)?, "a value is compared with itself"))
}

/// `argmax(x)` → `0`, along an axis of size 1
fn fold_argmax_of_one_element(folder: &Folder, argmax: Argmax) -> Option<Fold> {
    ensure(argmax.input_type(folder).has_static_shape() && axis_size(folder, argmax.op)? == 1)?;

    Some(Fold::constant(uniform(argmax.output_type(folder), 0)?, "the axis has one element"))
}

/// `reshape(constant)` → a constant, unless its elements would then be stored twice
fn fold_reshape_of_constant(folder: &Folder, reshape: Reshape) -> Option<Fold> {
    let input = reshape.input1(folder);
    ensure(folder.dense(input)?.splat_value().is_some() || folder.uses(input).len() == 1)?;

    evaluate(folder, reshape.op)
}

/// `slice(dense<[4, 5]>, [1], [1])` → `dense<5>`
fn fold_slice_of_one_element(folder: &Folder, slice: Slice) -> Option<Fold> {
    ensure(slice.output_type(folder).element_count()? == 1)?;

    evaluate(folder, slice.op)
}

/// `select(true, a, b)` → `a`, and `select(c, a, a)` → `a`
fn fold_known_choice(folder: &Folder, select: Select) -> Option<Fold> {
    let on_true = select.input2(folder);
    let on_false = select.input3(folder);

    let takes_first = on_true == on_false || !folder.int(select.input1(folder))?.is_zero();
    let chosen = if takes_first { on_true } else { on_false };
    ensure(keeps_shape(folder, select.op, chosen))?;

    Some(Fold::value(chosen, "the choice is known"))
}

fn is_splat(folder: &Folder, value: Value) -> bool {
    folder.constant(value).is_some_and(|constant| constant.as_uniform().is_some())
}

/// The size of the op's input along its axis.
fn axis_size(ir: &Ir, op: Op) -> Option<i64> {
    ir.operand_type(op, 0).dims()?.get(axis_of(ir, op)?).copied()
}

/// The operands of an elementwise op that are broadcast: all but a multiplication's shift.
pub fn broadcast_operands(ir: &Ir, op: Op) -> &[Value] {
    let operands = ir.operands(op);
    &operands[..operands.len() - ir.group(op, tosa::Mul::SHIFT).len()]
}

/// Whether broadcasting cannot make the result larger than that operand: a `?` may be 1 at run time.
fn keeps_shape(ir: &Ir, op: Op, kept: Value) -> bool {
    let kept_type = ir.ty(kept);
    let cannot_stretch = |other: Value| match (kept_type.dims(), ir.ty(other).dims()) {
        (Some(dims), Some(others)) => dims.iter().zip(others).all(|(&dim, &other)| dim != DYNAMIC || other == 1),
        (None, Some(others)) => others.iter().all(|&other| other == 1),
        (_, None) => kept_type.has_static_shape(),
    };

    broadcast_operands(ir, op).iter().all(|&other| other == kept || cannot_stretch(other))
}
