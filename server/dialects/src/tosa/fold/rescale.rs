//! The values of `tosa.rescale` and of the other ops that scale integers.

use super::elements::{rounded_shift, saturated};
use super::evaluate::Layer;
use crate::support::rewriting::{elementwise, ensure};
use crate::support::scalar::exact;
use analysis::fold::{Fold, Folder};
use ir::{Attr, Scalar, Signedness, Type, TypeKind};
use num_bigint::{BigInt, Sign};
use ops::tosa::{ApplyScale, Rescale};
use std::ops::RangeInclusive;

/// The specification leaves the result open for any other shift.
const SHIFTS: RangeInclusive<i64> = 2..=62;

/// `DOUBLE_ROUND` first rounds at this bit, if the shift goes beyond it.
const FIRST_ROUNDING_BIT: i64 = 31;

pub fn rescale(layer: &Layer) -> Option<Attr> {
    let folder = layer.folder;
    let rescale: Rescale = layer.typed()?;

    let mode = rescale.rounding_mode(folder)?;
    let rounds_twice = rounds_twice(folder, &mode)?;

    let input_is_unsigned = rescale.input_unsigned(folder)?;
    let output_is_unsigned = rescale.output_unsigned(folder)?;
    let input_zero_point = number(layer.scalar(rescale.input_zp(folder))?, input_is_unsigned)?;
    let output_zero_point = number(layer.scalar(rescale.output_zp(folder))?, output_is_unsigned)?;

    let signedness = if output_is_unsigned { Signedness::Unsigned } else { Signedness::Signless };
    let output_element = Type::new(&TypeKind::Int(layer.elements.to.width()?, signedness));

    let is_per_channel = rescale.per_channel(folder)?;
    let multipliers = folder.ints(rescale.multiplier(folder))?;
    let shifts = folder.ints(rescale.shift(folder))?;

    folder.generate(layer.result_type, |position| {
        let channel = if is_per_channel { *position.last()? as usize } else { 0 };
        let value = number(layer.input.at(position)?, input_is_unsigned)? - &input_zero_point;

        let scaled = apply_scale(value, *multipliers.get(channel)?, *shifts.get(channel)?, rounds_twice)?;
        saturated(output_element, scaled + &output_zero_point)
    })
}

fn rounds_twice(folder: &Folder, mode: &str) -> Option<bool> {
    if mode == "INEXACT_ROUND" {
        folder.choose("may round either way")?;
    }
    Some(mode == "DOUBLE_ROUND")
}

pub fn evaluate_apply_scale(folder: &Folder, scale: ApplyScale) -> Option<Fold> {
    let rounds_twice = rounds_twice(folder, &scale.rounding_mode(folder)?)?;

    elementwise(folder, scale.op, |operands| {
        let [Scalar::Int(value), Scalar::Int(multiplier), Scalar::Int(shift)] = operands else { return None };
        let scaled = apply_scale(value.signed(), multiplier.to_i64()?, shift.to_i64()?, rounds_twice)?;
        exact(scale.output_type(folder).element(), scaled)
    })
}

/// An integer average multiplies by a reciprocal with this many bits.
const RECIPROCAL_BITS: u32 = 30;

pub fn divided_by_count(total: BigInt, count: u64) -> Option<BigInt> {
    let count_bits = count.checked_next_power_of_two()?.ilog2();
    let multiplier = (((1u128 << RECIPROCAL_BITS) + 1) << count_bits).checked_div(count.into())?;
    apply_scale(total, multiplier as i64, (RECIPROCAL_BITS + count_bits).into(), false)
}

fn number(value: Scalar, is_unsigned: bool) -> Option<BigInt> {
    let int = value.as_int()?;
    Some(if is_unsigned { int.unsigned() } else { int.signed() })
}

/// `value * multiplier / 2^shift`, rounded.
fn apply_scale(value: BigInt, multiplier: i64, shift: i64, rounds_twice: bool) -> Option<BigInt> {
    ensure(SHIFTS.contains(&shift))?;

    let mut product = &value * multiplier;
    if rounds_twice && shift > FIRST_ROUNDING_BIT {
        let half = 1i64 << (FIRST_ROUNDING_BIT - 1);
        product += if value.sign() == Sign::Minus { -half } else { half };
    }

    Some(rounded_shift(product, shift as u64))
}
