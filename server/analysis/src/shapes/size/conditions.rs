//! Comparisons, selections and truncating division, from which JAX builds the division that rounds down.

use super::{Atom, MAX_WEIGHT, Operation, Size};
use std::sync::Arc;

impl Size {
    /// For a quotient or a remainder.
    pub(super) fn truncated(&self, operation: Operation, divisor: &Size) -> Option<Size> {
        let is_quotient = operation == Operation::Quotient;

        if let Some((dividend, divisor)) = self.as_constant().zip(divisor.as_constant()) {
            let number = if is_quotient { dividend.checked_div(divisor) } else { dividend.checked_rem(divisor) };
            return number.map(Size::from);
        }
        if self.is_never_negative() && divisor.is_never_negative() {
            return self.divided(if is_quotient { Operation::FloorDiv } else { Operation::Mod }, divisor);
        }
        Size::unsimplified(operation, self, divisor)
    }

    pub(super) fn less(&self, other: &Size) -> Option<Size> {
        if other.exceeds(self) {
            Some(1.into())
        } else if self.is_at_least(other) {
            Some(0.into())
        } else {
            Size::unsimplified(Operation::Less, self, other)
        }
    }

    pub(super) fn differs(&self, other: &Size) -> Option<Size> {
        if self == other {
            Some(0.into())
        } else if self.exceeds(other) || other.exceeds(self) {
            Some(1.into())
        } else {
            Size::unsimplified(Operation::Differs, self.min(other), self.max(other))
        }
    }

    /// For a condition: its opposite.
    pub fn negated(&self) -> Option<Size> {
        Size::from(1).minus(self)
    }

    /// -1, 0 or 1.
    pub fn sign(&self) -> Option<Size> {
        self.extreme(Operation::Min, &1.into())?.extreme(Operation::Max, &(-1).into())
    }

    /// For a condition. A size that is not chosen need not be known.
    pub fn select(&self, on_true: Option<Size>, on_false: Option<Size>) -> Option<Size> {
        if let Some(condition) = self.as_constant() {
            return if condition == 0 { on_false } else { on_true };
        }

        let (on_true, on_false) = on_true.zip(on_false)?;
        if on_true == on_false {
            return Some(on_true);
        }
        if let Some(rounded) = self.rounded_down(&on_true, &on_false) {
            return Some(rounded);
        }

        let size = Size::from(Atom::Select(Arc::new([self.clone(), on_true, on_false])));
        (size.weight() <= MAX_WEIGHT).then_some(size)
    }

    /// The `floordiv` or `mod` that a selection computes, if this is the condition under which truncation rounds up.
    fn rounded_down(&self, corrected: &Size, truncated: &Size) -> Option<Size> {
        let Atom::Applied(operation, sides) = truncated.as_atom()? else { return None };
        let (dividend, divisor) = &**sides;
        let remainder = dividend.truncated(Operation::Remainder, divisor)?;
        let zero = Size::from(0);

        let (rounding, correction, signs_differ) = match operation {
            Operation::Quotient | Operation::FloorDiv => {
                (Operation::FloorDiv, Size::from(-1), dividend.sign()?.differs(&divisor.sign()?)?)
            }
            Operation::Remainder => {
                (Operation::Mod, divisor.clone(), remainder.less(&zero)?.differs(&divisor.less(&zero)?)?)
            }
            _ => return None,
        };

        let is_truncation =
            *operation != Operation::FloorDiv || dividend.truncated(Operation::Quotient, divisor)? == *truncated;
        let rounds_up = signs_differ.times(&remainder.differs(&zero)?)?;
        if !is_truncation || *self != rounds_up || *corrected != truncated.plus(&correction)? {
            return None;
        }
        dividend.divided(rounding, divisor)
    }
}
