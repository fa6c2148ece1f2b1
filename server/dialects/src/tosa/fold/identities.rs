//! The folds of TOSA's arithmetic that need not know every operand.

use super::elements::read;
use super::evaluate::evaluate;
use super::keeps_shape;
use crate::support::rewriting::{ensure, involution, mnemonic, sides};
use analysis::fold::{AssumingFold, Fold, Folder, Folders, Outcome, uniform};
use ir::{Op, Scalar, Type, Value};

pub fn register(folders: &mut Folders) {
    folders.ops.add("tosa.add tosa.sub tosa.mul tosa.intdiv", fold_neutral_operand);
    folders.ops.add("tosa.mul tosa.intdiv", fold_integer_zero);
    folders.ops.add("tosa.negate", fold_double_negation);

    let sum = AssumingFold { fold: fold_sum_with_any_zero, assumption: "the sign of a zero does not matter" };
    folders.assuming.add("tosa.add tosa.sub", sum);

    let assumption = "the other operand is finite and the sign of a zero does not matter";
    folders.assuming.add("tosa.mul", AssumingFold { fold: fold_product_with_zero, assumption });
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
    if folder.is(op, "tosa.add") { "x + 0 = x" } else { "x - 0 = x" }
}

/// The operand that is the op's result, because `is_neutral` holds for the other.
fn kept_operand(folder: &Folder, op: Op, is_neutral: impl Fn(Value) -> bool) -> Option<Value> {
    let can_keep = |kept: Value| folder.ty(kept) == folder.result_type(op) && keeps_shape(folder, op, kept);
    let (left, right) = sides(folder, op);

    if is_neutral(right) && can_keep(left) {
        return Some(left);
    }

    let commutes = matches!(mnemonic(folder, op), "add" | "mul");
    (commutes && is_neutral(left) && can_keep(right)).then_some(right)
}

/// `x + 0`, `x - 0`, `x * 1` and `x / 1`, where that is `x` bit for bit.
fn fold_neutral_operand(folder: &Folder, op: Op) -> Option<Fold> {
    let element = folder.result_type(op).element();

    let (neutral, rule) = match mnemonic(folder, op) {
        "intdiv" => (1, "x / 1 = x"),
        "mul" if element == Type::i32() => {
            let shift = folder.int(folder.operand(op, 2))?.to_u64()?;
            (1i64.checked_shl(shift.try_into().ok()?)?, "x * 1 = x")
        }
        "mul" => (1, "x * 1 = x"),
        _ => (0, sum_rule(folder, op)),
    };

    // `-0.0 + 0.0` is `0.0`, so only `x + -0.0` and `x - 0.0` keep every `x`.
    let keeps_negative_zero = |operand: Value| {
        let zero = folder.float(operand).filter(|float| float.is_zero());
        zero.is_none_or(|zero| zero.is_negative() == folder.is(op, "tosa.add"))
    };

    let kept = kept_operand(folder, op, |operand| is_number(folder, operand, neutral) && keeps_negative_zero(operand))?;
    Some(Fold::value(kept, rule))
}

/// `x * 0` and `0 / x` on integers.
fn fold_integer_zero(folder: &Folder, op: Op) -> Option<Fold> {
    let ty = folder.result_type(op);
    ensure(ty.element().is_int())?;

    let (left, right) = sides(folder, op);
    let (is_zero, rule) = if folder.is(op, "tosa.mul") {
        (is_number(folder, left, 0) || is_number(folder, right, 0), "x * 0 = 0")
    } else {
        (is_number(folder, left, 0) && !is_number(folder, right, 0), "0 / x = 0")
    };

    ensure(is_zero)?;
    Some(Fold::constant(uniform(ty, 0)?, rule))
}

/// `-(-x)` without zero points.
fn fold_double_negation(folder: &Folder, op: Op) -> Option<Fold> {
    // Narrow integers saturate: in `i8`, -128 gives 127 and then -127. For wide ones, that overflow is undefined.
    let element = folder.result_type(op).element();
    let is_wide_integer = !element.is_unsigned_int() && element.width().is_some_and(|width| width >= 32);
    ensure(element.is_float() || is_wide_integer)?;

    let inner = folder.producer(op, 0, "tosa.negate")?;
    let mut zero_points = folder.operands(op)[1..].iter().chain(&folder.operands(inner)[1..]);
    ensure(zero_points.all(|&point| is_number(folder, point, 0)))?;

    involution(folder, op)
}

/// `x + 0.0` and `x - -0.0`, which turn `-0.0` into `0.0`.
fn fold_sum_with_any_zero(folder: &Folder, op: Op) -> Option<Fold> {
    let kept = kept_operand(folder, op, |operand| is_number(folder, operand, 0))?;
    unless_refuted(folder, op, Fold::value(kept, sum_rule(folder, op)))
}

/// `x * 0.0`, which is NaN for an infinity or a NaN, and `-0.0` for a negative `x`.
fn fold_product_with_zero(folder: &Folder, op: Op) -> Option<Fold> {
    let (left, right) = sides(folder, op);
    ensure(is_number(folder, left, 0) || is_number(folder, right, 0))?;

    unless_refuted(folder, op, Fold::constant(uniform(folder.result_type(op), 0)?, "x * 0 = 0"))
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
