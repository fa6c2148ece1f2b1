//! The rule for the dims of each op's results.

use super::inference::{Inference, Rule, at, except, fixed, spread};
use super::windows;
use crate::hlo::records::{GATHER, INDEX_VECTOR_DIM, Record, case};
use crate::support::shape_rules::best;
use analysis::shapes::{Operation, Size, Sizes};
use ods::TypedOp;
use ops::stablehlo::{
    self, AllToAll, Broadcast, Concatenate, Dot, DotGeneral, Fft, Gather, Pad, Reduce, Select, Slice,
};
use ops::stablehlo::{DynamicBroadcastInDim, DynamicIota, DynamicReshape, DynamicSlice, Rng, Transpose};
use ops::{chlo, mhlo};

pub const RULES: &[(&[&str], Rule)] = &[
    (stablehlo::BatchNormInference::NAMES, like_first_operand),
    (stablehlo::Cholesky::NAMES, like_first_operand),
    (stablehlo::DynamicUpdateSlice::NAMES, like_first_operand),
    (stablehlo::Reverse::NAMES, like_first_operand),
    (stablehlo::SelectAndScatter::NAMES, like_first_operand),
    (stablehlo::Clamp::NAMES, like_second_operand),
    (stablehlo::TriangularSolve::NAMES, like_second_operand),
    (stablehlo::AllReduce::NAMES, like_own_operand),
    (stablehlo::CollectiveBroadcast::NAMES, like_own_operand),
    (stablehlo::CollectivePermute::NAMES, like_own_operand),
    (stablehlo::Scatter::NAMES, like_own_operand),
    (stablehlo::BatchNormGrad::NAMES, batch_norm),
    (stablehlo::BatchNormTraining::NAMES, batch_norm),
    (DynamicBroadcastInDim::NAMES, |inference| inference.list(DynamicBroadcastInDim::OUTPUT_DIMENSIONS)),
    (DynamicIota::NAMES, |inference| inference.list(DynamicIota::OUTPUT_SHAPE)),
    (DynamicReshape::NAMES, |inference| inference.list(DynamicReshape::OUTPUT_SHAPE)),
    (DynamicSlice::NAMES, |inference| inference.list(DynamicSlice::SLICE_SIZES)),
    (Rng::NAMES, |inference| inference.list(Rng::SHAPE)),
    (Select::NAMES, select),
    (Broadcast::NAMES, broadcast),
    (Transpose::NAMES, transpose),
    (Slice::NAMES, slice),
    (stablehlo::RealDynamicSlice::NAMES, slice),
    (Pad::NAMES, pad),
    (stablehlo::DynamicPad::NAMES, pad),
    (Concatenate::NAMES, concatenate),
    (Reduce::NAMES, reduce),
    (stablehlo::ReduceWindow::NAMES, windows::pool),
    (stablehlo::Convolution::NAMES, windows::convolution),
    (stablehlo::DynamicConv::NAMES, windows::convolution),
    (Dot::NAMES, dot),
    (DotGeneral::NAMES, dot_general),
    (Gather::NAMES, gather),
    (stablehlo::DynamicGather::NAMES, gather),
    (AllToAll::NAMES, all_to_all),
    (Fft::NAMES, fft),
    (chlo::TopK::NAMES, top_k),
    (mhlo::Topk::NAMES, top_k),
];

fn like_first_operand(inference: &Inference) -> Option<Sizes> {
    inference.operand_dims(0)
}

fn like_second_operand(inference: &Inference) -> Option<Sizes> {
    inference.operand_dims(1)
}

/// Each result is like the operand at its own position.
fn like_own_operand(inference: &Inference) -> Option<Sizes> {
    inference.operand_dims(inference.result)
}

/// The first result is like the input, and the others have one element per feature, as the scale has.
fn batch_norm(inference: &Inference) -> Option<Sizes> {
    inference.operand_dims(inference.result.min(1))
}

fn select(inference: &Inference) -> Option<Sizes> {
    let select: Select = inference.typed()?;
    inference.common_dims(&[select.on_true(inference.ir), select.on_false(inference.ir)])
}

fn broadcast(inference: &Inference) -> Option<Sizes> {
    Some([inference.list(Broadcast::BROADCAST_SIZES)?, inference.operand_dims(0)?].concat())
}

fn transpose(inference: &Inference) -> Option<Sizes> {
    let sizes = inference.operand_dims(0)?;
    let order = inference.typed::<Transpose>()?.permutation(inference.ir)?;
    Some(order.into_iter().map(|dim| at(&sizes, dim)).collect())
}

fn slice(inference: &Inference) -> Option<Sizes> {
    let starts = inference.list(Slice::START_INDICES)?;
    let limits = inference.list(Slice::LIMIT_INDICES)?;
    let strides = inference.list(Slice::STRIDES)?;

    let size = |dim: i64| {
        let span = at(&limits, dim)?.minus(&at(&starts, dim)?)?;
        span.apply(Operation::CeilDiv, &at(&strides, dim)?)
    };
    Some((0..starts.len() as i64).map(size).collect())
}

pub fn pad(inference: &Inference) -> Option<Sizes> {
    let low = inference.list(Pad::EDGE_PADDING_LOW).unwrap_or_default();
    let high = inference.list(Pad::EDGE_PADDING_HIGH).unwrap_or_default();
    let interior = inference.list(Pad::INTERIOR_PADDING).unwrap_or_default();

    let padded = |(size, dim): (Option<Size>, i64)| {
        let inner = spread(&size?, &at(&interior, dim)?)?;
        Size::sum(&[inner, at(&low, dim)?, at(&high, dim)?])
    };
    Some(inference.operand_dims(0)?.into_iter().zip(0..).map(padded).collect())
}

fn concatenate(inference: &Inference) -> Option<Sizes> {
    let concatenate: Concatenate = inference.typed()?;
    let inputs = concatenate.inputs(inference.ir);
    let axis = concatenate.dimension(inference.ir)?;

    let lengths: Option<Vec<Size>> = inputs.iter().map(|&input| at(&inference.dims(input)?, axis)).collect();
    let mut sizes = inference.common_dims(inputs)?;
    *sizes.get_mut(axis as usize)? = lengths.and_then(|lengths| Size::sum(&lengths));
    Some(sizes)
}

fn reduce(inference: &Inference) -> Option<Sizes> {
    let reduce: Reduce = inference.typed()?;
    let sizes = inference.common_dims(reduce.inputs(inference.ir))?;
    Some(except(&sizes, &reduce.dimensions(inference.ir)?))
}

fn dot(inference: &Inference) -> Option<Sizes> {
    let dot: Dot = inference.typed()?;
    let left = inference.dims(dot.lhs(inference.ir))?;
    let right = inference.dims(dot.rhs(inference.ir))?;

    let (_, rows) = left.split_last()?;
    let (_, columns) = right.split_first()?;
    Some([rows, columns].concat())
}

/// The batch, then the unpaired dims of each operand.
fn dot_general(inference: &Inference) -> Option<Sizes> {
    let ir = inference.ir;
    let dot: DotGeneral = inference.typed()?;
    let [left_paired, right_paired] = Record::new(dot.dot_dimension_numbers(ir)?)?.paired_dims();
    let left = inference.dims(dot.lhs(ir))?;
    let right = inference.dims(dot.rhs(ir))?;

    let batch_size = |(&left_dim, &right_dim)| best(at(&left, left_dim).into_iter().chain(at(&right, right_dim)));
    let batch: Sizes = left_paired.batching.iter().zip(&right_paired.batching).map(batch_size).collect();

    Some([batch, except(&left, &left_paired.all()), except(&right, &right_paired.all())].concat())
}

/// The dims of a slice stand at the offset dims, and the batch of indices fills the others.
fn gather(inference: &Inference) -> Option<Sizes> {
    let numbers = Record::of(inference.ir, inference.op, Gather::DIMENSION_NUMBERS)?;
    let slice = except(&inference.list(Gather::SLICE_SIZES)?, &GATHER.lacking_dims(numbers));
    let batch = except(&inference.operand_dims(1)?, &[numbers.number(INDEX_VECTOR_DIM)]);

    let mut offsets = numbers.list(GATHER.window).into_iter().zip(slice).peekable();
    let mut batch = batch.into_iter();
    let size = |dim: i64| match offsets.next_if(|(place, _)| *place == dim) {
        Some((_, size)) => Some(size),
        None => batch.next(),
    };
    Some((0..).map_while(size).collect())
}

fn all_to_all(inference: &Inference) -> Option<Sizes> {
    let ir = inference.ir;
    let exchange: AllToAll = inference.typed()?;
    let mut sizes = like_own_operand(inference)?;
    let count = Size::from(exchange.split_count(ir)?);

    let split = sizes.get_mut(exchange.split_dimension(ir)? as usize)?;
    *split = split.take().and_then(|size| size.apply(Operation::FloorDiv, &count));

    let joined = sizes.get_mut(exchange.concat_dimension(ir)? as usize)?;
    *joined = joined.take().and_then(|size| size.times(&count));
    Some(sizes)
}

/// How many complex numbers the transform of that many real ones has.
pub fn frequency_count(length: i64) -> i64 {
    length / 2 + i64::from(length > 0)
}

fn fft(inference: &Inference) -> Option<Sizes> {
    let sizes = inference.operand_dims(0)?;
    let length = *inference.typed::<Fft>()?.fft_length(inference.ir)?.last()?;

    match case(inference.ir, inference.op, Fft::FFT_TYPE)? {
        "RFFT" => with_last(&sizes, frequency_count(length)),
        "IRFFT" => with_last(&sizes, length),
        _ => Some(sizes),
    }
}

fn top_k(inference: &Inference) -> Option<Sizes> {
    with_last(&inference.operand_dims(0)?, inference.ir.int_attr(inference.op, chlo::TopK::K)?)
}

fn with_last(sizes: &[Option<Size>], last: i64) -> Option<Sizes> {
    let (_, leading) = sizes.split_last()?;
    Some([leading, &fixed(&[last])].concat())
}
