//! Sums and products that a simpler op can compute.

use super::choices::insert_cmpi;
use crate::arith::fold::EXTENDED;
use crate::support::rewriting::{ensure, sides};
use ir::Op;
use ops::TypedOp;
use ops::arith::{Addi, AdduiExtended, Divf, Extsi, Mulf, Muli, MulsiExtended, Negf, Subi};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Subtract instead of adding the negation", subtract_negated_term);
    patterns.add(EXTENDED, "Drop the unused second result", drop_high_bits);
    patterns.add_typed("Replace the product with one by a sign extension", extend_sign);
    patterns.add([Mulf::NAME, Divf::NAME], "Cancel the negations of both operands", cancel_negations);
}

/// `x + y * -1` → `x - y`
fn subtract_negated_term(rewriter: &mut Rewriter, sum: Addi) -> Option<()> {
    let (left, right) = sides(rewriter, sum.op);

    let difference = [(left, right), (right, left)].into_iter().find_map(|(minuend, term)| {
        let product = Muli::defining(rewriter, term)?;
        ensure(rewriter.folder().int(product.rhs(rewriter))?.is_all_ones())?;
        Some(Subi::build(minuend, product.lhs(rewriter), sum.result_type(rewriter)))
    })?;

    rewriter.replace_with(sum.op, difference);
    Some(())
}

/// `low, _ = mului_extended(a, b)` → `low = muli(a, b)`
fn drop_high_bits(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let &[low, high] = rewriter.results(op) else { return None };
    ensure(rewriter.is_unused(high))?;

    let (left, right) = sides(rewriter, op);
    let build = if rewriter.is(op, AdduiExtended::NAME) { Addi::build } else { Muli::build };
    rewriter.replace_with(op, build(left, right, rewriter.ty(low)));
    Some(())
}

/// `mulsi_extended(x, 1)` → `x, extsi(x < 0)`
fn extend_sign(rewriter: &mut Rewriter, product: MulsiExtended) -> Option<()> {
    let value = product.lhs(rewriter);
    let ty = product.low_type(rewriter);

    // Read as signed, since the `true` of an `i1` is -1.
    ensure(rewriter.folder().int(product.rhs(rewriter))?.to_i64() == Some(1))?;
    // `arith.extsi` cannot give an index.
    ensure(!ty.element().is_index())?;

    let zero = rewriter.number(ty, 0)?;
    let is_negative = insert_cmpi(rewriter, "slt", value, zero);
    let high = rewriter.insert_value(Extsi::build(is_negative, ty));
    rewriter.replace(product.op, &[value, high]);
    Some(())
}

/// `-a * -b` → `a * b` and `-a / -b` → `a / b`
fn cancel_negations(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let (left, right) = sides(rewriter, op);
    let left = Negf::defining(rewriter, left)?.operand(rewriter);
    let right = Negf::defining(rewriter, right)?.operand(rewriter);

    rewriter.set_operands(op, &[left, right]);
    Some(())
}
