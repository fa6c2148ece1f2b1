//! The dims of convolutions, pools and resized images: the batch, the spatial dims, then the channels.

use super::CHANNEL_DIM;
use crate::support::shape_rules::best;
use analysis::shapes::{Operation, Rules, Shapes, Size, Sizes};
use ir::{DYNAMIC, Op};
use ods::Defined;
use ops::tosa::{AvgPool2d, Conv2d, Conv3d, DepthwiseConv2d, MaxPool2d, Resize, TransposeConv2d};

pub fn register(rules: &mut Rules) {
    rules.dims.add([Conv2d::NAME, Conv3d::NAME], dims_of_convolution);
    rules.dims.add_typed(dims_of_depthwise_convolution);
    rules.dims.add([AvgPool2d::NAME, MaxPool2d::NAME], dims_of_pool);
    rules.dims.add_typed(dims_of_transposed_convolution);
    rules.dims.add_typed(dims_of_resize);
}

fn dims_of_convolution(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let weights = shapes.named(op, Conv2d::WEIGHT)?;
    dims_of_windows(shapes, op, |axis| shapes.dim(weights, axis + 1), shapes.dim(weights, 0))
}

/// The weights are `height x width x channels x multiplier`.
fn dims_of_depthwise_convolution(shapes: &Shapes, convolution: DepthwiseConv2d) -> Option<Sizes> {
    let weights = convolution.weight(shapes);
    let input_channels = [shapes.dim(weights, 2), shapes.dim(convolution.input(shapes), CHANNEL_DIM)];
    let channels = best(input_channels.into_iter().flatten()).and_then(|count| count.times(&shapes.dim(weights, 3)?));

    dims_of_windows(shapes, convolution.op, |axis| shapes.dim(weights, axis), channels)
}

fn dims_of_pool(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let channels = shapes.dim(shapes.named(op, MaxPool2d::INPUT)?, CHANNEL_DIM);
    dims_of_windows(shapes, op, |axis| list_item(shapes, op, MaxPool2d::KERNEL, axis), channels)
}

/// Each spatial dim of the result counts the places of the kernel along that dim of the input.
fn dims_of_windows(
    shapes: &Shapes,
    op: Op,
    kernel_size: impl Fn(usize) -> Option<Size>,
    channels: Option<Size>,
) -> Option<Sizes> {
    let input = shapes.named(op, Conv2d::INPUT)?;
    let item = |name, index| list_item(shapes, op, name, index);
    let one = Size::from(1);

    let window_count = |axis: usize| {
        let dilation = item(Conv2d::DILATION, axis).unwrap_or(1.into());
        let reach = kernel_size(axis)?.minus(&one)?.times(&dilation)?.plus(&one)?;

        let before = item(Conv2d::PAD, 2 * axis)?;
        let after = item(Conv2d::PAD, 2 * axis + 1)?;
        let padded = shapes.dim(input, axis + 1)?.plus(&before)?.plus(&after)?;

        padded.minus(&reach)?.apply(Operation::FloorDiv, &item(Conv2d::STRIDE, axis)?)?.plus(&one)
    };

    let spatial_rank = shapes.ints_attr(op, Conv2d::STRIDE)?.len();
    let mut sizes = vec![shapes.dim(input, 0)];
    sizes.extend((0..spatial_rank).map(window_count));
    sizes.push(channels);
    Some(sizes)
}

fn dims_of_transposed_convolution(shapes: &Shapes, convolution: TransposeConv2d) -> Option<Sizes> {
    let input = convolution.input(shapes);
    let weights = convolution.weight(shapes);
    let item = |name, index| list_item(shapes, convolution.op, name, index);

    let spatial_size = |axis: usize| {
        let steps = shapes.dim(input, axis + 1)?.minus(&1.into())?;
        let last_start = steps.times(&item(TransposeConv2d::STRIDE, axis)?)?;
        let before = item(TransposeConv2d::OUT_PAD, 2 * axis)?;
        let after = item(TransposeConv2d::OUT_PAD, 2 * axis + 1)?;
        Size::sum(&[last_start, before, after, shapes.dim(weights, axis + 1)?])
    };

    Some(vec![shapes.dim(input, 0), spatial_size(0), spatial_size(1), shapes.dim(weights, 0)])
}

fn dims_of_resize(shapes: &Shapes, resize: Resize) -> Option<Sizes> {
    let input = resize.input(shapes);
    let scale = shapes.contents(resize.scale(shapes));
    let offset = shapes.contents(resize.offset(shapes));
    let border = shapes.contents(resize.border(shapes));

    let spatial_size = |axis: usize| {
        let [numerator, denominator] = scale.as_ref()?.get(2 * axis..2 * axis + 2)? else { return None };
        let last = shapes.dim(input, axis + 1)?.minus(&1.into())?.times(numerator)?;
        let reach = last.minus(offset.as_ref()?.get(axis)?)?.plus(border.as_ref()?.get(axis)?)?;
        reach.apply(Operation::FloorDiv, denominator)?.plus(&1.into())
    };

    Some(vec![shapes.dim(input, 0), spatial_size(0), spatial_size(1), shapes.dim(input, CHANNEL_DIM)])
}

fn list_item(shapes: &Shapes, op: Op, name: &str, index: usize) -> Option<Size> {
    let number = *shapes.ints_attr(op, name)?.get(index)?;
    (number != DYNAMIC).then(|| number.into())
}
