//! Casts of constants, and casts that undo each other.

use super::CASTS;
use crate::support::rewriting::{elementwise, ensure, has_flags, mnemonic, same_type};
use crate::support::scalar;
use analysis::fold::{Fold, FoldTable, Folder};
use ir::{FloatFormat, Op, Rounding, Scalar, Value};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::arith::{Bitcast, Extf, Extsi, Extui, IndexCast, IndexCastui, ScalingExtf, Truncf, Trunci};

pub fn register(folds: &mut FoldTable) {
    folds.add(CASTS, fold_cast_of_constant);
    folds.add(Bitcast::NAME, same_type);

    folds.add_typed(fold_trunci_of_extension);
    folds.add_typed(fold_truncf_of_extf);
    folds.add_typed(fold_extf_of_truncf);
    folds.add([IndexCast::NAME, IndexCastui::NAME], fold_index_round_trip);
}

/// `sitofp(2)` → `2.0`
fn fold_cast_of_constant(folder: &Folder, op: Op) -> Option<Fold> {
    let name = mnemonic(folder, op);
    let target = folder.result_type(op).element();

    // Passes leave a rounded conversion to the target, whose rounding mode may differ.
    let rounding = folder.is_evaluating().then(|| rounding_of(folder, op));
    elementwise(folder, op, |operands| scalar::cast(name, &operands[0], target, rounding))
}

/// `scaling_extf(3, 2)` → `6.0` and `scaling_truncf(6.0, 2)` → `3`. The scale must be a bare exponent.
pub fn evaluate_scaling(folder: &Folder, op: Op) -> Option<Fold> {
    let target = folder.result_type(op).element().float_format()?;
    let rounding = rounding_of(folder, op);

    elementwise(folder, op, |operands| {
        let value = operands[0].as_float()?;
        let scale = operands[1].as_float().filter(|scale| scale.format() == FloatFormat::F8E8M0FNU)?;
        let [value, scale] = [value, scale].map(|float| float.convert(FloatFormat::F128, Rounding::NearestEven));

        let scaled = if folder.is(op, ScalingExtf::NAME) { value?.times(scale?) } else { value?.divided_by(scale?) };
        scaled?.convert(target, rounding).map(Scalar::Float)
    })
}

fn rounding_of(ir: &Ir, op: Op) -> Rounding {
    let mode = ir.enum_keywords(op, Truncf::ROUNDINGMODE);

    match mode.as_deref() {
        Some("downward") => Rounding::Down,
        Some("upward") => Rounding::Up,
        Some("toward_zero") => Rounding::TowardZero,
        Some("to_nearest_away") => Rounding::NearestAway,
        _ => Rounding::NearestEven,
    }
}

/// `trunci(extsi(x))` → `x`, and the same for `extui`
fn fold_trunci_of_extension(folder: &Folder, truncation: Trunci) -> Option<Fold> {
    Some(round_trip(before_extension(folder, truncation.r#in(folder))?))
}

/// `x`, if the value is `extsi(x)` or `extui(x)`.
pub fn before_extension(ir: &Ir, value: Value) -> Option<Value> {
    match Extsi::defining(ir, value) {
        Some(extension) => Some(extension.r#in(ir)),
        None => Some(Extui::defining(ir, value)?.r#in(ir)),
    }
}

/// `truncf(extf(x))` → `x`, if the wider format has every number of the narrower
fn fold_truncf_of_extf(folder: &Folder, truncation: Truncf) -> Option<Fold> {
    let extension = Extf::defining(folder, truncation.r#in(folder))?;
    let wide = truncation.in_type(folder).element().float_format()?;
    let narrow = truncation.out_type(folder).element().float_format()?;

    ensure(wide.holds(narrow))?;
    Some(round_trip(extension.r#in(folder)))
}

/// `extf(truncf(x))` → `x`, if both may skip the rounding
fn fold_extf_of_truncf(folder: &Folder, extension: Extf) -> Option<Fold> {
    let truncation = Truncf::defining(folder, extension.r#in(folder))?;

    ensure(has_flags(folder, extension.op, Extf::FASTMATH, &["contract"]))?;
    ensure(has_flags(folder, truncation.op, Truncf::FASTMATH, &["contract"]))?;
    Some(round_trip(truncation.r#in(folder)))
}

/// `index_cast(index_cast(x))` → `x`, if the type between them is no narrower
fn fold_index_round_trip(folder: &Folder, outer: Op) -> Option<Fold> {
    let inner = folder.producer(outer, 0, folder.name(outer))?;
    let middle_width = folder.operand_type(outer, 0).element().width()?;
    let width = folder.result_type(outer).element().width()?;

    ensure(middle_width >= width)?;
    Some(round_trip(*folder.operands(inner).first()?))
}

/// The folder refuses it unless `source` has the type of the result.
fn round_trip(source: Value) -> Fold {
    Fold::value(source, "the casts undo each other")
}
