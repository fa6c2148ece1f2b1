//! `vector.transfer_read` and `vector.transfer_write`.

use super::masks::sets_every_lane;
use super::memory::skip_base_cast;
use super::set_named_operand;
use crate::support::rewriting::ensure;
use crate::vector::dims::{dims_of, vector_of};
use crate::vector::transfer::{TRANSFERS, Transfer};
use analysis::fold::Folder;
use ir::{AffineMap, Attr, DYNAMIC, Op, Value};
use ods::{Defined, Ir};
use ops::vector::{Broadcast, Mask, TransferRead, TransferWrite, Transpose};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add(TRANSFERS, "Mark the dims that are known to be in bounds", mark_in_bounds);
    patterns.add(TRANSFERS, "Remove the mask that sets every lane", remove_full_mask);
    patterns.add(TRANSFERS, "Use the source before its cast", skip_base_cast);
    patterns.add_typed("Simplify the masked transfer", simplify_masked_transfer);
    patterns.add_typed("Broadcast the vector that was written", forward_write_with_broadcast);
    patterns.add_typed("Skip the write that this one overwrites", skip_overwritten_write);
}

/// `transfer_read m[0] : memref<8xT>, vector<4xT>` → the same with `in_bounds = [true]`
fn mark_in_bounds(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let transfer = Transfer::of(rewriter, op)?;
    ensure(transfer.has_scalars_of_base(rewriter))?;
    let base_dims: Vec<Option<usize>> = transfer.map.results.iter().map(|result| result.as_dim()).collect();

    let mut marks = transfer.in_bounds.clone();
    for (mark, base_dim) in marks.iter_mut().zip(&base_dims) {
        *mark |= base_dim.is_some_and(|dim| fits_in_base(&rewriter.folder(), &transfer, dim));
    }

    // A broadcast dim is in bounds once all the others are.
    if marks.iter().zip(&base_dims).all(|(&mark, base_dim)| mark || base_dim.is_none()) {
        marks.fill(true);
    }

    ensure(marks != transfer.in_bounds)?;
    rewriter.set_attr(op, TransferRead::IN_BOUNDS, Attr::array(marks.into_iter().map(Attr::bool)));
    Some(())
}

fn fits_in_base(folder: &Folder, transfer: &Transfer, dim: usize) -> bool {
    let Some(start) = transfer.indices.get(dim).and_then(|&index| folder.index(index)) else { return false };
    let Some(&size) = folder.ty(transfer.base).dims().and_then(|sizes| sizes.get(dim)) else { return false };

    let extent = transfer.extent(dim);
    let is_static = size != DYNAMIC && !extent.is_scalable;
    is_static && start >= 0 && start.checked_add(extent.size).is_some_and(|end| end <= size)
}

/// `transfer_read m[i], p, true` → `transfer_read m[i], p`
fn remove_full_mask(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    ensure(sets_every_lane(&rewriter.folder(), rewriter.named(op, TransferRead::MASK)?))?;

    rewriter.modify(op, |ir| ir.set_group(op, TransferRead::MASK, &[]));
    Some(())
}

/// `mask m { transfer }` → the same with the transfer simplified, in the ways that leave it one op
fn simplify_masked_transfer(rewriter: &mut Rewriter, masking: Mask) -> Option<()> {
    let masked = rewriter.first_op(rewriter.entry(masking.mask_region(rewriter))?)?;
    ensure(TRANSFERS.contains(&rewriter.name(masked)))?;

    mark_in_bounds(rewriter, masked).or_else(|| skip_base_cast(rewriter, masked))
}

/// `transfer_read(transfer_write(v, t[i])[i])` with another map → `transpose(broadcast v)`
fn forward_write_with_broadcast(rewriter: &mut Rewriter, read: TransferRead) -> Option<()> {
    let read = Transfer::of(rewriter, read.op)?;
    let write = read.earlier_writes(rewriter).next()?;
    let element = read.vector.element();

    ensure(write.indices == read.indices && write.moves_every_lane() && read.moves_every_lane())?;
    ensure((0..read.indices.len()).all(|dim| read.extent(dim) == write.extent(dim)))?;
    ensure(rewriter.ty(read.base).element() == element && write.vector.element() == element)?;

    let permutation = permutation_after_broadcast(&write.map, &read.map)?;
    let mut broadcast_dims = dims_of(read.vector);
    for (&origin, dim) in permutation.iter().zip(dims_of(read.vector)) {
        broadcast_dims[origin as usize] = dim;
    }

    let written = write.written(rewriter)?;
    let broadcast = rewriter.insert_value(Broadcast::build(written, vector_of(&broadcast_dims, element)));
    rewriter.replace_with(read.op, Transpose::build(broadcast, read.vector, &permutation));
    Some(())
}

/// For each dim of the read, its place in a broadcast that puts the dims that the write lacks before its own.
fn permutation_after_broadcast(write: &AffineMap, read: &AffineMap) -> Option<Vec<i64>> {
    let added_rank = read.results.len().checked_sub(write.results.len())?;
    let mut added_dims = 0..added_rank;

    let mut permutation = Vec::new();
    for result in &read.results {
        let origin = match write.results.iter().position(|written| written == result) {
            Some(dim) => added_rank + dim,
            None => added_dims.next()?,
        };
        permutation.push(origin as i64);
    }
    Some(permutation)
}

/// `transfer_write(b, transfer_write(a, t[i])[i])` → `transfer_write(b, t[i])`
fn skip_overwritten_write(rewriter: &mut Rewriter, last: TransferWrite) -> Option<()> {
    let (following, base) = find_overwritten(rewriter, &Transfer::of(rewriter, last.op)?)?;

    set_named_operand(rewriter, following, TransferWrite::BASE, base);
    Some(())
}

/// Gives the write that follows the overwritten one, and the base of the overwritten one.
fn find_overwritten(ir: &Ir, last: &Transfer) -> Option<(Op, Value)> {
    let mut following = last.op;

    for write in last.earlier_writes(ir) {
        if write.has_place_of(last) && write.mask == last.mask {
            return Some((following, write.base));
        }

        // Another user of a write in between would see the overwritten one go.
        ensure(write.is_disjoint(ir, last) && ir.uses(ir.result(write.op)).len() == 1)?;
        following = write.op;
    }
    None
}
