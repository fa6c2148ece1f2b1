//! Shape rules that several dialects use, and those that follow from traits.

use crate::prelude::*;
use crate::support::index_list::{self, Mixed};
use crate::support::reshape::groups;
use crate::support::slice;
pub use analysis::shapes::{Operation, Shapes, Size, Sizes};

/// A list of numbers is followed only up to this length.
const MAX_LIST: usize = 64;

pub fn register(registry: &mut Registry) {
    ARITHMETIC.iter().for_each(|(names, _)| registry.hooks.shapes.contents.add(names, arithmetic));
    let by_trait = &mut registry.hooks.shapes.dims_by_trait;
    by_trait.push(("DestinationStyleOpInterface", like_destination));
    for name in ["SameOperandsAndResultShape", "SameOperandsAndResultType", "Elementwise"] {
        by_trait.push((name, like_operands));
    }
    by_trait.push(("ResultsBroadcastableShape", |s, op, _| broadcast_of(s, s.operands(op))));
}

pub fn known(sizes: impl IntoIterator<Item = Size>) -> Option<Sizes> {
    Some(sizes.into_iter().map(Some).collect())
}

/// The one number that a scalar, or a list of one, holds.
pub fn number(s: &Shapes, value: Value) -> Option<Size> {
    if let [only] = &*s.contents(value)? { Some(only.clone()) } else { None }
}

/// Of sizes that are equal at run time, the one that says most: a number, or else the first.
pub fn best(sizes: impl IntoIterator<Item = Size>) -> Option<Size> {
    sizes.into_iter().min_by_key(|size| size.as_constant().is_none())
}

/// The sizes in a list such as `[%n, 4]`.
pub fn listed(s: &Shapes, op: Op, numbers: &str, values: &str) -> Option<Vec<Size>> {
    let size = |entry: Mixed| match entry {
        Mixed::Static(number) => number.into(),
        Mixed::Dynamic(value) => s.index(value),
    };
    Some(index_list::mixed(s, op, numbers, values)?.into_iter().map(size).collect())
}

pub fn like_first_operand(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    s.same_as(*s.operands(op).first()?)
}

/// The dims of the ranked values, which are all of one shape.
pub fn common_dims(s: &Shapes, values: &[Value]) -> Option<Sizes> {
    let all: Vec<_> = values.iter().filter_map(|&value| s.dims(value)).collect();
    Some((0..all.first()?.len()).map(|index| best(all.iter().filter_map(|dims| dims.get(index).cloned()))).collect())
}

fn like_operands(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    common_dims(s, s.operands(op))
}

/// The operand whose shape a result of an op in destination style has.
pub fn destination(ir: &Ir, op: Op, result: usize) -> Option<Value> {
    let inits = ["outputs", "inits", "init", "dest", "output"]
        .iter()
        .map(|name| ir.group(op, name))
        .find(|group| !group.is_empty())?;
    inits.iter().copied().filter(|&init| ir.ty(init).is_tensor()).nth(result)
}

fn like_destination(s: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    s.same_as(destination(s, op, result)?)
}

/// Unknown for two different dynamic sizes, since either may be 1 and the other 0.
pub fn broadcast_size(a: &Size, b: &Size) -> Option<Size> {
    match (a.as_constant(), b.as_constant()) {
        (Some(1), _) => Some(b.clone()),
        (_, Some(1)) | (Some(_), _) => Some(a.clone()),
        (_, Some(_)) => Some(b.clone()),
        (None, None) => (a == b).then(|| a.clone()),
    }
}

/// Aligns the shapes at their last dims, and merges each column.
pub fn broadcast(shapes: &[std::sync::Arc<[Size]>], merge: fn(&Size, &Size) -> Option<Size>) -> Option<Sizes> {
    let column = |from_end: usize| {
        let mut sizes: Vec<&Size> = shapes.iter().filter_map(|shape| shape.iter().rev().nth(from_end)).collect();
        sizes.sort_by_key(|size| size.as_constant().is_none());
        sizes.into_iter().try_fold(Size::from(1), |merged, size| merge(&merged, size))
    };
    Some((0..shapes.iter().map(|shape| shape.len()).max()?).rev().map(column).collect())
}

/// `None` unless every value is ranked. All are asked for, so that the rule runs only twice.
pub fn all_dims(s: &Shapes, values: &[Value]) -> Option<Vec<std::sync::Arc<[Size]>>> {
    values.iter().map(|&value| s.dims(value)).collect::<Vec<_>>().into_iter().collect()
}

fn broadcast_of(s: &Shapes, values: &[Value]) -> Option<Sizes> {
    broadcast(&all_dims(s, values)?, broadcast_size)
}

/// For an op whose operands in `group` are the `?` of its result, in order.
pub fn from_dynamic_sizes(s: &Shapes, op: Op, group: &str) -> Option<Sizes> {
    let mut operands = s.group(op, group).iter();
    let size =
        |&dim: &i64| if dim == DYNAMIC { operands.next().map(|&operand| s.index(operand)) } else { Some(dim.into()) };
    Some(s.result_type(op).dims()?.iter().map(size).collect())
}

/// The sizes of a slice, less those that it drops. Whichever unit dims go, the dynamic ones keep their order.
pub fn of_slice(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let dropped = slice::dropped_dims(&s.ints_attr(op, "static_sizes")?, s.result_type(op).dims()?)?;
    known(
        listed(s, op, "static_sizes", "sizes")?
            .into_iter()
            .zip(dropped)
            .filter(|(_, is_dropped)| !is_dropped)
            .map(|(size, _)| size),
    )
}

pub fn concatenated(s: &Shapes, values: &[Value], axis: usize) -> Option<Sizes> {
    let (mut sizes, all) = (common_dims(s, values)?, all_dims(s, values));
    *sizes.get_mut(axis)? =
        all.and_then(|all| all.iter().try_fold(Size::from(0), |sum, dims| sum.plus(dims.get(axis)?)));
    Some(sizes)
}

pub fn collapsed(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let dims = s.dims(s.operand(op, 0))?;
    Some(groups(s, op)?.into_iter().map(|group| Size::product(dims.get(group)?)).collect())
}

/// The older spelling has no `output_shape`, and one dynamic dim in each group.
pub fn expanded(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    if let Some(sizes) = listed(s, op, "static_output_shape", "output_shape") {
        return known(sizes);
    }
    let (source, stated) = (s.dims(s.operand(op, 0))?, s.result_type(op).dims()?);
    let mut sizes = Sizes::new();
    for (group, whole) in groups(s, op)?.into_iter().zip(&*source) {
        let fixed: Vec<Size> =
            stated.get(group.clone())?.iter().filter(|&&dim| dim != DYNAMIC).map(|&dim| dim.into()).collect();
        let rest = Size::product(&fixed)
            .filter(|_| fixed.len() + 1 == group.len())
            .and_then(|fixed| whole.apply(Operation::FloorDiv, &fixed));
        sizes.extend(group.map(|_| rest.clone()));
    }
    Some(sizes)
}

/// For `dim` ops: the source, then the index.
pub fn dim_of(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let index = usize::try_from(number(s, s.operand(op, 1))?.as_constant()?).ok()?;
    known([s.dim(s.operand(op, 0), index)?])
}

pub fn rank_of(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    known([(s.dims(s.operand(op, 0))?.len() as i64).into()])
}

pub fn same_contents(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    known(s.contents(*s.operands(op).first()?)?.iter().cloned())
}

/// The scalar operands, as a list.
pub fn from_elements(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let operands = Some(s.operands(op))
        .filter(|all| all.len() <= MAX_LIST && s.result_type(op).rank().is_none_or(|rank| rank <= 1))?;
    Some(operands.iter().map(|&operand| number(s, operand)).collect())
}

pub fn joined_contents(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let lists: Vec<_> = s.operands(op).iter().map(|&operand| s.contents(operand)).collect();
    known(lists.into_iter().collect::<Option<Vec<_>>>()?.concat()).filter(|all| all.len() <= MAX_LIST)
}

/// For a constant op with one integer or a short list of them. Narrow integers may be meant as unsigned.
pub fn constant_contents(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let value = analysis::fold::literal(s, s.result(op))?;
    let is_short = value.ty().is_some_and(|ty| {
        ty.rank().is_none_or(|rank| rank <= 1) && ty.element_count().is_none_or(|count| count <= MAX_LIST as i64)
    });
    let is_wide = value.ty()?.element().width().is_some_and(|width| (32..=64).contains(&width));
    let numbers =
        (is_short && is_wide).then(|| value.as_i64().map(|number| vec![number]).or_else(|| value.to_ints()))??;
    known(
        numbers
            .into_iter()
            .map(|number| Some(number).filter(|&number| number != DYNAMIC).map(Size::from))
            .collect::<Option<Vec<_>>>()?,
    )
}

type Arithmetic = fn(&Size, &Size) -> Option<Size>;

/// For an operation that agrees with `operation` only where both sides are natural numbers.
fn natural(a: &Size, operation: Operation, b: &Size) -> Option<Size> {
    a.apply(operation, b).filter(|_| a.is_never_negative() && b.is_never_negative())
}

/// Each op's name, and what it does to two numbers.
const ARITHMETIC: &[(&str, Arithmetic)] = &[
    ("arith.addi index.add shape.add tosa.add_shape", Size::plus),
    ("arith.subi index.sub tosa.sub_shape", Size::minus),
    ("arith.muli index.mul shape.mul tosa.mul_shape", Size::times),
    ("arith.floordivsi index.floordivs tosa.div_floor_shape", |a, b| a.apply(Operation::FloorDiv, b)),
    ("arith.ceildivsi index.ceildivs tosa.div_ceil_shape", |a, b| a.apply(Operation::CeilDiv, b)),
    ("arith.minsi index.mins tosa.min_shape", |a, b| a.apply(Operation::Min, b)),
    ("arith.maxsi index.maxs tosa.max_shape", |a, b| a.apply(Operation::Max, b)),
    ("arith.divsi arith.divui index.divs index.divu shape.div", |a, b| natural(a, Operation::FloorDiv, b)),
    ("arith.ceildivui index.ceildivu", |a, b| natural(a, Operation::CeilDiv, b)),
    ("arith.remsi arith.remui index.rems index.remu tosa.mod_shape", |a, b| natural(a, Operation::Mod, b)),
    ("arith.minui index.minu shape.min", |a, b| natural(a, Operation::Min, b)),
    ("arith.maxui index.maxu shape.max", |a, b| natural(a, Operation::Max, b)),
];

fn arithmetic(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    // Narrower integers wrap where sizes do not.
    s.result_type(op).element().width().is_none_or(|width| width == 64).then_some(())?;
    let (_, apply) = ARITHMETIC.iter().find(|(names, _)| names.split(' ').any(|name| name == s.name(op)))?;
    let (a, b) = (s.contents(s.operand(op, 0)), s.contents(s.operand(op, 1)));
    let (a, b) = a.zip(b).filter(|(a, b)| a.len() == b.len())?;
    Some(a.iter().zip(&*b).map(|(a, b)| apply(a, b)).collect())
}
