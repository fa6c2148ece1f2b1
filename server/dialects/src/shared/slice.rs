//! Slices, given by offsets, sizes and strides, and the unit dims that they may drop.

use super::index_list::{self, Mixed, numbers};
use crate::prelude::*;

/// The attribute and the operands of the offsets, sizes and strides.
pub const LISTS: [(&str, &str); 3] =
    [("static_offsets", "offsets"), ("static_sizes", "sizes"), ("static_strides", "strides")];

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Slice {
    pub offsets: Vec<Mixed>,
    pub sizes: Vec<Mixed>,
    pub strides: Vec<Mixed>,
}

impl Slice {
    /// Checks the op's lists, which must have these lengths.
    pub fn verify(v: &Verifier, op: Op, lengths: [usize; 3]) -> std::result::Result<Slice, Finding> {
        let list = |index: usize| {
            let ((attr, name), wanted) = (LISTS[index], lengths[index]);
            let list = index_list::verify(v, op, attr, name)?;
            require!(list.len() == wanted, op, ShapeMismatch, "expected {wanted} {name}, found {}", list.len());
            let is_negative = |entry: &Mixed| matches!(entry, Mixed::Static(..0));
            require!(
                name == "strides" || !list.iter().any(is_negative),
                op,
                ShapeMismatch,
                "{name} cannot be negative"
            );
            Ok(list)
        };
        Ok(Slice { offsets: list(0)?, sizes: list(1)?, strides: list(2)? })
    }

    /// The first dim in which the slice certainly leaves a shape, and the index at which it does.
    pub fn overrun(&self, dims: &[i64]) -> Option<(usize, i128)> {
        let overrun = |(index, &dim): (usize, &i64)| {
            let number =
                |list: &[Mixed]| if let Mixed::Static(number) = list[index] { Some(i128::from(number)) } else { None };
            let first = number(&self.offsets).filter(|_| dim != DYNAMIC)?;
            let last = number(&self.sizes).zip(number(&self.strides)).map(|(size, stride)| first + (size - 1) * stride);
            [Some(first), last].into_iter().flatten().find(|&at| at >= dim.into()).map(|at| (index, at))
        };
        dims.iter().enumerate().find_map(overrun)
    }

    /// Checks the slice that the op takes of `whole` against the type of the `part`, whatever their layouts.
    pub fn verify_part(v: &Verifier, op: Op, whole: Type, part: Type) -> std::result::Result<Slice, Finding> {
        let (dims, part_dims) = (whole.dims().unwrap_or_default(), part.dims().unwrap_or_default());
        let slice = Slice::verify(v, op, [dims.len(); 3])?;
        let sizes = numbers(&slice.sizes);
        require!(
            dropped_dims(&sizes, part_dims).is_some(),
            op,
            ShapeMismatch,
            "the sizes give the shape of `{}`, less any dims of size 1, not that of `{part}`",
            Type::tensor(&sizes, whole.element())
        );
        super::rules::same_element(op, whole, part)?;
        if let Some((dim, index)) = slice.overrun(dims) {
            let message = format!("the slice reaches index {index} in dim {dim} of `{whole}`");
            return Err(Finding::new(op, Code::ShapeMismatch, message));
        }
        Ok(slice)
    }
}

/// For each size, whether a slice with these result dims drops it. Where there is a choice, later dims are dropped.
pub fn dropped_dims(sizes: &[i64], result_dims: &[i64]) -> Option<Vec<bool>> {
    dropped(sizes, result_dims, |&size| size == 1)
}

/// For each of `all`, whether it has to go to leave `kept`; `None` if one would have to that may not.
pub fn dropped<T: PartialEq>(all: &[T], kept: &[T], may_drop: impl Fn(&T) -> bool) -> Option<Vec<bool>> {
    let mut kept = kept.iter().peekable();
    let is_dropped = |item| if kept.next_if_eq(&item).is_some() { Some(false) } else { may_drop(item).then_some(true) };
    let dropped = all.iter().map(is_dropped).collect();
    if kept.next().is_none() { dropped } else { None }
}
