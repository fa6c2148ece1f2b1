//! Conversions between element types.

use super::elements::{Elements, OPEN};
use crate::support::rewriting::boolean;
use crate::support::scalar::{exact, read};
use analysis::fold::{Fold, FoldTable, Folder};
use ir::{Attr, Float, Int, Op, Rounding, Scalar, Type};
use num_bigint::BigInt;
use ods::TypedOp;
use ops::chlo::ConstantLike;
use ops::stablehlo::{DynamicIota, Iota, ReducePrecision};

pub fn register(evaluators: &mut FoldTable) {
    evaluators.add([Iota::NAMES, DynamicIota::NAMES], evaluate_iota);
    evaluators.add_typed(evaluate_constant_like);
}

fn evaluate_iota(folder: &Folder, op: Op) -> Option<Fold> {
    let ty = folder.result_type(op);
    let axis = folder.int_attr(op, Iota::IOTA_DIMENSION)? as usize;
    let elements = Elements { folder, op, from: Type::i64(), to: ty.element() };

    let length = folder.affordable(ty.with_dims(&[*ty.dims()?.get(axis)?]))?;
    let number = |index: usize| convert(elements, &[Scalar::Int(Int::new(64, index as i64))]);
    let numbers: Vec<Scalar> = (0..length).map(number).collect::<Option<_>>()?;

    folder.generate(ty, |position| Some(numbers[position[axis] as usize].clone())).map(Fold::computed)
}

fn evaluate_constant_like(folder: &Folder, constant: ConstantLike) -> Option<Fold> {
    let ty = constant.result_type(folder).with_dims(folder.known_dims(constant.operand(folder))?);
    ty.element_count()?;

    Some(Fold::computed(Attr::constant(ty, constant.value(folder)?.as_uniform()?)))
}

/// The specification leaves the result open where the target type lacks the number. A float first loses its fraction
/// on the way to an integer.
pub fn convert(Elements { folder, from, to, .. }: Elements, operands: &[Scalar]) -> Option<Scalar> {
    converted(&operands[0], from, to, &|| folder.choose(OPEN))
}

/// As XLA converts: floats round to nearest, integers wrap, and a float that becomes an integer saturates.
pub fn convert_freely(value: &Scalar, from: Type, to: Type) -> Option<Scalar> {
    if from == to { Some(value.clone()) } else { converted(value, from, to, &|| Some(())) }
}

/// `allow_inexact` is asked before a result that is not the same number.
fn converted(value: &Scalar, from: Type, to: Type, allow_inexact: &dyn Fn() -> Option<()>) -> Option<Scalar> {
    let from = from.complex_element().unwrap_or(from);

    if let Some(part) = to.complex_element() {
        let [real, imaginary] = match value {
            Scalar::Complex(parts) => parts.each_ref().map(|value| converted(value, from, part, allow_inexact)),
            real => [converted(real, from, part, allow_inexact), Scalar::of(part, 0)],
        };
        return Some(Scalar::Complex(Box::new([real?, imaginary?])));
    }

    match (value, to.float_format()) {
        (Scalar::Complex(parts), _) => converted(&parts[0], from, to, allow_inexact),
        (Scalar::Int(int), Some(format)) => {
            let number = read(int, from);
            let float = Float::from_integer(format, &number)?;
            if float.to_integer(Rounding::TowardZero) != Some(number) {
                allow_inexact()?;
            }
            Some(Scalar::Float(float))
        }
        (Scalar::Float(float), Some(format)) => {
            let rounded = || allow_inexact().and_then(|()| float.convert(format, Rounding::NearestEven));
            float.convert_exactly(format).or_else(rounded).map(Scalar::Float)
        }
        (Scalar::Int(int), None) if to == Type::i1() => Some(boolean(!int.is_zero())),
        (Scalar::Float(float), None) if to == Type::i1() => Some(boolean(!float.is_zero())),
        (Scalar::Int(int), None) => exact(to, read(int, from)).or_else(|| {
            allow_inexact()?;
            Some(Scalar::Int(Int::from_big(to.width()?, read(int, from))))
        }),
        (Scalar::Float(float), None) => {
            let whole = float.to_integer(Rounding::TowardZero).and_then(|whole| exact(to, whole));
            whole.or_else(|| allow_inexact().and_then(|()| nearest_end(*float, to)))
        }
        (Scalar::String(_), _) => None,
    }
}

/// For a float outside the range of an integer type. A NaN becomes 0.
fn nearest_end(float: Float, ty: Type) -> Option<Scalar> {
    let width = ty.width()?;

    Some(Scalar::Int(match (float.is_negative(), ty.is_unsigned_int()) {
        _ if float.is_nan() => Int::new(width, 0),
        (true, true) => Int::new(width, 0),
        (false, true) => Int::new(width, -1),
        (true, false) => Int::signed_min(width),
        (false, false) => Int::signed_max(width),
    }))
}

/// Rounds the mantissa, and then flushes what the narrower exponent cannot hold.
pub fn reduce_precision(Elements { folder, op, .. }: Elements, operands: &[Scalar]) -> Option<Scalar> {
    let reduce = ReducePrecision::cast(folder, op)?;
    let float = operands[0].as_float()?;
    let format = float.format();
    if !float.is_finite() {
        // Without a mantissa there is no NaN.
        let has_nan = reduce.mantissa_bits(folder)? > 0;
        return if float.is_nan() && !has_nan { Float::infinity(format, false) } else { Some(float) }
            .map(Scalar::Float);
    }

    let fraction_bits = i64::from(format.precision()) - 1;
    let mut bits = BigInt::from(float.bits());
    if let dropped @ 1.. = fraction_bits - reduce.mantissa_bits(folder)? {
        let last_kept = u32::from(bits.bit(dropped as u64));
        bits = (bits + (BigInt::from(1) << (dropped - 1)) - 1 + last_kept) >> dropped << dropped;
    }
    let rounded = Float::from_bits(format, bits.try_into().ok()?);

    let exponent_bits = reduce.exponent_bits(folder)?;
    if exponent_bits >= i64::from(format.width()) - 1 - fraction_bits {
        return Some(Scalar::Float(rounded));
    }

    let bias = (1 << (exponent_bits - 1)) - 1;
    let result = match libm::ilogb(rounded.to_f64()) {
        exponent if exponent > bias => Float::infinity(format, float.is_negative())?,
        exponent if exponent <= -bias => Float::zero(format, float.is_negative())?,
        _ => rounded,
    };
    Some(Scalar::Float(result))
}
