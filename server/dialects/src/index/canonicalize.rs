//! The patterns of `index`.

use crate::Registry;
use crate::support::rewriting::{ensure, sides};
use analysis::fold::literal;
use ir::{Op, Type};
use ops::TypedOp;
use ops::index::{Add, And, Cmp, Maxs, Maxu, Mins, Minu, Mul, Or, Sub, Xor};
use transforms::Rewriter;

const ASSOCIATIVE: &[&str] =
    &[Add::NAME, Mul::NAME, And::NAME, Or::NAME, Xor::NAME, Maxs::NAME, Maxu::NAME, Mins::NAME, Minu::NAME];

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;

    patterns.add(ASSOCIATIVE, "Merge the constants of two ops", merge_constants);
    patterns.add_typed("Compare the operands of the difference", compare_operands_of_difference);
}

/// `(x + 2) + 3` → `x + (2 + 3)`
fn merge_constants(rewriter: &mut Rewriter, outer: Op) -> Option<()> {
    let name = rewriter.name(outer);
    let inner = rewriter.producer(outer, 0, name)?;
    // In a graph region an op can feed itself.
    ensure(inner != outer)?;

    let (variable, first) = sides(rewriter, inner);
    let (_, second) = sides(rewriter, outer);
    let is_constant = |value| literal(rewriter, value).is_some();
    ensure(is_constant(first) && is_constant(second) && !is_constant(variable))?;

    let merged = rewriter.value(name, &[first, second], Type::index(), &[]);
    rewriter.set_operands(outer, &[variable, merged]);
    Some(())
}

/// `a - b == 0` → `a == b` and `0 == a - b` → `b == a`
fn compare_operands_of_difference(rewriter: &mut Rewriter, cmp: Cmp) -> Option<()> {
    // The difference may wrap, which changes its sign but not whether it is zero.
    ensure(matches!(cmp.pred(rewriter)?.as_str(), "eq" | "ne"))?;

    let (left, right) = sides(rewriter, cmp.op);
    let is_zero = |value| rewriter.folder().index(value) == Some(0);
    let operands = if is_zero(right) {
        let difference = Sub::defining(rewriter, left)?;
        [difference.lhs(rewriter), difference.rhs(rewriter)]
    } else {
        ensure(is_zero(left))?;
        let difference = Sub::defining(rewriter, right)?;
        [difference.rhs(rewriter), difference.lhs(rewriter)]
    };

    rewriter.set_operands(cmp.op, &operands);
    Some(())
}
