//! The sizes that shapes hold, and how many of them an extent tensor has.

use super::extents::split;
use crate::Registry;
use crate::support::shape_rules::{
    broadcast, broadcast_size, constant_contents, dim_of, from_elements, joined_contents, known, number, same_contents,
};
use analysis::flow;
use analysis::shapes::{Shapes, Size, Sizes};
use ir::{Op, Value};
use ops::TypedOp;
use ops::shape::{
    Assuming, Broadcast, Concat, ConstShape, ConstSize, Dim, FromExtentTensor, FromExtents, GetExtent, IndexToSize,
    Meet, NumElements, Rank, ShapeOf, SizeToIndex, SplitAt, ToExtentTensor, ValueAsShape,
};

/// The ops whose result holds what their first operand does.
const CONVERSIONS: &[&str] = &[
    ToExtentTensor::NAME,
    FromExtentTensor::NAME,
    IndexToSize::NAME,
    SizeToIndex::NAME,
    ValueAsShape::NAME,
    Meet::NAME,
];

/// The ops that can give an extent tensor of a length that its type does not state.
const GIVING_EXTENT_TENSORS: &[&str] =
    &[ShapeOf::NAME, ConstShape::NAME, Broadcast::NAME, Concat::NAME, ToExtentTensor::NAME, SplitAt::NAME];

pub fn register(registry: &mut Registry) {
    let contents = &mut registry.hooks.shapes.contents;
    contents.add([ConstShape::NAME, ConstSize::NAME], constant_contents);
    contents.add(CONVERSIONS, same_contents);
    contents.add(Dim::NAME, dim_of);
    contents.add(FromExtents::NAME, from_elements);
    contents.add(Concat::NAME, joined_contents);
    contents.add_typed(contents_of_shape_of);
    contents.add_typed(contents_of_rank);
    contents.add_typed(contents_of_num_elements);
    contents.add_typed(contents_of_get_extent);
    contents.add_typed(contents_of_broadcast);
    contents.add(SplitAt::NAME, contents_of_split_at);

    registry.hooks.shapes.dims.add(GIVING_EXTENT_TENSORS, dims_of_extent_tensor);
    registry.hooks.flows.add(Assuming::NAME, flow::from_every_region);
}

fn contents_of_shape_of(shapes: &Shapes, shape_of: ShapeOf) -> Option<Sizes> {
    shapes.same_as(shape_of.arg(shapes))
}

fn contents_of_rank(shapes: &Shapes, rank: Rank) -> Option<Sizes> {
    length_of(shapes, rank.shape(shapes))
}

fn contents_of_num_elements(shapes: &Shapes, num_elements: NumElements) -> Option<Sizes> {
    let extents = shapes.contents(num_elements.shape(shapes))?;
    known([Size::product(&*extents)?])
}

fn contents_of_get_extent(shapes: &Shapes, get_extent: GetExtent) -> Option<Sizes> {
    let index = usize::try_from(number(shapes, get_extent.dim(shapes))?.as_constant()?).ok()?;
    let extents = shapes.contents(get_extent.shape(shapes))?;
    known([extents.get(index)?.clone()])
}

fn contents_of_broadcast(shapes: &Shapes, op: Broadcast) -> Option<Sizes> {
    // All are asked for before any is missed, so that the rule runs only twice.
    let operands: Vec<_> = op.shapes(shapes).iter().map(|&shape| shapes.contents(shape)).collect();
    let operands: Vec<_> = operands.into_iter().collect::<Option<_>>()?;

    broadcast(&operands, broadcast_size)
}

fn contents_of_split_at(shapes: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    let split_at = SplitAt::cast(shapes, op)?;
    let extents = shapes.contents(split_at.operand(shapes))?;
    let index = number(shapes, split_at.index(shapes))?.as_constant()?;

    known(split(&extents, index)?[result].iter().cloned())
}

fn dims_of_extent_tensor(shapes: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    length_of(shapes, shapes.results(op)[result])
}

fn length_of(shapes: &Shapes, shape: Value) -> Option<Sizes> {
    let length = shapes.contents(shape)?.len();
    known([Size::from(length as i64)])
}
