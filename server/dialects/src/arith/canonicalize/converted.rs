//! Comparisons of a float constant with an integer that was converted to a float.

use super::choices::insert_cmpi;
use crate::support::rewriting::ensure;
use crate::support::scalar::holds;
use analysis::fold::literal;
use ir::{Attr, Float, FloatFormat, Int, Rounding, Scalar, Type, Value, limits};
use ods::Ir;
use ops::TypedOp;
use ops::arith::{Cmpf, Sitofp, Uitofp};
use std::cmp::Ordering;
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Compare the integer before its conversion", compare_before_conversion);
}

/// The operand of a `sitofp` or a `uitofp`.
struct Converted {
    integer: Value,
    width: u32,
    is_signed: bool,
}

impl Converted {
    fn of(ir: &Ir, float: Value) -> Option<Converted> {
        let signed = Sitofp::defining(ir, float);
        let integer = match signed {
            Some(conversion) => conversion.r#in(ir),
            None => Uitofp::defining(ir, float)?.r#in(ir),
        };

        let width = ir.ty(integer).width()?;
        ensure((1..=limits::FOLD_WIDTH).contains(&width))?;
        Some(Converted { integer, width, is_signed: signed.is_some() })
    }

    /// The least and the greatest float that the conversion gives; `None` if it can give NaN.
    fn range(&self, format: FloatFormat) -> Option<[Float; 2]> {
        let [least, greatest] = if self.is_signed {
            [Int::signed_min(self.width).signed(), Int::signed_max(self.width).signed()]
        } else {
            [0.into(), Int::new(self.width, -1).unsigned()]
        };

        let least = Float::from_integer(format, &least)?;
        let greatest = Float::from_integer(format, &greatest)?;
        ensure(!least.is_nan() && !greatest.is_nan())?;
        Some([least, greatest])
    }

    /// Whether rounding can move an integer onto or across the bound.
    fn may_round_across(&self, bound: Float) -> bool {
        let precision = bound.format().precision();
        let magnitude_bits = if self.is_signed { self.width - 1 } else { self.width };
        let is_small = |rounding| bound.to_integer(rounding).is_some_and(|whole| whole.bits() <= precision.into());

        magnitude_bits > precision && !(is_small(Rounding::Down) && is_small(Rounding::Up))
    }
}

/// `sitofp(x) < 2.5` → `x <= 2`, or a constant if `x` makes no difference
fn compare_before_conversion(rewriter: &mut Rewriter, cmpf: Cmpf) -> Option<()> {
    let converted = Converted::of(rewriter, cmpf.lhs(rewriter))?;
    let bound = literal(rewriter, cmpf.rhs(rewriter))?.as_float()?;
    let range = converted.range(bound.format())?;
    let predicate = cmpf.predicate(rewriter)?;
    ensure(!bound.is_nan() && predicate != "true" && predicate != "false")?;

    let result = match known_outcome(&predicate, range, bound) {
        Some(outcome) => rewriter.number(Type::i1(), outcome.into())?,
        None => insert_integer_comparison(rewriter, &converted, relation_of(&predicate), bound)?,
    };

    rewriter.replace(cmpf.op, &[result]);
    Some(())
}

/// `lt` for both `olt` and `ult`, which differ only for NaN.
fn relation_of(predicate: &str) -> &str {
    &predicate[1..]
}

fn is_fraction(number: Float) -> bool {
    number.to_integer(Rounding::Down) != number.to_integer(Rounding::Up)
}

/// The outcome, if it is the same for every whole number in the range.
fn known_outcome(predicate: &str, [least, greatest]: [Float; 2], bound: Float) -> Option<bool> {
    match predicate {
        "ord" => Some(true),
        "uno" => Some(false),
        _ if greatest.compare(bound)?.is_lt() => Some(holds(relation_of(predicate), Ordering::Less)),
        _ if least.compare(bound)?.is_gt() => Some(holds(relation_of(predicate), Ordering::Greater)),
        "oeq" | "ueq" if is_fraction(bound) => Some(false),
        "one" | "une" if is_fraction(bound) => Some(true),
        _ => None,
    }
}

fn insert_integer_comparison(
    rewriter: &mut Rewriter,
    converted: &Converted,
    relation: &str,
    bound: Float,
) -> Option<Value> {
    ensure(bound.is_finite() && !converted.may_round_across(bound))?;

    // A fraction is cut towards zero, and the relation says on which side the whole number falls.
    let whole = bound.to_integer(Rounding::TowardZero)?;
    let relation = match relation {
        _ if !is_fraction(bound) => relation,
        "lt" | "le" if bound.is_negative() => "lt",
        "lt" | "le" => "le",
        _ if bound.is_negative() => "ge",
        _ => "gt",
    };
    let sign = match relation {
        "eq" | "ne" => "",
        _ if converted.is_signed => "s",
        _ => "u",
    };

    let ty = rewriter.ty(converted.integer);
    let whole = Attr::constant(ty, Scalar::Int(Int::from_big(converted.width, whole)));
    let whole = rewriter.constant("", &whole, ty)?;
    Some(insert_cmpi(rewriter, &format!("{sign}{relation}"), converted.integer, whole))
}
