//! The ops that take a part out of a vector, or put one in.

use crate::Registry;
use crate::support::view::View;
use crate::vector::dims::{Dim, dims_of, vector_of, vector_or_scalar};
use crate::vector::position::POISON_INDEX;
use analysis::require;
use analysis::verify::{Anchor, Check, Finding};
use ir::{DYNAMIC, Type, counted};
use ops::vector::{Extract, ExtractStridedSlice, Insert, InsertStridedSlice, ScalableExtract, ScalableInsert};

pub fn register(registry: &mut Registry) {
    registry.typed_verifier(verify_extract);
    registry.typed_verifier(verify_insert);
    registry.typed_verifier(verify_extract_strided_slice);
    registry.typed_verifier(verify_insert_strided_slice);
    registry.verifier(ScalableExtract::NAME, |view| verify_alignment(view, ScalableExtract::RESULT));
    registry.verifier(ScalableInsert::NAME, |view| verify_alignment(view, ScalableInsert::VALUE_TO_STORE));
}

fn verify_extract(view: View, extract: Extract) -> Check {
    let source = extract.source_type(view.ir());
    let result = extract.result_type(view.ir());
    let kept = verify_position(view, source)?;

    // A vector of one element may stand for that element, and the reverse.
    let wraps_element = kept.is_empty() && result.dims() == Some(&[1]);
    let unwraps_element = kept == [Dim::UNIT] && result == source.element();
    if wraps_element || unwraps_element {
        return Ok(());
    }

    view.has_type(Extract::RESULT, vector_or_scalar(&kept, source.element()))
}

fn verify_insert(view: View, insert: Insert) -> Check {
    let part = insert.value_to_store_type(view.ir());
    let dest = insert.dest_type(view.ir());
    let kept = verify_position(view, dest)?;

    // MLIR compares only the ranks. Where they differ, the whole type makes the clearer message.
    if part.rank() != Some(0) && dims_of(part).len() == kept.len() && (part.is_vector() || kept.is_empty()) {
        return Ok(());
    }

    view.has_type(Insert::VALUE_TO_STORE, vector_or_scalar(&kept, dest.element()))
}

/// Gives the dims of `whole` that the position does not index.
fn verify_position(view: View, whole: Type) -> Result<Vec<Dim>, Finding> {
    let position = view.ints(Extract::STATIC_POSITION);
    let dynamic_count = position.iter().filter(|&&index| index == DYNAMIC).count();
    view.has_length(Extract::DYNAMIC_POSITION, &view.types(Extract::DYNAMIC_POSITION), dynamic_count)?;

    let mut dims = dims_of(whole);
    require!(
        position.len() <= dims.len(),
        view.op,
        ShapeMismatch,
        "the position has {}, but `{whole}` has rank {}",
        counted(position.len(), "item"),
        dims.len()
    );

    for (&index, &Dim { size, .. }) in position.iter().zip(&dims) {
        let fits = index == DYNAMIC || index == POISON_INDEX || (0..size).contains(&index);
        require!(fits, view.op, ShapeMismatch, "position {index} is outside a dim of size {size}");
    }

    Ok(dims.split_off(position.len()))
}

fn verify_extract_strided_slice(view: View, slice: ExtractStridedSlice) -> Check {
    let ir = view.ir();
    let offsets = slice.offsets(ir).unwrap_or_default();
    let sizes = slice.sizes(ir).unwrap_or_default();
    view.has_length(ExtractStridedSlice::SIZES, &sizes, offsets.len())?;
    verify_unit_strides(view, offsets.len())?;

    let source = slice.source_type(ir);
    let mut dims = dims_of(source);
    require!(
        offsets.len() <= dims.len(),
        view.op,
        ShapeMismatch,
        "`{source}` has too few dims for {}",
        counted(offsets.len(), "offset")
    );

    for (index, (offset, size)) in offsets.into_iter().zip(sizes).enumerate() {
        verify_window(view, index, offset, size, dims[index])?;
        dims[index].size = size;
    }

    let result = slice.result_type(ir);
    let wanted = vector_of(&dims, source.element());
    require!(result.may_equal(wanted), view.op, ShapeMismatch, "the slice is `{wanted}`, not `{result}`");
    Ok(())
}

fn verify_insert_strided_slice(view: View, insert: InsertStridedSlice) -> Check {
    let ir = view.ir();
    let part = insert.value_to_store_type(ir);
    let dest = insert.dest_type(ir);
    let part_dims = dims_of(part);
    let dest_dims = dims_of(dest);

    let offsets = insert.offsets(ir).unwrap_or_default();
    view.has_length(InsertStridedSlice::OFFSETS, &offsets, dest_dims.len())?;
    verify_unit_strides(view, part_dims.len())?;
    require!(part_dims.len() <= dest_dims.len(), view.op, ShapeMismatch, "`{part}` has more dims than `{dest}`");

    let outer_rank = dest_dims.len() - part_dims.len();
    for (index, (offset, dest_dim)) in offsets.into_iter().zip(dest_dims).enumerate() {
        if index < outer_rank {
            verify_window(view, index, offset, 1, Dim::fixed(dest_dim.size))?;
            continue;
        }

        let part_dim = part_dims[index - outer_rank];
        let scales_alike = part_dim.is_scalable == dest_dim.is_scalable;
        require!(scales_alike, view.op, ShapeMismatch, "dim {index} must be scalable in both vectors or in neither");
        verify_window(view, index, offset, part_dim.size, dest_dim)?;
    }
    Ok(())
}

/// `size` elements from `offset` on lie in the dim, and are all of it if it is scalable.
fn verify_window(view: View, index: usize, offset: i64, size: i64, dim: Dim) -> Check {
    let whole = dim.size;
    require!(
        offset >= 0 && size >= 1 && offset.saturating_add(size) <= whole,
        view.op,
        ShapeMismatch,
        "{size} elements from offset {offset} do not fit dim {index}, of size {whole}"
    );

    let splits_scalable_dim = dim.is_scalable && size != whole;
    require!(!splits_scalable_dim, view.op, ShapeMismatch, "a slice must take all of the scalable dim {index}");
    Ok(())
}

fn verify_unit_strides(view: View, count: usize) -> Check {
    let strides = view.ints(ExtractStridedSlice::STRIDES);
    view.has_length(ExtractStridedSlice::STRIDES, &strides, count)?;

    let anchor = Anchor::Attr(ExtractStridedSlice::STRIDES);
    require!(strides.iter().all(|&stride| stride == 1), view.op => anchor, InvalidAttribute, "each stride must be 1");
    Ok(())
}

fn verify_alignment(view: View, part: &str) -> Check {
    let position = view.int(ScalableExtract::POS);
    let size = view.dim(part, 0);

    let is_aligned = size == DYNAMIC || position % size == 0;
    require!(is_aligned, view.op, ShapeMismatch, "the position must be a multiple of {size}, which {position} is not");
    Ok(())
}
