//! Arithmetic and casts on constants, and neutral operands.

use super::{NARROW, WIDE};
use crate::Registry;
use crate::support::rewriting::{elementwise, ensure, mnemonic};
use crate::support::{hazards, scalar};
use analysis::fold::{Fold, Folder};
use ir::{Attr, Int, Op, Scalar, Type};
use ods::{Ir, OpState};
use ops::index;

const BINARY: &[&str] = &[
    index::Add::NAME,
    index::Sub::NAME,
    index::Mul::NAME,
    index::Divs::NAME,
    index::Divu::NAME,
    index::Ceildivs::NAME,
    index::Ceildivu::NAME,
    index::Floordivs::NAME,
    index::Rems::NAME,
    index::Remu::NAME,
    index::Maxs::NAME,
    index::Maxu::NAME,
    index::Mins::NAME,
    index::Minu::NAME,
    index::Shl::NAME,
    index::Shrs::NAME,
    index::Shru::NAME,
    index::And::NAME,
    index::Or::NAME,
    index::Xor::NAME,
];

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.materializers.insert("index", materialize);

    let folds = &mut folders.ops;
    folds.add(BINARY, fold_binary_of_constants);
    folds.add_typed(fold_add_zero);
    folds.add_typed(fold_sub_zero);
    folds.add_typed(fold_mul_by_zero_or_one);

    folds.add(index::Casts::NAME, |folder, op| fold_cast_of_constant(folder, op, Int::resize_signed));
    folds.add(index::Castu::NAME, |folder, op| fold_cast_of_constant(folder, op, Int::resize_unsigned));

    folders.evaluators.add(index::Sizeof::NAME, evaluate_width);
    let hazards = &mut registry.hooks.semantics.hazards;
    hazards.add(BINARY, |ir, op, operands| hazards::find(ir, op, &counterpart(ir, op), operands));
}

fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    ensure(value.ty() == Some(ty) && has_constant_op(ty))?;

    let build = if ty.is_index() { index::Constant::build } else { index::BoolConstant::build };
    Some(build(ty, value.clone()))
}

fn has_constant_op(ty: Type) -> bool {
    ty.is_index() || ty == Type::i1()
}

/// Each op computes what the op of `arith` does whose mnemonic has a further `i`.
fn counterpart(ir: &Ir, op: Op) -> String {
    format!("{}i", mnemonic(ir, op))
}

/// A result must be the same for both widths of an index, except in a run, which takes the wide one.
pub fn ensure_either_width(folder: &Folder, agree: bool) -> Option<()> {
    if agree { Some(()) } else { folder.choose("depends on the target's width of an index") }
}

fn evaluate_width(folder: &Folder, _: Op) -> Option<Fold> {
    ensure_either_width(folder, false)?;
    Some(Fold::computed(Attr::index(WIDE.into())))
}

/// `2 + 3` → `5`, if the narrow result is the low half of the wide one
fn fold_binary_of_constants(folder: &Folder, op: Op) -> Option<Fold> {
    let counterpart = counterpart(folder, op);

    elementwise(folder, op, |operands| {
        let [Scalar::Int(left), Scalar::Int(right)] = operands else { return None };
        let wide = scalar::integers(&counterpart, left, right)?;
        let narrow = scalar::integers(&counterpart, &left.resize_signed(NARROW), &right.resize_signed(NARROW));

        ensure_either_width(folder, Some(wide.resize_signed(NARROW)) == narrow)?;
        Some(Scalar::Int(wide))
    })
}

/// `x + 0` → `x`
fn fold_add_zero(folder: &Folder, add: index::Add) -> Option<Fold> {
    ensure(folder.index(add.rhs(folder))? == 0)?;
    Some(Fold::value(add.lhs(folder), "x + 0 = x"))
}

/// `x - 0` → `x`
fn fold_sub_zero(folder: &Folder, sub: index::Sub) -> Option<Fold> {
    ensure(folder.index(sub.rhs(folder))? == 0)?;
    Some(Fold::value(sub.lhs(folder), "x - 0 = x"))
}

/// `x * 0` → `0` and `x * 1` → `x`
fn fold_mul_by_zero_or_one(folder: &Folder, mul: index::Mul) -> Option<Fold> {
    match folder.index(mul.rhs(folder))? {
        0 => Some(Fold::constant(Attr::index(0), "x * 0 = 0")),
        1 => Some(Fold::value(mul.lhs(folder), "x * 1 = x")),
        _ => None,
    }
}

/// `casts(-1 : i8)` → `-1 : index`
fn fold_cast_of_constant(folder: &Folder, op: Op, resize: fn(&Int, u32) -> Int) -> Option<Fold> {
    let ty = folder.result_type(op);
    let width = ty.element().width()?;
    ensure(has_constant_op(ty) || folder.is_evaluating())?;

    elementwise(folder, op, |operands| {
        let operand = operands[0].as_int()?;
        let from_wide = resize(operand, width);
        let from_narrow = resize(&operand.resize_signed(NARROW), width);

        ensure_either_width(folder, ty.element().is_index() || from_wide == from_narrow)?;
        Some(Scalar::Int(from_wide))
    })
}
