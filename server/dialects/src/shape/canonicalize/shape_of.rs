//! `shape.shape_of`, and the ops of `tensor` that take what it gives.

use super::{replace_by_extents, replace_by_shape};
use crate::shape::extents::static_extents;
use crate::support::rewriting::ensure;
use ir::{Type, compatible_dims};
use ops::shape::ShapeOf;
use ops::{TypedOp, arith, tensor};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Use the static shape", use_static_shape);
    patterns.add_typed("Use the shape that the reshape was given", use_shape_of_reshape);

    patterns.add_typed("Give the shape its type directly", merge_cast_of_shape_of);
    patterns.add_typed("Ask the tensor for the size", ask_for_dim);
}

/// `shape_of(x : tensor<2x3xf32>)` → `[2, 3]`
fn use_static_shape(rewriter: &mut Rewriter, shape_of: ShapeOf) -> Option<()> {
    let extents = static_extents(shape_of.arg_type(rewriter))?;
    replace_by_extents(rewriter, shape_of.op, extents)
}

/// `shape_of(reshape(x, s))` → `s`
fn use_shape_of_reshape(rewriter: &mut Rewriter, shape_of: ShapeOf) -> Option<()> {
    let reshape = tensor::Reshape::defining(rewriter, shape_of.arg(rewriter))?;
    let given = reshape.shape_type(rewriter);
    let wanted = shape_of.result_type(rewriter);
    ensure(wanted.is_tensor() && wanted.has_compatible_shape(given))?;

    let mut shape = reshape.shape(rewriter);
    if !given.element().is_index() {
        shape = rewriter.insert_value(arith::IndexCast::build(shape, given.with_element(Type::index())));
    }
    replace_by_shape(rewriter, shape_of.op, shape)
}

/// `cast(shape_of(x)) : T` → `shape_of(x) : T`, if `x` is ranked
fn merge_cast_of_shape_of(rewriter: &mut Rewriter, cast: tensor::Cast) -> Option<()> {
    let shape_of = ShapeOf::defining(rewriter, cast.source(rewriter))?;
    let rank = shape_of.arg_type(rewriter).rank()?;
    let ty = cast.dest_type(rewriter);
    ensure(compatible_dims(ty.dims()?, &[rank as i64]))?;

    rewriter.replace_with(cast.op, ShapeOf::build(shape_of.arg(rewriter), ty));
    Some(())
}

/// `extract(shape_of(x), i)` → `dim(x, i)`
fn ask_for_dim(rewriter: &mut Rewriter, extract: tensor::Extract) -> Option<()> {
    let shape_of = ShapeOf::defining(rewriter, extract.tensor(rewriter))?;
    ensure(shape_of.arg_type(rewriter).is_tensor())?;
    let &[index] = extract.indices(rewriter) else { return None };

    let dim = tensor::Dim::build(shape_of.arg(rewriter), index, extract.result_type(rewriter));
    rewriter.replace_with(extract.op, dim);
    Some(())
}
