//! The folds of StableHLO and MHLO. Where the specification leaves a result to the implementation, no pass
//! folds the op.

mod broadcasting;
pub mod conversion;
pub mod elements;
pub mod indexing;
mod movement;
mod numerics;
mod products;
pub mod windows;

use super::{MHLO, STABLEHLO};
use crate::Registry;
use crate::support::rewriting::{constant_op, ensure, sides};
use analysis::fold::{Fold, Folder, uniform};
use ir::{Attr, Op, Traits, Type, Value};
use ods::{Defined, OpState, TypedOp};
use ops::mhlo;
use ops::stablehlo::{
    Add, BitcastConvert, BroadcastInDim, Concatenate, Constant, Convert, Divide, GetDimensionSize, GetTupleElement,
    Multiply, Or, Reshape, Select, Slice, Subtract, Transpose, Tuple, Xor,
};

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.materializers.insert(STABLEHLO, |value, ty| materialize(Constant::NAME, value, ty));
    folders.materializers.insert(MHLO, |value, ty| materialize(mhlo::Constant::NAME, value, ty));

    folders.ops.add([Convert::NAMES, BitcastConvert::NAMES], unchanged);
    elements::register(folders);

    folders.ops.add([Add::NAMES, Subtract::NAMES, Or::NAMES, Xor::NAMES], fold_with_zero);
    folders.ops.add([Multiply::NAMES, Divide::NAMES], fold_with_one);
    folders.ops.add_typed(fold_known_choice);

    folders.ops.add([Reshape::NAMES, Slice::NAMES], fold_to_same_static_shape);
    folders.ops.add_typed(fold_identity_transpose);
    folders.ops.add_typed(fold_identity_broadcast);
    folders.ops.add_typed(fold_concatenation_of_one);
    movement::register(folders);

    folders.ops.add_typed(fold_static_size);
    folders.ops.add_typed(fold_member_of_new_tuple);

    broadcasting::register(&mut folders.evaluators);
    conversion::register(&mut folders.evaluators);
    indexing::register(&mut folders.evaluators);
    numerics::register(&mut folders.evaluators);
    products::register(&mut folders.evaluators);
}

/// The numbers in an attribute, or in the operand that a dynamic op has in its place.
fn list(folder: &Folder, op: Op, name: &str) -> Option<Vec<i64>> {
    folder.named(op, name).map_or_else(|| folder.ints_attr(op, name), |operand| folder.ints(operand))
}

fn materialize(name: &str, value: &Attr, ty: Type) -> Option<OpState> {
    ensure(value.as_dense()?.ty() == ty && ty.is_tensor())?;
    Some(constant_op(name, Constant::VALUE, value, ty))
}

/// The op's first operand. The folder itself checks that it has the type of the result.
fn unchanged(folder: &Folder, op: Op) -> Option<Fold> {
    Some(Fold::value(folder.operand(op, 0), "the op changes nothing"))
}

/// `x + 0` → `x`, for integers
fn fold_with_zero(folder: &Folder, op: Op) -> Option<Fold> {
    Some(Fold::value(operand_beside(folder, op, 0)?, "the other operand is 0"))
}

/// `x * 1` → `x`, for integers
fn fold_with_one(folder: &Folder, op: Op) -> Option<Fold> {
    Some(Fold::value(operand_beside(folder, op, 1)?, "the other operand is 1"))
}

/// The left operand if the right one is the number, or the other way round if the op commutes.
fn operand_beside(folder: &Folder, op: Op, number: u64) -> Option<Value> {
    // What a quantized constant stores is not the number that it stands for.
    let is_number = |operand: Value| {
        folder.ty(operand).element().is_int() && folder.int(operand).and_then(|int| int.to_u64()) == Some(number)
    };

    let (left, right) = sides(folder, op);
    if is_number(right) {
        return Some(left);
    }
    (folder.has(op, Traits::COMMUTATIVE) && is_number(left)).then_some(right)
}

/// `select(true, a, b)` → `a`
fn fold_known_choice(folder: &Folder, select: Select) -> Option<Fold> {
    let condition = folder.int(select.pred(folder))?;
    let chosen = if condition.is_zero() { select.on_false(folder) } else { select.on_true(folder) };
    Some(Fold::value(chosen, "the condition is known"))
}

/// `reshape(x) : 2x3 to 2x3` → `x`
fn fold_to_same_static_shape(folder: &Folder, op: Op) -> Option<Fold> {
    ensure(folder.result_type(op).has_static_shape())?;
    unchanged(folder, op)
}

/// `transpose(x, [0, 1])` → `x`
fn fold_identity_transpose(folder: &Folder, transpose: Transpose) -> Option<Fold> {
    ensure(transpose.permutation(folder)?.is_sorted())?;
    unchanged(folder, transpose.op)
}

/// `broadcast_in_dim(x, [0, 1]) : 2x3 to 2x3` → `x`
fn fold_identity_broadcast(folder: &Folder, broadcast: BroadcastInDim) -> Option<Fold> {
    ensure(broadcast.broadcast_dimensions(folder)?.is_sorted())?;
    fold_to_same_static_shape(folder, broadcast.op)
}

/// `concatenate(x)` → `x`
fn fold_concatenation_of_one(folder: &Folder, concatenate: Concatenate) -> Option<Fold> {
    ensure(concatenate.inputs(folder).len() == 1)?;
    unchanged(folder, concatenate.op)
}

/// `get_dimension_size(x : 2x3, 1)` → `3`
fn fold_static_size(folder: &Folder, query: GetDimensionSize) -> Option<Fold> {
    let dim = query.dimension(folder)? as usize;
    let size = *query.operand_type(folder).dims()?.get(dim)?;

    // `DYNAMIC` does not fit either.
    let size = i32::try_from(size).ok()?;
    Some(Fold::constant(uniform(query.result_type(folder), size.into())?, "the dim is static"))
}

/// `get_tuple_element(tuple(a, b), 1)` → `b`
fn fold_member_of_new_tuple(folder: &Folder, get: GetTupleElement) -> Option<Fold> {
    let tuple = Tuple::defining(folder, get.operand(folder))?;
    let member = *tuple.val(folder).get(get.index(folder)? as usize)?;
    Some(Fold::value(member, "the tuple is made here"))
}
