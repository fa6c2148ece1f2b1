//! The strides and offset that a view has, given those of its source.

use super::index_list::{Mixed, numbers};
use super::reshape::{collapsed_dims, product};
use super::slice::{self, Slice};
use ir::{Attr, DYNAMIC, Shaped, Type, compatible_dim};
use std::ops::Range;

/// The same buffer with other dims, and a layout written as strides.
pub fn strided(ty: Type, dims: &[i64], strides: Vec<i64>, offset: i64) -> Type {
    let Some(shaped) = ty.shaped() else { return ty };

    let layout = Some(Attr::strided(strides, offset));
    Shaped { dims: Some(dims.to_vec()), layout, ..shaped.clone() }.finish()
}

/// A stride or an offset times a factor. Zero times an unknown number is known.
fn scaled(number: i64, factor: i64) -> i64 {
    if number == 0 || factor == 0 { 0 } else { product(&[number, factor]) }
}

/// `DYNAMIC` if a term is, or on overflow.
fn sum(first: i64, second: i64) -> i64 {
    if first == DYNAMIC || second == DYNAMIC { DYNAMIC } else { first.checked_add(second).unwrap_or(DYNAMIC) }
}

/// The type of a slice of `source` that drops no dim.
pub fn sliced(source: Type, slice: &Slice) -> Option<Type> {
    let (source_strides, source_offset) = source.strides_and_offset()?;
    let in_elements = |steps: &[Mixed]| -> Vec<i64> {
        numbers(steps).into_iter().zip(&source_strides).map(|(count, &stride)| scaled(count, stride)).collect()
    };

    let offset = in_elements(&slice.offsets).into_iter().fold(source_offset, sum);
    Some(strided(source, &numbers(&slice.sizes), in_elements(&slice.strides), offset))
}

/// Which unit dims of `full` the type `reduced` drops; `None` if it is no such view of the same elements.
pub fn dropped_dims(full: Type, reduced: Type) -> Option<Vec<bool>> {
    let (full_strides, full_offset) = full.strides_and_offset()?;
    let (reduced_strides, reduced_offset) = reduced.strides_and_offset()?;
    if full_offset != reduced_offset {
        return None;
    }

    let all: Vec<_> = full.dims()?.iter().copied().zip(full_strides).collect();
    let kept: Vec<_> = reduced.dims()?.iter().copied().zip(reduced_strides).collect();
    slice::dropped(&all, &kept, |&(size, _)| size == 1)
}

pub fn transposed(source: Type, permutation: &[usize]) -> Option<Type> {
    let permuted = |list: &[i64]| permutation.iter().map(|&dim| list.get(dim).copied()).collect::<Option<Vec<_>>>();

    let (strides, offset) = source.strides_and_offset()?;
    Some(strided(source, &permuted(source.dims()?)?, permuted(&strides)?, offset))
}

pub fn expanded(source: Type, dims: &[i64], groups: &[Range<usize>]) -> Option<Type> {
    if source.layout().is_none() {
        return Some(source.with_dims(dims));
    }
    let (source_strides, offset) = source.strides_and_offset()?;

    // The innermost dim of a group has the stride of the dim that was split.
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
    let merged_dims = collapsed_dims(dims, groups);
    if source.layout().is_none() {
        return Some(source.with_dims(&merged_dims));
    }

    let (strides, offset) = source.strides_and_offset()?;
    let stride_of = |group: &Range<usize>| merged_stride(&dims[group.clone()], &strides[group.clone()], certainly);
    let merged_strides = groups.iter().map(stride_of).collect::<Option<_>>()?;

    Some(strided(source, &merged_dims, merged_strides, offset))
}

/// The stride of the dim that a group with these dims and strides becomes.
fn merged_stride(dims: &[i64], strides: &[i64], certainly: bool) -> Option<i64> {
    let innermost = dims.iter().rposition(|&size| size != 1).unwrap_or(0);
    // A dynamic dim may be 1 at run time, and its stride then means nothing.
    let stride = if dims[innermost] == DYNAMIC && innermost > 0 { DYNAMIC } else { strides[innermost] };

    let mut contiguous_stride = stride;
    for dim in (0..dims.len() - 1).rev() {
        contiguous_stride = scaled(contiguous_stride, dims[dim + 1]);

        let is_known = contiguous_stride != DYNAMIC && strides[dim] != DYNAMIC;
        let leaves_gap = is_known && dims[dim] != 1 && contiguous_stride != strides[dim];
        if leaves_gap || (certainly && !is_known) {
            return None;
        }
    }

    Some(stride)
}

/// Whether a cast between two buffer types can succeed, going by their shapes and layouts. Releases after MLIR 22
/// ignore the stride of a dim of size 1, as `is_lenient` does.
pub fn can_cast(from: Type, to: Type, is_lenient: bool) -> bool {
    if from.is_unranked() || to.is_unranked() {
        return from.is_unranked() != to.is_unranked();
    }

    from.has_compatible_shape(to) && (from.layout() == to.layout() || strides_fit(from, to, is_lenient))
}

fn strides_fit(from: Type, to: Type, is_lenient: bool) -> bool {
    let Some((from_strides, from_offset)) = from.strides_and_offset() else { return false };
    let Some((to_strides, to_offset)) = to.strides_and_offset() else { return false };

    let is_unit = |ty: Type, dim: usize| ty.dims().and_then(|dims| dims.get(dim)) == Some(&1);
    let fits = |(dim, (&from_stride, &to_stride)): (usize, (&i64, &i64))| {
        let is_ignored = is_lenient && (is_unit(from, dim) || is_unit(to, dim));
        is_ignored || compatible_dim(from_stride, to_stride)
    };

    compatible_dim(from_offset, to_offset) && from_strides.iter().zip(&to_strides).enumerate().all(fits)
}
