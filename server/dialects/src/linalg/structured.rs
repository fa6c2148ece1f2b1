//! Every structured op, named or not, seen as loops that index its operands.

use super::named;
use super::operands::indexed_dims;
use crate::support::rewriting::ensure;
use ir::{AffineMap, Attr, Op};
use ods::{Defined, Ir};
use ops::linalg::{Broadcast, Generic, Map, Reduce, Transpose};

/// The trait that all structured ops have.
pub const STRUCTURED: &str = "LinalgOp";

/// The ops whose maps follow from their ranks and a list of dims, and whose results follow from their inits.
pub const PRIMITIVES: [&str; 4] = [Map::NAME, Reduce::NAME, Transpose::NAME, Broadcast::NAME];

/// The names of all structured ops.
pub fn names() -> Vec<&'static str> {
    [&[Generic::NAME][..], &PRIMITIVES, &named::names()].concat()
}

pub fn is_structured(ir: &Ir, op: Op) -> bool {
    ir.has_trait(op, STRUCTURED)
}

/// The op's `indexing_maps`, if its definition has such an attribute.
pub fn maps_attr(ir: &Ir, op: Op) -> Option<&Attr> {
    ir.def(op)?.attr(Generic::INDEXING_MAPS)?;
    ir.attr(op, Generic::INDEXING_MAPS)
}

/// The maps that an `indexing_maps` attribute lists.
pub fn listed_maps(attr: &Attr) -> Option<Vec<AffineMap>> {
    attr.as_array()?.iter().map(|map| map.as_map().cloned()).collect()
}

/// For each operand of a valid structured op, the map from the loops to its indices.
pub fn indexing_maps(ir: &Ir, op: Op) -> Option<Vec<AffineMap>> {
    ensure(is_structured(ir, op))?;
    if let Some(listed) = maps_attr(ir, op) {
        return listed_maps(listed);
    }

    let types = ir.operand_types(op);
    let input_rank = indexed_dims(*types.first()?).len();
    let init_rank = indexed_dims(*types.last()?).len();

    match ir.name(op) {
        Map::NAME => Some(vec![AffineMap::identity(init_rank); types.len()]),
        Broadcast::NAME => {
            let input = without_dims(init_rank, &ir.ints_attr(op, Broadcast::DIMENSIONS)?);
            Some(vec![input, AffineMap::identity(init_rank)])
        }
        Reduce::NAME => {
            let input = AffineMap::identity(input_rank);
            let init = without_dims(input_rank, &ir.ints_attr(op, Reduce::DIMENSIONS)?);
            Some([vec![input; types.len() / 2], vec![init; types.len() / 2]].concat())
        }
        Transpose::NAME => {
            let inverse = inverse_permutation(&ir.ints_attr(op, Transpose::PERMUTATION)?)?;
            Some(vec![AffineMap::projection(inverse.len(), inverse), AffineMap::identity(init_rank)])
        }
        name => named::default_maps(name, ir.attrs(op), &types),
    }
}

fn without_dims(rank: usize, dropped: &[i64]) -> AffineMap {
    AffineMap::projection(rank, (0..rank).filter(|&dim| !dropped.contains(&(dim as i64))))
}

/// For each dim of the first input, the loop that indexes it.
pub fn input_loops(ir: &Ir, op: Op) -> Option<Vec<usize>> {
    indexing_maps(ir, op)?.first()?.projected_dims()
}

/// `None` unless the numbers are those below their count, each once.
pub fn inverse_permutation(permutation: &[i64]) -> Option<Vec<usize>> {
    let mut inverse = vec![None; permutation.len()];
    for (position, &number) in permutation.iter().enumerate() {
        *inverse.get_mut(usize::try_from(number).ok()?)? = Some(position);
    }
    inverse.into_iter().collect()
}

#[derive(Clone, Copy)]
pub struct OperandDim {
    pub operand: usize,
    pub dim: usize,
}

/// For each loop, the dims that it indexes on its own. They all have the loop's size.
pub fn dims_by_loop(maps: &[AffineMap]) -> Vec<Vec<OperandDim>> {
    let mut loops = vec![Vec::new(); maps.first().map_or(0, |map| map.dims)];

    for (operand, map) in maps.iter().enumerate() {
        for (dim, result) in map.results.iter().enumerate() {
            if let Some(dims) = result.as_dim().and_then(|index| loops.get_mut(index)) {
                dims.push(OperandDim { operand, dim });
            }
        }
    }
    loops
}

/// The size of each loop, as the type of the first operand that it indexes tells it.
pub fn loop_sizes(ir: &Ir, op: Op, maps: &[AffineMap]) -> Option<Vec<i64>> {
    let stated_size = |dims: &Vec<OperandDim>| {
        let &OperandDim { operand, dim } = dims.first()?;
        indexed_dims(ir.ty(*ir.operands(op).get(operand)?)).get(dim).copied()
    };
    dims_by_loop(maps).iter().map(stated_size).collect()
}
