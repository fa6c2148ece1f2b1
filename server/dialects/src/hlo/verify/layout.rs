//! Ops that move elements without computing on them.

use super::Rules;
use super::subject::{ANY_NUMBER, Subject};
use crate::hlo::shapes::results;
use crate::hlo::types::{dims, rank, scalar, size, with_open_dim};
use analysis::require;
use analysis::verify::Check;
use ir::{DYNAMIC, Type, Value, compatible_dim};
use ods::{Defined, TypedOp};
use ops::chlo::TopK;
use ops::stablehlo::{
    Broadcast, BroadcastInDim, Concatenate, DynamicBroadcastInDim, DynamicIota, DynamicPad, DynamicReshape,
    DynamicSlice, DynamicUpdateSlice, GetDimensionSize, Iota, Pad, RealDynamicSlice, Reshape, Reverse,
    SetDimensionSize, Slice, Transpose,
};

const KEEP_ELEMENT: [&[&str]; 14] = [
    Broadcast::NAMES,
    BroadcastInDim::NAMES,
    DynamicBroadcastInDim::NAMES,
    Reshape::NAMES,
    DynamicReshape::NAMES,
    Transpose::NAMES,
    Slice::NAMES,
    DynamicSlice::NAMES,
    RealDynamicSlice::NAMES,
    DynamicUpdateSlice::NAMES,
    Pad::NAMES,
    DynamicPad::NAMES,
    SetDimensionSize::NAMES,
    TopK::NAMES,
];

pub fn register(rules: &mut Rules) {
    rules.add(KEEP_ELEMENT, |subject| subject.keeps_element());

    rules.add_typed(verify_broadcast);
    rules.add([BroadcastInDim::NAMES, DynamicBroadcastInDim::NAMES], verify_broadcast_in_dim);
    rules.add([Reshape::NAMES, DynamicReshape::NAMES], verify_reshape);
    rules.add_typed(verify_transpose);
    rules.add_typed(verify_reverse);
    rules.add([Iota::NAMES, DynamicIota::NAMES], verify_iota);
    rules.add_typed(verify_concatenate);
    rules.add_typed(verify_slice);
    rules.add_typed(verify_real_dynamic_slice);
    rules.add_typed(verify_dynamic_slice);
    rules.add_typed(verify_dynamic_update_slice);
    rules.add([Pad::NAMES, DynamicPad::NAMES], verify_pad);
    rules.add_typed(verify_get_dimension_size);
    rules.add_typed(verify_set_dimension_size);
    rules.add_typed(verify_top_k);
}

fn verify_broadcast(subject: Subject, broadcast: Broadcast) -> Check {
    let sizes = broadcast.broadcast_sizes(subject.ir()).unwrap_or_default();
    subject.at_least(Broadcast::BROADCAST_SIZES, &sizes, 0)
}

fn verify_broadcast_in_dim(subject: Subject) -> Check {
    let input = subject.input();
    let output = subject.output();

    let places = subject.sized_list(BroadcastInDim::BROADCAST_DIMENSIONS, rank(input), 0)?;
    subject.distinct_dims(&places, rank(output), "`broadcast_dimensions`")?;

    let requested = subject.list(DynamicBroadcastInDim::OUTPUT_DIMENSIONS).unwrap_or_default();
    for (&own, place) in dims(input).iter().zip(places) {
        for target in [size(output, place), requested.get(place as usize).copied().unwrap_or(DYNAMIC)] {
            let fits = own == 1 || compatible_dim(own, target);
            require!(fits, subject.op, ShapeMismatch, "a dim of size {own} cannot be broadcast to size {target}");
        }
    }

    let hints =
        [DynamicBroadcastInDim::KNOWN_EXPANDING_DIMENSIONS, DynamicBroadcastInDim::KNOWN_NONEXPANDING_DIMENSIONS];
    let known_dims = hints.map(|name| subject.list(name).unwrap_or_default()).concat();
    subject.distinct_dims(&known_dims, rank(input), "the list of known dims")?;

    check_shape_is_stated(subject, DynamicBroadcastInDim::OUTPUT_DIMENSIONS)
}

/// Without the operand `shape`, a dim of StableHLO's result can only be dynamic if it is bounded.
fn check_shape_is_stated(subject: Subject, shape: &str) -> Check {
    if subject.ir().named(subject.op, shape).is_some() || subject.is_mhlo() {
        return Ok(());
    }

    let output = subject.output();
    let is_stated = output.has_static_shape() || output.layout().is_some();
    require!(is_stated, subject.op, TypeConstraint, "the result needs a static shape, but is `{output}`");
    Ok(())
}

fn verify_reshape(subject: Subject) -> Check {
    let input = subject.input();
    let reshaped = match subject.list(DynamicReshape::OUTPUT_SHAPE) {
        Some(sizes) if sizes.iter().all(|&size| size >= 0) => subject.output().with_dims(&sizes),
        _ => subject.output(),
    };

    if let Some((before, after)) = input.element_count().zip(reshaped.element_count()) {
        let fits = before == after;
        require!(fits, subject.op, ShapeMismatch, "`{input}` has {before} elements, but the new shape has {after}");
    }
    check_shape_is_stated(subject, DynamicReshape::OUTPUT_SHAPE)
}

fn verify_transpose(subject: Subject, _: Transpose) -> Check {
    let rank = rank(subject.input());
    let order = subject.sized_list(Transpose::PERMUTATION, rank, 0)?;
    subject.distinct_dims(&order, rank, "`permutation`")
}

fn verify_reverse(subject: Subject, reverse: Reverse) -> Check {
    let reversed = reverse.dimensions(subject.ir()).unwrap_or_default();
    subject.distinct_dims(&reversed, rank(subject.input()), "`dimensions`")
}

fn verify_iota(subject: Subject) -> Check {
    subject.axis(Iota::IOTA_DIMENSION, subject.output())?;
    Ok(())
}

fn verify_concatenate(subject: Subject, concatenate: Concatenate) -> Check {
    let inputs = subject.types(concatenate.inputs(subject.ir()));
    require!(!inputs.is_empty(), subject.op, Arity, "there is nothing to concatenate");

    let axis = subject.axis(Concatenate::DIMENSION, inputs[0])?;
    let cross_sections: Vec<Type> = inputs.iter().map(|&input| with_open_dim(input, axis)).collect();
    subject.same_shapes(&cross_sections)?;

    subject.same_elements(&[inputs, subject.result_types()].concat())
}

fn verify_slice(subject: Subject, _: Slice) -> Check {
    let rank = rank(subject.input());
    let starts = subject.sized_list(Slice::START_INDICES, rank, 0)?;
    let limits = subject.sized_list(Slice::LIMIT_INDICES, rank, 0)?;
    subject.sized_list(Slice::STRIDES, rank, 1)?;

    for (dim, (start, limit)) in starts.iter().zip(&limits).enumerate() {
        let is_ordered = start <= limit;
        require!(is_ordered, subject.op, ShapeMismatch, "in dim {dim} the start {start} lies after the limit {limit}");
    }
    subject.within(&limits, subject.input())
}

fn verify_real_dynamic_slice(subject: Subject, _: RealDynamicSlice) -> Check {
    for name in [RealDynamicSlice::START_INDICES, RealDynamicSlice::LIMIT_INDICES, RealDynamicSlice::STRIDES] {
        subject.sized_list(name, rank(subject.input()), ANY_NUMBER)?;
    }
    Ok(())
}

fn verify_dynamic_slice(subject: Subject, slice: DynamicSlice) -> Check {
    let sizes = subject.sized_list(DynamicSlice::SLICE_SIZES, rank(subject.input()), 0)?;
    check_part(subject, slice.start_indices(subject.ir()), &sizes)
}

fn verify_dynamic_update_slice(subject: Subject, slice: DynamicUpdateSlice) -> Check {
    let whole = slice.operand_type(subject.ir());
    let update = slice.update_type(subject.ir());

    subject.same_elements(&[whole, update])?;
    subject.has_length(rank(update), rank(whole), "the update's shape")?;
    check_part(subject, slice.start_indices(subject.ir()), dims(update))
}

/// The starts and sizes describe a part of the first operand.
fn check_part(subject: Subject, starts: &[Value], sizes: &[i64]) -> Check {
    subject.has_length(starts.len(), rank(subject.input()), "the list of start indices")?;
    subject.same_elements(&subject.types(starts))?;
    subject.within(sizes, subject.input())
}

fn verify_pad(subject: Subject) -> Check {
    let input = subject.input();
    if let Some(filler) = subject.ir().named_type(subject.op, Pad::PADDING_VALUE) {
        subject.has_type(filler, scalar(input), "the padding value")?;
    }

    subject.sized_list(Pad::EDGE_PADDING_LOW, rank(input), ANY_NUMBER)?;
    subject.sized_list(Pad::EDGE_PADDING_HIGH, rank(input), ANY_NUMBER)?;
    subject.sized_list(Pad::INTERIOR_PADDING, rank(input), 0)?;

    for (dim, size) in subject.infer(results::pad, 0).unwrap_or_default().into_iter().enumerate() {
        let remains = size == DYNAMIC || size >= 0;
        require!(remains, subject.op, ShapeMismatch, "the padding takes more than all of dim {dim}");
    }
    Ok(())
}

fn verify_get_dimension_size(subject: Subject, _: GetDimensionSize) -> Check {
    subject.axis(GetDimensionSize::DIMENSION, subject.input())?;
    subject.has_type(subject.output(), scalar(Type::int(32)), "the result")
}

fn verify_set_dimension_size(subject: Subject, _: SetDimensionSize) -> Check {
    let axis = subject.axis(SetDimensionSize::DIMENSION, subject.input())?;
    subject.has_shape(subject.output(), dims(with_open_dim(subject.input(), axis)), "the result")
}

fn verify_top_k(subject: Subject, top: TopK) -> Check {
    let input = subject.input();
    let count = top.k(subject.ir()).unwrap_or(0);

    let has_enough = dims(input).last().is_some_and(|&size| size == DYNAMIC || size >= count);
    require!(has_enough, subject.op, ShapeMismatch, "`{input}` needs a last dim of at least {count}");

    subject.same_elements(&[Type::int(32), top.indices_type(subject.ir())])
}
