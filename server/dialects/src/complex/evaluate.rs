//! The values of `complex` ops on known operands. They are shown and run, but no pass puts them in the program.

use super::functions;
use super::number::Number;
use crate::Registry;
use crate::support::rewriting::{boolean, mnemonic};
use crate::support::scalar;
use analysis::fold::{Fold, Folder};
use ir::{Attr, Op, Scalar};
use ops::complex::{
    Abs, Add, Angle, Atan2, Bitcast, Conj, Cos, Create, Div, Eq, Exp, Expm1, Im, Log, Log1p, Mul, Neg, Neq, Pow, Powi,
    Re, Rsqrt, Sign, Sin, Sqrt, Sub, Tan, Tanh,
};

const EXACT: &[&str] = &[Create::NAME, Re::NAME, Im::NAME, Neg::NAME, Conj::NAME, Eq::NAME, Neq::NAME];
const ARITHMETIC: &[&str] = &[Add::NAME, Sub::NAME, Mul::NAME, Div::NAME, Abs::NAME, Sign::NAME, Angle::NAME];
const POWERS: &[&str] =
    &[Exp::NAME, Expm1::NAME, Log::NAME, Log1p::NAME, Pow::NAME, Powi::NAME, Sqrt::NAME, Rsqrt::NAME];
const TRIGONOMETRY: &[&str] = &[Sin::NAME, Cos::NAME, Tan::NAME, Tanh::NAME, Atan2::NAME];

pub fn register(registry: &mut Registry) {
    let evaluators = &mut registry.hooks.folders.evaluators;

    evaluators.add([EXACT, ARITHMETIC, POWERS, TRIGONOMETRY], evaluate);
    evaluators.add_typed(bitcast);
}

fn evaluate(folder: &Folder, op: Op) -> Option<Fold> {
    let operands = folder.operands(op).iter().map(|&operand| folder.constant(operand)?.as_scalar());
    let operands: Vec<Scalar> = operands.collect::<Option<_>>()?;

    Some(Fold::computed(Attr::constant(folder.result_type(op), compute(mnemonic(folder, op), &operands)?)))
}

/// What the op of `complex` with that mnemonic gives.
pub fn compute(mnemonic: &str, operands: &[Scalar]) -> Option<Scalar> {
    if let ("create", [real, imaginary]) = (mnemonic, operands) {
        return Some(Number { real: real.as_float()?, imaginary: imaginary.as_float()? }.into());
    }

    let number = Number::of(operands.first()?)?;
    let other = || Number::of(operands.get(1)?);
    let format = number.real.format();

    Some(match mnemonic {
        "re" => Scalar::Float(number.real),
        "im" => Scalar::Float(number.imaginary),
        "abs" => Scalar::Float(number.magnitude(format)?),
        "eq" => boolean(number.equals(other()?)),
        "neq" => boolean(!number.equals(other()?)),
        "neg" => number.negated()?.into(),
        "conj" => number.conjugate()?.into(),
        "add" => number.plus(other()?)?.into(),
        "sub" => number.minus(other()?)?.into(),
        "mul" => number.times(other()?, format)?.into(),
        "div" => number.divided_by(other()?, format)?.into(),
        _ => functions::approximate(mnemonic, number, operands.get(1))?,
    })
}

/// The real part has the low bits, as it has on a little-endian target.
fn bitcast(folder: &Folder, bitcast: Bitcast) -> Option<Fold> {
    let operand = folder.constant(bitcast.operand(folder))?.as_scalar()?;
    let ty = bitcast.result_type(folder);
    if ty == bitcast.operand_type(folder) {
        return None;
    }

    folder.choose(scalar::BYTE_ORDER)?;
    let mut bytes = Vec::new();
    operand.write(&mut bytes);
    Some(Fold::computed(Attr::constant(ty, Scalar::read(ty, &bytes))))
}
