//! Computes constants element by element, without ever expanding a splat.

use super::Folder;
use ir::{Attr, Dense, Scalar, Type, Value, limits};
use smallvec::SmallVec;

/// A small whole number, or a splat of it.
pub fn uniform(ty: Type, value: i64) -> Option<Attr> {
    if !holds_constant(ty) {
        return None;
    }
    Some(Attr::constant(ty, Scalar::of(ty.element(), value)?))
}

fn holds_constant(ty: Type) -> bool {
    ty.shaped().is_none() || (ty.element_count().is_some() && !ty.is_memref())
}

/// The row-major offset of an element. A dim of size one is broadcast.
pub fn offset_of(dims: &[i64], at: &[i64]) -> usize {
    dims.iter().zip(at).fold(0, |offset, (&dim, &index)| offset * dim + if dim == 1 { 0 } else { index }) as usize
}

/// The coordinates of every element of a static shape, in row-major order.
pub struct Coordinates<'a> {
    dims: &'a [i64],
    next: Option<SmallVec<[i64; 6]>>,
}

impl Coordinates<'_> {
    pub fn new(dims: &[i64]) -> Coordinates<'_> {
        Coordinates { dims, next: dims.iter().all(|&dim| dim > 0).then(|| smallvec::smallvec![0; dims.len()]) }
    }
}

impl Iterator for Coordinates<'_> {
    type Item = SmallVec<[i64; 6]>;

    fn next(&mut self) -> Option<Self::Item> {
        let current = self.next.take()?;

        // As an odometer does: the last index that can grow does, and those after it start again.
        if let Some(axis) = current.iter().zip(self.dims).rposition(|(index, dim)| index + 1 < *dim) {
            let next = self.next.insert(current.clone());
            next[axis] += 1;
            next[axis + 1..].fill(0);
        }
        Some(current)
    }
}

impl Folder<'_> {
    /// A constant of type `ty` with the element that `element` gives for each coordinate.
    pub fn generate(&self, ty: Type, mut element: impl FnMut(&[i64]) -> Option<Scalar>) -> Option<Attr> {
        if !holds_constant(ty) || ty.is_scalable() {
            return None;
        }

        let mut bytes = Vec::with_capacity(self.affordable(ty)? * Dense::element_bytes(ty.element())?);
        for at in Coordinates::new(ty.dims()?) {
            element(&at)?.write(&mut bytes);
        }
        Some(Attr::dense(Dense::from_bytes(ty, bytes)))
    }

    /// A constant of type `ty` whose elements come from `source`: `origin` turns a coordinate into one of `source`.
    pub fn gather(&self, source: &Dense, ty: Type, origin: impl Fn(&[i64]) -> Vec<i64>) -> Option<Attr> {
        if !holds_constant(ty) || source.ty().element() != ty.element() {
            return None;
        }

        match source.splat_value() {
            Some(value) => Some(Attr::constant(ty, value)),
            None => self.generate(ty, |at| source.at(&origin(at))),
        }
    }

    /// Dim `i` of the result is dim `order[i]` of `source`.
    pub fn transposed(&self, source: &Dense, ty: Type, order: &[i64]) -> Option<Attr> {
        let result_dim = |source_dim: usize| order.iter().position(|&from| from == source_dim as i64);
        let inverse: Vec<usize> = (0..order.len()).map(result_dim).collect::<Option<_>>()?;

        self.gather(source, ty, |at| inverse.iter().filter_map(|&dim| at.get(dim).copied()).collect())
    }

    /// Applies `compute` to the elements of constant operands, which are scalars or have the rank of `ty`.
    pub fn map(&self, operands: &[Value], ty: Type, compute: impl Fn(&[Scalar]) -> Option<Scalar>) -> Option<Attr> {
        let constants: PerOperand<Attr> = operands.iter().map(|&value| self.constant(value)).collect::<Option<_>>()?;

        let is_narrow = |ty: Type| ty.element().width().is_none_or(|width| width <= limits::FOLD_WIDTH);
        if !holds_constant(ty) || !is_narrow(ty) || !operands.iter().all(|&operand| is_narrow(self.ty(operand))) {
            return None;
        }

        if let Some(scalars) = constants.iter().map(Attr::as_uniform).collect::<Option<PerOperand<_>>>() {
            return Some(Attr::constant(ty, compute(&scalars)?));
        }

        self.generate(ty, |at| {
            let elements: PerOperand<_> =
                constants.iter().map(|constant| element_at(constant, at)).collect::<Option<_>>()?;
            compute(&elements)
        })
    }
}

/// No elementwise op has more than three.
type PerOperand<T> = SmallVec<[T; 3]>;

/// A scalar or a splat is the same everywhere, and a dim of size one is broadcast.
fn element_at(constant: &Attr, at: &[i64]) -> Option<Scalar> {
    if let Some(value) = constant.as_uniform() {
        return Some(value);
    }

    let dense = constant.as_dense()?;
    let dims = dense.ty().dims().filter(|dims| dims.len() == at.len())?;
    dense.get(offset_of(dims, at))
}
