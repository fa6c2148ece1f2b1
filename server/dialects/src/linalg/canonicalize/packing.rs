//! Packs and unpacks that cancel, and the sizes that each side tells about the other.

use crate::linalg::packing::{PACKINGS, Packing};
use crate::support::index_list::{self, Mixed};
use crate::support::rewriting::ensure;
use crate::support::shaped::{self, attempt};
use crate::support::sizes::{have_same_size, tied_init};
use crate::support::slice::Slice;
use crate::tensor::destinations::{cast_operands, follow_inits};
use ir::{DYNAMIC, Op};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::linalg::{Pack, Unpack};
use ops::tensor::ExtractSlice;
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Cancel the pack and the unpack", pack_of_unpack);
    patterns.add_typed("Cancel the pack and the unpack", unpack_of_pack);
    patterns.add_typed("Remove the padding value that is never used", remove_unused_padding);
    patterns.add_typed("Skip the op whose result is overwritten", skip_overwritten_result);
    patterns.add_typed("Unpack straight into the slice", unpack_into_slice);
    patterns.add(PACKINGS, "Share the static sizes between both sides", share_sizes);
    patterns.add(PACKINGS, "Use the sources of the casts", packing_of_casts);
}

/// The packing that both ops use, if they use the same one and nothing is padded.
fn common_packing(ir: &Ir, pack: Pack, unpack: Unpack) -> Option<Packing> {
    let packing = Packing::of(ir, pack.op)?;
    let other = Packing::of(ir, unpack.op)?;

    ensure(pack.padding_value(ir).is_none())?;
    ensure(packing.tiled == other.tiled && packing.outer == other.outer)?;
    ensure(Mixed::same(ir, &packing.tiles, &other.tiles))?;
    Some(packing)
}

/// `pack(unpack t)` → `t`
fn pack_of_unpack(rewriter: &mut Rewriter, pack: Pack) -> Option<()> {
    let unpack = Unpack::defining(rewriter, pack.source(rewriter))?;
    let source = unpack.source(rewriter);
    ensure(rewriter.ty(source) == pack.result_type(rewriter))?;
    common_packing(rewriter, pack, unpack)?;

    rewriter.replace(pack.op, &[source]);
    Some(())
}

/// `unpack(pack t)` → `t`
fn unpack_of_pack(rewriter: &mut Rewriter, unpack: Unpack) -> Option<()> {
    let pack = Pack::defining(rewriter, unpack.source(rewriter))?;
    let source = pack.source(rewriter);
    ensure(rewriter.ty(source) == unpack.result_type(rewriter))?;

    // An unpack has the size of its destination, which may leave out the tail of each last tile.
    let packing = common_packing(rewriter, pack, unpack)?;
    let dest = unpack.dest(rewriter);
    ensure(packing.tiled.iter().all(|&dim| have_same_size(&rewriter.folder(), dest, source, dim)))?;

    rewriter.replace(unpack.op, &[source]);
    Some(())
}

/// `pack t padding_value(x)` → `pack t`, if every tile is full
fn remove_unused_padding(rewriter: &mut Rewriter, pack: Pack) -> Option<()> {
    pack.padding_value(rewriter)?;
    ensure(Packing::of(rewriter, pack.op)?.has_full_tiles(rewriter))?;

    attempt(rewriter, pack.op, |ir, trial| {
        ir.set_group(trial, Pack::PADDING_VALUE, &[]);
        Some(())
    })
}

/// `unpack t into (op outs(init))` → `unpack t into init`
fn skip_overwritten_result(rewriter: &mut Rewriter, unpack: Unpack) -> Option<()> {
    let init = tied_init(rewriter, unpack.dest(rewriter))?;
    ensure(rewriter.ty(init) == unpack.dest_type(rewriter))?;

    rewriter.modify(unpack.op, |ir| ir.set_group(unpack.op, Unpack::DEST, &[init]));
    Some(())
}

/// `extract_slice(unpack t into d)` → `unpack t into (extract_slice d)`, if the slice only trims the last tiles
fn unpack_into_slice(rewriter: &mut Rewriter, unpack: Unpack) -> Option<()> {
    let result = unpack.result(rewriter);
    let [only_use] = rewriter.uses(result) else { return None };
    let extract = ExtractSlice::cast(rewriter, only_use.op)?;

    let slice = Slice::of(rewriter, extract.op)?;
    let ty = extract.result_type(rewriter);
    let rank = slice.sizes.len();
    ensure(slice.starts_densely(rewriter) && ty.rank() == Some(rank) && ty.has_static_shape())?;

    // Each tile must still hold an element of the slice.
    let packing = Packing::of(rewriter, unpack.op)?;
    ensure(packing.packed.has_static_shape() && packing.packed_dims(ty.dims()?) == packing.packed.dims()?)?;

    // The constants in the slice may be defined only after the unpack.
    let slice = Slice { offsets: vec![Mixed::Static(0); rank], strides: vec![Mixed::Static(1); rank], ..slice };
    ensure(slice.overrun(packing.plain.dims()?).is_none())?;

    let whole_dest = unpack.dest(rewriter);
    let dest = slice.create(rewriter, ExtractSlice::NAME, &[whole_dest], ty);
    rewriter.modify(unpack.op, |ir| {
        ir.set_group(unpack.op, Unpack::DEST, &[dest]);
        ir.set_type(result, ty);
    });
    rewriter.replace(extract.op, &[result]);
    Some(())
}

/// `pack t : tensor<?x8xT> -> tensor<3x2x4xT>` → `pack (cast t : to tensor<3x8xT>)`, for dims that are not tiled
fn share_sizes(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let packing = Packing::of(rewriter, op)?;
    let mut plain_dims = packing.plain.dims()?.to_vec();
    let mut packed_dims = packing.packed.dims()?.to_vec();

    for (packed_dim, &plain_dim) in packing.outer.iter().enumerate() {
        if !packing.tiled.contains(&plain_dim) {
            // `DYNAMIC` is below every size.
            let size = plain_dims[plain_dim].max(packed_dims[packed_dim]);
            plain_dims[plain_dim] = size;
            packed_dims[packed_dim] = size;
        }
    }

    let plain = packing.plain.with_dims(&plain_dims);
    let packed = packing.packed.with_dims(&packed_dims);
    ensure(plain != packing.plain || packed != packing.packed)?;

    let types = if rewriter.is(op, Pack::NAME) { [plain, packed] } else { [packed, plain] };
    attempt(rewriter, op, |ir, trial| {
        cast_operands(ir, trial, &types);
        follow_inits(ir, trial)
    })
}

/// `pack (cast t) inner_tiles = [%c4] into (cast d)` → `cast(pack t inner_tiles = [4] into d)`, and so for `unpack`
fn packing_of_casts(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let old_source = rewriter.named(op, Pack::SOURCE)?;
    let old_dest = rewriter.named(op, Pack::DEST)?;

    let source = shaped::uncast(rewriter, old_source).unwrap_or(old_source);
    let dest = shaped::uncast(rewriter, old_dest).unwrap_or(old_dest);
    ensure(source != old_source || dest != old_dest)?;

    attempt(rewriter, op, |ir, trial| {
        ir.set_group(trial, Pack::SOURCE, &[source]);
        ir.set_group(trial, Pack::DEST, &[dest]);

        let tiles = tiles_as_typed(ir, &Packing::of(ir, trial)?)?;
        index_list::store(ir, trial, (Pack::STATIC_INNER_TILES, Pack::INNER_TILES), &tiles);
        follow_inits(ir, trial)
    })
}

/// The tile sizes, static where the packed type states them; `None` if one is not known to be that number.
fn tiles_as_typed(ir: &Ir, packing: &Packing) -> Option<Vec<Mixed>> {
    let stated_sizes = packing.packed.dims()?.get(packing.plain.rank()?..)?;

    let as_typed = |(&tile, &stated): (&Mixed, &i64)| match stated {
        DYNAMIC => Some(tile),
        _ => tile.is(ir, stated).then_some(Mixed::Static(stated)),
    };
    packing.tiles.iter().zip(stated_sizes).map(as_typed).collect()
}
