//! The transcendental functions of complex numbers, computed in `f64` on their principal branches.

use super::number::Number;
use crate::support::rewriting::ensure;
use ir::{Float, FloatFormat, Scalar};

#[derive(Clone, Copy)]
struct Approximate {
    real: f64,
    imaginary: f64,
}

const fn number(real: f64, imaginary: f64) -> Approximate {
    Approximate { real, imaginary }
}

const ONE: Approximate = number(1.0, 0.0);
const I: Approximate = number(0.0, 1.0);
const MINUS_I: Approximate = number(0.0, -1.0);

impl Approximate {
    fn of(exact: Number) -> Approximate {
        number(exact.real.to_f64(), exact.imaginary.to_f64())
    }

    fn magnitude(self) -> f64 {
        libm::hypot(self.real, self.imaginary)
    }

    fn angle(self) -> f64 {
        libm::atan2(self.imaginary, self.real)
    }

    fn scaled(self, factor: f64) -> Approximate {
        number(self.real * factor, self.imaginary * factor)
    }

    fn plus(self, other: Approximate) -> Approximate {
        number(self.real + other.real, self.imaginary + other.imaginary)
    }

    fn times(self, other: Approximate) -> Approximate {
        let real = self.real * other.real - self.imaginary * other.imaginary;
        number(real, self.real * other.imaginary + self.imaginary * other.real)
    }

    fn over(self, divisor: Approximate) -> Approximate {
        let scale = divisor.magnitude().recip();
        self.scaled(scale).times(number(divisor.real, -divisor.imaginary).scaled(scale))
    }

    fn exp(self) -> Approximate {
        let (sine, cosine) = libm::sincos(self.imaginary);
        number(cosine, sine).scaled(libm::exp(self.real))
    }

    /// Keeps the digits of a result near zero.
    fn expm1(self) -> Approximate {
        let real = libm::expm1(self.real) * libm::cos(self.imaginary) - 2.0 * libm::sin(self.imaginary / 2.0).powi(2);
        number(real, self.exp().imaginary)
    }

    fn log(self) -> Approximate {
        number(libm::log(self.magnitude()), self.angle())
    }

    /// Keeps the digits of a result near zero.
    fn log1p(self) -> Approximate {
        let norm_less_one = self.real * (2.0 + self.real) + self.imaginary * self.imaginary;
        let plain = self.plus(ONE).log();
        if self.magnitude() < 0.5 { number(libm::log1p(norm_less_one) / 2.0, plain.imaginary) } else { plain }
    }

    fn sqrt(self) -> Approximate {
        let larger = ((self.magnitude() + self.real.abs()) / 2.0).sqrt();
        let smaller = if larger == 0.0 { 0.0 } else { self.imaginary.abs() / (2.0 * larger) };

        let (real, imaginary) = if self.real < 0.0 { (smaller, larger) } else { (larger, smaller) };
        number(real, imaginary.copysign(self.imaginary))
    }

    fn pow(self, exponent: Approximate) -> Approximate {
        if exponent.magnitude() == 0.0 {
            return ONE;
        }
        if self.magnitude() == 0.0 && exponent.real > 0.0 { self } else { self.log().times(exponent).exp() }
    }

    fn sin(self) -> Approximate {
        let (sine, cosine) = libm::sincos(self.real);
        number(sine * libm::cosh(self.imaginary), cosine * libm::sinh(self.imaginary))
    }

    fn cos(self) -> Approximate {
        let (sine, cosine) = libm::sincos(self.real);
        number(cosine * libm::cosh(self.imaginary), -sine * libm::sinh(self.imaginary))
    }

    fn tan(self) -> Approximate {
        self.sin().over(self.cos())
    }

    /// `-i log((x + i y) / sqrt(x² + y²))`, where `self` is `y`.
    fn atan2(self, x: Approximate) -> Approximate {
        let radius = x.times(x).plus(self.times(self)).sqrt();
        MINUS_I.times(x.plus(I.times(self)).over(radius).log())
    }
}

/// `None` unless the result is finite, since lowerings differ in how they treat infinities.
pub fn approximate(mnemonic: &str, operand: Number, other: Option<&Scalar>) -> Option<Scalar> {
    let format = operand.real.format();
    ensure(FloatFormat::F64.holds(format))?;

    let rounded = |part: f64| Float::from_f64(format, part).filter(|part| part.is_finite());
    let operand = Approximate::of(operand);
    let other = || match other? {
        Scalar::Int(int) => Some(number(int.to_i64()? as f64, 0.0)),
        complex => Number::of(complex).map(Approximate::of),
    };

    let result = match mnemonic {
        "angle" => return rounded(operand.angle()).map(Scalar::Float),
        "sign" if operand.magnitude() == 0.0 => operand,
        "sign" => operand.scaled(operand.magnitude().recip()),
        "exp" => operand.exp(),
        "expm1" => operand.expm1(),
        "log" => operand.log(),
        "log1p" => operand.log1p(),
        "sqrt" => operand.sqrt(),
        "cbrt" => operand.pow(number(1.0 / 3.0, 0.0)),
        "rsqrt" => ONE.over(operand.sqrt()),
        "pow" | "powi" | "powf" => operand.pow(other()?),
        "sigmoid" => ONE.over(ONE.plus(operand.scaled(-1.0).exp())),
        "sin" => operand.sin(),
        "cos" => operand.cos(),
        "tan" => operand.tan(),
        "tanh" => MINUS_I.times(I.times(operand).tan()),
        "atan2" => operand.atan2(other()?),
        _ => return None,
    };
    Some(Number { real: rounded(result.real)?, imaginary: rounded(result.imaginary)? }.into())
}
