//! `linalg.pack` and `linalg.unpack`, which cut some dims of a tensor into tiles and undo that.

use crate::prelude::*;
use crate::support::index_list::{self, Mixed};

#[derive(PartialEq)]
pub struct Packing {
    /// The dims that are cut, in the order of their tiles.
    pub tiled: Vec<usize>,
    pub tiles: Vec<Mixed>,
    /// For each outer dim of the packed tensor, the dim of the plain one that it stands for.
    pub outer: Vec<usize>,
}

/// The types of the plain tensor and of the packed one.
pub fn sides(ir: &Ir, op: Op) -> (Type, Type) {
    let (source, dest) = (ir.operand_type(op, 0), ir.operand_type(op, 1));
    if ir.is(op, "linalg.pack") { (source, dest) } else { (dest, source) }
}

impl Packing {
    /// For an op whose lists are valid.
    pub fn of(ir: &Ir, op: Op) -> Option<Packing> {
        let dims =
            |name| ir.ints_attr(op, name).unwrap_or_default().into_iter().map(|dim| dim as usize).collect::<Vec<_>>();
        let listed = Some(dims("outer_dims_perm")).filter(|outer| !outer.is_empty());
        let outer = listed.or_else(|| Some((0..sides(ir, op).0.rank()?).collect()))?;
        Some(Packing {
            tiled: dims("inner_dims_pos"),
            tiles: index_list::mixed(ir, op, "static_inner_tiles", "inner_tiles")?,
            outer,
        })
    }

    /// The smallest packed shape that holds the plain one.
    pub fn packed_dims(&self, plain: &[i64]) -> Vec<i64> {
        let (mut counts, tiles) = (plain.to_vec(), index_list::numbers(&self.tiles));
        for (&dim, &tile) in self.tiled.iter().zip(&tiles) {
            let known = counts[dim] != DYNAMIC && tile > 0;
            counts[dim] = AffineOp::CeilDiv.apply(counts[dim], tile).filter(|_| known).unwrap_or(DYNAMIC);
        }
        self.outer.iter().map(|&dim| counts[dim]).chain(tiles).collect()
    }

    /// Whether a last tile is certainly not full.
    pub fn needs_padding(&self, plain: &[i64], packed: &[i64]) -> bool {
        self.tiled.iter().zip(&self.tiles).any(|(&dim, tile)| {
            let count = self.outer.iter().position(|&outer| outer == dim).map_or(DYNAMIC, |outer| packed[outer]);
            let divisor = if let Mixed::Static(tile) = tile { *tile } else { count };
            plain[dim] != DYNAMIC && divisor > 0 && plain[dim] % divisor != 0
        })
    }
}
