//! What each op computes on one element. Roundings, roots and bit counts are exact; the rest is computed in `f64`.

use crate::support::rewriting::{boolean, ensure};
use ir::{Float, FloatFormat, Int, Rounding, Scalar};
use num_bigint::BigInt;
use ops::math;
use std::cmp::Ordering;

pub type Function = fn(&[Scalar]) -> Option<Scalar>;

/// Passes fold these for every type.
pub const ANY_FORMAT: &[(&str, Function)] = &[
    (math::Absf::NAME, |operands| exact(operands, |number| number.with_sign(false))),
    (math::Copysign::NAME, copy_sign),
    (math::Ceil::NAME, |operands| rounded(operands, Rounding::Up)),
    (math::Floor::NAME, |operands| rounded(operands, Rounding::Down)),
    (math::Roundeven::NAME, |operands| rounded(operands, Rounding::NearestEven)),
    (math::Isfinite::NAME, |operands| classified(operands, Float::is_finite)),
    (math::Isinf::NAME, |operands| classified(operands, Float::is_infinite)),
    (math::Isnan::NAME, |operands| classified(operands, Float::is_nan)),
    (math::Isnormal::NAME, |operands| classified(operands, is_normal)),
    (math::Absi::NAME, integer_magnitude),
    (math::Ipowi::NAME, integer_power),
    (math::Ctlz::NAME, |operands| bit_count(operands, |bits, width| width - bits.bits())),
    (math::Cttz::NAME, |operands| bit_count(operands, |bits, width| bits.trailing_zeros().unwrap_or(width))),
    (math::Ctpop::NAME, |operands| bit_count(operands, |bits, _| bits.magnitude().count_ones())),
];

/// Passes fold these for `f32` and `f64` only.
pub const C_LIBRARY: &[(&str, Function)] = &[
    (math::Round::NAME, |operands| rounded(operands, Rounding::NearestAway)),
    (math::Trunc::NAME, |operands| rounded(operands, Rounding::TowardZero)),
    (math::Sqrt::NAME, |operands| exact(operands, Float::sqrt)),
    (math::Acos::NAME, |operands| approximate(operands, libm::acos)),
    (math::Acosh::NAME, |operands| approximate(operands, libm::acosh)),
    (math::Asin::NAME, |operands| approximate(operands, libm::asin)),
    (math::Asinh::NAME, |operands| approximate(operands, libm::asinh)),
    (math::Atan::NAME, |operands| approximate(operands, libm::atan)),
    (math::Atan2::NAME, |operands| approximate_binary(operands, libm::atan2)),
    (math::Atanh::NAME, |operands| approximate(operands, libm::atanh)),
    (math::Cos::NAME, |operands| approximate(operands, libm::cos)),
    (math::Cosh::NAME, |operands| approximate(operands, libm::cosh)),
    (math::Erf::NAME, |operands| approximate(operands, libm::erf)),
    (math::Erfc::NAME, |operands| approximate(operands, libm::erfc)),
    (math::Exp::NAME, |operands| approximate(operands, libm::exp)),
    (math::Exp2::NAME, |operands| approximate(operands, libm::exp2)),
    (math::Expm1::NAME, |operands| approximate(operands, libm::expm1)),
    (math::Log::NAME, |operands| approximate(operands, libm::log)),
    (math::Log10::NAME, |operands| approximate(operands, libm::log10)),
    (math::Log1p::NAME, |operands| approximate(operands, libm::log1p)),
    (math::Log2::NAME, |operands| approximate(operands, libm::log2)),
    (math::Powf::NAME, |operands| approximate_binary(operands, libm::pow)),
    (math::Sin::NAME, |operands| approximate(operands, libm::sin)),
    (math::Sinh::NAME, |operands| approximate(operands, libm::sinh)),
    (math::Tan::NAME, |operands| approximate(operands, libm::tan)),
    (math::Tanh::NAME, |operands| approximate(operands, libm::tanh)),
];

/// Passes leave these alone.
pub const SHOWN_ONLY: &[(&str, Function)] = &[
    (math::Cbrt::NAME, |operands| approximate(operands, libm::cbrt)),
    (math::Clampf::NAME, clamp),
    (math::Fma::NAME, fused_multiply_add),
    (math::Fpowi::NAME, power_with_integer_exponent),
    (math::Rsqrt::NAME, |operands| approximate(operands, |number| number.sqrt().recip())),
];

fn exact(operands: &[Scalar], function: impl Fn(Float) -> Option<Float>) -> Option<Scalar> {
    function(operands.first()?.as_float()?).map(Scalar::Float)
}

fn rounded(operands: &[Scalar], rounding: Rounding) -> Option<Scalar> {
    exact(operands, |number| number.round_to_integral(rounding))
}

fn classified(operands: &[Scalar], is_in_class: fn(Float) -> bool) -> Option<Scalar> {
    Some(boolean(is_in_class(operands.first()?.as_float()?)))
}

fn is_normal(number: Float) -> bool {
    number.is_finite() && !number.is_zero() && !number.is_subnormal()
}

fn copy_sign(operands: &[Scalar]) -> Option<Scalar> {
    let [magnitude, sign] = operands else { return None };
    magnitude.as_float()?.with_sign(sign.as_float()?.is_negative()).map(Scalar::Float)
}

fn fused_multiply_add(operands: &[Scalar]) -> Option<Scalar> {
    let [left, right, addend] = operands else { return None };
    left.as_float()?.fused_multiply_add(right.as_float()?, addend.as_float()?).map(Scalar::Float)
}

fn clamp(operands: &[Scalar]) -> Option<Scalar> {
    let [number, least, greatest] = operands else { return None };

    let capped = number.as_float()?.extreme(greatest.as_float()?, Ordering::Less, true);
    Some(Scalar::Float(capped.extreme(least.as_float()?, Ordering::Greater, true)))
}

/// Applies the function to the first operand in `f64`, and rounds the result to that operand's format.
pub fn approximate(operands: &[Scalar], function: impl Fn(f64) -> f64) -> Option<Scalar> {
    let number = operands.first()?.as_float()?;
    let format = number.format();
    ensure(FloatFormat::F64.holds(format))?;

    let value = function(number.to_f64());
    // The sign and payload of a computed NaN differ between processors.
    let result = if value.is_nan() { Float::nan(format, false) } else { Float::from_f64(format, value) };
    result.map(Scalar::Float)
}

fn approximate_binary(operands: &[Scalar], function: fn(f64, f64) -> f64) -> Option<Scalar> {
    let right = operands.get(1)?.as_float()?.to_f64();
    approximate(operands, |left| function(left, right))
}

fn power_with_integer_exponent(operands: &[Scalar]) -> Option<Scalar> {
    let exponent = operands.get(1)?.as_int()?.to_i64()?;

    // As an `f64` a large exponent is always even, so the sign is taken from the integer.
    approximate(operands, |base| {
        let magnitude = libm::pow(base.abs(), exponent as f64);
        if exponent % 2 == 0 { magnitude } else { magnitude.copysign(base) }
    })
}

fn integer_magnitude(operands: &[Scalar]) -> Option<Scalar> {
    let number = operands.first()?.as_int()?;
    Some(Scalar::Int(if number.is_negative() { number.neg() } else { number.clone() }))
}

/// `count` takes the bits and their number.
fn bit_count(operands: &[Scalar], count: fn(BigInt, u64) -> u64) -> Option<Scalar> {
    let number = operands.first()?.as_int()?;

    let count = count(number.unsigned(), number.width().into());
    Some(Scalar::Int(Int::new(number.width(), count as i64)))
}

fn integer_power(operands: &[Scalar]) -> Option<Scalar> {
    let [Scalar::Int(base), Scalar::Int(exponent)] = operands else { return None };
    let width = base.width();

    // The reciprocal of anything but 1 and -1 is cut to zero, and zero has none.
    if exponent.is_negative() && !base.is_one() && !base.is_all_ones() {
        ensure(!base.is_zero())?;
        return Some(Scalar::Int(Int::new(width, 0)));
    }

    let modulus = BigInt::from(1) << width;
    let power = base.unsigned().modpow(&exponent.unsigned(), &modulus);
    Some(Scalar::Int(Int::from_big(width, power)))
}
