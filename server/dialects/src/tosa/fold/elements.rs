//! What TOSA's elementwise ops compute on one element. Where the specification leaves the result open, as for an
//! integer overflow, there is none.

use crate::math::fold::compute as math;
use crate::support::rewriting::*;
use crate::support::scalar::holds;
use crate::support::scalar::{binary, integers};
pub use crate::support::scalar::{exact, read};
use num_bigint::BigInt;
use std::cmp::Ordering;

fn range(ty: Type) -> Option<(BigInt, BigInt)> {
    let width = ty.width()?;
    Some(match ty.is_unsigned_int() {
        true => (0.into(), Int::new(width, -1).unsigned()),
        false => (Int::signed_min(width).signed(), Int::signed_max(width).signed()),
    })
}

pub fn saturated(ty: Type, value: BigInt) -> Option<Scalar> {
    let (low, high) = range(ty)?;
    exact(ty, value.clamp(low, high))
}

pub fn wrapped(ty: Type, value: BigInt) -> Option<Scalar> {
    Some(Scalar::Int(Int::from_big(ty.width()?, value)))
}

/// `value / 2^shift`, with halves rounded up.
pub fn rounded_shift(value: BigInt, shift: u64) -> BigInt {
    (value + (BigInt::from(1) << shift >> 1)) >> shift
}

/// The element types and options of one op.
pub struct Elements {
    pub from: Type,
    pub to: Type,
    nan_wins: bool,
    rounds: bool,
}

impl Elements {
    /// `None` for quantized types.
    pub fn of(ir: &Ir, op: Op) -> Option<Elements> {
        let (from, to) = (ir.ty(*ir.operands(op).first()?).element(), ir.result_type(op).element());
        ensure([from, to].iter().all(|ty| ty.width().is_some_and(|width| (1..=limits::FOLD_WIDTH).contains(&width))))?;
        let nan_wins = ir.enum_keywords(op, "nan_mode").is_none_or(|mode| mode != "IGNORE");
        Some(Elements { from, to, nan_wins, rounds: ir.attr(op, "round").and_then(Attr::as_bool) == Some(true) })
    }

    /// For the ops on shapes.
    pub fn indices() -> Elements {
        Elements { from: Type::index(), to: Type::index(), nan_wins: true, rounds: false }
    }

    pub fn order(&self, a: &Scalar, b: &Scalar) -> Option<Ordering> {
        match (a, b) {
            (Scalar::Int(a), Scalar::Int(b)) => Some(read(a, self.from).cmp(&read(b, self.from))),
            _ => a.as_float()?.compare(b.as_float()?),
        }
    }

    pub fn extreme(&self, a: &Scalar, b: &Scalar, wanted: Ordering) -> Option<Scalar> {
        match (a, b) {
            (Scalar::Float(a), Scalar::Float(b)) => Some(Scalar::Float(a.extreme(*b, wanted, self.nan_wins))),
            _ => Some(if self.order(a, b)? == wanted { a } else { b }.clone()),
        }
    }

    pub fn compute(&self, name: &str, x: &[Scalar]) -> Option<Scalar> {
        let test = |relation| Some(boolean(self.order(&x[0], &x[1]).is_some_and(|order| holds(relation, order))));
        match (name, &x[0]) {
            ("equal", _) => test("eq"),
            ("greater", _) => test("gt"),
            ("greater_equal", _) => test("ge"),
            ("select", _) => Some(x[if x[0].as_int()?.is_zero() { 2 } else { 1 }].clone()),
            ("cast", value) => self.cast(value),
            ("maximum", _) => self.extreme(&x[0], &x[1], Ordering::Greater),
            ("minimum", _) => self.extreme(&x[0], &x[1], Ordering::Less),
            (_, Scalar::Float(first)) if self.from == self.to => float(name, *first, x),
            (_, Scalar::Int(first)) if self.to.is_int_or_index() => self.integer(name, first, x),
            _ => None,
        }
    }

    fn cast(&self, value: &Scalar) -> Option<Scalar> {
        match (value, self.to.float_format()) {
            (Scalar::Int(int), Some(format)) => Float::from_integer(format, &read(int, self.from)).map(Scalar::Float),
            (Scalar::Float(float), Some(format)) => float.convert(format, Rounding::NearestEven).map(Scalar::Float),
            (Scalar::Int(int), None) if self.to == Type::i1() => Some(boolean(!int.is_zero())),
            (Scalar::Float(float), None) if self.to == Type::i1() => Some(boolean(!float.is_zero())),
            (Scalar::Int(int), None) => wrapped(self.to, read(int, self.from)),
            (Scalar::Float(float), None) if !float.is_nan() => {
                let (low, high) = range(self.to)?;
                saturated(
                    self.to,
                    float.to_integer(Rounding::NearestEven).unwrap_or(if float.is_negative() { low } else { high }),
                )
            }
            _ => None,
        }
    }

    fn integer(&self, name: &str, first: &Int, x: &[Scalar]) -> Option<Scalar> {
        let at = |index: usize| Some(read(x.get(index)?.as_int()?, self.from));
        let bitwise = |name| integers(name, first, x[1].as_int()?).filter(|_| self.from == self.to).map(Scalar::Int);
        let (a, zero) = (at(0)?, BigInt::default());
        let divisor = || at(1).filter(|divisor| *divisor > zero && a >= zero);
        let value = match name {
            "add" | "add_shape" => a + at(1)?,
            "sub" | "sub_shape" => a - at(1)?,
            "mul_shape" => a * at(1)?,
            "mul" => match x[2].as_int()?.to_u64().filter(|&shift| shift < 64)? {
                0 => return wrapped(self.to, a * at(1)?),
                shift => rounded_shift(a * at(1)?, shift),
            },
            "intdiv" => a.checked_div(&at(1)?)?,
            "div_floor_shape" => &a / divisor()?,
            "div_ceil_shape" => num_integer::Integer::div_ceil(&a, &divisor()?),
            "mod_shape" => &a % divisor()?,
            "max_shape" => a.max(at(1)?),
            "min_shape" => a.min(at(1)?),
            "exp2_shape" => BigInt::from(1) << first.to_u64().filter(|&power| power < 63)?,
            "log2_floor_shape" if a > zero => (a.bits() - 1).into(),
            "log2_ceil_shape" if a > zero => (a - 1u8).bits().into(),
            "abs" => a.magnitude().clone().into(),
            // It is computed in 32 bits, so narrower types saturate and the others may overflow.
            "negate" if first.width() < 32 => return saturated(self.to, at(1)? - a + at(2)?),
            "negate" => at(1)? - a + at(2)?,
            "arithmetic_right_shift" => {
                let shift = x[1].as_int()?.to_u64().filter(|&shift| shift < first.width().into())?;
                if self.rounds { rounded_shift(a, shift) } else { a >> shift }
            }
            "clz" if self.from == self.to => return math("ctlz", x),
            "bitwise_not" | "logical_not" => return wrapped(self.to, !a),
            "bitwise_and" | "logical_and" => return bitwise("andi"),
            "bitwise_or" | "logical_or" => return bitwise("ori"),
            "bitwise_xor" | "logical_xor" => return bitwise("xori"),
            "logical_left_shift" => return bitwise("shli"),
            "logical_right_shift" => return bitwise("shrui"),
            _ => return None,
        };
        exact(self.to, value)
    }
}

fn float(name: &str, first: Float, x: &[Scalar]) -> Option<Scalar> {
    match name {
        "add" => binary("addf", &x[0], &x[1]),
        "sub" => binary("subf", &x[0], &x[1]),
        "mul" => binary("mulf", &x[0], &x[1]),
        "negate" => first.negated().map(Scalar::Float),
        "reciprocal" => Float::from_f64(first.format(), 1.0)?.divided_by(first).map(Scalar::Float),
        "abs" => math("absf", x),
        "pow" => math("powf", x),
        _ => math(name, x),
    }
}
