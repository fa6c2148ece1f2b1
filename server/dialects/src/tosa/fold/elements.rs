//! What TOSA's elementwise ops compute on one element. Where the specification leaves the result open, as for an
//! integer overflow, there is none.

use super::identities::NEGATION_WIDTH;
use crate::math;
use crate::support::rewriting::{boolean, ensure};
use crate::support::scalar::{binary, exact, read, select};
use crate::tosa::ignores_nan;
use ir::{Attr, Float, Int, Op, Rounding, Scalar, Type, limits};
use num_bigint::BigInt;
use ods::Ir;
use ops::tosa::{self, ArithmeticRightShift};
use std::cmp::Ordering;

/// A product is shifted by less than this.
const PRODUCT_WIDTH: u64 = 64;

/// Takes one element of each operand.
type Function = fn(&Elements, &[Scalar]) -> Option<Scalar>;

pub const ELEMENTWISE: &[(&str, Function)] = &[
    (tosa::Add::NAME, add),
    (tosa::Sub::NAME, subtract),
    (tosa::Mul::NAME, multiply),
    (tosa::Intdiv::NAME, divide),
    (tosa::Abs::NAME, absolute),
    (tosa::Negate::NAME, negate),
    (tosa::Reciprocal::NAME, reciprocal),
    (tosa::ArithmeticRightShift::NAME, shift_right),
    (tosa::BitwiseNot::NAME, invert),
    (tosa::LogicalNot::NAME, invert),
    (tosa::Select::NAME, |_, operands| select(operands)),
    (tosa::Cast::NAME, cast),
    (tosa::Maximum::NAME, |elements, operands| elements.maximum(&operands[0], &operands[1])),
    (tosa::Minimum::NAME, |elements, operands| elements.minimum(&operands[0], &operands[1])),
    (tosa::Equal::NAME, |elements, operands| elements.compare(operands, Ordering::is_eq)),
    (tosa::Greater::NAME, |elements, operands| elements.compare(operands, Ordering::is_gt)),
    (tosa::GreaterEqual::NAME, |elements, operands| elements.compare(operands, Ordering::is_ge)),
    (tosa::BitwiseAnd::NAME, |elements, operands| elements.as_in_arith("andi", operands)),
    (tosa::BitwiseOr::NAME, |elements, operands| elements.as_in_arith("ori", operands)),
    (tosa::BitwiseXor::NAME, |elements, operands| elements.as_in_arith("xori", operands)),
    (tosa::LogicalAnd::NAME, |elements, operands| elements.as_in_arith("andi", operands)),
    (tosa::LogicalOr::NAME, |elements, operands| elements.as_in_arith("ori", operands)),
    (tosa::LogicalXor::NAME, |elements, operands| elements.as_in_arith("xori", operands)),
    (tosa::LogicalLeftShift::NAME, |elements, operands| elements.as_in_arith("shli", operands)),
    (tosa::LogicalRightShift::NAME, |elements, operands| elements.as_in_arith("shrui", operands)),
    (tosa::Clz::NAME, |elements, operands| elements.as_in_math("ctlz", operands)),
    (tosa::Ceil::NAME, |elements, operands| elements.as_in_math("ceil", operands)),
    (tosa::Floor::NAME, |elements, operands| elements.as_in_math("floor", operands)),
    (tosa::Cos::NAME, |elements, operands| elements.as_in_math("cos", operands)),
    (tosa::Sin::NAME, |elements, operands| elements.as_in_math("sin", operands)),
    (tosa::Tanh::NAME, |elements, operands| elements.as_in_math("tanh", operands)),
    (tosa::Erf::NAME, |elements, operands| elements.as_in_math("erf", operands)),
    (tosa::Exp::NAME, |elements, operands| elements.as_in_math("exp", operands)),
    (tosa::Log::NAME, |elements, operands| elements.as_in_math("log", operands)),
    (tosa::Pow::NAME, |elements, operands| elements.as_in_math("powf", operands)),
    (tosa::Rsqrt::NAME, |elements, operands| elements.as_in_math("rsqrt", operands)),
    (tosa::Sigmoid::NAME, |elements, operands| elements.as_in_math("sigmoid", operands)),
];

/// The element types and options of one op.
pub struct Elements {
    pub from: Type,
    pub to: Type,
    propagates_nan: bool,
    rounds_shift: bool,
}

impl Elements {
    /// `None` for quantized types.
    pub fn of(ir: &Ir, op: Op) -> Option<Elements> {
        let from = ir.ty(*ir.operands(op).first()?).element();
        let to = ir.result_type(op).element();

        let is_computable = |ty: Type| ty.width().is_some_and(|width| (1..=limits::FOLD_WIDTH).contains(&width));
        ensure(is_computable(from) && is_computable(to))?;

        let rounds_shift = ir.attr(op, ArithmeticRightShift::ROUND).and_then(Attr::as_bool) == Some(true);
        Some(Elements { from, to, propagates_nan: !ignores_nan(ir, op), rounds_shift })
    }

    /// `None` if either is a NaN.
    pub fn order(&self, left: &Scalar, right: &Scalar) -> Option<Ordering> {
        match (left, right) {
            (Scalar::Int(left), Scalar::Int(right)) => Some(read(left, self.from).cmp(&read(right, self.from))),
            _ => left.as_float()?.compare(right.as_float()?),
        }
    }

    pub fn maximum(&self, left: &Scalar, right: &Scalar) -> Option<Scalar> {
        self.extreme(left, right, Ordering::Greater)
    }

    pub fn minimum(&self, left: &Scalar, right: &Scalar) -> Option<Scalar> {
        self.extreme(left, right, Ordering::Less)
    }

    fn extreme(&self, left: &Scalar, right: &Scalar, wanted: Ordering) -> Option<Scalar> {
        if let (Scalar::Float(left), Scalar::Float(right)) = (left, right) {
            return Some(Scalar::Float(left.extreme(*right, wanted, self.propagates_nan)));
        }

        let chosen = if self.order(left, right)? == wanted { left } else { right };
        Some(chosen.clone())
    }

    fn compare(&self, operands: &[Scalar], holds: fn(Ordering) -> bool) -> Option<Scalar> {
        Some(boolean(self.order(&operands[0], &operands[1]).is_some_and(holds)))
    }

    fn as_in_arith(&self, mnemonic: &str, operands: &[Scalar]) -> Option<Scalar> {
        ensure(self.from == self.to)?;
        binary(mnemonic, &operands[0], &operands[1])
    }

    fn as_in_math(&self, mnemonic: &str, operands: &[Scalar]) -> Option<Scalar> {
        ensure(self.from == self.to)?;
        math::fold::compute(mnemonic, operands)
    }

    /// The number that an operand stands for, if the op works on integers.
    fn integer(&self, operand: &Scalar) -> Option<BigInt> {
        ensure(self.to.is_int_or_index())?;
        Some(read(operand.as_int()?, self.from))
    }

    /// The operand, if the op gives floats of its type.
    fn float(&self, operand: &Scalar) -> Option<Float> {
        ensure(self.from == self.to)?;
        operand.as_float()
    }
}

fn add(elements: &Elements, operands: &[Scalar]) -> Option<Scalar> {
    if elements.from.is_float() {
        return elements.as_in_arith("addf", operands);
    }
    exact(elements.to, elements.integer(&operands[0])? + elements.integer(&operands[1])?)
}

fn subtract(elements: &Elements, operands: &[Scalar]) -> Option<Scalar> {
    if elements.from.is_float() {
        return elements.as_in_arith("subf", operands);
    }
    exact(elements.to, elements.integer(&operands[0])? - elements.integer(&operands[1])?)
}

fn multiply(elements: &Elements, operands: &[Scalar]) -> Option<Scalar> {
    if elements.from.is_float() {
        return elements.as_in_arith("mulf", operands);
    }

    let [left, right, shift] = operands else { return None };
    let product = elements.integer(left)? * elements.integer(right)?;
    match shift.as_int()?.to_u64()? {
        0 => wrapped(elements.to, product),
        shift @ 1..PRODUCT_WIDTH => exact(elements.to, rounded_shift(product, shift)),
        _ => None,
    }
}

fn divide(elements: &Elements, operands: &[Scalar]) -> Option<Scalar> {
    let quotient = elements.integer(&operands[0])?.checked_div(&elements.integer(&operands[1])?)?;
    exact(elements.to, quotient)
}

fn absolute(elements: &Elements, operands: &[Scalar]) -> Option<Scalar> {
    if elements.from.is_float() {
        return elements.as_in_math("absf", operands);
    }
    exact(elements.to, elements.integer(&operands[0])?.magnitude().clone().into())
}

fn negate(elements: &Elements, operands: &[Scalar]) -> Option<Scalar> {
    let [value, input_zero_point, output_zero_point] = operands else { return None };
    if elements.from.is_float() {
        return elements.float(value)?.negated().map(Scalar::Float);
    }

    let centered = elements.integer(value)? - elements.integer(input_zero_point)?;
    let result = elements.integer(output_zero_point)? - centered;
    if elements.from.width()? < NEGATION_WIDTH { saturated(elements.to, result) } else { exact(elements.to, result) }
}

fn reciprocal(elements: &Elements, operands: &[Scalar]) -> Option<Scalar> {
    let divisor = elements.float(&operands[0])?;
    Float::from_f64(divisor.format(), 1.0)?.divided_by(divisor).map(Scalar::Float)
}

fn shift_right(elements: &Elements, operands: &[Scalar]) -> Option<Scalar> {
    let value = elements.integer(&operands[0])?;
    let shift = operands[1].as_int()?.to_u64()?;
    ensure(shift < elements.from.width()?.into())?;

    exact(elements.to, if elements.rounds_shift { rounded_shift(value, shift) } else { value >> shift })
}

fn invert(elements: &Elements, operands: &[Scalar]) -> Option<Scalar> {
    wrapped(elements.to, !elements.integer(&operands[0])?)
}

fn cast(elements: &Elements, operands: &[Scalar]) -> Option<Scalar> {
    let Elements { from, to, .. } = *elements;

    match (&operands[0], to.float_format()) {
        (Scalar::Int(int), Some(format)) => Float::from_integer(format, &read(int, from)).map(Scalar::Float),
        (Scalar::Float(float), Some(format)) => float.convert(format, Rounding::NearestEven).map(Scalar::Float),
        (Scalar::Int(int), None) if to == Type::i1() => Some(boolean(!int.is_zero())),
        (Scalar::Float(float), None) if to == Type::i1() => Some(boolean(!float.is_zero())),
        (Scalar::Int(int), None) => wrapped(to, read(int, from)),
        (Scalar::Float(float), None) if !float.is_nan() => {
            let (lowest, highest) = range(to)?;
            let infinity = if float.is_negative() { lowest } else { highest };
            saturated(to, float.to_integer(Rounding::NearestEven).unwrap_or(infinity))
        }
        _ => None,
    }
}

/// The lowest and the highest number of an integer type.
fn range(ty: Type) -> Option<(BigInt, BigInt)> {
    let width = ty.width()?;
    if ty.is_unsigned_int() {
        return Some((0.into(), Int::new(width, -1).unsigned()));
    }
    Some((Int::signed_min(width).signed(), Int::signed_max(width).signed()))
}

pub fn saturated(ty: Type, value: BigInt) -> Option<Scalar> {
    let (lowest, highest) = range(ty)?;
    exact(ty, value.clamp(lowest, highest))
}

fn wrapped(ty: Type, value: BigInt) -> Option<Scalar> {
    Some(Scalar::Int(Int::from_big(ty.width()?, value)))
}

/// `value / 2^shift`, with halves rounded up.
pub fn rounded_shift(value: BigInt, shift: u64) -> BigInt {
    let half = (BigInt::from(1) << shift) >> 1;
    (value + half) >> shift
}
