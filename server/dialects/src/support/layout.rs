//! The strides and offset that a view has, given those of its source.

use crate::prelude::*;
use crate::support::index_list::numbers;
use crate::support::reshape::product;
use crate::support::slice::{self, Slice};
use std::ops::Range;

/// The same buffer with other dims, and a layout written as strides.
pub fn strided(ty: Type, dims: &[i64], strides: Vec<i64>, offset: i64) -> Type {
    let layout = Some(Attr::strided(strides, offset));
    ty.shaped().map_or(ty, |shaped| Shaped { dims: Some(dims.to_vec()), layout, ..shaped.clone() }.finish())
}

/// A stride or an offset times a factor. Zero times an unknown number is known.
fn scaled(a: i64, b: i64) -> i64 {
    if a == 0 || b == 0 { 0 } else { product(&[a, b]) }
}

/// The type of a slice of `source` that drops no dim.
pub fn sliced(source: Type, slice: &Slice) -> Option<Type> {
    let (strides, offset) = source.strides_and_offset()?;
    let add =
        |sum: i64, term: i64| sum.checked_add(term).filter(|_| sum != DYNAMIC && term != DYNAMIC).unwrap_or(DYNAMIC);
    let times_strides = |list| numbers(list).into_iter().zip(&strides).map(|(a, &b)| scaled(a, b));
    let offset = times_strides(&slice.offsets).fold(offset, add);
    Some(strided(source, &numbers(&slice.sizes), times_strides(&slice.strides).collect(), offset))
}

/// Which unit dims of `full` the type `reduced` drops; `None` if it is no such view of the same elements.
pub fn dropped_dims(full: Type, reduced: Type) -> Option<Vec<bool>> {
    let steps = |ty: Type| {
        let (strides, offset) = ty.strides_and_offset()?;
        Some((ty.dims()?.iter().copied().zip(strides).collect::<Vec<_>>(), offset))
    };
    let ((all, offset), (kept, kept_offset)) = (steps(full)?, steps(reduced)?);
    slice::dropped(&all, &kept, |&(size, _)| size == 1).filter(|_| offset == kept_offset)
}

pub fn transposed(source: Type, permutation: &[usize]) -> Option<Type> {
    let (strides, offset) = source.strides_and_offset()?;
    let permuted = |list: &[i64]| permutation.iter().map(|&dim| list.get(dim).copied()).collect::<Option<Vec<_>>>();
    Some(strided(source, &permuted(source.dims()?)?, permuted(&strides)?, offset))
}

pub fn expanded(source: Type, dims: &[i64], groups: &[Range<usize>]) -> Option<Type> {
    if source.layout().is_none() {
        return Some(source.with_dims(dims));
    }
    let (source_strides, offset) = source.strides_and_offset()?;
    let mut strides = vec![1; dims.len()];
    for (group, mut stride) in groups.iter().zip(source_strides) {
        for dim in group.clone().rev() {
            strides[dim] = stride;
            stride = scaled(stride, dims[dim]);
        }
    }
    Some(strided(source, dims, strides, offset))
}

/// `None` if the dims of a group do not lie next to each other in memory. Unknown strides count as doing so unless
/// `certainly` is set.
pub fn collapsed(source: Type, groups: &[Range<usize>], certainly: bool) -> Option<Type> {
    let dims = source.dims()?;
    let merged = crate::support::reshape::collapsed_dims(dims, groups);
    if source.layout().is_none() {
        return Some(source.with_dims(&merged));
    }
    let (strides, offset) = source.strides_and_offset()?;
    let stride_of = |group: &Range<usize>| {
        let inner = group.clone().rev().find(|&dim| dims[dim] != 1).unwrap_or(group.start);
        // A dynamic dim may be 1 at run time, and its stride then means nothing.
        let stride = if dims[inner] != DYNAMIC || inner == group.start { strides[inner] } else { DYNAMIC };
        let mut reached = stride;
        for dim in (group.start..group.end - 1).rev() {
            reached = scaled(reached, dims[dim + 1]);
            let is_known = reached != DYNAMIC && strides[dim] != DYNAMIC;
            if certainly && !is_known || dims[dim] != 1 && is_known && reached != strides[dim] {
                return None;
            }
        }
        Some(stride)
    };
    Some(strided(source, &merged, groups.iter().map(stride_of).collect::<Option<_>>()?, offset))
}

/// Whether a cast between two buffer types can succeed, going by their shapes and layouts. Releases after MLIR 22
/// ignore the stride of a dim of size 1, as `is_lenient` does.
pub fn can_cast(from: Type, to: Type, is_lenient: bool) -> bool {
    if from.is_unranked() || to.is_unranked() {
        return from.is_unranked() != to.is_unranked();
    }
    let layouts_fit = from.layout() == to.layout()
        || from.strides_and_offset().zip(to.strides_and_offset()).is_some_and(|((a, a_offset), (b, b_offset))| {
            let has_one_element =
                |dim: usize| [from, to].iter().any(|ty| ty.dims().and_then(|dims| dims.get(dim)) == Some(&1));
            let strides_fit = a
                .iter()
                .zip(b)
                .enumerate()
                .all(|(dim, (&a, b))| compatible_dim(a, b) || is_lenient && has_one_element(dim));
            strides_fit && compatible_dim(a_offset, b_offset)
        });
    layouts_fit && from.has_compatible_shape(to)
}
