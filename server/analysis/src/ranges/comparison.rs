//! Comparisons of integers: when ranges decide one, and what one that holds says of its sides.

use super::range::{Interval, Range, Reading};
use ir::Value;

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const ANY_ORDER: u8 = LESS | EQUAL | GREATER;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Predicate {
    reading: Reading,
    /// The orders of the left side against the right for which it holds.
    orders: u8,
}

impl Predicate {
    pub const EQUAL: Predicate = Predicate { reading: Reading::Signed, orders: EQUAL };
    pub const DIFFERENT: Predicate = Predicate { reading: Reading::Signed, orders: LESS | GREATER };

    pub fn less(reading: Reading) -> Predicate {
        Predicate { reading, orders: LESS }
    }

    /// From a keyword such as `eq` or `ult`.
    pub fn parse(keyword: &str) -> Option<Predicate> {
        let reading = if keyword.starts_with('u') { Reading::Unsigned } else { Reading::Signed };

        let orders = match keyword.trim_start_matches(['s', 'u']) {
            "eq" => EQUAL,
            "ne" => LESS | GREATER,
            "lt" => LESS,
            "le" => LESS | EQUAL,
            "gt" => GREATER,
            "ge" => GREATER | EQUAL,
            _ => return None,
        };
        Some(Predicate { reading, orders })
    }

    pub fn negated(self) -> Predicate {
        Predicate { orders: ANY_ORDER & !self.orders, ..self }
    }

    /// The same with the sides exchanged.
    pub fn swapped(self) -> Predicate {
        let less = if self.orders & GREATER == 0 { 0 } else { LESS };
        let greater = if self.orders & LESS == 0 { 0 } else { GREATER };
        Predicate { orders: less | (self.orders & EQUAL) | greater, ..self }
    }

    /// Whether `other` holds of any two sides of which this does.
    pub fn implies(self, other: Predicate) -> bool {
        let ignores_reading = |predicate: Predicate| predicate.orders == predicate.swapped().orders;
        let are_comparable = self.reading == other.reading || ignores_reading(self) || ignores_reading(other);

        are_comparable && self.orders & !other.orders == 0
    }

    /// The values of `left` for which it may hold.
    pub fn restrict(self, left: Range, right: Range) -> Option<Range> {
        let own = left.read(self.reading);
        let other = right.read(self.reading);
        let within = |min: i128, max: i128| left.within(self.reading, Interval::new(min, max)?);

        let parts = [
            (LESS, within(own.min, other.max - 1)),
            (EQUAL, left.meet(right)),
            (GREATER, within(other.min + 1, own.max)),
        ];
        let allowed = parts.into_iter().filter(|(order, _)| self.orders & order != 0);
        allowed.filter_map(|(_, part)| part).reduce(Range::join)
    }

    /// The outcome, if it is the same for all values of the sides.
    pub fn decide(self, left: Range, right: Range) -> Option<bool> {
        if self.restrict(left, right).is_none() {
            return Some(false);
        }
        self.negated().restrict(left, right).is_none().then_some(true)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Side {
    Value(Value),
    Number(i64),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Comparison {
    pub left: Value,
    pub predicate: Predicate,
    pub right: Side,
}

impl Comparison {
    /// That an `i1` has this value.
    pub fn of_flag(flag: Value, is_set: bool) -> Comparison {
        Comparison { left: flag, predicate: Predicate::EQUAL, right: Side::Number(is_set.into()) }
    }

    pub fn negated(self) -> Comparison {
        Comparison { predicate: self.predicate.negated(), ..self }
    }

    /// The same, with `value` on the left. `None` if it is not one of the sides.
    pub fn about(self, value: Value) -> Option<Comparison> {
        if self.left == value {
            return Some(self);
        }

        let swapped = Comparison { left: value, predicate: self.predicate.swapped(), right: Side::Value(self.left) };
        (self.right == Side::Value(value)).then_some(swapped)
    }
}
