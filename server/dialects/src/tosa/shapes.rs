//! The dims of TOSA's results, and the sizes that its ops need to fit together.

mod windows;

use super::fold::broadcast_operands;
use super::{OPEN_SIZE, REDUCTIONS, axis_of};
use crate::Registry;
use crate::support::demands;
use crate::support::rewriting::ensure;
use crate::support::shape_rules::{
    all_dims, best, broadcast, broadcast_size, concatenated, constant_contents, joined_contents, known,
    like_first_operand,
};
use analysis::shapes::{Operation, Shapes, Size, Sizes};
use analysis::verify::Check;
use ir::{Op, Value};
use ods::Defined;
use ops::tosa::{self, Argmax, Concat, Conv2d, Dim, Gather, Matmul, Pad, Reshape, Rfft2d, Slice, Tile, Transpose};

const BROADCASTING: [&str; 20] = [
    tosa::Add::NAME,
    tosa::Sub::NAME,
    tosa::Mul::NAME,
    tosa::Intdiv::NAME,
    tosa::Pow::NAME,
    tosa::Maximum::NAME,
    tosa::Minimum::NAME,
    tosa::Equal::NAME,
    tosa::Greater::NAME,
    tosa::GreaterEqual::NAME,
    tosa::BitwiseAnd::NAME,
    tosa::BitwiseOr::NAME,
    tosa::BitwiseXor::NAME,
    tosa::LogicalAnd::NAME,
    tosa::LogicalOr::NAME,
    tosa::LogicalXor::NAME,
    tosa::LogicalLeftShift::NAME,
    tosa::LogicalRightShift::NAME,
    tosa::ArithmeticRightShift::NAME,
    tosa::Select::NAME,
];

const LIKE_FIRST_OPERAND: [&str; 7] = [
    tosa::Identity::NAME,
    tosa::Negate::NAME,
    tosa::Rescale::NAME,
    tosa::Reverse::NAME,
    tosa::Table::NAME,
    tosa::Scatter::NAME,
    tosa::CastFromBlockScaled::NAME,
];

/// Where an image, and the weights of a convolution, have their input channels.
const CHANNEL_DIM: usize = 3;

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;

    rules.dims.add(BROADCASTING, dims_of_broadcast);
    rules.dims.add(LIKE_FIRST_OPERAND, like_first_operand);
    rules.dims.add(REDUCTIONS, dims_of_reduction);
    rules.dims.add_typed(dims_of_argmax);
    rules.dims.add_typed(dims_of_concat);
    rules.dims.add_typed(dims_of_transpose);
    rules.dims.add_typed(dims_of_matmul);
    rules.dims.add_typed(dims_of_gather);
    rules.dims.add_typed(dims_of_real_fft);
    rules.dims.add_typed(dims_of_tile);
    rules.dims.add_typed(dims_of_pad);
    rules.dims.add_typed(dims_of_slice);
    rules.dims.add_typed(dims_of_reshape);
    windows::register(rules);

    rules.contents.add(tosa::ConstShape::NAME, constant_contents);
    rules.contents.add(tosa::ConcatShape::NAME, joined_contents);
    rules.contents.add_typed(contents_of_dim);

    rules.demands.add(BROADCASTING, demand_broadcast);
    rules.demands.add_typed(demand_equal_depth);
    rules.demands.add([Conv2d::NAME, tosa::TransposeConv2d::NAME], demand_equal_channels);
    rules.demands.add_typed(demand_equal_sides);
    rules.demands.add(Reshape::NAME, demands::same_count);

    registry.hooks.flows.add(tosa::CondIf::NAME, analysis::flow::from_every_region);
}

fn dims_of_broadcast(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let operands = all_dims(shapes, broadcast_operands(shapes, op))?;

    // No dim of a TOSA tensor is 0, so the larger of two dims wins.
    broadcast(&operands, |left, right| broadcast_size(left, right).or_else(|| left.apply(Operation::Max, right)))
}

fn dims_of_reduction(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let mut sizes = shapes.same_as(shapes.operand(op, 0))?;
    *sizes.get_mut(axis_of(shapes, op)?)? = Some(1.into());
    Some(sizes)
}

fn dims_of_argmax(shapes: &Shapes, argmax: Argmax) -> Option<Sizes> {
    let mut sizes = shapes.same_as(argmax.input(shapes))?;
    let axis = axis_of(shapes, argmax.op)?;
    ensure(axis < sizes.len())?;

    sizes.remove(axis);
    Some(sizes)
}

fn dims_of_concat(shapes: &Shapes, concat: Concat) -> Option<Sizes> {
    concatenated(shapes, concat.input1(shapes), axis_of(shapes, concat.op)?)
}

fn dims_of_transpose(shapes: &Shapes, transpose: Transpose) -> Option<Sizes> {
    let input = transpose.input1(shapes);
    Some(transpose.perms(shapes)?.iter().map(|&dim| shapes.dim(input, dim as usize)).collect())
}

/// The first dim, which the two operands share.
fn batch_size(shapes: &Shapes, first: Value, second: Value) -> Option<Size> {
    best([first, second].into_iter().filter_map(|operand| shapes.dim(operand, 0)))
}

fn dims_of_matmul(shapes: &Shapes, matmul: Matmul) -> Option<Sizes> {
    let left = matmul.a(shapes);
    let right = matmul.b(shapes);
    Some(vec![batch_size(shapes, left, right), shapes.dim(left, 1), shapes.dim(right, 2)])
}

fn dims_of_gather(shapes: &Shapes, gather: Gather) -> Option<Sizes> {
    let values = gather.values(shapes);
    let indices = gather.indices(shapes);
    Some(vec![batch_size(shapes, values, indices), shapes.dim(indices, 1), shapes.dim(values, 2)])
}

fn dims_of_real_fft(shapes: &Shapes, fft: Rfft2d) -> Option<Sizes> {
    let input = fft.input_real(shapes);
    let width = || shapes.dim(input, 2)?.apply(Operation::FloorDiv, &2.into())?.plus(&1.into());
    Some(vec![shapes.dim(input, 0), shapes.dim(input, 1), width()])
}

/// An extent of a shape operand, unless it is the one that stands for any size.
fn stated_extent(shapes: &Shapes, shape: Value, index: usize) -> Option<Size> {
    let extent = shapes.contents(shape)?.get(index)?.clone();
    (!is_open(&extent)).then_some(extent)
}

fn is_open(extent: &Size) -> bool {
    extent.as_constant() == Some(OPEN_SIZE)
}

fn dims_of_tile(shapes: &Shapes, tile: Tile) -> Option<Sizes> {
    let multiples = tile.multiples(shapes);
    let tiled = |(dim, size): (usize, &Size)| size.times(&stated_extent(shapes, multiples, dim)?);

    Some(shapes.dims(tile.input1(shapes))?.iter().enumerate().map(tiled).collect())
}

fn dims_of_pad(shapes: &Shapes, pad: Pad) -> Option<Sizes> {
    let padding = pad.padding(shapes);
    let padded = |(dim, size): (usize, &Size)| {
        let before = stated_extent(shapes, padding, 2 * dim)?;
        let after = stated_extent(shapes, padding, 2 * dim + 1)?;
        size.plus(&before.plus(&after)?)
    };

    Some(shapes.dims(pad.input1(shapes))?.iter().enumerate().map(padded).collect())
}

/// An open size takes all that is left.
fn dims_of_slice(shapes: &Shapes, slice: Slice) -> Option<Sizes> {
    let rest = |dim: usize| {
        let whole = shapes.dim(slice.input1(shapes), dim)?;
        let start = stated_extent(shapes, slice.start(shapes), dim)?;
        ensure(start.is_never_negative())?;
        whole.minus(&start)
    };

    let sizes = shapes.contents(slice.size(shapes))?;
    Some(
        sizes
            .iter()
            .enumerate()
            .map(|(dim, size)| if is_open(size) { rest(dim) } else { Some(size.clone()) })
            .collect(),
    )
}

/// An open size is whatever keeps the number of elements.
fn dims_of_reshape(shapes: &Shapes, reshape: Reshape) -> Option<Sizes> {
    let shape = shapes.contents(reshape.shape(shapes))?;
    let rest = || {
        ensure(shape.iter().filter(|size| is_open(size)).count() == 1)?;

        let stated_count = Size::product(shape.iter().filter(|size| !is_open(size)))?;
        let element_count = Size::product(&*shapes.dims(reshape.input1(shapes))?)?;
        element_count.apply(Operation::FloorDiv, &stated_count)
    };

    Some(shape.iter().map(|size| if is_open(size) { rest() } else { Some(size.clone()) }).collect())
}

fn contents_of_dim(shapes: &Shapes, dim: Dim) -> Option<Sizes> {
    known([shapes.dim(dim.input1(shapes), axis_of(shapes, dim.op)?)?])
}

fn demand_broadcast(shapes: &Shapes, op: Op) -> Check {
    // The verifier has compared the static shapes.
    let operands = broadcast_operands(shapes, op);
    if operands.iter().all(|&operand| shapes.ty(operand).has_static_shape()) {
        return Ok(());
    }

    let Some(all) = all_dims(shapes, operands) else { return Ok(()) };
    let rank = all[0].len();
    if all.iter().any(|dims| dims.len() != rank) {
        return Ok(());
    }

    for dim in 0..rank {
        let places = operands.iter().map(|&operand| (operand, dim));
        demands::agree_unless(shapes, op, places, |size| size == 1)?;
    }
    Ok(())
}

fn demand_equal_depth(shapes: &Shapes, matmul: Matmul) -> Check {
    demands::agree(shapes, matmul.op, [(matmul.a(shapes), 2), (matmul.b(shapes), 1)])
}

fn demand_equal_channels(shapes: &Shapes, op: Op) -> Check {
    let operands = [Conv2d::INPUT, Conv2d::WEIGHT].into_iter().filter_map(|name| shapes.named(op, name));
    demands::agree(shapes, op, operands.map(|operand| (operand, CHANNEL_DIM)))
}

/// The inputs of a concatenation differ along its axis only.
fn demand_equal_sides(shapes: &Shapes, concat: Concat) -> Check {
    let axis = axis_of(shapes, concat.op);
    demands::agree_in(shapes, concat.op, concat.input1(shapes), |dim| Some(dim) != axis)
}
