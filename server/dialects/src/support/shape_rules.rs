//! Rules for dims that several dialects use, and those that follow from traits.

mod contents;

use analysis::shapes::{Operation, Shapes, Size, Sizes};
pub use contents::{constant_contents, dim_of, from_elements, joined_contents, number, rank_of, same_contents};

use super::index_list::{self, Mixed};
use super::reshape::groups;
use super::slice;
use crate::Registry;
use ir::{DYNAMIC, Op, Value};
use ods::{Defined, Ir};
use ops::linalg::{Generic, Reduce, Softmax, Transpose};
use ops::tensor::{ExpandShape, ExtractSlice, InsertSlice};
use std::sync::Arc;

/// The traits which say that all operands and results have one shape.
pub const SAME_SHAPE_TRAITS: [&str; 3] = ["SameOperandsAndResultShape", "SameOperandsAndResultType", "Elementwise"];

/// What ops in destination style call the operands that their results take their shapes from.
const DESTINATIONS: [&str; 5] = [Generic::OUTPUTS, Reduce::INITS, Transpose::INIT, InsertSlice::DEST, Softmax::OUTPUT];

pub fn register(registry: &mut Registry) {
    contents::register(registry);

    let by_trait = &mut registry.hooks.shapes.dims_by_trait;
    by_trait.push(("DestinationStyleOpInterface", like_destination));
    for name in SAME_SHAPE_TRAITS {
        by_trait.push((name, like_operands));
    }
    by_trait.push(("ResultsBroadcastableShape", broadcast_of_operands));
}

pub fn known(sizes: impl IntoIterator<Item = Size>) -> Option<Sizes> {
    Some(sizes.into_iter().map(Some).collect())
}

/// Of sizes that are equal at run time, the one that says most: a number, or else the first.
pub fn best(sizes: impl IntoIterator<Item = Size>) -> Option<Size> {
    sizes.into_iter().min_by_key(|size| size.as_constant().is_none())
}

/// The sizes in a list such as `[%n, 4]`.
pub fn listed(shapes: &Shapes, op: Op, numbers: &str, values: &str) -> Option<Vec<Size>> {
    let size = |entry: Mixed| match entry {
        Mixed::Static(number) => number.into(),
        Mixed::Dynamic(value) => shapes.index(value),
    };
    Some(index_list::mixed(shapes, op, numbers, values)?.into_iter().map(size).collect())
}

/// `None` unless every value is ranked. All are asked for, so that the rule runs only twice.
pub fn all_dims(shapes: &Shapes, values: &[Value]) -> Option<Vec<Arc<[Size]>>> {
    let answers: Vec<_> = values.iter().map(|&value| shapes.dims(value)).collect();
    answers.into_iter().collect()
}

/// The dims of the ranked values, which are all of one shape.
pub fn common_dims(shapes: &Shapes, values: &[Value]) -> Option<Sizes> {
    let ranked: Vec<_> = values.iter().filter_map(|&value| shapes.dims(value)).collect();
    let rank = ranked.first()?.len();

    let best_size = |dim: usize| best(ranked.iter().filter_map(|dims| dims.get(dim).cloned()));
    Some((0..rank).map(best_size).collect())
}

pub fn like_first_operand(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    shapes.same_as(*shapes.operands(op).first()?)
}

fn like_operands(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    common_dims(shapes, shapes.operands(op))
}

/// The operand whose shape a result of an op in destination style has.
pub fn destination(ir: &Ir, op: Op, result: usize) -> Option<Value> {
    let inits = DESTINATIONS.iter().map(|name| ir.group(op, name)).find(|group| !group.is_empty())?;
    inits.iter().copied().filter(|&init| ir.ty(init).is_tensor()).nth(result)
}

fn like_destination(shapes: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    shapes.same_as(destination(shapes, op, result)?)
}

/// Unknown for two different dynamic sizes, since either may be 1 and the other 0.
pub fn broadcast_size(first: &Size, second: &Size) -> Option<Size> {
    match (first.as_constant(), second.as_constant()) {
        (Some(1), _) => Some(second.clone()),
        (_, Some(1)) | (Some(_), _) => Some(first.clone()),
        (_, Some(_)) => Some(second.clone()),
        (None, None) => (first == second).then(|| first.clone()),
    }
}

/// Aligns the shapes at their last dims, and merges each column.
pub fn broadcast(shapes: &[Arc<[Size]>], merge: fn(&Size, &Size) -> Option<Size>) -> Option<Sizes> {
    let merged_column = |from_end: usize| {
        let mut column: Vec<&Size> = shapes.iter().filter_map(|shape| shape.iter().rev().nth(from_end)).collect();
        // A number settles what two different dynamic sizes would leave open.
        column.sort_by_key(|size| size.as_constant().is_none());
        column.into_iter().try_fold(Size::from(1), |merged, size| merge(&merged, size))
    };

    let rank = shapes.iter().map(|shape| shape.len()).max()?;
    Some((0..rank).rev().map(merged_column).collect())
}

fn broadcast_of_operands(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    broadcast(&all_dims(shapes, shapes.operands(op))?, broadcast_size)
}

/// For an op whose operands in `group` are the `?` of its result, in order.
pub fn from_dynamic_sizes(shapes: &Shapes, op: Op, group: &str) -> Option<Sizes> {
    let mut operands = shapes.group(op, group).iter();

    let size = |&dim: &i64| match dim {
        DYNAMIC => operands.next().map(|&operand| shapes.index(operand)),
        stated => Some(stated.into()),
    };
    Some(shapes.result_type(op).dims()?.iter().map(size).collect())
}

/// The sizes of a slice, less those that it drops. Whichever unit dims go, the dynamic ones keep their order.
pub fn of_slice(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let stated = shapes.ints_attr(op, ExtractSlice::STATIC_SIZES)?;
    let dropped = slice::dropped_dims(&stated, shapes.result_type(op).dims()?)?;

    let sizes = listed(shapes, op, ExtractSlice::STATIC_SIZES, ExtractSlice::SIZES)?;
    known(sizes.into_iter().zip(dropped).filter(|(_, is_dropped)| !is_dropped).map(|(size, _)| size))
}

pub fn concatenated(shapes: &Shapes, values: &[Value], axis: usize) -> Option<Sizes> {
    let total = || all_dims(shapes, values)?.iter().try_fold(Size::from(0), |sum, dims| sum.plus(dims.get(axis)?));

    let mut sizes = common_dims(shapes, values)?;
    *sizes.get_mut(axis)? = total();
    Some(sizes)
}

pub fn collapsed(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let dims = shapes.dims(shapes.operand(op, 0))?;
    Some(groups(shapes, op)?.into_iter().map(|group| Size::product(dims.get(group)?)).collect())
}

pub fn expanded(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    if let Some(sizes) = listed(shapes, op, ExpandShape::STATIC_OUTPUT_SHAPE, ExpandShape::OUTPUT_SHAPE) {
        return known(sizes);
    }

    // The older spelling has no `output_shape`, and at most one dynamic dim in each group.
    let source = shapes.dims(shapes.operand(op, 0))?;
    let stated = shapes.result_type(op).dims()?;

    // The stated dims take precedence over what a rule gives, so a whole group gets the size of its dynamic dim.
    let mut sizes = Sizes::new();
    for (group, whole) in groups(shapes, op)?.into_iter().zip(&*source) {
        let size = missing_factor(whole, stated.get(group.clone())?);
        sizes.extend(std::iter::repeat_n(size, group.len()));
    }
    Some(sizes)
}

/// The size of the only dynamic one of the dims, which multiply to `whole`.
fn missing_factor(whole: &Size, dims: &[i64]) -> Option<Size> {
    let stated: Vec<Size> = dims.iter().filter(|&&dim| dim != DYNAMIC).map(|&dim| dim.into()).collect();
    if stated.len() + 1 != dims.len() {
        return None;
    }

    whole.apply(Operation::FloorDiv, &Size::product(&stated)?)
}
