//! The patterns of `complex`.

use crate::Registry;
use crate::support::rewriting::ensure;
use ir::Value;
use ods::Ir;
use ops::complex::{Bitcast, Create, Im, Neg, Re};
use ops::{TypedOp, arith};
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;

    patterns.add_typed("Negate only the part that is read", negate_real_part);
    patterns.add_typed("Negate only the part that is read", negate_imaginary_part);
    patterns.add_typed("Merge two bitcasts", merge_complex_bitcast);
    patterns.add_typed("Merge two bitcasts", merge_arith_bitcast);
}

/// `re(neg(create(a, b)))` → `negf(a)`
fn negate_real_part(rewriter: &mut Rewriter, re: Re) -> Option<()> {
    let create = negated_create(rewriter, re.complex(rewriter))?;

    let negation = arith::Negf::build(create.real(rewriter), re.real_type(rewriter));
    rewriter.replace_with(re.op, negation);
    Some(())
}

/// `im(neg(create(a, b)))` → `negf(b)`
fn negate_imaginary_part(rewriter: &mut Rewriter, im: Im) -> Option<()> {
    let create = negated_create(rewriter, im.complex(rewriter))?;

    let negation = arith::Negf::build(create.imaginary(rewriter), im.imaginary_type(rewriter));
    rewriter.replace_with(im.op, negation);
    Some(())
}

fn negated_create(ir: &Ir, value: Value) -> Option<Create> {
    let neg = Neg::defining(ir, value)?;
    Create::defining(ir, neg.complex(ir))
}

/// `complex.bitcast(bitcast(x))` → `bitcast(x)`, whichever dialect the inner one is of.
fn merge_complex_bitcast(rewriter: &mut Rewriter, outer: Bitcast) -> Option<()> {
    let middle = outer.operand(rewriter);
    let source = match Bitcast::defining(rewriter, middle) {
        Some(inner) => inner.operand(rewriter),
        None => arith::Bitcast::defining(rewriter, middle)?.r#in(rewriter),
    };

    cast_directly(rewriter, source, outer.result(rewriter))
}

/// `arith.bitcast(complex.bitcast(x))` → `bitcast(x)`
fn merge_arith_bitcast(rewriter: &mut Rewriter, outer: arith::Bitcast) -> Option<()> {
    let inner = Bitcast::defining(rewriter, outer.r#in(rewriter))?;
    cast_directly(rewriter, inner.operand(rewriter), outer.out(rewriter))
}

/// Replaces the cast that gives `result` by one from `source`.
fn cast_directly(rewriter: &mut Rewriter, source: Value, result: Value) -> Option<()> {
    let outer = rewriter.defining_op(result)?;
    // In a graph region a cast can feed itself.
    ensure(source != rewriter.operand(outer, 0))?;

    let from = rewriter.ty(source);
    let to = rewriter.ty(result);
    if from == to {
        rewriter.replace(outer, &[source]);
        return Some(());
    }

    let cast = match (from.complex_element(), to.complex_element()) {
        (Some(_), Some(_)) => return None,
        (None, None) => arith::Bitcast::build(source, to),
        _ => Bitcast::build(source, to),
    };
    rewriter.replace_with(outer, cast);
    Some(())
}
