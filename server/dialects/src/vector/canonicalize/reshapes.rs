//! Broadcasts, transposes, shape casts and bitcasts of one another.

use super::{replace_by_broadcast, replace_by_shape_cast, set_named_operand};
use crate::support::rewriting::{ensure, merge_transposes, skip_same_producer};
use crate::vector::dims::{Dim, broadcasts_to, dims_of, have_same_length, keeps_order};
use crate::vector::fold::splat_source;
use ir::{Attr, Type};
use ops::TypedOp;
use ops::vector::{Bitcast, Broadcast, ExtractStridedSlice, ShapeCast, Transpose};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add([Bitcast::NAME, ShapeCast::NAME], "Merge two casts", skip_same_producer);
    patterns.add(Broadcast::NAME, "Merge two broadcasts", skip_same_producer);
    patterns.add_typed("Broadcast before the shape cast", broadcast_of_shape_cast);
    patterns.add_typed("Skip the transpose that keeps the order", shape_cast_of_transpose);
    patterns.add_typed("Merge with the broadcast", shape_cast_of_broadcast);
    patterns.add_typed("Merge with the shape cast", transpose_of_shape_cast);
    patterns.add_typed("Merge two transposes", transpose_of_transpose);
    patterns.add_typed("Broadcast in the new order", transpose_of_broadcast);
    patterns.add_typed("Broadcast the one scalar", slice_of_splat);
}

/// `broadcast(shape_cast v)` → `broadcast v`, if the cast only adds or drops leading unit dims
fn broadcast_of_shape_cast(rewriter: &mut Rewriter, broadcast: Broadcast) -> Option<()> {
    let cast = ShapeCast::defining(rewriter, broadcast.source(rewriter))?;
    let source = cast.source(rewriter);

    let significant_dims = |ty: Type| dims_of(ty).into_iter().skip_while(|&dim| dim == Dim::UNIT);
    ensure(significant_dims(cast.source_type(rewriter)).eq(significant_dims(cast.result_type(rewriter))))?;
    ensure(broadcasts_to(cast.source_type(rewriter), broadcast.vector_type(rewriter)))?;

    set_named_operand(rewriter, broadcast.op, Broadcast::SOURCE, source);
    Some(())
}

/// `shape_cast(transpose v)` → `shape_cast v`, if only unit dims move
fn shape_cast_of_transpose(rewriter: &mut Rewriter, cast: ShapeCast) -> Option<()> {
    let transpose = Transpose::defining(rewriter, cast.source(rewriter))?;
    ensure(keeps_order(rewriter, transpose))?;

    let source = transpose.vector(rewriter);
    set_named_operand(rewriter, cast.op, ShapeCast::SOURCE, source);
    Some(())
}

/// `shape_cast(broadcast v)` → `shape_cast v` if nothing is repeated, or else `broadcast v`
fn shape_cast_of_broadcast(rewriter: &mut Rewriter, cast: ShapeCast) -> Option<()> {
    let source = Broadcast::defining(rewriter, cast.source(rewriter))?.source(rewriter);
    let source_type = rewriter.ty(source);
    let result_type = cast.result_type(rewriter);

    if have_same_length(source_type, result_type) {
        set_named_operand(rewriter, cast.op, ShapeCast::SOURCE, source);
        return Some(());
    }

    // Each dim of the source must lie at the same stride before and after the cast.
    ensure(broadcasts_to(source_type, result_type))?;
    ensure(strides_in(source_type, cast.source_type(rewriter)) == strides_in(source_type, result_type))?;
    replace_by_broadcast(rewriter, cast.op, source)
}

/// A number of elements, times a power of `vscale`.
#[derive(Clone, Copy, PartialEq)]
struct Stride {
    elements: i64,
    vscale_power: usize,
}

/// The stride at which each dim of `source` that is not of size one lies in its broadcast to `result`.
fn strides_in(source: Type, result: Type) -> Vec<Stride> {
    let mut strides = Vec::new();
    let mut stride = Stride { elements: 1, vscale_power: 0 };

    for (source_dim, result_dim) in dims_of(source).into_iter().rev().zip(dims_of(result).into_iter().rev()) {
        if source_dim != Dim::UNIT {
            strides.push(stride);
        }

        stride.elements = stride.elements.saturating_mul(result_dim.size);
        if result_dim.is_scalable {
            stride.vscale_power += 1;
        }
    }
    strides
}

/// `transpose(shape_cast v)` → `shape_cast v`, if only unit dims move
fn transpose_of_shape_cast(rewriter: &mut Rewriter, transpose: Transpose) -> Option<()> {
    let source = ShapeCast::defining(rewriter, transpose.vector(rewriter))?.source(rewriter);
    ensure(keeps_order(rewriter, transpose))?;

    replace_by_shape_cast(rewriter, transpose.op, source);
    Some(())
}

/// `transpose(transpose v)` → `transpose v`
fn transpose_of_transpose(rewriter: &mut Rewriter, transpose: Transpose) -> Option<()> {
    merge_transposes(rewriter, transpose.op, Transpose::PERMUTATION, Attr::i64_array)
}

/// `transpose(broadcast v)` → `broadcast v`, if each dim of `v` that is not of size one stays where it is
fn transpose_of_broadcast(rewriter: &mut Rewriter, transpose: Transpose) -> Option<()> {
    let source = Broadcast::defining(rewriter, transpose.vector(rewriter))?.source(rewriter);
    let source_dims = dims_of(rewriter.ty(source));
    let permutation = transpose.permutation(rewriter)?;
    let added_rank = permutation.len().checked_sub(source_dims.len())?;

    let is_crossed = |dim: usize| permutation[..dim].iter().any(|&origin| origin >= dim as i64);
    let stays = |dim: usize| permutation[dim] == dim as i64 && !is_crossed(dim);
    ensure((added_rank..).zip(source_dims).all(|(index, dim)| dim == Dim::UNIT || stays(index)))?;

    replace_by_broadcast(rewriter, transpose.op, source)
}

/// `extract_strided_slice(broadcast x)` → `broadcast x`, for a scalar
fn slice_of_splat(rewriter: &mut Rewriter, slice: ExtractStridedSlice) -> Option<()> {
    let scalar = splat_source(rewriter, slice.source(rewriter))?;
    replace_by_broadcast(rewriter, slice.op, scalar)
}
