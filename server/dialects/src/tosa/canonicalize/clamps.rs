//! `tosa.clamp`.

use crate::support::rewriting::ensure;
use crate::tosa::ignores_nan;
use ir::{Attr, Int, Scalar, Signedness, TypeKind};
use ods::TypedOp;
use ops::tosa::Clamp;
use std::cmp::Ordering;
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Remove the clamp that lets every value through", remove_unbounded_clamp);
    patterns.add_typed("Merge two clamps", merge_clamps);
}

/// `clamp(x, -128, 127) : i8` → `x`
fn remove_unbounded_clamp(rewriter: &mut Rewriter, clamp: Clamp) -> Option<()> {
    let ty = clamp.input_type(rewriter);
    ensure(ty == clamp.output_type(rewriter))?;

    let low = clamp.min_val(rewriter)?.as_uniform()?;
    let high = clamp.max_val(rewriter)?.as_uniform()?;
    let lets_all_through = match (low, high) {
        (Scalar::Float(low), Scalar::Float(high)) => {
            low.is(f64::NEG_INFINITY) && high.is(f64::INFINITY) && !ignores_nan(rewriter, clamp.op)
        }
        (Scalar::Int(low), Scalar::Int(high)) => match ty.element().kind() {
            TypeKind::Int(_, Signedness::Unsigned) | TypeKind::Int(1, _) => low.is_zero() && high.is_all_ones(),
            TypeKind::Int(width, _) => low == Int::signed_min(*width) && high == Int::signed_max(*width),
            _ => false,
        },
        _ => false,
    };
    ensure(lets_all_through)?;

    let input = clamp.input(rewriter);
    rewriter.replace(clamp.op, &[input]);
    Some(())
}

/// `clamp(clamp(x, -5, 9), 0, 20)` → `clamp(x, 0, 9)`
fn merge_clamps(rewriter: &mut Rewriter, outer: Clamp) -> Option<()> {
    let inner = Clamp::defining(rewriter, outer.input(rewriter))?;
    ensure(inner.op != outer.op)?;

    // A NaN becomes the lower bound of the first clamp that ignores it.
    ensure(ignores_nan(rewriter, inner.op) || !ignores_nan(rewriter, outer.op))?;

    let inner_low = inner.min_val(rewriter)?;
    let inner_high = inner.max_val(rewriter)?;
    let outer_low = outer.min_val(rewriter)?;
    let outer_high = outer.max_val(rewriter)?;

    // Neither range is empty, and they overlap.
    ensure(compare(inner_low, inner_high)?.is_le() && compare(outer_low, outer_high)?.is_le())?;
    ensure(compare(inner_low, outer_high)?.is_lt() && compare(outer_low, inner_high)?.is_lt())?;

    let low = if compare(inner_low, outer_low)?.is_gt() { inner_low } else { outer_low };
    let high = if compare(inner_high, outer_high)?.is_lt() { inner_high } else { outer_high };

    let mut merged = Clamp::build(inner.input(rewriter), outer.output_type(rewriter), low.clone(), high.clone());
    if let Some(mode) = rewriter.attr(inner.op, Clamp::NAN_MODE) {
        merged.attrs.set(Clamp::NAN_MODE, mode.clone());
    }
    rewriter.replace_with(outer.op, merged);
    Some(())
}

fn compare(left: &Attr, right: &Attr) -> Option<Ordering> {
    match (left.as_float(), right.as_float()) {
        (Some(left), Some(right)) => left.compare(right),
        _ => Some(left.as_i64()?.cmp(&right.as_i64()?)),
    }
}
