//! Rules for the numbers that an index, a shape or a short list of indices holds.

use super::known;
use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::fold::literal;
use analysis::shapes::{Operation, Shapes, Size, Sizes};
use ir::{DYNAMIC, Op, Value};
use ops::{arith, index, shape, tosa};

/// A list of numbers is followed only up to this length.
const MAX_LIST: usize = 64;

type Arithmetic = fn(&Size, &Size) -> Option<Size>;

const EXACT: &[(Arithmetic, &[&str])] = &[
    (Size::plus, &[arith::Addi::NAME, index::Add::NAME, shape::Add::NAME, tosa::AddShape::NAME]),
    (Size::minus, &[arith::Subi::NAME, index::Sub::NAME, tosa::SubShape::NAME]),
    (Size::times, &[arith::Muli::NAME, index::Mul::NAME, shape::Mul::NAME, tosa::MulShape::NAME]),
];

const SIGNED: &[(Operation, &[&str])] = &[
    (Operation::FloorDiv, &[arith::Floordivsi::NAME, index::Floordivs::NAME, tosa::DivFloorShape::NAME]),
    (Operation::CeilDiv, &[arith::Ceildivsi::NAME, index::Ceildivs::NAME, tosa::DivCeilShape::NAME]),
    (Operation::Min, &[arith::Minsi::NAME, index::Mins::NAME, tosa::MinShape::NAME]),
    (Operation::Max, &[arith::Maxsi::NAME, index::Maxs::NAME, tosa::MaxShape::NAME]),
];

/// These ops agree with the operation only where both sides are natural numbers.
const NATURAL: &[(Operation, &[&str])] = &[
    (Operation::FloorDiv, &[arith::Divsi::NAME, arith::Divui::NAME, index::Divs::NAME, index::Divu::NAME]),
    (Operation::FloorDiv, &[shape::Div::NAME]),
    (Operation::CeilDiv, &[arith::Ceildivui::NAME, index::Ceildivu::NAME]),
    (Operation::Mod, &[arith::Remsi::NAME, arith::Remui::NAME, index::Rems::NAME, index::Remu::NAME]),
    (Operation::Mod, &[tosa::ModShape::NAME]),
    (Operation::Min, &[arith::Minui::NAME, index::Minu::NAME, shape::Min::NAME]),
    (Operation::Max, &[arith::Maxui::NAME, index::Maxu::NAME, shape::Max::NAME]),
];

pub(super) fn register(registry: &mut Registry) {
    let contents = &mut registry.hooks.shapes.contents;

    for &(compute, names) in EXACT {
        contents.add(names, move |shapes, op, _| pairwise(shapes, op, &compute));
    }
    for &(operation, names) in SIGNED {
        contents.add(names, move |shapes, op, _| pairwise(shapes, op, &|left, right| left.apply(operation, right)));
    }
    for &(operation, names) in NATURAL {
        contents.add(names, move |shapes, op, _| pairwise(shapes, op, &|left, right| natural(left, operation, right)));
    }
}

fn natural(left: &Size, operation: Operation, right: &Size) -> Option<Size> {
    ensure(left.is_never_negative() && right.is_never_negative())?;
    left.apply(operation, right)
}

fn pairwise(shapes: &Shapes, op: Op, compute: &dyn Fn(&Size, &Size) -> Option<Size>) -> Option<Sizes> {
    // Narrower integers wrap where sizes do not.
    ensure(shapes.result_type(op).element().width().is_none_or(|width| width == 64))?;

    // Both are asked for before either is needed, so that the rule runs only twice.
    let left = shapes.contents(shapes.operand(op, 0));
    let right = shapes.contents(shapes.operand(op, 1));
    let (left, right) = left.zip(right)?;

    ensure(left.len() == right.len())?;
    Some(left.iter().zip(&*right).map(|(left, right)| compute(left, right)).collect())
}

/// The one number that a scalar, or a list of one, holds.
pub fn number(shapes: &Shapes, value: Value) -> Option<Size> {
    match &*shapes.contents(value)? {
        [only] => Some(only.clone()),
        _ => None,
    }
}

/// For `dim` ops: the source, then the index.
pub fn dim_of(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let index = number(shapes, shapes.operand(op, 1))?.as_constant()?;
    known([shapes.dim(shapes.operand(op, 0), index.try_into().ok()?)?])
}

pub fn rank_of(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let rank = shapes.dims(shapes.operand(op, 0))?.len();
    known([Size::from(rank as i64)])
}

pub fn same_contents(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let source = *shapes.operands(op).first()?;
    known(shapes.contents(source)?.iter().cloned())
}

/// The scalar operands, as a list.
pub fn from_elements(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let operands = shapes.operands(op);
    let is_flat = shapes.result_type(op).rank().is_none_or(|rank| rank <= 1);
    ensure(is_flat && operands.len() <= MAX_LIST)?;

    Some(operands.iter().map(|&operand| number(shapes, operand)).collect())
}

pub fn joined_contents(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    // All are asked for before any is needed, so that the rule runs only twice.
    let answers: Vec<_> = shapes.operands(op).iter().map(|&operand| shapes.contents(operand)).collect();
    let joined = answers.into_iter().collect::<Option<Vec<_>>>()?.concat();

    ensure(joined.len() <= MAX_LIST)?;
    known(joined)
}

/// For a constant op with one integer or a short list of them.
pub fn constant_contents(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let value = literal(shapes, shapes.result(op))?;
    let ty = value.ty()?;

    ensure(ty.rank().is_none_or(|rank| rank <= 1))?;
    ensure(ty.element_count().is_none_or(|count| count <= MAX_LIST as i64))?;
    // Narrow integers may be meant as unsigned.
    ensure((32..=64).contains(&ty.element().width()?))?;

    let numbers = match value.as_i64() {
        Some(number) => vec![number],
        None => value.to_ints()?,
    };
    ensure(!numbers.contains(&DYNAMIC))?;
    known(numbers.into_iter().map(Size::from))
}
