//! Ranks, dims and element types of the ops on tensors.

use super::dims::concatenated;
use super::padding::Padding;
use crate::Registry;
use crate::support::slice::Slice;
use crate::support::view::View;
use crate::support::{index_list, regions, reshape, rules};
use analysis::require;
use analysis::verify::{Check, Finding, Verifier};
use ir::{Code, DYNAMIC, Op, Traits, Type};
use ods::Defined;
use ops::scf::ForallInParallel;
use ops::tensor::{
    Bitcast, Cast, CollapseShape, Concat, Empty, ExpandShape, Extract, ExtractSlice, Gather, Generate, Insert,
    InsertSlice, Pad, ParallelInsertSlice, Reshape, Scatter, Splat,
};

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers.ops;
    verifiers.add_typed(verify_cast);
    verifiers.add_typed(verify_bitcast);
    verifiers.add_typed(verify_concat);
    verifiers.add([Empty::NAME, Splat::NAME], |verifier, op| rules::dynamic_sizes(verifier, op, Empty::DYNAMIC_SIZES));
    verifiers.add([ExpandShape::NAME, CollapseShape::NAME], |verifier, op| reshape::verify(verifier, op).map(drop));
    verifiers.add_typed(verify_extract);
    verifiers.add_typed(verify_insert);
    verifiers.add_typed(verify_extract_slice);
    verifiers.add_typed(verify_parallel_placement);
    verifiers.add_typed(verify_gather);
    verifiers.add_typed(verify_scatter);
    verifiers.add_typed(verify_generate);
    verifiers.add_typed(verify_pad);

    registry.verifier([InsertSlice::NAME, ParallelInsertSlice::NAME], verify_insert_slice);
    registry.verifier(Reshape::NAME, verify_reshape);
}

fn verify_cast(verifier: &Verifier, cast: Cast) -> Check {
    let from = cast.source_type(verifier);
    let to = cast.dest_type(verifier);

    rules::same_element(cast.op, from, to)?;
    verify_compatible_shapes(cast.op, from, to)
}

fn verify_bitcast(verifier: &Verifier, bitcast: Bitcast) -> Check {
    let from = bitcast.source_type(verifier);
    let to = bitcast.dest_type(verifier);

    let keeps_width = from.element().width() == to.element().width();
    require!(keeps_width, bitcast.op, TypeMismatch, "the elements of `{from}` and `{to}` must be equally wide");
    verify_compatible_shapes(bitcast.op, from, to)
}

fn verify_compatible_shapes(op: Op, from: Type, to: Type) -> Check {
    require!(from.has_compatible_shape(to), op, ShapeMismatch, "`{from}` and `{to}` cannot have the same shape");
    Ok(())
}

fn verify_concat(verifier: &Verifier, concat: Concat) -> Check {
    let op = concat.op;
    let inputs = verifier.types(concat.inputs(verifier));
    let result = concat.result_type(verifier);
    require!(!inputs.is_empty(), op, Arity, "expected at least one input");

    for &input in &inputs {
        rules::same_element(op, input, result)?;
    }

    let axis = concat.dim(verifier).unwrap_or(0);
    let Some(shape) = usize::try_from(axis).ok().and_then(|axis| concatenated(&inputs, axis)) else {
        let message = format!("the inputs must have a dim {axis}, and agree in all others");
        return Err(Finding::new(op, Code::ShapeMismatch, message));
    };

    let joined = result.with_dims(&shape);
    require!(joined.has_compatible_shape(result), op, ShapeMismatch, "the inputs make `{joined}`, not `{result}`");
    Ok(())
}

fn verify_extract(verifier: &Verifier, extract: Extract) -> Check {
    rules::index_count(extract.op, extract.tensor_type(verifier), extract.indices(verifier).len())
}

fn verify_insert(verifier: &Verifier, insert: Insert) -> Check {
    rules::index_count(insert.op, insert.dest_type(verifier), insert.indices(verifier).len())
}

fn verify_extract_slice(verifier: &Verifier, extract: ExtractSlice) -> Check {
    Slice::verify_part(verifier, extract.op, extract.source_type(verifier), extract.result_type(verifier))?;
    Ok(())
}

fn verify_insert_slice(view: View) -> Check {
    Slice::verify_part(view.verifier, view.op, view.ty(InsertSlice::DEST), view.ty(InsertSlice::SOURCE))?;
    Ok(())
}

fn verify_parallel_placement(verifier: &Verifier, insert: ParallelInsertSlice) -> Check {
    let Some(parent) = verifier.parent(insert.op) else { return Ok(()) };

    let may_combine = verifier.has(parent, Traits::UNKNOWN_OR_FOREIGN)
        || verifier.is(parent, ForallInParallel::NAME)
        || verifier.has_trait(parent, "InParallelOpInterface");
    require!(
        may_combine,
        insert.op,
        Placement,
        "`{}` must stand directly in an op such as `{}`",
        ParallelInsertSlice::NAME,
        ForallInParallel::NAME
    );
    Ok(())
}

fn verify_gather(verifier: &Verifier, gather: Gather) -> Check {
    let view = View { verifier, op: gather.op };
    verify_pieces(view, Gather::GATHER_DIMS, gather.source_type(verifier), gather.result_type(verifier))
}

fn verify_scatter(verifier: &Verifier, scatter: Scatter) -> Check {
    let view = View { verifier, op: scatter.op };
    verify_pieces(view, Scatter::SCATTER_DIMS, scatter.dest_type(verifier), scatter.source_type(verifier))?;

    require!(scatter.unique(verifier), scatter.op, InvalidOp, "`tensor.scatter` needs `unique`");
    Ok(())
}

/// Checks the `pieces` that a gather takes from `whole`, or that a scatter puts there. The attribute lists the dims
/// that are indexed.
fn verify_pieces(view: View, attr: &'static str, whole: Type, pieces: Type) -> Check {
    let whole_dims = whole.dims().unwrap_or_default();
    let indexed = rules::distinct_dims(view.verifier, view.op, attr, whole_dims.len())?;
    let is_rising = !indexed.is_empty() && indexed.is_sorted();
    require!(is_rising, view.op, ShapeMismatch, "`{attr}` must list at least one dim, in rising order");

    let indices = view.ty(Gather::INDICES);
    let (&coordinate_count, batch_dims) = view.dims(Gather::INDICES).split_last().unwrap_or((&0, &[]));
    require!(
        coordinate_count == indexed.len() as i64,
        view.op,
        ShapeMismatch,
        "the last dim of `{indices}` must be {}, as `{attr}` has that many",
        indexed.len()
    );

    // The indexed dims either all have size 1, or are all dropped.
    let mut full_dims = batch_dims.to_vec();
    let mut reduced_dims = batch_dims.to_vec();
    for (dim, &size) in whole_dims.iter().enumerate() {
        if indexed.contains(&dim) {
            full_dims.push(1);
        } else {
            full_dims.push(size);
            reduced_dims.push(size);
        }
    }

    let full = whole.with_dims(&full_dims);
    let reduced = whole.with_dims(&reduced_dims);
    let fits = pieces.may_equal(full) || pieces.may_equal(reduced);
    require!(fits, view.op, ShapeMismatch, "expected `{full}` or `{reduced}`, found `{pieces}`");
    Ok(())
}

fn verify_generate(verifier: &Verifier, generate: Generate) -> Check {
    rules::dynamic_sizes(verifier, generate.op, Generate::DYNAMIC_EXTENTS)?;
    verify_element_body(verifier, generate.op)
}

fn verify_pad(verifier: &Verifier, pad: Pad) -> Check {
    let low = index_list::verify(verifier, pad.op, Pad::STATIC_LOW, Pad::LOW)?;
    let high = index_list::verify(verifier, pad.op, Pad::STATIC_HIGH, Pad::HIGH)?;

    let source = pad.source_type(verifier);
    let source_dims = source.dims().unwrap_or_default();
    let covers_dims = low.len() == source_dims.len() && high.len() == source_dims.len();
    require!(covers_dims, pad.op, ShapeMismatch, "`low` and `high` need an entry for each dim of `{source}`");

    // The result may state a size that the padding leaves open, but may not forget one.
    let result = pad.result_type(verifier);
    let stated = result.dims().unwrap_or_default();
    let padded = Padding { low, high }.padded_dims(source_dims);
    let fits = padded.len() == stated.len()
        && padded.iter().zip(stated).all(|(&padded, &stated)| padded == DYNAMIC || padded == stated);
    require!(fits, pad.op, ShapeMismatch, "padding gives `{}`, not `{result}`", result.with_dims(&padded));

    verify_element_body(verifier, pad.op)
}

/// For a body that gives the element at each index.
fn verify_element_body(verifier: &Verifier, op: Op) -> Check {
    let ty = verifier.result_type(op);
    regions::verify_arguments(verifier, op, 0, &vec![Type::index(); ty.rank().unwrap_or(0)])?;

    let Some(terminator) = verifier.body(op, 0).and_then(|body| verifier.last_op(body)) else { return Ok(()) };
    regions::verify_passed(verifier, op, terminator, 0, &[ty.element()])
}

/// For `tensor.reshape` and `memref.reshape`.
pub fn verify_reshape(view: View) -> Check {
    let source = view.ty(Reshape::SOURCE);
    let shape = view.ty(Reshape::SHAPE);
    let result = view.ty(Reshape::RESULT);
    rules::same_element(view.op, source, result)?;

    if source.is_tensor()
        && let (Some(before), Some(after)) = (source.element_count(), result.element_count())
    {
        require!(before == after, view.op, ShapeMismatch, "`{source}` and `{result}` must have as many elements");
    }

    let gives_rank = result.rank().is_none_or(|rank| shape.dims() == Some(&[rank as i64]));
    require!(gives_rank, view.op, ShapeMismatch, "a shape of type `{shape}` does not give the rank of `{result}`");
    Ok(())
}
