use super::structured::indexing_maps;
use crate::prelude::*;
use crate::support::demands::{self, Place};
use crate::support::shape_rules::*;
use analysis::shapes::Atom;

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;
    rules.dims_by_trait.push(("LinalgOp", structured));
    rules.demands_by_trait.push(("LinalgOp", loops_agree));
    rules.dims.add("linalg.pack", packed);
    rules.dims.add("linalg.softmax", |s, op, _| common_dims(s, s.operands(op)));
    rules.demands.add("linalg.softmax", demands::same_shapes);
}

/// For each loop, the dims that it indexes on its own.
fn loop_places(ir: &Ir, op: Op, maps: &[AffineMap]) -> Vec<Vec<Place>> {
    let mut places = vec![Vec::new(); maps.first().map_or(0, |map| map.dims)];
    for (map, &operand) in maps.iter().zip(ir.operands(op)) {
        for (dim, result) in map.results.iter().enumerate() {
            result
                .as_dim()
                .and_then(|index| places.get_mut(index))
                .into_iter()
                .for_each(|places| places.push((operand, dim)));
        }
    }
    places
}

/// A result has the shape of its init. A dim that one loop indexes has that loop's size.
///
/// An index such as `d0 + d1` or `d0 * 2` only has to stay within the init, so it does not tell the size. Where the
/// analysis may assume, and knows nothing of the init, the index applied to the loops' sizes stands in.
pub fn structured(shapes: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    let maps = indexing_maps(shapes, op)?;
    let init = destination(shapes, op, result)?;
    let init_map = maps.get((maps.len() + result).checked_sub(shapes.results(op).len())?)?;

    // Every size is asked for before one that is missing ends the rule, so that it runs only twice.
    let loop_size = |places: &Vec<Place>| best(places.iter().filter_map(|&(operand, dim)| shapes.dim(operand, dim)));
    let loop_sizes: Vec<Option<Size>> = loop_places(shapes, op, &maps).iter().map(loop_size).collect();
    let loop_sizes: Vec<Size> = loop_sizes.into_iter().collect::<Option<_>>()?;

    let result_size = |(index, init_size): (&AffineExpr, &Size)| {
        if let Some(position) = index.as_dim() {
            return loop_sizes.get(position).cloned();
        }

        let is_open = init_size.as_atom().and_then(Atom::value) == Some(init);
        if shapes.may_assume && is_open && index.as_constant().is_none() {
            return Size::of_affine(index, init_map.dims, &loop_sizes);
        }
        Some(init_size.clone())
    };
    Some(init_map.results.iter().zip(&*shapes.dims(init)?).map(result_size).collect())
}

pub fn loops_agree(s: &Shapes, op: Op) -> Check {
    let is_hidden = |&operand: &Value| {
        let sizes = s.ty(operand).dims().zip(s.dims(operand));
        sizes.is_some_and(|(stated, sizes)| {
            stated.iter().zip(&*sizes).any(|(&stated, size)| stated == DYNAMIC && size.as_constant().is_some())
        })
    };
    let maps = s.operands(op).iter().any(is_hidden).then(|| indexing_maps(s, op)).flatten();
    loop_places(s, op, &maps.unwrap_or_default()).into_iter().try_for_each(|places| demands::agree(s, op, places))
}

/// The tiles that cover the source, where nothing is known of the destination.
fn packed(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let (dest, tiles) = (s.dims(s.named(op, "dest")?)?, listed(s, op, "static_inner_tiles", "inner_tiles")?);
    let mut outer = s.same_as(s.named(op, "source")?)?;
    for (dim, tile) in s.ints_attr(op, "inner_dims_pos")?.into_iter().zip(&tiles) {
        let size = outer.get_mut(usize::try_from(dim).ok()?)?;
        *size = size.as_ref().and_then(|size| size.apply(Operation::CeilDiv, tile));
    }
    let order = s
        .ints_attr(op, "outer_dims_perm")
        .filter(|order| !order.is_empty())
        .unwrap_or_else(|| (0..outer.len() as i64).collect());
    let computed = order.into_iter().map(|dim| outer.get(dim as usize)?.clone()).chain(tiles.into_iter().map(Some));
    let is_open = |own: &Size| own.as_atom().and_then(Atom::value) == s.named(op, "dest");
    Some(
        dest.iter()
            .zip(computed)
            .map(|(own, computed)| computed.filter(|_| is_open(own)).or(Some(own.clone())))
            .collect(),
    )
}
