//! When HLO's types count as compatible: a dynamic dim fits any size, and quantization parameters are not compared.

use ir::{DYNAMIC, Type, TypeKind};

/// `None` unless the type is a tuple.
pub fn members(ty: Type) -> Option<&'static [Type]> {
    if let TypeKind::Tuple(members) = ty.kind() { Some(members) } else { None }
}

fn is_quantized(ty: Type) -> bool {
    ty.element().as_dialect().is_some_and(|item| item.dialect() == "quant")
}

pub fn have_same_element(first: Type, second: Type) -> bool {
    first.element().may_equal(second.element()) || is_quantized(first) || is_quantized(second)
}

pub fn are_compatible(first: Type, second: Type) -> bool {
    if let Some((first, second)) = members(first).zip(members(second)) {
        return all_compatible(first, second);
    }
    if first.may_equal(second) {
        return true;
    }

    first.is_tensor() && second.is_tensor() && first.has_compatible_shape(second) && have_same_element(first, second)
}

pub fn all_compatible(first: &[Type], second: &[Type]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(&first, &second)| are_compatible(first, second))
}

/// Empty for what is no ranked tensor.
pub fn dims(ty: Type) -> &'static [i64] {
    ty.dims().unwrap_or_default()
}

pub fn rank(ty: Type) -> usize {
    dims(ty).len()
}

/// Dynamic for a dim that is out of range.
pub fn size(ty: Type, dim: i64) -> i64 {
    dims(ty).get(dim as usize).copied().unwrap_or(DYNAMIC)
}

/// The type with a `?` for that dim.
pub fn with_open_dim(ty: Type, open: i64) -> Type {
    let sizes: Vec<i64> =
        dims(ty).iter().zip(0..).map(|(&size, dim)| if dim == open { DYNAMIC } else { size }).collect();
    ty.with_dims(&sizes)
}

/// The tensor of one such element.
pub fn scalar(ty: Type) -> Type {
    Type::tensor(&[], ty.element())
}

/// The type of the real part of a complex element, or else of the element itself.
pub fn real_part(ty: Type) -> Type {
    ty.element().complex_element().unwrap_or(ty.element())
}
