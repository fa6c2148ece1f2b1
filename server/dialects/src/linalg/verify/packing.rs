//! The tiles of `linalg.pack` and `linalg.unpack` against the shapes on both sides.

use crate::Registry;
use crate::linalg::packing::{PACKINGS, Packing};
use crate::support::index_list::{self, Mixed};
use crate::support::rules::distinct_dims;
use crate::support::view::View;
use analysis::require;
use analysis::verify::Check;
use ir::counted;
use ops::linalg::Pack;

pub fn register(registry: &mut Registry) {
    registry.verifier(PACKINGS, verify_tiles);
    registry.typed_verifier(verify_padding);
}

fn verify_tiles(view: View) -> Check {
    index_list::verify(view.verifier, view.op, Pack::STATIC_INNER_TILES, Pack::INNER_TILES)?;
    let Some(packing) = Packing::of(view.ir(), view.op) else { return Ok(()) };

    let Packing { plain, packed, .. } = packing;
    let plain_dims = plain.dims().unwrap_or_default();
    verify_lists(view, &packing.tiles, plain_dims.len())?;

    let wanted = packed.with_dims(&packing.packed_dims(plain_dims));
    let fits = wanted.has_compatible_shape(packed);
    require!(fits, view.op, ShapeMismatch, "packing `{plain}` gives `{wanted}`, not `{packed}`");

    require!(
        packed.dims().unwrap_or_default().ends_with(&index_list::numbers(&packing.tiles)),
        view.op,
        ShapeMismatch,
        "the inner dims of `{packed}` must be the tile sizes, with `?` for each operand"
    );
    Ok(())
}

fn verify_lists(view: View, tiles: &[Mixed], rank: usize) -> Check {
    require!(!tiles.contains(&Mixed::Static(0)), view.op, ShapeMismatch, "a tile cannot have size 0");

    let tiled = distinct_dims(view.verifier, view.op, Pack::INNER_DIMS_POS, rank)?.len();
    require!(
        tiled == tiles.len(),
        view.op,
        ShapeMismatch,
        "found {} for {}",
        counted(tiles.len(), "tile size"),
        counted(tiled, "tiled dim")
    );

    let outer = distinct_dims(view.verifier, view.op, Pack::OUTER_DIMS_PERM, rank)?.len();
    require!(
        outer == 0 || outer == rank,
        view.op,
        ShapeMismatch,
        "`outer_dims_perm` must list all {}, not {outer}",
        counted(rank, "dim")
    );
    Ok(())
}

fn verify_padding(view: View, pack: Pack) -> Check {
    let ir = view.ir();
    let source = pack.source_type(ir);

    if let Some(padding) = pack.padding_value(ir) {
        let ty = ir.ty(padding);
        require!(ty.may_equal(source.element()), view.op, TypeMismatch, "`{source}` cannot be padded with `{ty}`");
        return Ok(());
    }

    require!(
        !Packing::of(ir, view.op).is_some_and(|packing| packing.needs_padding()),
        view.op,
        ShapeMismatch,
        "the tiles do not divide `{source}` evenly, so a `padding_value` is needed"
    );
    Ok(())
}
