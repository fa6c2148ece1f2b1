//! Comparisons and their predicates.

use crate::support::rewriting::*;
use crate::support::scalar::{holds, holds_for_ints};
use std::cmp::Ordering;

/// `order` is `None` if an operand is NaN.
fn holds_for_floats(predicate: &str, order: Option<Ordering>) -> bool {
    match (predicate, order) {
        ("false", _) | ("uno", Some(_)) => false,
        ("true", _) | ("ord", Some(_)) => true,
        (_, Some(order)) => holds(predicate, order),
        (_, None) => predicate.starts_with('u'),
    }
}

pub fn integers(f: &Folder, op: Op) -> Option<Fold> {
    let (predicate, (a, b)) = (f.enum_keywords(op, "predicate")?, sides(f, op));
    if a == b {
        let value = uniform(f.result_type(op), holds(&predicate, Ordering::Equal).into())?;
        return Some(Fold::constant(value, "a value is compared with itself"));
    }
    elementwise(f, op, |x| Some(boolean(holds_for_ints(&predicate, x[0].as_int()?, x[1].as_int()?)))).or_else(|| {
        let flag = match (predicate.as_str(), f.int(b)?) {
            ("ne", int) if int.is_zero() => {
                source_of(f, a, "arith.extsi").or_else(|| source_of(f, a, "arith.extui")).unwrap_or(a)
            }
            ("eq", int) if int.is_one() => a,
            _ => return None,
        };
        Some(Fold::value(flag, "testing a boolean gives the boolean"))
    })
}

pub fn floats(f: &Folder, op: Op) -> Option<Fold> {
    let (predicate, ty) = (f.enum_keywords(op, "predicate")?, f.result_type(op));
    ensure(ty.shaped().is_none() || f.is_evaluating())?;
    if f.operands(op).iter().any(|&operand| f.float(operand).is_some_and(Float::is_nan)) {
        return Some(Fold::constant(uniform(ty, holds_for_floats(&predicate, None).into())?, "NaN is unordered"));
    }
    elementwise(f, op, |x| Some(boolean(holds_for_floats(&predicate, x[0].as_float()?.compare(x[1].as_float()?)))))
}
