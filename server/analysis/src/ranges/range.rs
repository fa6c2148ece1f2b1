//! The values that an integer may have, as one interval for its signed reading and one for its unsigned reading.

/// Wider integers have no range, so that every sum and signed product fits an `i128`.
pub const MAX_WIDTH: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Reading {
    Signed,
    Unsigned,
}

pub const READINGS: [Reading; 2] = [Reading::Signed, Reading::Unsigned];

/// Both ends belong to it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Interval {
    pub min: i128,
    pub max: i128,
}

impl Interval {
    /// `None` if it would be empty.
    pub fn new(min: i128, max: i128) -> Option<Interval> {
        (min <= max).then_some(Interval { min, max })
    }

    /// The smallest that holds the numbers.
    pub fn around(numbers: impl IntoIterator<Item = i128>) -> Option<Interval> {
        numbers.into_iter().map(|number| Interval { min: number, max: number }).reduce(Interval::hull)
    }

    pub fn hull(self, other: Interval) -> Interval {
        Interval { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn meet(self, other: Interval) -> Option<Interval> {
        Interval::new(self.min.max(other.min), self.max.min(other.max))
    }

    /// The part below zero, and the part from `least_positive` on.
    pub fn split_at_zero(self, least_positive: i128) -> impl Iterator<Item = Interval> + Clone {
        let parts = [Interval::new(self.min, self.max.min(-1)), Interval::new(self.min.max(least_positive), self.max)];
        parts.into_iter().flatten()
    }
}

impl Reading {
    /// All the numbers that so many bits stand for.
    pub fn limits(self, width: u32) -> Interval {
        let min = if self == Reading::Signed { -(1 << (width - 1)) } else { 0 };
        Interval { min, max: min + ((1 << width) - 1) }
    }

    /// What the low bits of the numbers stand for.
    fn wrapped(self, width: u32, numbers: Interval) -> Interval {
        let limits = self.limits(width);
        let modulus = 1i128 << width;
        // The modulus is a power of two, and dividing such wide numbers is slow.
        let min = (numbers.min.wrapping_sub(limits.min) & (modulus - 1)) + limits.min;

        match numbers.max.checked_sub(numbers.min) {
            Some(span) if span <= limits.max - min => Interval { min, max: min + span },
            _ => limits,
        }
    }
}

/// The integer lies in both intervals. Neither is empty.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Range {
    width: u32,
    signed: Interval,
    unsigned: Interval,
}

impl Range {
    pub fn full(width: u32) -> Range {
        Range { width, signed: Reading::Signed.limits(width), unsigned: Reading::Unsigned.limits(width) }
    }

    /// The integers whose bits are the low bits of one of the numbers.
    pub fn wrapping(width: u32, numbers: Interval) -> Range {
        let [signed, unsigned] = READINGS.map(|reading| reading.wrapped(width, numbers));
        Range { width, signed, unsigned }
    }

    pub fn constant(width: u32, number: i128) -> Range {
        Range::wrapping(width, Interval { min: number, max: number })
    }

    pub fn width(self) -> u32 {
        self.width
    }

    pub fn read(self, reading: Reading) -> Interval {
        if reading == Reading::Signed { self.signed } else { self.unsigned }
    }

    /// The signed reading of its only value.
    pub fn as_constant(self) -> Option<i128> {
        (self.signed.min == self.signed.max).then_some(self.signed.min)
    }

    pub fn join(self, other: Range) -> Range {
        Range {
            width: self.width,
            signed: self.signed.hull(other.signed),
            unsigned: self.unsigned.hull(other.unsigned),
        }
    }

    /// `None` if they have no value in common.
    pub fn meet(self, other: Range) -> Option<Range> {
        let signed = self.signed.meet(other.signed)?;
        let unsigned = self.unsigned.meet(other.unsigned)?;

        // On either side of zero both readings rise together, so each bounds the other there.
        let common = |half: Interval| {
            let unsigned_half = Reading::Unsigned.wrapped(self.width, half).meet(unsigned)?;
            Some(Range::wrapping(self.width, unsigned_half))
        };
        signed.split_at_zero(0).filter_map(common).reduce(Range::join)
    }

    /// The values whose reading lies in the interval.
    pub fn within(self, reading: Reading, numbers: Interval) -> Option<Range> {
        self.meet(Range::wrapping(self.width, numbers.meet(self.read(reading))?))
    }

    /// The parts in which the sign is the same throughout, so that both readings are exact.
    pub fn halves(self) -> impl Iterator<Item = Range> + Clone {
        self.signed.split_at_zero(0).filter_map(move |half| self.within(Reading::Signed, half))
    }

    /// After an extension that goes by `reading`, or a truncation.
    pub fn resized(self, width: u32, reading: Reading) -> Range {
        let parts = self.halves().map(|half| Range::wrapping(width, half.read(reading)));
        parts.reduce(Range::join).unwrap_or(Range::full(width))
    }

    /// Moves each end that has grown since `old` on to zero or to the end of a reading.
    pub fn widened(self, old: Range) -> Range {
        let signed = Reading::Signed.limits(self.width);

        let widen = |reading: Reading| {
            let limits = reading.limits(self.width);
            let Interval { mut min, mut max } = self.read(reading);

            if min < old.read(reading).min {
                min = if min >= 0 { 0 } else { limits.min };
            }
            if max > old.read(reading).max {
                max = if max <= signed.max { signed.max } else { limits.max };
            }
            Interval { min, max }
        };

        let [signed, unsigned] = READINGS.map(widen);
        Range { width: self.width, signed, unsigned }
    }
}
