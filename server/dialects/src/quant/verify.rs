//! Casts to and from quantized types.

use super::syntax::param;
use crate::prelude::*;
use crate::support::view::{View, rules};

pub fn register(registry: &mut Registry) {
    rules!(registry,
        "quant.qcast" => |o| cast(o, o.ty("result"), o.ty("input"), "expressed"),
        "quant.dcast" => |o| cast(o, o.ty("input"), o.ty("result"), "expressed"),
        "quant.scast" => |o| match o.ends() {
            (from, to) if from.element().is_int() => cast(o, to, from, "storage"),
            (from, to) => cast(o, from, to, "storage"),
        },
    );
}

fn cast(o: View, quantized: Type, plain: Type, role: &str) -> Check {
    let same_shape = quantized.is_tensor() == plain.is_tensor() && quantized.dims() == plain.dims();
    require!(same_shape, o.op, ShapeMismatch, "a cast keeps the shape, but `{quantized}` and `{plain}` differ in it");
    let one_is_quantized = quantized.element().as_dialect().is_some() && plain.element().as_dialect().is_none();
    require!(one_is_quantized, o.op, TypeMismatch, "exactly one side of the cast must be quantized");
    if let Some(wanted) = param(quantized.element(), role).and_then(Attr::as_type) {
        require!(
            wanted == plain.element(),
            o.op,
            TypeMismatch,
            "the {role} type is `{wanted}`, but the other side has `{}`",
            plain.element()
        );
    }
    scales_fit(o.op, quantized)
}

/// A type that is quantized per axis or per block has as many scales as its tensor calls for.
pub fn scales_fit(op: Op, ty: Type) -> Check {
    let ints = |name| param(ty.element(), name).and_then(Attr::to_ints);
    let axis = param(ty.element(), "axis").and_then(Attr::as_i64);
    let Some(axes) = axis.map(|axis| vec![axis]).or(ints("axes")) else { return Ok(()) };
    require!(ty.is_tensor(), op, TypeConstraint, "only a tensor can be quantized along an axis");
    require!(
        axis.is_some() || !ty.is_unranked(),
        op,
        TypeConstraint,
        "only a ranked tensor can be quantized in blocks"
    );
    let Some(dims) = ty.dims() else { return Ok(()) };
    let mut wanted = vec![1; dims.len()];
    for (&axis, block) in axes.iter().zip(ints("blocks").unwrap_or(vec![1])) {
        require!(axis < dims.len() as i64, op, ShapeMismatch, "the quantized axis {axis} is no dim of `{ty}`");
        let size = dims[axis as usize];
        require!(
            size == DYNAMIC || size % block == 0,
            op,
            ShapeMismatch,
            "blocks of {block} do not divide dim {axis}, which is {size}"
        );
        wanted[axis as usize] = if size == DYNAMIC { size } else { size / block };
    }
    let (found, wanted) = match axis {
        Some(axis) => (vec![ints("zero_points").map_or(0, |all| all.len() as i64)], vec![wanted[axis as usize]]),
        None => (ints("shape").unwrap_or_default(), wanted),
    };
    let text = crate::support::view::shape_text;
    require!(
        compatible_dims(&found, &wanted),
        op,
        ShapeMismatch,
        "the scales must have shape {}, but have {}",
        text(&wanted),
        text(&found)
    );
    Ok(())
}
