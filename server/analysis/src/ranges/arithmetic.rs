//! The range of an operation's result, from those of its operands. What is undefined or poison adds nothing to it.

use super::range::Reading::{Signed, Unsigned};
use super::range::{Interval, READINGS, Range, Reading};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Rounding {
    TowardZero,
    Down,
    Up,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide(Reading, Rounding),
    Remainder(Reading),
    Min(Reading),
    Max(Reading),
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight(Reading),
}

impl Arithmetic {
    /// `None` if no operands give a result. `never_wraps` lists the readings in which overflow gives poison.
    pub fn apply(self, left: Range, right: Range, never_wraps: &[Reading]) -> Option<Range> {
        let pairs = left.halves().flat_map(|left| right.halves().map(move |right| (left, right)));
        pairs.filter_map(|(left, right)| self.on_halves(left, right, never_wraps)).reduce(Range::join)
    }

    /// The sign of each operand is the same throughout.
    fn on_halves(self, left: Range, right: Range, never_wraps: &[Reading]) -> Option<Range> {
        let width = left.width();
        let amounts = || right.read(Unsigned).meet(Interval { min: 0, max: i128::from(width) - 1 });
        let in_reading = |reading, compute: &dyn Fn(i128, i128) -> i128| {
            corners(left.read(reading), right.read(reading), &|left, right| Some(compute(left, right)))
        };
        let wrapping = |compute: fn(i128, i128) -> Option<i128>| {
            modular(width, never_wraps, |reading| corners(left.read(reading), right.read(reading), &compute))
        };

        let numbers = match self {
            Arithmetic::Add => return wrapping(i128::checked_add),
            Arithmetic::Subtract => return wrapping(i128::checked_sub),
            Arithmetic::Multiply => return wrapping(i128::checked_mul),
            Arithmetic::ShiftLeft => {
                let amounts = amounts()?;
                let shift = |number: i128, amount: i128| number.checked_mul(1 << amount);
                return modular(width, never_wraps, |reading| corners(left.read(reading), amounts, &shift));
            }
            Arithmetic::ShiftRight(reading) => {
                corners(left.read(reading), amounts()?, &|number, amount| Some(number >> amount))?
            }
            Arithmetic::Divide(reading, rounding) => {
                let divisors = right.read(reading).split_at_zero(1).next()?;
                corners(left.read(reading), divisors, &|dividend, divisor| Some(divide(dividend, divisor, rounding)))?
            }
            Arithmetic::Remainder(reading) => {
                remainders(left.read(reading), right.read(reading).split_at_zero(1).next()?)
            }
            Arithmetic::Min(reading) => in_reading(reading, &i128::min)?,
            Arithmetic::Max(reading) => in_reading(reading, &i128::max)?,
            Arithmetic::And | Arithmetic::Or | Arithmetic::Xor => {
                self.on_bits(left.read(Unsigned), right.read(Unsigned))
            }
        };
        Some(Range::wrapping(width, numbers))
    }

    fn on_bits(self, left: Interval, right: Interval) -> Interval {
        let one = spanned_bits(left);
        let other = spanned_bits(right);

        match self {
            Arithmetic::And => {
                Interval { min: one.min & other.min, max: (one.max & other.max).min(left.max).min(right.max) }
            }
            Arithmetic::Or => {
                Interval { min: (one.min | other.min).max(left.min).max(right.min), max: one.max | other.max }
            }
            _ if is_flipping(right, one) => flipped(left, right.min),
            _ if is_flipping(left, other) => flipped(right, left.min),
            _ => {
                let varying = (one.min ^ one.max) | (other.min ^ other.max);
                let fixed = (one.min ^ other.min) & !varying;
                Interval { min: fixed, max: fixed | varying }
            }
        }
    }
}

/// The interval with each bit that may vary in it cleared at one end and set at the other.
fn spanned_bits(numbers: Interval) -> Interval {
    let varying = (1 << (i128::BITS - (numbers.min ^ numbers.max).leading_zeros())) - 1;
    Interval { min: numbers.min & !varying, max: numbers.max | varying }
}

/// Whether `mask` is one number that flips all of the bits that vary, or none. That keeps an interval in one piece.
fn is_flipping(mask: Interval, bits: Interval) -> bool {
    let varying = bits.min ^ bits.max;
    mask.min == mask.max && [0, varying].contains(&(mask.min & varying))
}

fn flipped(numbers: Interval, mask: i128) -> Interval {
    let ends = [numbers.min ^ mask, numbers.max ^ mask];
    Interval { min: ends[0].min(ends[1]), max: ends[0].max(ends[1]) }
}

/// For a function that is monotonic in each argument. `None` if it overflows.
fn corners(left: Interval, right: Interval, compute: &dyn Fn(i128, i128) -> Option<i128>) -> Option<Interval> {
    Interval::around([
        compute(left.min, right.min)?,
        compute(left.min, right.max)?,
        compute(left.max, right.min)?,
        compute(left.max, right.max)?,
    ])
}

/// For an operation whose bits are the same in both readings, so that each bounds the result.
fn modular(width: u32, never_wraps: &[Reading], exact: impl Fn(Reading) -> Option<Interval>) -> Option<Range> {
    let mut range = Range::full(width);

    for reading in READINGS {
        let Some(numbers) = exact(reading) else { continue };
        let numbers = if never_wraps.contains(&reading) { numbers.meet(reading.limits(width))? } else { numbers };
        range = range.meet(Range::wrapping(width, numbers))?;
    }
    Some(range)
}

fn divide(dividend: i128, divisor: i128, rounding: Rounding) -> i128 {
    let quotient = dividend / divisor;
    let is_exact = dividend % divisor == 0;
    let is_negative = (dividend < 0) != (divisor < 0);

    match rounding {
        Rounding::Down if !is_exact && is_negative => quotient - 1,
        Rounding::Up if !is_exact && !is_negative => quotient + 1,
        _ => quotient,
    }
}

/// Neither interval has both signs, and no divisor is zero.
fn remainders(dividends: Interval, divisors: Interval) -> Interval {
    let negated = |numbers: Interval| Interval { min: -numbers.max, max: -numbers.min };
    if dividends.min < 0 {
        return negated(remainders(negated(dividends), divisors));
    }
    let divisors = if divisors.min < 0 { negated(divisors) } else { divisors };

    let has_one_quotient = dividends.min / divisors.max == dividends.max / divisors.min;
    if has_one_quotient {
        return Interval { min: dividends.min % divisors.max, max: dividends.max % divisors.min };
    }
    Interval { min: 0, max: dividends.max.min(divisors.max - 1) }
}

impl Range {
    /// The remainder of a division that rounds down, as affine expressions have it.
    pub fn modulo(self, divisor: Range) -> Option<Range> {
        let divisors = Interval::new(divisor.read(Signed).min.max(1), divisor.read(Signed).max)?;
        let dividends = self.read(Signed);

        let numbers = if dividends.min >= 0 {
            remainders(dividends, divisors)
        } else {
            Interval { min: 0, max: divisors.max - 1 }
        };
        Some(Range::wrapping(self.width(), numbers))
    }
}
