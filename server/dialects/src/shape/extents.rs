//! Shapes as lists of numbers.

use crate::support::rewriting::ensure;
use analysis::fold::Folder;
use ir::{Attr, DYNAMIC, Dense, Type, Value};
use ops::TypedOp;
use ops::shape::ShapeOf;

/// The attribute that holds a known shape.
pub fn extent_tensor(extents: &[i64]) -> Attr {
    let ty = Type::tensor(&[extents.len() as i64], Type::index());
    Attr::dense(Dense::from_ints(ty, extents))
}

/// `None` unless every shape is a constant.
pub fn constant_extents(folder: &Folder, shapes: &[Value]) -> Option<Vec<Vec<i64>>> {
    shapes.iter().map(|&shape| folder.ints(shape)).collect()
}

/// The extents of a constant, or those that the type of a `shape.shape_of` operand states, which may be dynamic.
pub fn stated_extents(folder: &Folder, shape: Value) -> Option<Vec<i64>> {
    if let Some(extents) = folder.ints(shape) {
        return Some(extents);
    }
    Some(ShapeOf::defining(folder, shape)?.arg_type(folder).dims()?.to_vec())
}

/// `None` unless the type is ranked and has no `?`.
pub fn static_extents(ty: Type) -> Option<&'static [i64]> {
    ty.dims().filter(|dims| !dims.contains(&DYNAMIC))
}

/// `None` unless the shapes broadcast whatever their dynamic extents are.
pub fn broadcast(shapes: &[Vec<i64>]) -> Option<Vec<i64>> {
    let rank = shapes.iter().map(Vec::len).max()?;
    let mut result = vec![1; rank];

    // Shapes are aligned at their last dims.
    for shape in shapes {
        for (merged, &extent) in result.iter_mut().rev().zip(shape.iter().rev()) {
            if extent != 1 {
                ensure(*merged == 1 || *merged == extent && extent != DYNAMIC)?;
                *merged = extent;
            }
        }
    }
    Some(result)
}

/// The head and the tail of a shape. A negative index counts from the end.
pub fn split<T>(extents: &[T], index: i64) -> Option<[&[T]; 2]> {
    let from_start = if index < 0 { index + extents.len() as i64 } else { index };

    let (head, tail) = extents.split_at_checked(usize::try_from(from_start).ok()?)?;
    Some([head, tail])
}
