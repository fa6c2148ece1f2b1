//! Comparisons whose outcome is known.

use super::casts::before_extension;
use crate::support::rewriting::{boolean, elementwise, ensure};
use crate::support::scalar::{holds, holds_for_ints};
use analysis::fold::{Fold, FoldTable, Folder, uniform};
use ir::Float;
use ops::arith::{Cmpf, Cmpi};
use std::cmp::Ordering;

pub fn register(folds: &mut FoldTable) {
    folds.add_typed(fold_cmpi_of_same);
    folds.add_typed(fold_cmpi_of_constants);
    folds.add_typed(fold_cmpi_of_boolean);

    folds.add_typed(fold_cmpf_of_nan);
    folds.add_typed(fold_cmpf_of_constants);
}

/// `x <= x` → `true`
fn fold_cmpi_of_same(folder: &Folder, cmpi: Cmpi) -> Option<Fold> {
    ensure(cmpi.lhs(folder) == cmpi.rhs(folder))?;

    let outcome = holds(&cmpi.predicate(folder)?, Ordering::Equal);
    let value = uniform(cmpi.result_type(folder), outcome.into())?;
    Some(Fold::constant(value, "a value is compared with itself"))
}

/// `2 < 3` → `true`
fn fold_cmpi_of_constants(folder: &Folder, cmpi: Cmpi) -> Option<Fold> {
    let predicate = cmpi.predicate(folder)?;

    elementwise(folder, cmpi.op, |operands| {
        Some(boolean(holds_for_ints(&predicate, operands[0].as_int()?, operands[1].as_int()?)))
    })
}

/// `flag != 0` → `flag`, also through an extension, and `flag == 1` → `flag`
fn fold_cmpi_of_boolean(folder: &Folder, cmpi: Cmpi) -> Option<Fold> {
    let tested = cmpi.lhs(folder);
    let constant = folder.int(cmpi.rhs(folder))?;

    let flag = match cmpi.predicate(folder)?.as_str() {
        "ne" if constant.is_zero() => before_extension(folder, tested).unwrap_or(tested),
        "eq" if constant.is_one() => tested,
        _ => return None,
    };

    ensure(folder.ty(flag) == cmpi.result_type(folder))?;
    Some(Fold::value(flag, "testing a boolean gives the boolean"))
}

/// `cmpf(olt, x, NaN)` → `false`
fn fold_cmpf_of_nan(folder: &Folder, cmpf: Cmpf) -> Option<Fold> {
    let is_nan = |operand| folder.float(operand).is_some_and(Float::is_nan);
    ensure(may_fold(folder, cmpf))?;
    ensure(is_nan(cmpf.lhs(folder)) || is_nan(cmpf.rhs(folder)))?;

    let outcome = holds_for_floats(&cmpf.predicate(folder)?, None);
    Some(Fold::constant(uniform(cmpf.result_type(folder), outcome.into())?, "NaN is unordered"))
}

/// `cmpf(olt, 2.0, 3.0)` → `true`
fn fold_cmpf_of_constants(folder: &Folder, cmpf: Cmpf) -> Option<Fold> {
    ensure(may_fold(folder, cmpf))?;
    let predicate = cmpf.predicate(folder)?;

    elementwise(folder, cmpf.op, |operands| {
        let order = operands[0].as_float()?.compare(operands[1].as_float()?);
        Some(boolean(holds_for_floats(&predicate, order)))
    })
}

/// Passes compare only scalar floats, as MLIR's do.
fn may_fold(folder: &Folder, cmpf: Cmpf) -> bool {
    cmpf.result_type(folder).shaped().is_none() || folder.is_evaluating()
}

/// `order` is `None` if an operand is NaN.
pub fn holds_for_floats(predicate: &str, order: Option<Ordering>) -> bool {
    match (predicate, order) {
        ("false", _) | ("uno", Some(_)) => false,
        ("true", _) | ("ord", Some(_)) => true,
        (_, Some(order)) => holds(predicate, order),
        (_, None) => predicate.starts_with('u'),
    }
}
