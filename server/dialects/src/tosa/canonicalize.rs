//! The patterns of `tosa`.

mod clamps;
mod padding;
mod slices;

use super::OPEN_SIZE;
use super::shape_type::shape_constant;
use crate::Registry;
use crate::support::rewriting::{ensure, merge_transposes, skip_same_producer};
use ir::{Attr, limits};
use ods::TypedOp;
use ops::tensor;
use ops::tosa::{Concat, LogicalNot, MaxPool2d, Reshape, Select, Transpose};
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;

    patterns.add(Reshape::NAME, "Merge two reshapes", skip_same_producer);
    patterns.add_typed("Merge nested concatenations", merge_nested_concats);
    patterns.add_typed("Cast instead of concatenating one tensor", replace_concat_of_one);
    patterns.add_typed("Swap the choices instead of negating the condition", swap_choices_of_select);
    patterns.add_typed("Merge two transposes", merge_two_transposes);
    patterns.add_typed("Reshape, since only dims of size 1 move", replace_transpose_by_reshape);
    patterns.add_typed("Remove the pool over one element", remove_pool_of_one_element);

    clamps::register(patterns);
    padding::register(patterns);
    slices::register(patterns);
}

/// `concat(concat(a, b), c)` → `concat(a, b, c)`, along one axis
fn merge_nested_concats(rewriter: &mut Rewriter, concat: Concat) -> Option<()> {
    let mut inputs = Vec::new();
    for &input in concat.input1(rewriter) {
        match Concat::defining(rewriter, input) {
            Some(inner) if inner.axis(rewriter) == concat.axis(rewriter) => inputs.extend(inner.input1(rewriter)),
            _ => inputs.push(input),
        }
        ensure(inputs.len() <= limits::MERGED_OPERANDS)?;
    }
    ensure(inputs != concat.input1(rewriter))?;

    rewriter.set_operands(concat.op, &inputs);
    Some(())
}

/// `concat(x)` → `tensor.cast(x)`
fn replace_concat_of_one(rewriter: &mut Rewriter, concat: Concat) -> Option<()> {
    let &[input] = concat.input1(rewriter) else { return None };
    let from = rewriter.ty(input);
    let to = concat.output_type(rewriter);
    ensure(from.element() == to.element() && from.has_compatible_shape(to))?;

    let result = if from == to { input } else { rewriter.insert_value(tensor::Cast::build(input, to)) };
    rewriter.replace(concat.op, &[result]);
    Some(())
}

/// `select(not(c), a, b)` → `select(c, b, a)`
fn swap_choices_of_select(rewriter: &mut Rewriter, select: Select) -> Option<()> {
    let negation = LogicalNot::defining(rewriter, select.input1(rewriter))?;

    let operands = [negation.input1(rewriter), select.input3(rewriter), select.input2(rewriter)];
    rewriter.set_operands(select.op, &operands);
    Some(())
}

/// `transpose(transpose(x, p), q)` → `transpose(x, p ∘ q)`
fn merge_two_transposes(rewriter: &mut Rewriter, transpose: Transpose) -> Option<()> {
    merge_transposes(rewriter, transpose.op, Transpose::PERMS, Attr::i32_array)
}

/// `transpose(x) : 1x4 to 4x1` → `reshape(x, [4, 1])`
fn replace_transpose_by_reshape(rewriter: &mut Rewriter, transpose: Transpose) -> Option<()> {
    let input = transpose.input1(rewriter);

    // Transposes that follow each other merge instead.
    ensure(Transpose::defining(rewriter, input).is_none())?;
    ensure(!rewriter.users(transpose.output(rewriter)).any(|user| rewriter.is(user, Transpose::NAME)))?;

    // A reshape can leave only one size open.
    let input_type = rewriter.ty(input);
    let dims = input_type.dims()?;
    ensure(input_type.dynamic_dim_count() < 2)?;

    let order = transpose.perms(rewriter)?;
    let sizes: Vec<i64> = order.iter().map(|&dim| dims.get(dim as usize).copied()).collect::<Option<_>>()?;
    let longer_dims = order.iter().filter(|&&dim| dims[dim as usize] != 1);
    ensure(longer_dims.is_sorted())?;

    let extents: Vec<i64> = sizes.iter().map(|&size| size.max(OPEN_SIZE)).collect();
    let shape = shape_constant(rewriter, &extents)?;
    let reshape = Reshape::build(input, shape, transpose.output_type(rewriter));
    rewriter.replace_with(transpose.op, reshape);
    Some(())
}

/// `max_pool2d(x) : Nx1x1xC to Nx1x1xC` → `x`
fn remove_pool_of_one_element(rewriter: &mut Rewriter, pool: MaxPool2d) -> Option<()> {
    let ty = pool.output_type(rewriter);
    ensure(pool.input_type(rewriter) == ty && ty.has_static_shape())?;
    ensure(matches!(ty.dims()?, [_, 1, 1, _]))?;

    let input = pool.input(rewriter);
    rewriter.replace(pool.op, &[input]);
    Some(())
}
