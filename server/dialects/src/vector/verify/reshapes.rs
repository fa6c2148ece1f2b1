//! The ops that rearrange or repeat the elements of a vector.

use crate::Registry;
use crate::support::view::{View, derived};
use crate::vector::dims::{broadcasts_to, scalable_count};
use crate::vector::position::POISON_INDEX;
use analysis::require;
use analysis::verify::Check;
use ir::Type;
use ops::vector::{Bitcast, Broadcast, Deinterleave, ShapeCast, Shuffle, Transpose};

pub fn register(registry: &mut Registry) {
    registry.typed_verifier(verify_broadcast);
    registry.typed_verifier(verify_shuffle);
    registry.typed_verifier(verify_shape_cast);
    registry.typed_verifier(verify_bitcast);
    registry.verifier(Transpose::NAME, verify_transpose);
    registry.verifier(Deinterleave::NAME, verify_deinterleave);
}

fn verify_broadcast(view: View, broadcast: Broadcast) -> Check {
    view.same_element(Broadcast::SOURCE, Broadcast::VECTOR)?;

    let source = broadcast.source_type(view.ir());
    let result = broadcast.vector_type(view.ir());
    let is_vector_or_scalar = source.is_vector() || source.shaped().is_none();

    let fits = is_vector_or_scalar && broadcasts_to(source, result);
    require!(fits, view.op, ShapeMismatch, "`{source}` does not broadcast to `{result}`");
    Ok(())
}

fn verify_shuffle(view: View, shuffle: Shuffle) -> Check {
    let ir = view.ir();
    let first = shuffle.v1_type(ir);
    let second = shuffle.v2_type(ir);
    view.same_rank(Shuffle::V1, Shuffle::V2)?;

    let (first_rows, row_shape) = split_rows(first);
    let (second_rows, other_row_shape) = split_rows(second);
    let rows_agree = row_shape == other_row_shape;
    require!(rows_agree, view.op, ShapeMismatch, "`{first}` and `{second}` may differ in their first dim only");

    let mask = shuffle.mask(ir).unwrap_or_default();
    require!(!mask.is_empty(), view.op, InvalidAttribute, "the mask cannot be empty");

    let choices = first_rows.saturating_add(second_rows);
    for &index in mask {
        let fits = index == POISON_INDEX || (0..choices).contains(&index);
        require!(fits, view.op, ShapeMismatch, "the mask picks item {index} of {choices}");
    }

    view.has_type(Shuffle::VECTOR, first.with_dims(&[&[mask.len() as i64], row_shape].concat()))
}

/// The first dim and the others. A vector without dims is one row.
fn split_rows(ty: Type) -> (i64, &'static [i64]) {
    match ty.dims().unwrap_or_default() {
        [rows, row_shape @ ..] => (*rows, row_shape),
        [] => (1, &[]),
    }
}

fn verify_shape_cast(view: View, cast: ShapeCast) -> Check {
    view.same_element(ShapeCast::SOURCE, ShapeCast::RESULT)?;

    let source = cast.source_type(view.ir());
    let result = cast.result_type(view.ir());
    require!(
        source.element_count() == result.element_count() && scalable_count(source) == scalable_count(result),
        view.op,
        ShapeMismatch,
        "`{source}` and `{result}` must have as many elements and as many scalable dims"
    );
    Ok(())
}

fn verify_bitcast(view: View, bitcast: Bitcast) -> Check {
    let source = bitcast.source_type(view.ir());
    let result = bitcast.result_type(view.ir());
    let (Some(from), Some(to)) = (outer_dims_and_row_bits(source), outer_dims_and_row_bits(result)) else {
        return Ok(());
    };

    require!(
        from == to,
        view.op,
        ShapeMismatch,
        "`{source}` and `{result}` must have the same outer dims, and as many bits in the last"
    );
    Ok(())
}

fn outer_dims_and_row_bits(ty: Type) -> Option<(&'static [i64], i64)> {
    let (&length, outer) = ty.dims()?.split_last().unwrap_or((&1, &[]));
    let width = ty.element().width()?.into();

    Some((outer, derived([length, width], |[length, width]| length * width)))
}

fn verify_transpose(view: View) -> Check {
    view.same_element(Transpose::VECTOR, Transpose::RESULT)?;
    view.transposes(Transpose::PERMUTATION, Transpose::VECTOR, Transpose::RESULT)
}

fn verify_deinterleave(view: View) -> Check {
    let Some(last) = view.dims(Deinterleave::SOURCE).last() else { return Ok(()) };

    require!(last % 2 == 0, view.op, ShapeMismatch, "the last dim must be even, but is {last}");
    Ok(())
}
