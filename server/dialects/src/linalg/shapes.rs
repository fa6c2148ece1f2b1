use super::structured::indexing_maps;
use crate::prelude::*;
use crate::sizes::demands::{self, Place};
use crate::sizes::rules::*;
use passes::shapes::Atom;

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;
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

/// A result has the shape of its destination. For an index such as `d0 + d1`, the loops' sizes stand in only where
/// nothing is known of that.
pub fn structured(s: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    let (maps, init) = (indexing_maps(s, op)?, destination(s, op, result)?);
    let map = maps.get((maps.len() + result).checked_sub(s.results(op).len())?)?;
    let size = |places: &Vec<Place>| best(places.iter().filter_map(|&(operand, dim)| s.dim(operand, dim)));
    let loops: Vec<Size> =
        loop_places(s, op, &maps).iter().map(size).collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
    let size = |(index, own): (&AffineExpr, &Size)| match index.as_dim() {
        Some(index) => loops.get(index).cloned(),
        None if index.as_constant().is_none() && own.as_atom().and_then(Atom::value) == Some(init) => {
            Size::of_affine(index, map.dims, &loops)
        }
        None => Some(own.clone()),
    };
    Some(map.results.iter().zip(&*s.dims(init)?).map(size).collect())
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
