//! The values of `complex` ops on known operands. They are shown, but no pass puts them in the program.

use super::number::{Number, float_attr};
use crate::Registry;
use analysis::fold::{Fold, Folder};
use ir::{Attr, FloatFormat, Op};
use ops::complex::{Abs, Add, Conj, Create, Div, Eq, Mul, Neg, Neq, Sub};

type Unary = fn(Number, FloatFormat) -> Option<Attr>;
type Binary = fn(Number, Number, FloatFormat) -> Option<Attr>;

const UNARY: [(&str, Unary); 3] = [
    (Neg::NAME, |number, _| Some(number.negated()?.to_attr())),
    (Conj::NAME, |number, _| Some(number.conjugate()?.to_attr())),
    (Abs::NAME, |number, format| Some(float_attr(number.magnitude(format)?))),
];

const BINARY: [(&str, Binary); 6] = [
    (Add::NAME, |left, right, _| Some(left.plus(right)?.to_attr())),
    (Sub::NAME, |left, right, _| Some(left.minus(right)?.to_attr())),
    (Mul::NAME, |left, right, format| Some(left.times(right, format)?.to_attr())),
    (Div::NAME, |left, right, format| Some(left.divided_by(right, format)?.to_attr())),
    (Eq::NAME, |left, right, _| Some(Attr::bool(left.equals(right)))),
    (Neq::NAME, |left, right, _| Some(Attr::bool(!left.equals(right)))),
];

pub fn register(registry: &mut Registry) {
    let evaluators = &mut registry.hooks.folders.evaluators;

    evaluators.add_typed(evaluate_create);
    for (name, compute) in UNARY {
        evaluators.add(name, move |folder, op| evaluate_unary(folder, op, compute));
    }
    for (name, compute) in BINARY {
        evaluators.add(name, move |folder, op| evaluate_binary(folder, op, compute));
    }
}

fn evaluate_create(folder: &Folder, create: Create) -> Option<Fold> {
    let real = folder.float(create.real(folder))?;
    let imaginary = folder.float(create.imaginary(folder))?;
    Some(Fold::computed(Number { real, imaginary }.to_attr()))
}

fn evaluate_unary(folder: &Folder, op: Op, compute: Unary) -> Option<Fold> {
    let number = Number::known(folder, folder.operand(op, 0))?;
    Some(Fold::computed(compute(number, part_format(folder, op)?)?))
}

fn evaluate_binary(folder: &Folder, op: Op, compute: Binary) -> Option<Fold> {
    let left = Number::known(folder, folder.operand(op, 0))?;
    let right = Number::known(folder, folder.operand(op, 1))?;
    Some(Fold::computed(compute(left, right, part_format(folder, op)?)?))
}

fn part_format(folder: &Folder, op: Op) -> Option<FloatFormat> {
    folder.operand_type(op, 0).complex_element()?.float_format()
}
