//! Arithmetic on shapes in which some sizes are dynamic.

use crate::support::rewriting::ensure;
use crate::support::view::derived;
use analysis::fold::offset_of;
use ir::{Type, compatible_dim, compatible_dims};

/// The sizes that two shapes of one tensor state between them.
pub fn joined(first: &[i64], second: &[i64]) -> Option<Vec<i64>> {
    ensure(compatible_dims(first, second))?;

    // `DYNAMIC` is below every size.
    Some(first.iter().zip(second).map(|(&first, &second)| first.max(second)).collect())
}

/// The shape that joining tensors along `axis` gives; `None` if they do not fit.
pub fn concatenated(inputs: &[Type], axis: usize) -> Option<Vec<i64>> {
    let (first, others) = inputs.split_first()?;
    let mut shape = first.dims()?.to_vec();
    ensure(axis < shape.len())?;

    for input in others {
        ensure(input.rank()? == shape.len())?;

        for (dim, (size, &own)) in shape.iter_mut().zip(input.dims()?).enumerate() {
            if dim == axis {
                *size = derived([*size, own], |[so_far, own]| so_far + own);
            } else {
                ensure(compatible_dim(*size, own))?;
                *size = own.max(*size);
            }
        }
    }
    Some(shape)
}

/// The row-major offset of an element, if its indices are in bounds.
pub fn checked_offset(dims: &[i64], indices: &[i64]) -> Option<usize> {
    ensure(indices.iter().zip(dims).all(|(index, size)| (0..*size).contains(index)))?;
    Some(offset_of(dims, indices))
}
