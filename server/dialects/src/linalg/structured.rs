//! Every structured op, named or not, seen as loops that index its operands.

use super::named;
use crate::prelude::*;

/// The names of all structured ops.
pub fn names() -> impl Iterator<Item = &'static str> {
    let has_own_body = |name: &str| matches!(name, "linalg.generic" | "linalg.map" | "linalg.reduce");
    let all = ods::built_in().op_names("linalg").into_iter();
    all.filter(move |name| has_own_body(name) || named::is_named(name))
}

pub fn is_structured(ir: &Ir, op: Op) -> bool {
    ir.has_trait(op, "LinalgOp")
}

/// The dims that a structured op indexes: none for a scalar or a vector.
pub fn dims(ty: Type) -> &'static [i64] {
    ty.dims().filter(|_| !ty.is_vector()).unwrap_or_default()
}

/// The type of the body's argument for an operand.
pub fn element(ty: Type) -> Type {
    if ty.is_vector() { ty } else { ty.element() }
}

pub fn inputs_and_inits(ir: &Ir, op: Op) -> (&[Value], &[Value]) {
    let inputs = ir.operand_ranges(op).and_then(|ranges| Some(ranges.first()?.len()));
    ir.operands(op).split_at(inputs.unwrap_or(0))
}

/// The maps that an `indexing_maps` attribute lists.
pub fn listed_maps(attr: &Attr) -> Option<Vec<AffineMap>> {
    attr.as_array()?.iter().map(|map| map.as_map().cloned()).collect()
}

/// For each operand of a valid structured op, the map from the loops to its indices.
pub fn indexing_maps(ir: &Ir, op: Op) -> Option<Vec<AffineMap>> {
    let def = ir.def(op).filter(|_| is_structured(ir, op))?;
    if let Some(listed) = ir.attr(op, "indexing_maps").filter(|_| def.attr("indexing_maps").is_some()) {
        return listed_maps(listed);
    }
    let types = ir.operand_types(op);
    let (first, last) = (dims(*types.first()?).len(), dims(*types.last()?).len());
    let without = |rank: usize| {
        let gone = ir.ints_attr(op, "dimensions")?;
        Some(AffineMap::projection(rank, (0..rank).filter(|&dim| !gone.contains(&(dim as i64)))))
    };
    match ir.name(op) {
        "linalg.map" => Some(vec![AffineMap::identity(last); types.len()]),
        "linalg.broadcast" => Some(vec![without(last)?, AffineMap::identity(last)]),
        "linalg.reduce" => {
            Some([AffineMap::identity(first), without(first)?].map(|map| vec![map; types.len() / 2]).concat())
        }
        "linalg.transpose" => {
            let inverse = inverse_permutation(&ir.ints_attr(op, "permutation")?)?;
            Some(vec![AffineMap::projection(inverse.len(), inverse), AffineMap::identity(last)])
        }
        name => named::default_maps(name, ir.attrs(op), &types),
    }
}

/// `None` unless the numbers are those below their count, each once.
pub fn inverse_permutation(permutation: &[i64]) -> Option<Vec<usize>> {
    let mut inverse = vec![None; permutation.len()];
    for (position, &number) in permutation.iter().enumerate() {
        *inverse.get_mut(usize::try_from(number).ok()?)? = Some(position);
    }
    inverse.into_iter().collect()
}

/// For each loop, the first operand and dim that it indexes on its own, which give it its size.
pub fn loop_sources(maps: &[AffineMap]) -> Vec<Option<(usize, usize)>> {
    let mut sources = vec![None; maps.first().map_or(0, |map| map.dims)];
    for (operand, map) in maps.iter().enumerate() {
        for (dim, result) in map.results.iter().enumerate() {
            if let Some(source) = result.as_dim().and_then(|index| sources.get_mut(index)) {
                source.get_or_insert((operand, dim));
            }
        }
    }
    sources
}

/// The size of each loop, as the operands' types tell it.
pub fn loop_sizes(ir: &Ir, op: Op, maps: &[AffineMap]) -> Option<Vec<i64>> {
    let size = |(operand, dim): (usize, usize)| dims(ir.ty(*ir.operands(op).get(operand)?)).get(dim).copied();
    loop_sources(maps).into_iter().map(|source| size(source?)).collect()
}
