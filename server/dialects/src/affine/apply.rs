//! Builds index arithmetic for the patterns of any dialect.

use super::applied::Applied;
use super::scope::Role;
use crate::support::index_list::Mixed;
use ir::{AffineExpr, AffineOp};
use transforms::Rewriter;

/// The sum or the product of the entries, as an `affine.apply` unless it is one of them or a number.
pub fn combined(rewriter: &mut Rewriter, op: AffineOp, entries: &[Mixed]) -> Mixed {
    // A product of two dims would not be affine.
    let role = if op == AffineOp::Mul { Role::Symbol } else { Role::Dim };
    let neutral = if op == AffineOp::Mul { 1 } else { 0 };

    let mut applied = Applied::default();
    let terms = entries.iter().map(|entry| match entry.known(rewriter) {
        Mixed::Static(number) => AffineExpr::Constant(number),
        Mixed::Dynamic(value) => applied.add_input(value, role),
    });
    let result = terms.reduce(|left, right| AffineExpr::binary(op, left, right));
    let result = result.unwrap_or(AffineExpr::Constant(neutral));

    if let Some(number) = result.as_constant() {
        return Mixed::Static(number);
    }
    if let Some(value) = applied.operand(&result) {
        return Mixed::Dynamic(value);
    }

    applied.results.push(result);
    Mixed::Dynamic(rewriter.insert_value(applied.to_apply()))
}
