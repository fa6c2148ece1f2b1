//! The custom calls with which JAX asserts what holds of shapes, and stands in for ops that take no dynamic sizes.

use super::contents::listed;
use super::windows::Axis;
use crate::Registry;
use crate::support::rewriting::ensure;
use crate::support::shape_rules::known;
use analysis::shapes::{Equalities, Shapes, Size, Sizes};
use ir::{Op, Value};
use ods::TypedOp;
use ops::stablehlo::{Compare, CustomCall};

pub const ASSERTION: &str = "shape_assertion";
pub const REDUCE_WINDOW: &str = "stablehlo.dynamic_reduce_window";
pub const TOP_K: &str = "stablehlo.dynamic_top_k";
pub const RANDOM_BITS: &str = "stablehlo.dynamic_rng_bit_generator";

/// These give their operand back.
const ANNOTATIONS: [&str; 3] = ["Sharding", "LayoutConstraint", "annotate_device_placement"];
/// For each result, the position of the operand that holds its shape.
pub const SHAPE_OPERANDS: &str = "indices_of_shape_operands";

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;

    rules.dims.add(CustomCall::NAMES, dims_of_custom_call);
    rules.assertions.add(CustomCall::NAMES, asserted_equality);
}

fn asserted_equality(shapes: &Shapes, op: Op) -> Option<Equalities> {
    let call = CustomCall::cast(shapes, op)?;
    ensure(call.call_target_name(shapes)? == ASSERTION)?;

    let compare = Compare::defining(shapes, *call.inputs(shapes).first()?)?;
    ensure(compare.comparison_direction(shapes)? == "EQ")?;

    let left = shapes.numbers(compare.lhs(shapes))?;
    let right = shapes.numbers(compare.rhs(shapes))?;
    Some(left.iter().cloned().zip(right.iter().cloned()).collect())
}

fn dims_of_custom_call(shapes: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    let call = CustomCall::cast(shapes, op)?;
    let as_shape = |operand: Value| known(listed(shapes, operand)?.iter().cloned());

    if let Some(positions) = shapes.ints_attr(op, SHAPE_OPERANDS) {
        return as_shape(*call.inputs(shapes).get(usize::try_from(*positions.get(result)?).ok()?)?);
    }

    match (call.call_target_name(shapes)?, call.inputs(shapes)) {
        (target, &[operand]) if ANNOTATIONS.contains(&target) => shapes.same_as(operand),
        (RANDOM_BITS, &[_, shape]) if result == 1 => as_shape(shape),
        (TOP_K, &[operand, count]) => {
            let mut sizes = shapes.same_as(operand)?;
            *sizes.last_mut()? = Some(shapes.index(count));
            Some(sizes)
        }
        (REDUCE_WINDOW, &[input, .., window, strides, input_dilations, window_dilations, padding]) => {
            let lists = [window, strides, input_dilations, window_dilations, padding].map(|list| listed(shapes, list));
            let [window, strides, input_dilations, window_dilations, padding] = lists.each_ref().map(Option::as_deref);

            let count = |(dim, size): (usize, &Size)| {
                let axis = Axis {
                    stride: strides?.get(dim)?.clone(),
                    input_dilation: input_dilations?.get(dim)?.clone(),
                    window_dilation: window_dilations?.get(dim)?.clone(),
                    padding: Size::sum(padding?.get(2 * dim..2 * dim + 2)?)?,
                };
                axis.window_count(size, window?.get(dim)?)
            };
            Some(shapes.dims(input)?.iter().enumerate().map(count).collect())
        }
        _ => None,
    }
}
