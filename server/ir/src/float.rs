//! Floats of every format. An operation is computed exactly on big integers and rounded once.

use crate::float_format::{FloatFormat, Specials};
use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};
use std::cmp::Ordering;

/// Equality is on the bits; `compare` is the arithmetic one.
/// An operation gives `None` where the format has no value for its result.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Float {
    format: FloatFormat,
    /// Two halves, to keep the alignment of attributes at eight bytes.
    bits: [u64; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Rounding {
    NearestEven,
    NearestAway,
    Down,
    Up,
    TowardZero,
}

/// `mantissa × 2^exponent`.
struct Exact {
    negative: bool,
    mantissa: BigUint,
    exponent: i64,
}

impl Exact {
    fn scaled_to(&self, exponent: i64) -> BigInt {
        let sign = if self.negative { Sign::Minus } else { Sign::Plus };
        BigInt::from_biguint(sign, &self.mantissa << (self.exponent - exponent))
    }

    /// The nearest multiple of `2^exponent`, in that unit.
    fn rounded_at(&self, exponent: i64, rounding: Rounding) -> BigUint {
        let Ok(dropped @ 1..) = u64::try_from(exponent - self.exponent) else {
            return &self.mantissa << (self.exponent - exponent);
        };
        let kept = &self.mantissa >> dropped;
        let half = self.mantissa.bit(dropped - 1);
        let below_half = self.mantissa.trailing_zeros().is_some_and(|zeros| zeros < dropped - 1);
        let away = match rounding {
            Rounding::NearestEven => half && (below_half || kept.is_odd()),
            Rounding::NearestAway => half,
            Rounding::Down => (half || below_half) && self.negative,
            Rounding::Up => (half || below_half) && !self.negative,
            Rounding::TowardZero => false,
        };
        kept + u32::from(away)
    }

    fn sum(&self, other: &Exact) -> Exact {
        let exponent = self.exponent.min(other.exponent);
        let sum = self.scaled_to(exponent) + other.scaled_to(exponent);
        let negative = if sum.is_zero() { self.negative && other.negative } else { sum.is_negative() };
        Exact { negative, mantissa: sum.into_parts().1, exponent }
    }

    fn product(&self, other: &Exact) -> Exact {
        let (mantissa, exponent) = (&self.mantissa * &other.mantissa, self.exponent + other.exponent);
        Exact { negative: self.negative != other.negative, mantissa, exponent }
    }
}

fn ones(count: u32) -> u128 {
    u128::MAX.checked_shr(128 - count).unwrap_or(0)
}

/// Enough extra bits that a quotient or root of any format rounds correctly.
const GUARD_BITS: i64 = 256;

impl Float {
    pub fn from_bits(format: FloatFormat, bits: u128) -> Float {
        let bits = bits & ones(format.width());
        Float { format, bits: [bits as u64, (bits >> 64) as u64] }
    }

    pub fn from_f64(format: FloatFormat, value: f64) -> Option<Float> {
        match format {
            FloatFormat::F32 if !value.is_nan() => Some(Float::from_bits(format, (value as f32).to_bits().into())),
            _ => Float::from_bits(FloatFormat::F64, value.to_bits().into()).convert(format, Rounding::NearestEven),
        }
    }

    pub fn from_integer(format: FloatFormat, value: &BigInt) -> Option<Float> {
        let exact = Exact { negative: value.is_negative(), mantissa: value.magnitude().clone(), exponent: 0 };
        Float::round(format, &exact, Rounding::NearestEven)
    }

    fn assemble(format: FloatFormat, negative: bool, exponent: u128, fraction: u128) -> Float {
        let leading = u128::from(format == FloatFormat::F80 && exponent != 0) << 63;
        let sign = u128::from(negative && format.has_sign()) << (format.width() - 1);
        Float::from_bits(format, sign | exponent << format.stored_bits() | leading | fraction)
    }

    pub fn infinity(format: FloatFormat, negative: bool) -> Option<Float> {
        let layout = format.layout();
        (layout.specials == Specials::Ieee).then(|| Float::assemble(format, negative, ones(layout.exponent_bits), 0))
    }

    pub fn nan(format: FloatFormat, negative: bool) -> Option<Float> {
        let layout = format.layout();
        let top = ones(layout.exponent_bits);
        match layout.specials {
            Specials::Ieee => Some(Float::assemble(format, negative, top, 1 << (layout.fraction_bits - 1))),
            Specials::NanIsAllOnes => Some(Float::assemble(format, negative, top, ones(layout.fraction_bits))),
            Specials::NanIsNegativeZero => Some(Float::assemble(format, true, 0, 0)),
            Specials::FiniteOnly => None,
        }
    }

    /// The finite value of the greatest magnitude.
    pub fn largest(format: FloatFormat, negative: bool) -> Float {
        let layout = format.layout();
        let reserved = match layout.specials {
            Specials::Ieee => 1 << layout.fraction_bits,
            Specials::NanIsAllOnes => 1,
            Specials::NanIsNegativeZero | Specials::FiniteOnly => 0,
        };
        let magnitude = ones(layout.exponent_bits + layout.fraction_bits) - reserved;
        Float::assemble(format, negative, magnitude >> layout.fraction_bits, magnitude & ones(layout.fraction_bits))
    }

    pub fn zero(format: FloatFormat, negative: bool) -> Option<Float> {
        let negative = negative && format.layout().specials != Specials::NanIsNegativeZero;
        format.has_sign().then(|| Float::assemble(format, negative, 0, 0))
    }

    /// What a result too large for the format becomes.
    fn beyond_range(format: FloatFormat, negative: bool) -> Option<Float> {
        Float::infinity(format, negative).or_else(|| Float::nan(format, negative))
    }

    fn round(format: FloatFormat, exact: &Exact, rounding: Rounding) -> Option<Float> {
        if exact.negative && !format.has_sign() {
            return None;
        }
        let layout = format.layout();
        let fraction_bits = i64::from(layout.fraction_bits);
        let smallest_unit = i64::from(format.has_sign()) - layout.bias - fraction_bits;
        let unit = smallest_unit.max(exact.exponent + exact.mantissa.bits() as i64 - 1 - fraction_bits);
        let mantissa = exact.rounded_at(unit, rounding).to_u128()?;
        if mantissa == 0 {
            return Float::zero(format, exact.negative);
        }
        // A carry out of the mantissa raises the exponent by itself when the two are added.
        let steps = ((unit - smallest_unit) as u128).min(1 << layout.exponent_bits);
        let magnitude = (steps << fraction_bits) + mantissa - u128::from(!format.has_sign());
        let (exponent, fraction) = (magnitude >> fraction_bits, magnitude & ones(layout.fraction_bits));
        let largest = Float::largest(format, exact.negative);
        if (exponent, fraction) <= (largest.exponent(), largest.fraction()) {
            return Some(Float::assemble(format, exact.negative, exponent, fraction));
        }
        match (rounding, exact.negative) {
            (Rounding::TowardZero, _) | (Rounding::Up, true) | (Rounding::Down, false) => Some(largest),
            _ => Float::beyond_range(format, exact.negative),
        }
    }

    fn nearest(self, exact: &Exact) -> Option<Float> {
        Float::round(self.format, exact, Rounding::NearestEven)
    }

    pub fn format(self) -> FloatFormat {
        self.format
    }

    pub fn bits(self) -> u128 {
        u128::from(self.bits[1]) << 64 | u128::from(self.bits[0])
    }

    fn exponent(self) -> u128 {
        self.bits() >> self.format.stored_bits() & ones(self.format.layout().exponent_bits)
    }

    fn fraction(self) -> u128 {
        self.bits() & ones(self.format.layout().fraction_bits)
    }

    pub fn is_negative(self) -> bool {
        self.format.has_sign() && self.bits() >> (self.format.width() - 1) == 1
    }

    pub fn is_nan(self) -> bool {
        let layout = self.format.layout();
        match layout.specials {
            Specials::Ieee => self.exponent() == ones(layout.exponent_bits) && self.fraction() != 0,
            _ => Some(self) == Float::nan(self.format, self.is_negative()),
        }
    }

    pub fn is_infinite(self) -> bool {
        let layout = self.format.layout();
        layout.specials == Specials::Ieee && self.exponent() == ones(layout.exponent_bits) && self.fraction() == 0
    }

    pub fn is_finite(self) -> bool {
        !self.is_nan() && !self.is_infinite()
    }

    pub fn is_zero(self) -> bool {
        self.format.has_sign() && self.exponent() == 0 && self.fraction() == 0 && !self.is_nan()
    }

    pub fn is_subnormal(self) -> bool {
        self.exponent() == 0 && self.fraction() != 0
    }

    /// Whether this is exactly `value`, with the same sign of zero.
    pub fn is(self, value: f64) -> bool {
        Float::from_f64(self.format, value) == Some(self) && self.to_f64() == value
    }

    fn exact(self) -> Option<Exact> {
        let layout = self.format.layout();
        let normal = self.exponent() != 0 || !self.format.has_sign();
        self.is_finite().then(|| Exact {
            negative: self.is_negative(),
            mantissa: (self.fraction() | u128::from(normal) << layout.fraction_bits).into(),
            exponent: self.exponent() as i64 + i64::from(!normal) - layout.bias - i64::from(layout.fraction_bits),
        })
    }

    /// Exact except for `f80` and `f128`.
    pub fn to_f64(self) -> f64 {
        match self.format {
            FloatFormat::F32 => f32::from_bits(self.bits[0] as u32).into(),
            _ => self.convert(FloatFormat::F64, Rounding::NearestEven).map_or(f64::NAN, |x| f64::from_bits(x.bits[0])),
        }
    }

    pub fn to_integer(self, rounding: Rounding) -> Option<BigInt> {
        let exact = self.exact()?;
        Some(Exact { mantissa: exact.rounded_at(0, rounding), exponent: 0, ..exact }.scaled_to(0))
    }

    pub fn convert(self, format: FloatFormat, rounding: Rounding) -> Option<Float> {
        if format == self.format {
            return Some(self);
        }
        if let Some(exact) = self.exact() {
            return Float::round(format, &exact, rounding);
        }
        if self.is_infinite() {
            return Float::beyond_range(format, self.is_negative());
        }
        let (from, to) = (self.format.layout(), format.layout());
        let nan = Float::nan(format, self.is_negative() && from.specials != Specials::NanIsNegativeZero)?;
        if from.specials != Specials::Ieee || to.specials != Specials::Ieee {
            return Some(nan);
        }
        let payload = self.fraction() << (127 - from.fraction_bits) >> (127 - to.fraction_bits);
        Some(Float::from_bits(format, nan.bits() | payload))
    }

    /// The same value in another format, if that holds it without loss.
    pub fn convert_exactly(self, format: FloatFormat) -> Option<Float> {
        let converted = self.convert(format, Rounding::NearestEven)?;
        (converted.convert(self.format, Rounding::NearestEven) == Some(self)).then_some(converted)
    }

    pub fn round_to_integral(self, rounding: Rounding) -> Option<Float> {
        let Some(exact) = self.exact() else { return Some(self.quieted()) };
        self.nearest(&Exact { mantissa: exact.rounded_at(0, rounding), exponent: 0, ..exact })
    }

    pub fn with_sign(self, negative: bool) -> Option<Float> {
        let signless =
            self.format.layout().specials == Specials::NanIsNegativeZero && (self.is_zero() || self.is_nan());
        if signless || negative == self.is_negative() {
            return Some(self);
        }
        self.format.has_sign().then(|| Float::from_bits(self.format, self.bits() ^ 1 << (self.format.width() - 1)))
    }

    pub fn negated(self) -> Option<Float> {
        self.with_sign(!self.is_negative())
    }

    /// A NaN with its quiet bit set; any other value as it is.
    pub fn quieted(self) -> Float {
        match Float::nan(self.format, false) {
            Some(nan) if self.is_nan() => Float::from_bits(self.format, self.bits() | nan.bits()),
            _ => self,
        }
    }

    fn first_nan(operands: &[Float]) -> Option<Float> {
        operands.iter().find(|operand| operand.is_nan()).map(|nan| nan.quieted())
    }

    fn invalid(self) -> Option<Float> {
        Float::nan(self.format, false)
    }

    /// `None` if either is NaN.
    pub fn compare(self, other: Float) -> Option<Ordering> {
        let key = |x: Float| ((x.exponent() << 112 | x.fraction()) as i128) * if x.is_negative() { -1 } else { 1 };
        (!self.is_nan() && !other.is_nan()).then(|| key(self).cmp(&key(other)))
    }

    /// The operand that compares as `wanted` to the other, with `-0 < +0`. A NaN wins if `nan_wins`, and else loses.
    pub fn extreme(self, other: Float, wanted: Ordering, nan_wins: bool) -> Float {
        match self.compare(other) {
            None if self.is_nan() == nan_wins => self.quieted(),
            None => other.quieted(),
            Some(order) if order.then(other.is_negative().cmp(&self.is_negative())) == wanted => self,
            Some(_) => other,
        }
    }

    pub fn plus(self, other: Float) -> Option<Float> {
        Float::first_nan(&[self, other]).or_else(|| match (self.exact(), other.exact()) {
            (Some(a), Some(b)) => self.nearest(&a.sum(&b)),
            (None, None) if self != other => self.invalid(),
            (None, _) => Some(self),
            (_, None) => Some(other),
        })
    }

    pub fn minus(self, other: Float) -> Option<Float> {
        Float::first_nan(&[self, other]).or_else(|| self.plus(other.negated()?))
    }

    pub fn times(self, other: Float) -> Option<Float> {
        Float::first_nan(&[self, other]).or_else(|| match (self.exact(), other.exact()) {
            (Some(a), Some(b)) => self.nearest(&a.product(&b)),
            _ if self.is_zero() || other.is_zero() => self.invalid(),
            _ => Float::infinity(self.format, self.is_negative() != other.is_negative()),
        })
    }

    pub fn divided_by(self, other: Float) -> Option<Float> {
        let negative = self.is_negative() != other.is_negative();
        Float::first_nan(&[self, other]).or_else(|| match (self.exact(), other.exact()) {
            (Some(a), Some(b)) if !other.is_zero() => {
                let (quotient, rest) = (a.mantissa << GUARD_BITS).div_rem(&b.mantissa);
                let mantissa = quotient << 1 | BigUint::from(!rest.is_zero());
                self.nearest(&Exact { negative, mantissa, exponent: a.exponent - b.exponent - GUARD_BITS - 1 })
            }
            (None, None) => self.invalid(),
            (_, None) => Float::zero(self.format, negative),
            _ if self.is_zero() => self.invalid(),
            _ => Float::beyond_range(self.format, negative),
        })
    }

    /// The remainder with the dividend's sign, as C's `fmod`.
    pub fn remainder(self, other: Float) -> Option<Float> {
        Float::first_nan(&[self, other]).or_else(|| match (self.exact(), other.exact()) {
            (Some(a), Some(b)) if !other.is_zero() => {
                let exponent = a.exponent.min(b.exponent);
                let mantissa = (a.scaled_to(exponent) % b.scaled_to(exponent)).into_parts().1;
                self.nearest(&Exact { negative: a.negative, mantissa, exponent })
            }
            (Some(_), None) => Some(self),
            _ => self.invalid(),
        })
    }

    /// `self × factor + addend` with one rounding.
    pub fn fused_multiply_add(self, factor: Float, addend: Float) -> Option<Float> {
        Float::first_nan(&[self, factor, addend]).or_else(|| match (self.exact(), factor.exact(), addend.exact()) {
            (Some(a), Some(b), Some(c)) => self.nearest(&a.product(&b).sum(&c)),
            (Some(_), Some(_), None) => Some(addend),
            _ => self.times(factor)?.plus(addend),
        })
    }

    pub fn sqrt(self) -> Option<Float> {
        if self.is_negative() && !self.is_zero() && !self.is_nan() {
            return self.invalid();
        }
        let Some(exact) = self.exact() else { return Some(self.quieted()) };
        let shift = 2 * GUARD_BITS + exact.exponent.rem_euclid(2);
        let square = exact.mantissa << shift;
        let root = square.sqrt();
        let inexact = BigUint::from(&root * &root != square);
        let exponent = (exact.exponent - shift) / 2 - 1;
        self.nearest(&Exact { negative: exact.negative, mantissa: root << 1 | inexact, exponent })
    }
}

#[cfg(test)]
mod tests {
    use super::{Float, FloatFormat, Rounding};
    use proptest::prelude::{ProptestConfig, prop, prop_assert, prop_assert_eq, proptest};
    use proptest::test_runner::RngSeed;

    fn single(value: f32) -> Float {
        Float::from_bits(FloatFormat::F32, value.to_bits().into())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

        #[test]
        fn f32_agrees_with_the_hardware(a in prop::num::f32::ANY, b in prop::num::f32::ANY, c in prop::num::f32::ANY) {
            let (x, y) = (single(a), single(b));
            let pairs = [
                (x.plus(y), a + b),
                (x.minus(y), a - b),
                (x.times(y), a * b),
                (x.divided_by(y), a / b),
                (x.remainder(y), a % b),
                (x.sqrt(), a.sqrt()),
                (x.fused_multiply_add(y, single(c)), a.mul_add(b, c)),
                (x.round_to_integral(Rounding::NearestEven), a.round_ties_even()),
            ];
            for (ours, hardware) in pairs {
                let ours = ours.unwrap();
                prop_assert!(ours == single(hardware) || ours.is_nan() && hardware.is_nan(), "{ours:?} {hardware}");
            }
            prop_assert_eq!(x.compare(y), a.partial_cmp(&b));
        }
    }

    #[test]
    fn every_narrow_value_survives_a_trip_through_wider_formats() {
        for &format in FloatFormat::ALL.iter().filter(|format| format.width() <= 8) {
            for value in (0..1 << format.width()).map(|bits| Float::from_bits(format, bits)).filter(|x| !x.is_nan()) {
                assert_eq!(Float::from_f64(format, value.to_f64()), Some(value));
                assert!(value.convert_exactly(FloatFormat::F80).is_some());
            }
        }
    }

    #[test]
    fn formats_have_their_own_ranges() {
        assert_eq!(Float::largest(FloatFormat::F8E4M3FN, false).to_f64(), 448.0);
        assert_eq!(Float::largest(FloatFormat::F4E2M1FN, true).to_f64(), -6.0);
        assert_eq!(Float::from_f64(FloatFormat::F6E3M2FN, f64::INFINITY), None);
        assert_eq!(Float::from_f64(FloatFormat::F8E8M0FNU, 1.0).map(Float::bits), Some(127));
    }
}
