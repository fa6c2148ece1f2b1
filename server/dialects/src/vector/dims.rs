//! The dims of vector types, which may be scalable.

use ir::Type;
use ods::Ir;
use ops::vector::Transpose;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Dim {
    pub size: i64,
    /// Whether the size is multiplied by `vscale` at run time.
    pub is_scalable: bool,
}

impl Dim {
    pub const UNIT: Dim = Dim::fixed(1);

    pub const fn fixed(size: i64) -> Dim {
        Dim { size, is_scalable: false }
    }
}

/// Empty for a scalar.
pub fn dims_of(ty: Type) -> Vec<Dim> {
    let sizes = ty.dims().unwrap_or_default();
    sizes.iter().zip(ty.scalable_dims()).map(|(&size, &is_scalable)| Dim { size, is_scalable }).collect()
}

pub fn vector_of(dims: &[Dim], element: Type) -> Type {
    let (sizes, scalable): (Vec<i64>, Vec<bool>) = dims.iter().map(|dim| (dim.size, dim.is_scalable)).unzip();
    Type::vector(&sizes, &scalable, element)
}

/// As `vector_of`, but without dims it is the element.
pub fn vector_or_scalar(dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector_of(dims, element) }
}

pub fn scalable_count(ty: Type) -> usize {
    ty.scalable_dims().iter().filter(|&&is_scalable| is_scalable).count()
}

/// Whether two vector types hold equally many elements, whatever `vscale` is.
pub fn have_same_length(first: Type, second: Type) -> bool {
    first.is_vector()
        && second.is_vector()
        && first.element_count() == second.element_count()
        && scalable_count(first) == scalable_count(second)
}

pub fn broadcasts_to(from: Type, to: Type) -> bool {
    let from = dims_of(from);
    let to = dims_of(to);

    let mut aligned = from.iter().rev().zip(to.iter().rev());
    from.len() <= to.len() && aligned.all(|(from, to)| from == to || *from == Dim::UNIT)
}

/// The coordinate in a source of shape `sizes` that a broadcast copies to the coordinate `at`.
pub fn broadcast_origin(sizes: &[i64], at: &[i64]) -> Vec<i64> {
    let aligned = &at[at.len() - sizes.len()..];
    aligned.iter().zip(sizes).map(|(&index, &size)| index.min(size - 1)).collect()
}

/// Whether the transpose moves only dims of size one.
pub fn keeps_order(ir: &Ir, transpose: Transpose) -> bool {
    let dims = dims_of(transpose.vector_type(ir));
    let permutation = transpose.permutation(ir).unwrap_or_default();

    permutation.iter().filter(|&&dim| dims.get(dim as usize) != Some(&Dim::UNIT)).is_sorted()
}

/// The type of the outer product of a vector with another, or with a scalar.
pub fn outer_product_type(lhs: Type, rhs: Type) -> Type {
    let dims: Vec<Dim> = [lhs, rhs].into_iter().filter_map(|ty| dims_of(ty).first().copied()).collect();
    vector_of(&dims, lhs.element())
}
