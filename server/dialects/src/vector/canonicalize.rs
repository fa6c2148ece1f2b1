//! The patterns of `vector`.

mod elements;
mod extract;
mod masks;
mod memory;
mod reductions;
mod reshapes;
mod slices;
mod transfers;

use super::fold::broadcasts_to;
use crate::support::rewriting::*;

pub fn register(registry: &mut Registry) {
    transfers::register(registry);
    let patterns = &mut registry.rewrites.patterns;
    extract::register(patterns);
    elements::register(patterns);
    masks::register(patterns);
    memory::register(patterns);
    reductions::register(patterns);
    reshapes::register(patterns);
    slices::register(patterns);
}

/// Replaces the op by `source`, broadcast to its type.
fn replace_by_broadcast(r: &mut Rewriter, op: Op, source: Value) -> Option<()> {
    let ty = r.result_type(op);
    if r.ty(source) == ty {
        r.replace(op, &[source]);
    } else {
        ensure(ty.is_vector() && broadcasts_to(r.ty(source), ty))?;
        r.replace_by(op, "vector.broadcast", &[source], &[]);
    }
    Some(())
}

/// A new `vector.extract` at a static position.
fn extract(r: &mut Rewriter, source: Value, position: &[i64], ty: Type) -> Value {
    r.value("vector.extract", &[source], ty, &[("static_position", Attr::i64_array(position))])
}

/// The coordinate of the element at a row-major offset.
fn coordinate(mut offset: i64, dims: &[i64]) -> Vec<i64> {
    let mut at = vec![0; dims.len()];
    for (index, &size) in at.iter_mut().zip(dims).rev() {
        (*index, offset) = (offset % size.max(1), offset / size.max(1));
    }
    at
}

/// The row-major offset of the first element at a position, which may leave out inner dims.
fn offset(position: &[i64], dims: &[i64]) -> Option<i64> {
    let indices = position.iter().chain(std::iter::repeat(&0));
    dims.iter().zip(indices).try_fold(0i64, |offset, (&size, &index)| offset.checked_mul(size)?.checked_add(index))
}
