//! What the ops on `!tosa.shape` compute. An overflow, or an operand outside an op's domain, gives nothing.

use super::axis_size;
use crate::support::rewriting::{ensure, sides};
use analysis::fold::Folder;
use ir::{DYNAMIC, Op};
use num_integer::Integer;
use ods::TypedOp;
use ops::tosa::{self, SliceShape};

type Rule = fn(&Folder, Op) -> Option<Vec<i64>>;

pub const RULES: &[(&str, Rule)] = &[
    (tosa::Dim::NAME, dim),
    (tosa::ConcatShape::NAME, concat),
    (tosa::SliceShape::NAME, slice),
    (tosa::AddShape::NAME, |folder, op| binary(folder, op, i64::checked_add)),
    (tosa::SubShape::NAME, |folder, op| binary(folder, op, i64::checked_sub)),
    (tosa::MulShape::NAME, |folder, op| binary(folder, op, i64::checked_mul)),
    (tosa::MaxShape::NAME, |folder, op| binary(folder, op, |left, right| Some(left.max(right)))),
    (tosa::MinShape::NAME, |folder, op| binary(folder, op, |left, right| Some(left.min(right)))),
    (tosa::DivFloorShape::NAME, |folder, op| division(folder, op, Integer::div_floor)),
    (tosa::DivCeilShape::NAME, |folder, op| division(folder, op, Integer::div_ceil)),
    (tosa::ModShape::NAME, |folder, op| division(folder, op, Integer::mod_floor)),
    (tosa::Exp2Shape::NAME, |folder, op| unary(folder, op, |power| 2i64.checked_pow(power.try_into().ok()?))),
    (tosa::Log2FloorShape::NAME, |folder, op| unary(folder, op, log2_floor)),
    (tosa::Log2CeilShape::NAME, |folder, op| unary(folder, op, log2_ceil)),
];

fn dim(folder: &Folder, op: Op) -> Option<Vec<i64>> {
    let size = axis_size(folder, op)?;
    (size != DYNAMIC).then(|| vec![size])
}

fn concat(folder: &Folder, op: Op) -> Option<Vec<i64>> {
    let lists: Option<Vec<_>> = folder.operands(op).iter().map(|&operand| folder.ints(operand)).collect();
    Some(lists?.concat())
}

fn slice(folder: &Folder, op: Op) -> Option<Vec<i64>> {
    let slice = SliceShape::cast(folder, op)?;
    let extents = folder.ints(slice.input(folder))?;
    let start = usize::try_from(*folder.ints(slice.start(folder))?.first()?).ok()?;
    let size = usize::try_from(*folder.ints(slice.size(folder))?.first()?).ok()?;

    Some(extents.get(start..)?.get(..size)?.to_vec())
}

fn unary(folder: &Folder, op: Op, compute: fn(i64) -> Option<i64>) -> Option<Vec<i64>> {
    folder.ints(folder.operand(op, 0))?.into_iter().map(compute).collect()
}

fn binary(folder: &Folder, op: Op, compute: impl Fn(i64, i64) -> Option<i64>) -> Option<Vec<i64>> {
    let (left, right) = sides(folder, op);
    let left = folder.ints(left)?;
    let right = folder.ints(right)?;
    ensure(left.len() == right.len())?;

    left.into_iter().zip(right).map(|(left, right)| compute(left, right)).collect()
}

fn division(folder: &Folder, op: Op, divide: fn(&i64, &i64) -> i64) -> Option<Vec<i64>> {
    binary(folder, op, |dividend, divisor| (dividend >= 0 && divisor > 0).then(|| divide(&dividend, &divisor)))
}

fn log2_floor(extent: i64) -> Option<i64> {
    extent.checked_ilog2().map(i64::from)
}

fn log2_ceil(extent: i64) -> Option<i64> {
    let floor = log2_floor(extent)?;
    Some(if extent.count_ones() == 1 { floor } else { floor + 1 })
}
