//! Where in a vector an extraction, an insertion or a slice lies.

use crate::support::index_list::{Mixed, mixed};
use crate::support::rewriting::ensure;
use ir::Op;
use ods::Ir;
use ops::vector::{Extract, ExtractStridedSlice, Insert, InsertStridedSlice};

/// The position or shuffle index that stands for poison.
pub const POISON_INDEX: i64 = -1;

/// The position of a `vector.extract` or `vector.insert`.
pub fn position(ir: &Ir, op: Op) -> Option<Vec<Mixed>> {
    mixed(ir, op, Extract::STATIC_POSITION, Extract::DYNAMIC_POSITION)
}

/// An extraction may also give an element as a vector of one, or the reverse. Its result then says nothing of where
/// the position ends.
pub fn has_exact_rank(ir: &Ir, extract: Extract) -> bool {
    let indexed = extract.static_position(ir).unwrap_or_default().len();
    let kept = extract.result_type(ir).rank().unwrap_or(0);
    extract.source_type(ir).rank() == Some(indexed + kept)
}

/// The position, if it is static and not poison.
pub fn extracted_at(ir: &Ir, extract: Extract) -> Option<Vec<i64>> {
    ensure(has_exact_rank(ir, extract))?;
    definite(extract.static_position(ir)?)
}

/// The position, if it is static and not poison.
pub fn inserted_at(ir: &Ir, insert: Insert) -> Option<Vec<i64>> {
    definite(insert.static_position(ir)?)
}

fn definite(position: &[i64]) -> Option<Vec<i64>> {
    position.iter().all(|&index| index >= 0).then(|| position.to_vec())
}

/// The coordinate of the element at a row-major offset.
pub fn coordinate(mut offset: i64, sizes: &[i64]) -> Vec<i64> {
    let mut at = vec![0; sizes.len()];
    for (index, &size) in at.iter_mut().zip(sizes).rev() {
        *index = offset % size.max(1);
        offset /= size.max(1);
    }
    at
}

/// The row-major offset of the first element at a position, which may leave out inner dims.
pub fn row_major_offset(position: &[i64], sizes: &[i64]) -> Option<i64> {
    let indices = position.iter().chain(std::iter::repeat(&0));
    sizes.iter().zip(indices).try_fold(0i64, |offset, (&size, &index)| offset.checked_mul(size)?.checked_add(index))
}

/// The place of a strided slice, for every dim of the whole vector.
pub struct Window {
    pub offsets: Vec<i64>,
    pub sizes: Vec<i64>,
}

impl Window {
    pub fn extracted(ir: &Ir, slice: ExtractStridedSlice) -> Option<Window> {
        let sizes = slice.result_type(ir).dims()?.to_vec();

        let mut offsets = slice.offsets(ir)?;
        offsets.resize(sizes.len(), 0);
        Some(Window { offsets, sizes })
    }

    pub fn inserted(ir: &Ir, insert: InsertStridedSlice) -> Option<Window> {
        let offsets = insert.offsets(ir)?;
        let inner_sizes = insert.value_to_store_type(ir).dims()?;

        let mut sizes = vec![1; offsets.len().checked_sub(inner_sizes.len())?];
        sizes.extend(inner_sizes);
        Some(Window { offsets, sizes })
    }

    /// A position in the whole vector, counted from the start of the window.
    pub fn relative(&self, position: &[i64]) -> Vec<i64> {
        position.iter().zip(&self.offsets).map(|(index, offset)| index - offset).collect()
    }
}
