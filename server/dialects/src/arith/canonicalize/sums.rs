//! Sums, differences and products.

use super::choices::compare;
use crate::support::rewriting::*;
use num_bigint::BigInt;
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    patterns.add("arith.addi arith.subi", "Merge the constants of two sums", merge_terms);
    patterns.add("arith.muli", "Merge the constants of two products", merge_factors);
    patterns.add("arith.addi", "Subtract instead of adding the negation", add_negation);
    patterns.add("arith.subi", "Simplify (a - b) - a to 0 - b", |r, op| {
        let (a, b) = sides(r, r.producer(op, 0, "arith.subi")?);
        ensure(a == r.operand(op, 1))?;
        let zero = r.number(r.result_type(op), 0)?;
        let flags = common_flags(r, op, r.producer(op, 0, "arith.subi")?, |_| true);
        r.replace_by(op, "arith.subi", &[zero, b], &flags);
        Some(())
    });
    let extended = "arith.addui_extended arith.mulsi_extended arith.mului_extended";
    patterns.add(extended, "Drop the unused second result", |r, op| {
        ensure(r.is_unused(r.results(op)[1]))?;
        let name = if r.is(op, "arith.addui_extended") { "arith.addi" } else { "arith.muli" };
        let low = r.value(name, &r.operands(op).to_vec(), r.result_type(op), &[]);
        r.replace(op, &[low]);
        Some(())
    });
    patterns.add("arith.mulsi_extended", "Replace the product with one by a sign extension", |r, op| {
        let ((x, one), ty) = (sides(r, op), r.result_type(op));
        ensure(r.folder().int(one)?.to_i64() == Some(1) && !ty.element().is_index())?;
        let zero = r.number(ty, 0)?;
        let negative = compare(r, "slt", x, zero);
        let high = r.value("arith.extsi", &[negative], ty, &[]);
        r.replace(op, &[x, high]);
        Some(())
    });
    patterns.add("arith.mulf arith.divf", "Cancel the negations of both operands", |r, op| {
        let (a, b) = sides(r, op);
        let operands = [source_of(r, a, "arith.negf")?, source_of(r, b, "arith.negf")?];
        r.set_operands(op, &operands);
        Some(())
    });
}

/// The overflow flags of both ops that `survives` lets through.
fn common_flags(ir: &Ir, a: Op, b: Op, survives: impl Fn(&str) -> bool) -> Vec<(&'static str, Attr)> {
    let is_kept = |flag: &&str| [a, b].iter().all(|&op| has_flags(ir, op, "overflowFlags", &[flag])) && survives(flag);
    let flags = join(["nsw", "nuw"].into_iter().filter(is_kept), ",");
    ods::built_in().enum_attr("arith.overflow", &flags).map(|flags| ("overflowFlags", flags)).into_iter().collect()
}

/// Replaces `op` by `name` on `x` and the constant that `merge` computes from `constants`. A promise that nothing wraps
/// is kept only if the merged constant did not wrap itself.
fn replace_merged(
    r: &mut Rewriter,
    [op, inner]: [Op; 2],
    (name, x, constant_is_first): (&str, Value, bool),
    [a, b]: [Int; 2],
    merge: impl Fn(BigInt, BigInt) -> BigInt,
) -> Option<()> {
    let (ty, width) = (r.result_type(op), a.width());
    let flags = common_flags(r, op, inner, |flag| match flag {
        "nsw" => Int::exact_signed(width, merge(a.signed(), b.signed())).is_some(),
        _ => Int::exact_unsigned(width, merge(a.unsigned(), b.unsigned())).is_some(),
    });
    let merged = Scalar::Int(Int::from_big(width, merge(a.signed(), b.signed())));
    let constant = r.constant("", &Attr::constant(ty, merged), ty)?;
    r.replace_by(op, name, &if constant_is_first { [constant, x] } else { [x, constant] }, &flags);
    Some(())
}

fn scalar(ir: &Ir, value: Value) -> Option<Int> {
    literal(ir, value)?.as_int().filter(|int| int.width() <= limits::FOLD_WIDTH).cloned()
}

/// An addition or subtraction as `sign * variable + constant_sign * constant`.
struct Sum {
    variable: Value,
    sign: i32,
    constant: Int,
    constant_sign: i32,
}

fn as_sum(ir: &Ir, op: Op) -> Option<Sum> {
    let right_sign = if ir.is(op, "arith.subi") { -1 } else { ir.is(op, "arith.addi").then_some(1)? };
    let (a, b) = sides(ir, op);
    match scalar(ir, b) {
        Some(constant) => Some(Sum { variable: a, sign: 1, constant, constant_sign: right_sign }),
        None => Some(Sum { variable: b, sign: right_sign, constant: scalar(ir, a)?, constant_sign: 1 }),
    }
}

fn merge_terms(r: &mut Rewriter, op: Op) -> Option<()> {
    let outer = as_sum(r, op)?;
    let producer = r.defining_op(outer.variable).filter(|&producer| producer != op)?;
    let inner = as_sum(r, producer)?;
    let (first, second) = (outer.sign * inner.constant_sign, outer.constant_sign);
    let (name, constant_is_first, scale) = match outer.sign * inner.sign {
        -1 => ("arith.subi", true, 1),
        _ if first < 0 && second < 0 => ("arith.subi", false, -1),
        _ => ("arith.addi", false, 1),
    };
    let constants = [inner.constant, outer.constant];
    replace_merged(r, [op, producer], (name, inner.variable, constant_is_first), constants, |a, b| {
        (a * first + b * second) * scale
    })
}

fn merge_factors(r: &mut Rewriter, op: Op) -> Option<()> {
    let inner = r.producer(op, 0, "arith.muli").filter(|&inner| inner != op)?;
    let constants = [scalar(r, r.operand(inner, 1))?, scalar(r, r.operand(op, 1))?];
    replace_merged(r, [op, inner], ("arith.muli", r.operand(inner, 0), false), constants, |a, b| a * b)
}

fn add_negation(r: &mut Rewriter, op: Op) -> Option<()> {
    let (x, y) = [1, 0].into_iter().find_map(|side| {
        let (y, factor) = sides(r, r.producer(op, side, "arith.muli")?);
        r.folder().int(factor)?.is_all_ones().then(|| (r.operand(op, 1 - side), y))
    })?;
    r.replace_by(op, "arith.subi", &[x, y], &[]);
    Some(())
}
