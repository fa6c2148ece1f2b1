//! `linalg.pack` and `linalg.unpack`, which cut some dims of a tensor into tiles and undo that.

use crate::support::index_list::{self, Mixed};
use ir::{AffineOp, DYNAMIC, Op, Type};
use ods::{Defined, Ir};
use ops::linalg::{Pack, Unpack};

pub const PACKINGS: [&str; 2] = [Pack::NAME, Unpack::NAME];

pub struct Packing {
    pub plain: Type,
    pub packed: Type,
    /// The dims that are cut, in the order of their tiles.
    pub tiled: Vec<usize>,
    pub tiles: Vec<Mixed>,
    /// For each outer dim of the packed tensor, the dim of the plain one that it stands for.
    pub outer: Vec<usize>,
}

impl Packing {
    /// The lists are taken as they are, without a check.
    pub fn of(ir: &Ir, op: Op) -> Option<Packing> {
        let source = ir.named_type(op, Pack::SOURCE)?;
        let dest = ir.named_type(op, Pack::DEST)?;
        let (plain, packed) = if ir.is(op, Pack::NAME) { (source, dest) } else { (dest, source) };

        let listed_dims = |name| ir.ints_attr(op, name).into_iter().flatten().map(|dim| dim as usize).collect();
        let mut outer: Vec<usize> = listed_dims(Pack::OUTER_DIMS_PERM);
        if outer.is_empty() {
            outer.extend(0..plain.rank()?);
        }

        let tiled = listed_dims(Pack::INNER_DIMS_POS);
        let tiles = index_list::mixed(ir, op, Pack::STATIC_INNER_TILES, Pack::INNER_TILES)?;
        Some(Packing { plain, packed, tiled, tiles, outer })
    }

    /// The smallest packed shape that holds a plain one.
    pub fn packed_dims(&self, plain: &[i64]) -> Vec<i64> {
        let tiles = index_list::numbers(&self.tiles);

        let mut counts = plain.to_vec();
        for (&dim, &tile) in self.tiled.iter().zip(&tiles) {
            let is_known = plain[dim] != DYNAMIC && tile > 0;
            counts[dim] = if is_known { AffineOp::CeilDiv.apply(plain[dim], tile).unwrap_or(DYNAMIC) } else { DYNAMIC };
        }

        self.outer.iter().map(|&dim| counts[dim]).chain(tiles).collect()
    }

    /// Whether a last tile is certainly not full.
    pub fn needs_padding(&self) -> bool {
        let plain = self.plain.dims().unwrap_or_default();

        self.tiled.iter().zip(&self.tiles).any(|(&dim, tile)| {
            // Full tiles of an unknown size still divide the dim by their number.
            let divisor = match *tile {
                Mixed::Static(size) => size,
                Mixed::Dynamic(_) => self.tile_count(dim).unwrap_or(DYNAMIC),
            };
            plain[dim] != DYNAMIC && divisor > 0 && plain[dim] % divisor != 0
        })
    }

    fn tile_count(&self, plain_dim: usize) -> Option<i64> {
        let outer_dim = self.outer.iter().position(|&dim| dim == plain_dim)?;
        self.packed.dims()?.get(outer_dim).copied()
    }

    /// Whether every tile is certainly full.
    pub fn has_full_tiles(&self, ir: &Ir) -> bool {
        let plain = self.plain.dims().unwrap_or_default();

        self.tiled.iter().zip(&self.tiles).all(|(&dim, tile)| match tile.known(ir) {
            Mixed::Static(size @ 1..) => plain[dim] != DYNAMIC && plain[dim] % size == 0,
            _ => false,
        })
    }
}
