//! The sizes of results at run time, and the sizes that loops demand of operands.

use super::packing::Packing;
use super::structured::{STRUCTURED, dims_by_loop, indexing_maps};
use crate::Registry;
use crate::support::demands::{self, Place};
use crate::support::shape_rules::{best, common_dims, destination, listed};
use analysis::shapes::{Atom, Operation, Shapes, Size, Sizes};
use analysis::verify::Check;
use ir::{AffineExpr, AffineMap, DYNAMIC, Op, Value};
use ods::Ir;
use ops::linalg::{Pack, Softmax};

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;

    rules.dims_by_trait.push((STRUCTURED, structured_dims));
    rules.dims.add_typed(packed_dims);
    rules.dims.add_typed(softmax_dims);

    rules.demands_by_trait.push((STRUCTURED, loops_agree));
    rules.demands.add(Softmax::NAME, demands::same_shapes);
}

/// For each loop, the dims that it indexes on its own.
fn places_by_loop(ir: &Ir, op: Op, maps: &[AffineMap]) -> Vec<Vec<Place>> {
    let mut loops = Vec::new();
    for dims in dims_by_loop(maps) {
        loops.push(dims.iter().filter_map(|at| Some((*ir.operands(op).get(at.operand)?, at.dim))).collect());
    }
    loops
}

/// Whether nothing is known of the size but that it is a dim of the value.
fn is_open(size: &Size, value: Value) -> bool {
    size.as_atom().and_then(Atom::value) == Some(value)
}

/// A result has the shape of its init. A dim that one loop indexes has that loop's size.
///
/// An index such as `d0 + d1` or `d0 * 2` only has to stay within the init, so it does not tell the size. Where the
/// analysis may assume, and knows nothing of the init, the index applied to the loops' sizes stands in.
fn structured_dims(shapes: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    let maps = indexing_maps(shapes, op)?;
    let init = destination(shapes, op, result)?;
    let init_map = maps.get((maps.len() + result).checked_sub(shapes.results(op).len())?)?;

    // Every size is asked for before one that is missing ends the rule, so that it runs only twice.
    let loop_size = |places: &Vec<Place>| best(places.iter().filter_map(|&(operand, dim)| shapes.dim(operand, dim)));
    let loop_sizes: Vec<Option<Size>> = places_by_loop(shapes, op, &maps).iter().map(loop_size).collect();
    let loop_sizes: Vec<Size> = loop_sizes.into_iter().collect::<Option<_>>()?;

    let result_size = |(index, init_size): (&AffineExpr, &Size)| {
        if let Some(position) = index.as_dim() {
            return loop_sizes.get(position).cloned();
        }
        if shapes.may_assume && is_open(init_size, init) && index.as_constant().is_none() {
            return Size::of_affine(index, init_map.dims, &loop_sizes);
        }
        Some(init_size.clone())
    };
    Some(init_map.results.iter().zip(&*shapes.dims(init)?).map(result_size).collect())
}

fn loops_agree(shapes: &Shapes, op: Op) -> Check {
    // What the types show is the verifier's to judge.
    if !shapes.operands(op).iter().any(|&operand| has_hidden_size(shapes, operand)) {
        return Ok(());
    }

    let maps = indexing_maps(shapes, op).unwrap_or_default();
    places_by_loop(shapes, op, &maps).into_iter().try_for_each(|places| demands::agree(shapes, op, places))
}

/// Whether a `?` in the value's type stands for a known number.
fn has_hidden_size(shapes: &Shapes, value: Value) -> bool {
    let (Some(stated), Some(sizes)) = (shapes.ty(value).dims(), shapes.dims(value)) else { return false };
    stated.iter().zip(&*sizes).any(|(&stated, size)| stated == DYNAMIC && size.as_constant().is_some())
}

/// The dims of the destination. Where nothing is known of one, the tiles that cover the source stand in.
fn packed_dims(shapes: &Shapes, pack: Pack) -> Option<Sizes> {
    let dest = pack.dest(shapes);
    let dest_sizes = shapes.dims(dest)?;
    let packing = Packing::of(shapes, pack.op)?;
    let tiles = listed(shapes, pack.op, Pack::STATIC_INNER_TILES, Pack::INNER_TILES)?;

    let mut counts = shapes.same_as(pack.source(shapes))?;
    for (&dim, tile) in packing.tiled.iter().zip(&tiles) {
        let count = counts.get_mut(dim)?;
        *count = count.as_ref().and_then(|size| size.apply(Operation::CeilDiv, tile));
    }

    let outer_sizes = packing.outer.iter().map(|&dim| counts.get(dim)?.clone());
    let covering = outer_sizes.chain(tiles.into_iter().map(Some));
    let choose = |(own, covering): (&Size, Option<Size>)| match covering {
        Some(size) if is_open(own, dest) => Some(size),
        _ => Some(own.clone()),
    };
    Some(dest_sizes.iter().zip(covering).map(choose).collect())
}

fn softmax_dims(shapes: &Shapes, softmax: Softmax) -> Option<Sizes> {
    common_dims(shapes, &[softmax.input(shapes), softmax.output(shapes)])
}
