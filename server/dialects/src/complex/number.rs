//! A complex constant, and arithmetic on it.

use analysis::fold::Folder;
use ir::{Attr, AttrKind, Float, FloatFormat, Rounding, Scalar, Value};

#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    pub real: Float,
    pub imaginary: Float,
}

pub fn float_attr(value: Float) -> Attr {
    Attr::new(AttrKind::Float(value))
}

impl From<Number> for Scalar {
    fn from(number: Number) -> Scalar {
        Scalar::Complex(Box::new([number.real, number.imaginary].map(Scalar::Float)))
    }
}

impl Number {
    pub fn of(scalar: &Scalar) -> Option<Number> {
        let Scalar::Complex(parts) = scalar else { return None };
        Some(Number { real: parts[0].as_float()?, imaginary: parts[1].as_float()? })
    }

    pub fn known(folder: &Folder, value: Value) -> Option<Number> {
        Number::of(&folder.constant(value)?.as_scalar()?)
    }

    pub fn negated(self) -> Option<Number> {
        Some(Number { real: self.real.negated()?, imaginary: self.imaginary.negated()? })
    }

    pub fn conjugate(self) -> Option<Number> {
        Some(Number { real: self.real, imaginary: self.imaginary.negated()? })
    }

    pub fn plus(self, other: Number) -> Option<Number> {
        Some(Number { real: self.real.plus(other.real)?, imaginary: self.imaginary.plus(other.imaginary)? })
    }

    pub fn minus(self, other: Number) -> Option<Number> {
        Some(Number { real: self.real.minus(other.real)?, imaginary: self.imaginary.minus(other.imaginary)? })
    }

    /// As IEEE 754 compares, where `==` compares the bits.
    pub fn equals(self, other: Number) -> bool {
        let equal = |left: Float, right: Float| left.compare(right).is_some_and(|order| order.is_eq());
        equal(self.real, other.real) && equal(self.imaginary, other.imaginary)
    }

    pub fn times(self, other: Number, format: FloatFormat) -> Option<Number> {
        self.widened()?.wide_product(other.widened()?)?.narrowed(format)
    }

    pub fn divided_by(self, other: Number, format: FloatFormat) -> Option<Number> {
        let divisor = other.widened()?;
        let product = self.widened()?.wide_product(divisor.conjugate()?)?;
        let norm = divisor.norm()?;

        Number { real: product.real.divided_by(norm)?, imaginary: product.imaginary.divided_by(norm)? }.narrowed(format)
    }

    pub fn magnitude(self, format: FloatFormat) -> Option<Float> {
        narrowed(self.widened()?.norm()?.sqrt()?, format)
    }

    fn wide_product(self, other: Number) -> Option<Number> {
        let real = self.real.times(other.real)?.minus(self.imaginary.times(other.imaginary)?)?;
        let imaginary = self.real.times(other.imaginary)?.plus(self.imaginary.times(other.real)?)?;
        Some(Number { real, imaginary })
    }

    fn norm(self) -> Option<Float> {
        self.real.times(self.real)?.plus(self.imaginary.times(self.imaginary)?)
    }

    /// So wide that no intermediate result overflows.
    fn widened(self) -> Option<Number> {
        let widen = |part: Float| part.convert(FloatFormat::F128, Rounding::NearestEven);
        Some(Number { real: widen(self.real)?, imaginary: widen(self.imaginary)? })
    }

    fn narrowed(self, format: FloatFormat) -> Option<Number> {
        Some(Number { real: narrowed(self.real, format)?, imaginary: narrowed(self.imaginary, format)? })
    }
}

/// `None` unless it is finite, since lowerings differ in how they treat infinities.
fn narrowed(value: Float, format: FloatFormat) -> Option<Float> {
    value.convert(format, Rounding::NearestEven).filter(|value| value.is_finite())
}
