//! Two's-complement integers of any fixed width.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::cmp::Ordering;

/// The bits have no sign of their own: each operation says how it reads them. Arithmetic wraps.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Int {
    width: u32,
    signed: Magnitude,
}

/// `Big` holds only what does not fit `Small`, so equal values have equal representations.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
enum Magnitude {
    Small(i64),
    Big(Box<BigInt>),
}

macro_rules! wrapping {
    ($($name:ident $operator:tt),*) => {$(
        pub fn $name(&self, other: &Int) -> Int {
            match (self.to_i64(), other.to_i64()) {
                (Some(a), Some(b)) => Int::from_i128(self.width, i128::from(a) $operator i128::from(b)),
                _ => Int::from_big(self.width, self.signed() $operator other.signed()),
            }
        }
    )*};
}

impl Int {
    pub fn new(width: u32, value: i64) -> Int {
        let value = match width {
            0 => 0,
            1..64 => value << (64 - width) >> (64 - width),
            _ => value,
        };
        Int { width, signed: Magnitude::Small(value) }
    }

    pub fn from_bool(value: bool) -> Int {
        Int::new(1, value.into())
    }

    pub fn from_i128(width: u32, value: i128) -> Int {
        if width <= 64 { Int::new(width, value as i64) } else { Int::from_big(width, value.into()) }
    }

    /// Keeps the low `width` bits.
    pub fn from_big(width: u32, mut value: BigInt) -> Int {
        if value.bits() >= u64::from(width) {
            let modulus = BigInt::one() << width;
            value = value.mod_floor(&modulus);
            if width > 0 && value.bit(u64::from(width) - 1) {
                value -= modulus;
            }
        }
        match value.to_i64() {
            Some(small) => Int::new(width, small),
            None => Int { width, signed: Magnitude::Big(Box::new(value)) },
        }
    }

    /// `None` if the signed reading of `width` bits cannot hold the value.
    pub fn exact_signed(width: u32, value: BigInt) -> Option<Int> {
        Some(Int::from_big(width, value.clone())).filter(|int| int.signed() == value)
    }

    /// `None` if the unsigned reading of `width` bits cannot hold the value.
    pub fn exact_unsigned(width: u32, value: BigInt) -> Option<Int> {
        (!value.is_negative() && value.bits() <= width.into()).then(|| Int::from_big(width, value))
    }

    pub fn signed_min(width: u32) -> Int {
        Int::from_big(width, BigInt::one() << width.saturating_sub(1))
    }

    pub fn signed_max(width: u32) -> Int {
        Int::signed_min(width).not()
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    /// The signed reading, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        match self.signed {
            Magnitude::Small(value) => Some(value),
            Magnitude::Big(_) => None,
        }
    }

    /// The unsigned reading, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        match (self.to_i64(), self.width) {
            (Some(value), 1..=64) => Some(value as u64 & u64::MAX >> (64 - self.width)),
            _ => self.unsigned().to_u64(),
        }
    }

    pub fn signed(&self) -> BigInt {
        match &self.signed {
            Magnitude::Small(value) => (*value).into(),
            Magnitude::Big(value) => (**value).clone(),
        }
    }

    pub fn unsigned(&self) -> BigInt {
        if self.is_negative() { self.signed() + (BigInt::one() << self.width) } else { self.signed() }
    }

    pub fn is_zero(&self) -> bool {
        self.to_i64() == Some(0)
    }

    /// By the unsigned reading, so `true` is one.
    pub fn is_one(&self) -> bool {
        self.width > 0 && *self == Int::new(self.width, 1)
    }

    pub fn is_all_ones(&self) -> bool {
        self.to_i64() == Some(-1)
    }

    pub fn is_negative(&self) -> bool {
        match &self.signed {
            Magnitude::Small(value) => *value < 0,
            Magnitude::Big(value) => value.is_negative(),
        }
    }

    wrapping!(add +, sub -, mul *, and &, or |, xor ^);

    pub fn not(&self) -> Int {
        self.xor(&Int::new(self.width, -1))
    }

    pub fn neg(&self) -> Int {
        Int::new(self.width, 0).sub(self)
    }

    pub fn cmp_signed(&self, other: &Int) -> Ordering {
        match (self.to_i64(), other.to_i64()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.signed().cmp(&other.signed()),
        }
    }

    pub fn cmp_unsigned(&self, other: &Int) -> Ordering {
        self.is_negative().cmp(&other.is_negative()).then_with(|| self.cmp_signed(other))
    }

    /// A signed division by `divide`, which picks the rounding. `None` for a zero divisor or on overflow.
    pub fn divide_signed(&self, divisor: &Int, divide: fn(&BigInt, &BigInt) -> BigInt) -> Option<Int> {
        let divisor = Some(divisor.signed()).filter(|divisor| !divisor.is_zero())?;
        Int::exact_signed(self.width, divide(&self.signed(), &divisor))
    }

    /// An unsigned division by `divide`, which picks the rounding. `None` for a zero divisor.
    pub fn divide_unsigned(&self, divisor: &Int, divide: fn(&BigInt, &BigInt) -> BigInt) -> Option<Int> {
        (!divisor.is_zero()).then(|| Int::from_big(self.width, divide(&self.unsigned(), &divisor.unsigned())))
    }

    fn shift_amount(&self, amount: &Int) -> Option<u64> {
        amount.to_u64().filter(|&amount| amount < self.width.into())
    }

    /// `None` if the amount is the width or more, as for the other shifts.
    pub fn shl(&self, amount: &Int) -> Option<Int> {
        Some(Int::from_big(self.width, self.signed() << self.shift_amount(amount)?))
    }

    pub fn shr_signed(&self, amount: &Int) -> Option<Int> {
        Some(Int::from_big(self.width, self.signed() >> self.shift_amount(amount)?))
    }

    pub fn shr_unsigned(&self, amount: &Int) -> Option<Int> {
        Some(Int::from_big(self.width, self.unsigned() >> self.shift_amount(amount)?))
    }

    /// Sign-extends or truncates.
    pub fn resize_signed(&self, width: u32) -> Int {
        self.to_i64().map_or_else(|| Int::from_big(width, self.signed()), |value| Int::new(width, value))
    }

    /// Zero-extends or truncates.
    pub fn resize_unsigned(&self, width: u32) -> Int {
        Int::from_big(width, self.unsigned())
    }

    pub(crate) fn from_le_bytes(width: u32, bytes: &[u8]) -> Int {
        if bytes.len() > 8 {
            return Int::from_big(width, BigInt::from_signed_bytes_le(bytes));
        }
        Int::new(width, bytes.iter().rev().fold(0, |value, &byte| value << 8 | i64::from(byte)))
    }

    pub(crate) fn write_le_bytes(&self, length: usize, out: &mut Vec<u8>) {
        let end = out.len() + length;
        match self.to_u64() {
            Some(bits) => out.extend(bits.to_le_bytes()),
            None => out.extend(self.unsigned().to_bytes_le().1),
        }
        out.resize(end, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::Int;
    use num_bigint::BigInt;

    #[test]
    fn arithmetic_wraps_at_any_width() {
        assert_eq!(Int::new(8, 100).add(&Int::new(8, 100)).to_i64(), Some(-56));
        assert_eq!(Int::signed_max(100).add(&Int::new(100, 1)), Int::signed_min(100));
        assert_eq!(Int::new(128, i64::MAX).mul(&Int::new(128, 4)).signed(), BigInt::from(i64::MAX) * 4);
        assert_eq!(Int::new(37, -1).to_u64(), Some((1 << 37) - 1));
    }

    #[test]
    fn undefined_operations_have_no_result() {
        assert_eq!(Int::signed_min(16).divide_signed(&Int::new(16, -1), |a, b| a / b), None);
        assert_eq!(Int::new(16, 1).divide_unsigned(&Int::new(16, 0), |a, b| a / b), None);
        assert_eq!(Int::new(8, 1).shl(&Int::new(8, 8)), None);
    }
}
