//! The values of the ops that work along one axis. Integer sums and products wrap, as they do once they are lowered.

use super::evaluate::Layer;
use crate::support::scalar::{binary, exact};
use crate::tosa::axis_of;
use analysis::fold::offset_of;
use ir::{Attr, Float, Scalar};
use std::cmp::Ordering;

pub fn all(layer: &Layer) -> Option<Attr> {
    reduce(layer, |total, next| binary("andi", total, next))
}

pub fn any(layer: &Layer) -> Option<Attr> {
    reduce(layer, |total, next| binary("ori", total, next))
}

pub fn maximum(layer: &Layer) -> Option<Attr> {
    reduce(layer, |total, next| layer.elements.maximum(total, next))
}

pub fn minimum(layer: &Layer) -> Option<Attr> {
    reduce(layer, |total, next| layer.elements.minimum(total, next))
}

pub fn sum(layer: &Layer) -> Option<Attr> {
    let operation = if layer.elements.from.is_float() { "addf" } else { "addi" };
    reduce(layer, |total, next| binary(operation, total, next))
}

pub fn product(layer: &Layer) -> Option<Attr> {
    let operation = if layer.elements.from.is_float() { "mulf" } else { "muli" };
    reduce(layer, |total, next| binary(operation, total, next))
}

/// The first position of the largest element.
pub fn argmax(layer: &Layer) -> Option<Attr> {
    let elements = &layer.elements;
    let is_nan = |value: &Scalar| value.as_float().is_some_and(Float::is_nan);

    map_lanes(layer, |lane| {
        let largest = combine_all(lane, |total, next| elements.maximum(total, next))?;
        let is_largest = |value: &Scalar| {
            elements.order(value, &largest) == Some(Ordering::Equal) || is_nan(value) && is_nan(&largest)
        };
        exact(elements.to, lane.iter().position(is_largest)?.into())
    })
}

fn reduce(layer: &Layer, combine: impl Fn(&Scalar, &Scalar) -> Option<Scalar>) -> Option<Attr> {
    map_lanes(layer, |lane| combine_all(lane, &combine))
}

pub fn combine_all(values: &[Scalar], combine: impl Fn(&Scalar, &Scalar) -> Option<Scalar>) -> Option<Scalar> {
    let (first, rest) = values.split_first()?;
    rest.iter().try_fold(first.clone(), |total, next| combine(&total, next))
}

/// Each element of the result comes from one lane of the input: its elements along the axis.
fn map_lanes(layer: &Layer, compute: impl Fn(&[Scalar]) -> Option<Scalar>) -> Option<Attr> {
    let Layer { folder, input, result_type, .. } = layer;
    let axis = axis_of(folder, layer.op)?;
    let dims = input.ty().dims()?;
    let length = folder.affordable(input.ty().with_dims(&[*dims.get(axis)?]))?;

    // A splat has only one kind of lane.
    if let Some(value) = input.splat_value() {
        return Some(Attr::constant(*result_type, compute(&vec![value; length])?));
    }

    folder.affordable(input.ty())?;
    let stride = dims[axis + 1..].iter().product::<i64>() as usize;

    folder.generate(*result_type, |position| {
        let lane_index = offset_of(result_type.dims()?, position);
        let start = lane_index.checked_div(stride)? * stride * length + lane_index % stride;
        let lane: Vec<Scalar> = (0..length).map(|step| input.get(start + step * stride)).collect::<Option<_>>()?;
        compute(&lane)
    })
}
