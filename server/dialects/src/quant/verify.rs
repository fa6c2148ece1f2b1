//! Casts to and from quantized types.

use super::syntax::{AXES, AXIS, BLOCKS, EXPRESSED, SHAPE, STORAGE, ZERO_POINTS, param};
use crate::Registry;
use crate::support::view::shape_text;
use analysis::require;
use analysis::verify::{Check, Finding, Verifier};
use ir::{Attr, DYNAMIC, Op, Type, compatible_dims};
use ops::quant::{Dcast, Qcast, Scast};

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers.ops;

    verifiers.add_typed(verify_qcast);
    verifiers.add_typed(verify_dcast);
    verifiers.add_typed(verify_scast);
}

fn verify_qcast(verifier: &Verifier, cast: Qcast) -> Check {
    verify_cast(cast.op, cast.result_type(verifier), cast.input_type(verifier), EXPRESSED)
}

fn verify_dcast(verifier: &Verifier, cast: Dcast) -> Check {
    verify_cast(cast.op, cast.input_type(verifier), cast.result_type(verifier), EXPRESSED)
}

/// It goes either way.
fn verify_scast(verifier: &Verifier, cast: Scast) -> Check {
    let input = cast.input_type(verifier);
    let result = cast.result_type(verifier);

    if input.element().is_int() {
        verify_cast(cast.op, result, input, STORAGE)
    } else {
        verify_cast(cast.op, input, result, STORAGE)
    }
}

/// `role` is the parameter of the quantized type that the plain side's elements must be.
fn verify_cast(op: Op, quantized: Type, plain: Type, role: &str) -> Check {
    let same_shape = quantized.is_tensor() == plain.is_tensor() && quantized.dims() == plain.dims();
    require!(same_shape, op, ShapeMismatch, "a cast keeps the shape, but `{quantized}` and `{plain}` differ in it");

    let found = plain.element();
    let one_is_quantized = quantized.element().as_dialect().is_some() && found.as_dialect().is_none();
    require!(one_is_quantized, op, TypeMismatch, "exactly one side of the cast must be quantized");

    if let Some(wanted) = param(quantized.element(), role).and_then(Attr::as_type) {
        require!(wanted == found, op, TypeMismatch, "the {role} type is `{wanted}`, but the other side has `{found}`");
    }

    verify_scales(op, quantized)
}

/// A type that is quantized per axis or per block has as many scales as its tensor calls for.
fn verify_scales(op: Op, ty: Type) -> Check {
    let axis = param(ty.element(), AXIS).and_then(Attr::as_i64);
    if axis.is_none() && param(ty.element(), AXES).is_none() {
        return Ok(());
    }

    require!(ty.is_tensor(), op, TypeConstraint, "only a tensor can be quantized along an axis");
    match axis {
        Some(axis) => verify_scales_per_axis(op, ty, axis),
        None => verify_scales_per_block(op, ty),
    }
}

fn verify_scales_per_axis(op: Op, ty: Type, axis: i64) -> Check {
    if ty.is_unranked() {
        return Ok(());
    }

    let count = numbers(ty, ZERO_POINTS).len() as i64;
    verify_scale_shape(op, &[count], &[size_of_axis(op, ty, axis)?])
}

fn verify_scales_per_block(op: Op, ty: Type) -> Check {
    require!(!ty.is_unranked(), op, TypeConstraint, "only a ranked tensor can be quantized in blocks");

    // A dim that is not listed is one block.
    let mut wanted = vec![1; ty.rank().unwrap_or_default()];
    for (axis, block) in numbers(ty, AXES).into_iter().zip(numbers(ty, BLOCKS)) {
        let size = size_of_axis(op, ty, axis)?;
        let divides = size == DYNAMIC || size % block == 0;
        require!(divides, op, ShapeMismatch, "blocks of {block} do not divide dim {axis}, which is {size}");

        wanted[axis as usize] = if size == DYNAMIC { DYNAMIC } else { size / block };
    }

    verify_scale_shape(op, &numbers(ty, SHAPE), &wanted)
}

/// The parser has refused a negative axis.
fn size_of_axis(op: Op, ty: Type, axis: i64) -> Result<i64, Finding> {
    let dims = ty.dims().unwrap_or_default();

    require!(axis < dims.len() as i64, op, ShapeMismatch, "the quantized axis {axis} is no dim of `{ty}`");
    Ok(dims[axis as usize])
}

fn verify_scale_shape(op: Op, found: &[i64], wanted: &[i64]) -> Check {
    require!(
        compatible_dims(found, wanted),
        op,
        ShapeMismatch,
        "the scales must have shape {}, but have {}",
        shape_text(wanted),
        shape_text(found)
    );
    Ok(())
}

/// A list among the parameters of the type's elements.
fn numbers(ty: Type, name: &str) -> Vec<i64> {
    param(ty.element(), name).and_then(Attr::to_ints).unwrap_or_default()
}
