use crate::prelude::*;
use crate::support::demands;
use crate::support::shape_rules::*;

const BINARY: &str = "tosa.add tosa.sub tosa.mul tosa.intdiv tosa.pow tosa.maximum tosa.minimum tosa.equal tosa.greater \
    tosa.greater_equal tosa.bitwise_and tosa.bitwise_or tosa.bitwise_xor tosa.logical_and tosa.logical_or tosa.logical_xor \
    tosa.logical_left_shift tosa.logical_right_shift tosa.arithmetic_right_shift tosa.select";
const REDUCTIONS: &str =
    "tosa.reduce_all tosa.reduce_any tosa.reduce_max tosa.reduce_min tosa.reduce_product tosa.reduce_sum";

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;
    let dims = &mut rules.dims;
    // No dim of a TOSA tensor is 0, so the larger of two dims wins.
    dims.add(BINARY, |s, op, _| {
        broadcast(&all_dims(s, stretched(s, op))?, |a, b| broadcast_size(a, b).or_else(|| a.apply(Operation::Max, b)))
    });
    dims.add(
        "tosa.identity tosa.negate tosa.rescale tosa.reverse tosa.table tosa.scatter tosa.cast_from_block_scaled",
        like_first_operand,
    );
    dims.add(REDUCTIONS, |s, op, _| with_axis(s, op, &[Some(1.into())]));
    dims.add("tosa.argmax", |s, op, _| with_axis(s, op, &[]));
    dims.add("tosa.concat", |s, op, _| concatenated(s, s.operands(op), axis(s, op)?));
    dims.add("tosa.transpose", |s, op, _| {
        Some(s.ints_attr(op, "perms")?.into_iter().map(|dim| s.dim(s.operand(op, 0), dim as usize)).collect())
    });
    dims.add("tosa.matmul", |s, op, _| {
        Some(vec![best([0, 1].into_iter().filter_map(|side| dim(s, op, side, 0))), dim(s, op, 0, 1), dim(s, op, 1, 2)])
    });
    dims.add("tosa.gather", |s, op, _| {
        Some(vec![best([0, 1].into_iter().filter_map(|side| dim(s, op, side, 0))), dim(s, op, 1, 1), dim(s, op, 0, 2)])
    });
    dims.add("tosa.rfft2d", |s, op, _| {
        let half = dim(s, op, 0, 2).and_then(|width| width.apply(Operation::FloorDiv, &2.into())?.plus(&1.into()));
        Some(vec![dim(s, op, 0, 0), dim(s, op, 0, 1), half])
    });
    dims.add("tosa.tile", |s, op, _| each_dim(s, op, |size, dim| size.times(s.contents(s.operand(op, 1))?.get(dim)?)));
    dims.add("tosa.pad", |s, op, _| {
        each_dim(s, op, |size, dim| size.plus(&Size::sum(s.contents(s.operand(op, 1))?.get(2 * dim..2 * dim + 2)?)?))
    });
    dims.add("tosa.slice", sliced);
    dims.add("tosa.reshape", reshaped);
    dims.add("tosa.resize", resized);
    dims.add("tosa.conv2d tosa.conv3d tosa.depthwise_conv2d tosa.avg_pool2d tosa.max_pool2d", windowed);
    dims.add("tosa.transpose_conv2d", spread);
    rules.contents.add("tosa.const_shape", constant_contents);
    rules.contents.add("tosa.concat_shape", joined_contents);
    rules.contents.add("tosa.dim", |s, op, _| known([s.dim(s.operand(op, 0), axis(s, op)?)?]));
    rules.demands.add(BINARY, broadcasts);
    rules.demands.add("tosa.matmul", |s, op| demands::agree(s, op, [(s.operand(op, 0), 2), (s.operand(op, 1), 1)]));
    rules.demands.add("tosa.conv2d tosa.transpose_conv2d", |s, op| {
        demands::agree(s, op, [(s.operand(op, 0), 3), (s.operand(op, 1), 3)])
    });
    rules.demands.add("tosa.concat", |s, op| demands::agree_in(s, op, s.operands(op), |dim| Some(dim) != axis(s, op)));
    rules.demands.add("tosa.reshape", demands::same_count);
    registry.hooks.flows.add("tosa.cond_if", analysis::flow::from_every_region);
}

/// The operands that are broadcast: all but a multiplication's shift.
fn stretched(ir: &Ir, op: Op) -> &[Value] {
    &ir.operands(op)[..ir.operands(op).len() - ir.group(op, "shift").len()]
}

fn broadcasts(s: &Shapes, op: Op) -> Check {
    let operands = stretched(s, op);
    let is_dynamic = operands.iter().any(|&operand| !s.ty(operand).has_static_shape());
    let shapes =
        all_dims(s, operands).filter(|shapes| is_dynamic && shapes.iter().all(|shape| shape.len() == shapes[0].len()));
    let rank = shapes.and_then(|shapes| Some(shapes.first()?.len())).unwrap_or(0);
    (0..rank).try_for_each(|dim| {
        demands::agree_unless(s, op, operands.iter().map(|&operand| (operand, dim)), |size| size == 1)
    })
}

fn axis(ir: &Ir, op: Op) -> Option<usize> {
    ir.int_attr(op, "axis")?.try_into().ok()
}

fn dim(s: &Shapes, op: Op, operand: usize, dim: usize) -> Option<Size> {
    s.dim(s.operand(op, operand), dim)
}

fn each_dim(s: &Shapes, op: Op, change: impl Fn(&Size, usize) -> Option<Size>) -> Option<Sizes> {
    Some(s.dims(s.operand(op, 0))?.iter().zip(0..).map(|(size, dim)| change(size, dim)).collect())
}

fn with_axis(s: &Shapes, op: Op, instead: &[Option<Size>]) -> Option<Sizes> {
    let (sizes, axis) = (s.same_as(s.operand(op, 0))?, axis(s, op)?);
    Some([sizes.get(..axis)?, instead, sizes.get(axis + 1..)?].concat())
}

/// A size of -1 takes all that is left.
fn sliced(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let rest = |index: usize| {
        dim(s, op, 0, index)?.minus(s.contents(s.operand(op, 1))?.get(index).filter(|start| start.is_never_negative())?)
    };
    Some(
        s.contents(s.operand(op, 2))?
            .iter()
            .zip(0..)
            .map(|(size, index)| if size.as_constant() == Some(-1) { rest(index) } else { Some(size.clone()) })
            .collect(),
    )
}

/// A size of -1 is whatever keeps the number of elements.
fn reshaped(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let (shape, is_open) = (s.contents(s.operand(op, 1))?, |size: &Size| size.as_constant() == Some(-1));
    let fixed = Size::product(shape.iter().filter(|size| !is_open(size)))
        .filter(|_| shape.iter().filter(|size| is_open(size)).count() == 1);
    let rest = || Size::product(&*s.dims(s.operand(op, 0))?)?.apply(Operation::FloorDiv, fixed.as_ref()?);
    Some(shape.iter().map(|size| if is_open(size) { rest() } else { Some(size.clone()) }).collect())
}

fn resized(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let [scale, offset, border] = [1, 2, 3].map(|operand| s.contents(s.operand(op, operand)));
    let size = |axis: usize| {
        let (scale, last) = (scale.as_ref()?.get(2 * axis..2 * axis + 2)?, dim(s, op, 0, axis + 1)?.minus(&1.into())?);
        let reach = last.times(&scale[0])?.minus(offset.as_ref()?.get(axis)?)?.plus(border.as_ref()?.get(axis)?)?;
        reach.apply(Operation::FloorDiv, &scale[1])?.plus(&1.into())
    };
    Some(vec![dim(s, op, 0, 0), size(0), size(1), dim(s, op, 0, 3)])
}

fn listed_at(ir: &Ir, op: Op, name: &str, index: usize) -> Option<Size> {
    ir.ints_attr(op, name)?.get(index).filter(|&&number| number != DYNAMIC).map(|&number| number.into())
}

/// Convolutions and pools: the batch, the number of windows along each spatial dim, then the channels.
fn windowed(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let (spatial, is_depthwise) = (s.ints_attr(op, "stride")?.len(), s.is(op, "tosa.depthwise_conv2d"));
    let windows = |axis: usize| {
        let kernel = listed_at(s, op, "kernel", axis).or_else(|| dim(s, op, 1, axis + usize::from(!is_depthwise)))?;
        let reach =
            kernel.minus(&1.into())?.times(&listed_at(s, op, "dilation", axis).unwrap_or(1.into()))?.plus(&1.into())?;
        let padded = dim(s, op, 0, axis + 1)?.plus(&listed_at(s, op, "pad", 2 * axis)?)?.plus(&listed_at(
            s,
            op,
            "pad",
            2 * axis + 1,
        )?)?;
        padded.minus(&reach)?.apply(Operation::FloorDiv, &listed_at(s, op, "stride", axis)?)?.plus(&1.into())
    };
    let channels = match s.named(op, "weight") {
        None => dim(s, op, 0, 3),
        Some(_) if is_depthwise => best([dim(s, op, 1, 2), dim(s, op, 0, 3)].into_iter().flatten())
            .and_then(|channels| channels.times(&dim(s, op, 1, 3)?)),
        Some(weight) => s.dim(weight, 0),
    };
    Some([dim(s, op, 0, 0)].into_iter().chain((0..spatial).map(windows)).chain([channels]).collect())
}

fn spread(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let size = |axis: usize| {
        let reach = dim(s, op, 0, axis + 1)?.minus(&1.into())?.times(&listed_at(s, op, "stride", axis)?)?;
        Size::sum(&[
            reach,
            listed_at(s, op, "out_pad", 2 * axis)?,
            listed_at(s, op, "out_pad", 2 * axis + 1)?,
            dim(s, op, 1, axis + 1)?,
        ])
    };
    Some(vec![dim(s, op, 0, 0), size(0), size(1), dim(s, op, 1, 0)])
}
