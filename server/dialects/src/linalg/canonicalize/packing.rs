//! Packs and unpacks that cancel, and the sizes that each side tells about the other.

use crate::linalg::packing::{self, Packing};
use crate::support::index_list::{self, Mixed};
use crate::support::rewriting::*;
use crate::support::shaped::{self, attempt};
use crate::support::sizes::{have_same_size, tied_init};
use crate::support::slice::Slice;
use crate::tensor::canonicalize::{cast_operands, follow_inits};

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    let both = "linalg.pack linalg.unpack";
    patterns.add(both, "Cancel the pack and the unpack", cancel);
    patterns.add("linalg.pack", "Remove the padding value that is never used", drop_padding);
    patterns.add("linalg.unpack", "Skip the op whose result is overwritten", |r, op| {
        tied_init(r, r.operand(op, 1))
            .filter(|&init| r.ty(init) == r.operand_type(op, 1))
            .map(|init| r.set_operand(op, 1, init))
    });
    patterns.add("linalg.unpack", "Unpack straight into the slice", unpack_into_slice);
    patterns.add(both, "Share the static sizes between both sides", share_sizes);
    patterns.add(both, "Use the sources of the casts", use_cast_sources);
}

/// Whether every tile is certainly full.
fn is_exact(ir: &Ir, op: Op, packing: &Packing) -> Option<bool> {
    let plain = packing::sides(ir, op).0.dims()?;
    let divides = |(&dim, tile): (&usize, &Mixed)| matches!(tile.known(ir), Mixed::Static(tile @ 1..) if plain[dim] != DYNAMIC && plain[dim] % tile == 0);
    Some(packing.tiled.iter().zip(&packing.tiles).all(divides))
}

fn cancel(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let is_unpack = rewriter.is(op, "linalg.unpack");
    let earlier = rewriter.producer(op, 0, if is_unpack { "linalg.pack" } else { "linalg.unpack" })?;
    let source = rewriter.operand(earlier, 0);
    ensure(rewriter.ty(source) == rewriter.result_type(op))?;
    ensure([op, earlier].iter().all(|&side| rewriter.named(side, "padding_value").is_none()))?;

    let packing = Packing::of(rewriter, op)?;
    let inverse = Packing::of(rewriter, earlier)?;
    ensure(packing.tiled == inverse.tiled && packing.outer == inverse.outer)?;
    ensure(Mixed::same(rewriter, &packing.tiles, &inverse.tiles))?;

    // An unpack has the size of its destination, which may leave out the tail of each last tile.
    if is_unpack {
        let dest = rewriter.operand(op, 1);
        ensure(packing.tiled.iter().all(|&dim| have_same_size(&rewriter.folder(), dest, source, dim)))?;
    }

    rewriter.replace(op, &[source]);
    Some(())
}

fn drop_padding(r: &mut Rewriter, op: Op) -> Option<()> {
    r.named(op, "padding_value")?;
    ensure(is_exact(r, op, &Packing::of(r, op)?)?)?;
    attempt(r, op, |ir, op| {
        ir.set_group(op, "padding_value", &[]);
        Some(())
    })
}

fn unpack_into_slice(r: &mut Rewriter, op: Op) -> Option<()> {
    let &[Use { op: user, .. }] = r.uses(r.result(op)) else { return None };
    let (slice, packing) = (Slice::of(r, user).filter(|_| r.is(user, "tensor.extract_slice"))?, Packing::of(r, op)?);
    let ty = r.result_type(user);
    ensure(slice.starts_densely(r) && ty.rank() == r.result_type(op).rank() && ty.has_static_shape())?;
    // Each tile must still hold an element of the slice.
    ensure(
        r.operand_type(op, 0).has_static_shape() && packing.packed_dims(ty.dims()?) == r.operand_type(op, 0).dims()?,
    )?;
    let whole = Slice {
        offsets: vec![Mixed::Static(0); slice.sizes.len()],
        strides: vec![Mixed::Static(1); slice.sizes.len()],
        ..slice
    };
    ensure(whole.overrun(r.operand_type(op, 1).dims()?).is_none())?;
    let dest = whole.create(r, "tensor.extract_slice", &[r.operand(op, 1)], ty);
    r.modify(op, |ir| {
        ir.set_operand(op, 1, dest);
        ir.set_type(ir.result(op), ty);
    });
    r.replace(user, &[r.result(op)]);
    Some(())
}

/// A dim that is not cut into tiles has one size on both sides.
fn share_sizes(r: &mut Rewriter, op: Op) -> Option<()> {
    let (packing, (plain, packed)) = (Packing::of(r, op)?, packing::sides(r, op));
    let (mut plain_dims, mut packed_dims) = (plain.dims()?.to_vec(), packed.dims()?.to_vec());
    for (outer, &dim) in packing.outer.iter().enumerate().filter(|(_, dim)| !packing.tiled.contains(dim)) {
        plain_dims[dim] = plain_dims[dim].max(packed_dims[outer]);
        packed_dims[outer] = plain_dims[dim];
    }
    let mut types = [plain.with_dims(&plain_dims), packed.with_dims(&packed_dims)];
    ensure(types != [plain, packed])?;
    types.rotate_left(usize::from(r.is(op, "linalg.unpack")));
    attempt(r, op, |ir, op| {
        cast_operands(ir, op, &types);
        follow_inits(ir, op)
    })
}

fn use_cast_sources(r: &mut Rewriter, op: Op) -> Option<()> {
    let sources = [0, 1].map(|index| shaped::uncast(r, r.operand(op, index)));
    sources[0].or(sources[1])?;
    let tiles = Packing::of(r, op)?.tiles;
    attempt(r, op, |ir, op| {
        (0..2).for_each(|index| ir.set_operand(op, index, sources[index].unwrap_or(ir.operand(op, index))));
        let (plain, packed) = packing::sides(ir, op);
        let tile = |(&tile, &dim): (&Mixed, &i64)| {
            if dim == DYNAMIC { Some(tile) } else { tile.is(ir, dim).then_some(Mixed::Static(dim)) }
        };
        let tiles: Vec<Mixed> = tiles.iter().zip(&packed.dims()?[plain.rank()?..]).map(tile).collect::<Option<_>>()?;
        index_list::store(ir, op, ("static_inner_tiles", "inner_tiles"), &tiles);
        follow_inits(ir, op)
    })
}
