//! The folds of TOSA's arithmetic that need not know every operand.

use super::{evaluate, keeps_shape};
use crate::support::rewriting::{ensure, involution, sides};
use crate::support::scalar::read;
use analysis::fold::{AssumingFold, Fold, Folder, Folders, Outcome, uniform};
use ir::{Op, Scalar, Type, Value};
use ods::TypedOp;
use ops::tosa::{Add, Intdiv, Mul, Negate, Sub};

/// Negation is computed in this many bits, so narrower integers saturate.
pub const NEGATION_WIDTH: u32 = 32;

pub fn register(folders: &mut Folders) {
    folders.ops.add([Add::NAME, Sub::NAME], fold_sum_with_neutral_zero);
    folders.ops.add_typed(fold_product_with_one);
    folders.ops.add_typed(fold_integer_product_with_zero);
    folders.ops.add_typed(fold_division_by_one);
    folders.ops.add_typed(fold_division_of_zero);
    folders.ops.add_typed(fold_double_negation);

    let assumption = "the sign of a zero does not matter";
    folders.assuming.add([Add::NAME, Sub::NAME], AssumingFold { fold: fold_sum_with_any_zero, assumption });

    let assumption = "the other operand is finite and the sign of a zero does not matter";
    folders.assuming.add(Mul::NAME, AssumingFold { fold: fold_any_product_with_zero, assumption });
}

/// Whether the value is a splat of that number. Zeros of both signs count as 0.
fn is_number(folder: &Folder, value: Value, wanted: i64) -> bool {
    match folder.constant(value).and_then(|constant| constant.as_uniform()) {
        Some(Scalar::Int(int)) => read(&int, folder.ty(value).element()) == wanted.into(),
        Some(Scalar::Float(float)) => float.to_f64() == wanted as f64,
        _ => false,
    }
}

fn sum_rule(folder: &Folder, op: Op) -> &'static str {
    if folder.is(op, Add::NAME) { "x + 0 = x" } else { "x - 0 = x" }
}

/// The operand that is the op's result, because `is_neutral` holds for the other.
fn kept_operand(folder: &Folder, op: Op, is_neutral: impl Fn(Value) -> bool) -> Option<Value> {
    let can_keep = |kept: Value| folder.ty(kept) == folder.result_type(op) && keeps_shape(folder, op, kept);
    let (left, right) = sides(folder, op);

    if is_neutral(right) && can_keep(left) {
        return Some(left);
    }

    let commutes = matches!(folder.name(op), Add::NAME | Mul::NAME);
    (commutes && is_neutral(left) && can_keep(right)).then_some(right)
}

/// `x + 0` or `x - 0` → `x`, where that holds bit for bit
fn fold_sum_with_neutral_zero(folder: &Folder, op: Op) -> Option<Fold> {
    // `-0.0 + 0.0` is `0.0`, so only `x + -0.0` and `x - 0.0` keep every `x`.
    let needs_negative_zero = folder.is(op, Add::NAME);
    let has_neutral_sign =
        |zero: Value| folder.float(zero).is_none_or(|zero| zero.is_negative() == needs_negative_zero);

    let kept = kept_operand(folder, op, |operand| is_number(folder, operand, 0) && has_neutral_sign(operand))?;
    Some(Fold::value(kept, sum_rule(folder, op)))
}

/// `x * 1` or `(x * 8) >> 3` → `x`
fn fold_product_with_one(folder: &Folder, mul: Mul) -> Option<Fold> {
    // Only a product of `i32` is shifted.
    let is_shifted = mul.output_type(folder).element() == Type::i32();
    let shift = if is_shifted { folder.int(mul.shift(folder))?.to_u64()? } else { 0 };
    let one = 1i64.checked_shl(shift.try_into().ok()?)?;

    let kept = kept_operand(folder, mul.op, |operand| is_number(folder, operand, one))?;
    Some(Fold::value(kept, "x * 1 = x"))
}

/// `x * 0` → `0`, for integers
fn fold_integer_product_with_zero(folder: &Folder, mul: Mul) -> Option<Fold> {
    ensure(mul.output_type(folder).element().is_int())?;
    product_with_zero(folder, mul)
}

fn product_with_zero(folder: &Folder, mul: Mul) -> Option<Fold> {
    ensure(is_number(folder, mul.input1(folder), 0) || is_number(folder, mul.input2(folder), 0))?;
    Some(Fold::constant(uniform(mul.output_type(folder), 0)?, "x * 0 = 0"))
}

/// `x / 1` → `x`
fn fold_division_by_one(folder: &Folder, division: Intdiv) -> Option<Fold> {
    let kept = kept_operand(folder, division.op, |operand| is_number(folder, operand, 1))?;
    Some(Fold::value(kept, "x / 1 = x"))
}

/// `0 / x` → `0`
fn fold_division_of_zero(folder: &Folder, division: Intdiv) -> Option<Fold> {
    let ty = division.output_type(folder);
    ensure(ty.element().is_int())?;
    ensure(is_number(folder, division.input1(folder), 0) && !is_number(folder, division.input2(folder), 0))?;

    Some(Fold::constant(uniform(ty, 0)?, "0 / x = 0"))
}

/// `-(-x)` → `x`, without zero points
fn fold_double_negation(folder: &Folder, outer: Negate) -> Option<Fold> {
    // Narrow integers saturate: in `i8`, -128 gives 127 and then -127. For wide ones, that overflow is undefined.
    let element = outer.output_type(folder).element();
    let is_wide_integer = !element.is_unsigned_int() && element.width().is_some_and(|width| width >= NEGATION_WIDTH);
    ensure(element.is_float() || is_wide_integer)?;

    let inner = Negate::defining(folder, outer.input1(folder))?;
    for negate in [inner, outer] {
        ensure(is_number(folder, negate.input1_zp(folder), 0) && is_number(folder, negate.output_zp(folder), 0))?;
    }

    involution(folder, outer.op)
}

/// `x + 0.0` or `x - -0.0` → `x`, although they turn `-0.0` into `0.0`
fn fold_sum_with_any_zero(folder: &Folder, op: Op) -> Option<Fold> {
    let kept = kept_operand(folder, op, |operand| is_number(folder, operand, 0))?;
    unless_refuted(folder, op, Fold::value(kept, sum_rule(folder, op)))
}

/// `x * 0.0` → `0.0`, although it is NaN for an infinity or a NaN, and `-0.0` for a negative `x`
fn fold_any_product_with_zero(folder: &Folder, op: Op) -> Option<Fold> {
    let fold = product_with_zero(folder, Mul::cast(folder, op)?)?;
    unless_refuted(folder, op, fold)
}

/// Nothing is assumed about operands whose elements are at hand: the fold must then be what the op computes.
fn unless_refuted(folder: &Folder, op: Op, fold: Fold) -> Option<Fold> {
    let (left, right) = sides(folder, op);
    if folder.dense(left).is_none() || folder.dense(right).is_none() {
        return Some(fold);
    }

    let claimed = match &fold.outcomes[0] {
        Outcome::Value(kept) => Outcome::Constant(folder.constant(*kept)?),
        constant => constant.clone(),
    };
    (evaluate(folder, op)?.outcomes[0] == claimed).then_some(fold)
}
