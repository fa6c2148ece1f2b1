//! `vector.extract_strided_slice`.

use super::{extract_at, replace_by_broadcast, replace_by_shape_cast, set_named_operand};
use crate::support::rewriting::ensure;
use crate::vector::dims::{Dim, dims_of, vector_of};
use crate::vector::position::Window;
use ir::{Attr, Type, Value, limits};
use ods::Ir;
use ops::TypedOp;
use ops::vector::{Broadcast, ExtractStridedSlice, InsertStridedSlice};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Slice the inserted vector", slice_of_insertion);
    patterns.add_typed("Slice before the broadcast", slice_of_broadcast);
    patterns.add_typed("Extract the contiguous part", slice_to_extract);
}

/// `extract_strided_slice(insert_strided_slice part, v)` → `extract_strided_slice part`, if it lies within that
fn slice_of_insertion(rewriter: &mut Rewriter, slice: ExtractStridedSlice) -> Option<()> {
    let read = Window::extracted(rewriter, slice)?;
    let insert = latest_overlapping(rewriter, slice.source(rewriter), &read)?;
    let written = Window::inserted(rewriter, insert)?;

    let part = insert.value_to_store(rewriter);
    let rank = read.sizes.len();
    ensure(rewriter.ty(part).rank()? == rank)?;

    let within = written.relative(&read.offsets);
    ensure((0..rank).all(|dim| within[dim] >= 0 && within[dim] + read.sizes[dim] <= written.sizes[dim]))?;

    // The dims that the op does not list are taken whole.
    let listed = slice.offsets(rewriter)?.len();
    ensure(written.sizes[listed..] == read.sizes[listed..])?;

    set_named_operand(rewriter, slice.op, ExtractStridedSlice::SOURCE, part);
    rewriter.set_attr(slice.op, ExtractStridedSlice::OFFSETS, Attr::int_list(&within[..listed]));
    Some(())
}

/// The last of the insertions that made the vector to write into the window.
fn latest_overlapping(ir: &Ir, mut vector: Value, read: &Window) -> Option<InsertStridedSlice> {
    for _ in 0..limits::CHAIN_LENGTH {
        let insert = InsertStridedSlice::defining(ir, vector)?;
        let written = Window::inserted(ir, insert)?;

        let within = written.relative(&read.offsets);
        if (0..within.len()).all(|dim| within[dim] < written.sizes[dim] && within[dim] + read.sizes[dim] > 0) {
            return Some(insert);
        }
        vector = insert.dest(ir);
    }
    None
}

/// `extract_strided_slice(broadcast v)` → `broadcast(extract_strided_slice v)`
fn slice_of_broadcast(rewriter: &mut Rewriter, slice: ExtractStridedSlice) -> Option<()> {
    let source = Broadcast::defining(rewriter, slice.source(rewriter))?.source(rewriter);
    let source_dims = dims_of(rewriter.ty(source));
    let result_type = slice.result_type(rewriter);
    let added_rank = result_type.rank()?.checked_sub(source_dims.len())?;

    let mut dims = dims_of(result_type).split_off(added_rank);
    let mut offsets = Window::extracted(rewriter, slice)?.offsets.split_off(added_rank);
    for (index, &source_dim) in source_dims.iter().enumerate() {
        if source_dim == Dim::UNIT {
            dims[index] = Dim::UNIT;
            offsets[index] = 0;
        }
    }
    if dims == source_dims {
        return replace_by_broadcast(rewriter, slice.op, source);
    }

    let ty = vector_of(&dims, result_type.element());
    let sizes = Attr::int_list(ty.dims()?);
    let strides = Attr::int_list(&vec![1; dims.len()]);
    let part = rewriter.insert_value(ExtractStridedSlice::build(source, ty, Attr::int_list(&offsets), sizes, strides));
    replace_by_broadcast(rewriter, slice.op, part)
}

/// `extract_strided_slice v : vector<4x8xT> to vector<1x8xT>` → `shape_cast(extract v[i])`
fn slice_to_extract(rewriter: &mut Rewriter, slice: ExtractStridedSlice) -> Option<()> {
    let source = slice.source(rewriter);
    let source_type = slice.source_type(rewriter);
    let source_sizes = source_type.dims()?;
    ensure(!source_type.is_scalable())?;

    let Window { offsets, sizes } = Window::extracted(rewriter, slice)?;
    let last_sliced = (0..sizes.len()).rfind(|&dim| sizes[dim] != source_sizes[dim])?;
    let mut outer_rank = last_sliced + 1;
    ensure(outer_rank < sizes.len() && sizes[..outer_rank].iter().all(|&size| size == 1))?;

    // Further unit dims that the op lists go into the position too.
    let listed = slice.sizes(rewriter)?.len();
    while outer_rank + 1 < listed && sizes[outer_rank] == 1 {
        outer_rank += 1;
    }

    let part_type = Type::vector(&sizes[outer_rank..], &[], source_type.element());
    let part = extract_at(rewriter, source, &offsets[..outer_rank], part_type);
    replace_by_shape_cast(rewriter, slice.op, part);
    Some(())
}
