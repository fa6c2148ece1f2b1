//! Integer ops that undo, or only repeat, the op that feeds them.

use super::operand_orders;
use crate::support::rewriting::{ensure, has_flags};
use analysis::fold::{Fold, FoldTable, Folder, uniform};
use ir::{Op, Value};
use ods::Ir;
use ops::TypedOp;
use ops::arith::{Addi, Andi, Divsi, Divui, Muli, Ori, Subi, Xori};

pub fn register(folds: &mut FoldTable) {
    folds.add_typed(fold_add_of_sub);
    folds.add_typed(fold_sub_of_add);
    folds.add_typed(fold_sub_of_sub);
    folds.add_typed(fold_xor_of_xor);
    folds.add_typed(fold_divsi_of_mul);
    folds.add_typed(fold_divui_of_mul);

    folds.add_typed(fold_and_with_complement);
    folds.add_typed(fold_or_with_complement);
    folds.add_typed(fold_and_of_and);
}

/// `(a - b) + b` → `a`
fn fold_add_of_sub(folder: &Folder, sum: Addi) -> Option<Fold> {
    let start = undone(folder, sum.op, |value| Some(Subi::defining(folder, value)?.op))?;
    Some(Fold::value(start, "(a - b) + b = a"))
}

/// `(a + b) - b` → `a`
fn fold_sub_of_add(folder: &Folder, difference: Subi) -> Option<Fold> {
    let start = undone(folder, difference.op, |value| Some(Addi::defining(folder, value)?.op))?;
    Some(Fold::value(start, "(a + b) - b = a"))
}

/// `a - (a - b)` → `b`
fn fold_sub_of_sub(folder: &Folder, outer: Subi) -> Option<Fold> {
    let inner = Subi::defining(folder, outer.rhs(folder))?;

    ensure(inner.lhs(folder) == outer.lhs(folder))?;
    Some(Fold::value(inner.rhs(folder), "a - (a - b) = b"))
}

/// `(a ^ b) ^ b` → `a`
fn fold_xor_of_xor(folder: &Folder, outer: Xori) -> Option<Fold> {
    let start = undone(folder, outer.op, |value| Some(Xori::defining(folder, value)?.op))?;
    Some(Fold::value(start, "(a ^ b) ^ b = a"))
}

/// `divsi(a * b, b)` → `a`, if the product is `nsw`
fn fold_divsi_of_mul(folder: &Folder, quotient: Divsi) -> Option<Fold> {
    fold_quotient_of_product(folder, quotient.op, "nsw")
}

/// `divui(a * b, b)` → `a`, if the product is `nuw`
fn fold_divui_of_mul(folder: &Folder, quotient: Divui) -> Option<Fold> {
    fold_quotient_of_product(folder, quotient.op, "nuw")
}

fn fold_quotient_of_product(folder: &Folder, quotient: Op, no_wrap: &str) -> Option<Fold> {
    let exact_product = |value| {
        let product = Muli::defining(folder, value)?;
        has_flags(folder, product.op, Muli::OVERFLOW_FLAGS, &[no_wrap]).then_some(product.op)
    };

    Some(Fold::value(undone(folder, quotient, exact_product)?, "(a * b) / b = a, without overflow"))
}

/// `a`, if the op is `outer(inner(a, b), b)`. `inner_of` gives the op that defines a value, if `outer` undoes it.
fn undone(ir: &Ir, outer: Op, inner_of: impl Fn(Value) -> Option<Op>) -> Option<Value> {
    operand_orders(ir, outer).find_map(|(left, right)| {
        let (start, _) = operand_orders(ir, inner_of(left)?).find(|&(_, applied)| applied == right)?;
        Some(start)
    })
}

/// `x & ~x` → `0`
fn fold_and_with_complement(folder: &Folder, and: Andi) -> Option<Fold> {
    ensure(has_complementary_operands(folder, and.op))?;
    Some(Fold::constant(uniform(and.result_type(folder), 0)?, "x & ~x = 0"))
}

/// `x | ~x` → `-1`
fn fold_or_with_complement(folder: &Folder, or: Ori) -> Option<Fold> {
    ensure(has_complementary_operands(folder, or.op))?;
    Some(Fold::constant(uniform(or.result_type(folder), -1)?, "x | ~x = -1"))
}

fn has_complementary_operands(folder: &Folder, op: Op) -> bool {
    operand_orders(folder, op).any(|(left, right)| complemented(folder, left) == Some(right))
}

/// `x`, if the value is `x ^ -1`.
pub fn complemented(folder: &Folder, value: Value) -> Option<Value> {
    let xor = Xori::defining(folder, value)?;

    ensure(folder.int(xor.rhs(folder))?.is_all_ones())?;
    Some(xor.lhs(folder))
}

/// `(a & b) & b` → `a & b`
fn fold_and_of_and(folder: &Folder, outer: Andi) -> Option<Fold> {
    operand_orders(folder, outer.op).find_map(|(masked, mask)| {
        let inner = Andi::defining(folder, masked)?;

        ensure(inner.lhs(folder) == mask || inner.rhs(folder) == mask)?;
        Some(Fold::value(masked, "(a & b) & b = a & b"))
    })
}
