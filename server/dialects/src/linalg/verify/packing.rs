//! The tiles of `linalg.pack` and `linalg.unpack` against the shapes on both sides.

use crate::linalg::packing::{self, Packing};
use crate::prelude::*;
use crate::support::index_list::{self, Mixed};
use crate::support::rules;

pub fn register(registry: &mut Registry) {
    registry.hooks.verifiers.ops.add("linalg.pack linalg.unpack", tiles);
}

fn tiles(v: &Verifier, op: Op) -> Check {
    let (plain, packed) = packing::sides(v, op);
    let (plain_dims, packed_dims) = (plain.dims().unwrap_or_default(), packed.dims().unwrap_or_default());
    let rank = plain_dims.len();
    let tiles = index_list::verify(v, op, "static_inner_tiles", "inner_tiles")?;
    require!(!tiles.contains(&Mixed::Static(0)), op, ShapeMismatch, "a tile cannot have size 0");
    let tiled = rules::distinct_dims(v, op, "inner_dims_pos", rank)?.len();
    require!(
        tiled == tiles.len(),
        op,
        ShapeMismatch,
        "found {} for {}",
        counted(tiles.len(), "tile size"),
        counted(tiled, "tiled dim")
    );
    let outer = rules::distinct_dims(v, op, "outer_dims_perm", rank)?.len();
    require!(
        outer == 0 || outer == rank,
        op,
        ShapeMismatch,
        "`outer_dims_perm` must list all {}, not {outer}",
        counted(rank, "dim")
    );
    let Some(packing) = Packing::of(v, op) else { return Ok(()) };
    let wanted = packed.with_dims(&packing.packed_dims(plain_dims));
    require!(
        wanted.has_compatible_shape(packed),
        op,
        ShapeMismatch,
        "packing `{plain}` gives `{wanted}`, not `{packed}`"
    );
    require!(
        index_list::numbers(&tiles) == packed_dims[rank..],
        op,
        ShapeMismatch,
        "the inner dims of `{packed}` must be the tile sizes, with `?` for each operand"
    );
    match v.named_type(op, "padding_value") {
        Some(padding) => {
            require!(
                padding.may_equal(plain.element()),
                op,
                TypeMismatch,
                "`{plain}` cannot be padded with `{padding}`"
            );
        }
        None => {
            let fits = v.is(op, "linalg.unpack") || !packing.needs_padding(plain_dims, packed_dims);
            require!(
                fits,
                op,
                ShapeMismatch,
                "the tiles do not divide `{plain}` evenly, so a `padding_value` is needed"
            );
        }
    }
    Ok(())
}
