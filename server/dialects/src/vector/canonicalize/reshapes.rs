//! Broadcasts, transposes, shape casts and bitcasts of one another.

use super::replace_by_broadcast;
use crate::support::rewriting::*;
use crate::vector::fold::{UNIT, broadcasts_to, extents, have_same_length, keeps_order, splat_source};
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    patterns.add("vector.bitcast vector.shape_cast", "Merge two casts", skip_same_producer);
    patterns.add("vector.broadcast", "Merge two broadcasts", skip_same_producer);
    patterns.add("vector.broadcast", "Broadcast before the shape cast", |r, op| {
        let source = source_of(r, r.operand(op, 0), "vector.shape_cast")?;
        let significant = |ty: Type| extents(ty).into_iter().skip_while(|&dim| dim == UNIT).collect::<Vec<_>>();
        ensure(
            significant(r.ty(source)) == significant(r.operand_type(op, 0))
                && broadcasts_to(r.ty(source), r.result_type(op)),
        )?;
        r.set_operand(op, 0, source);
        Some(())
    });
    patterns.add("vector.shape_cast", "Skip the transpose that keeps the order", |r, op| {
        let transpose = r.producer(op, 0, "vector.transpose").filter(|&transpose| keeps_order(r, transpose))?;
        r.set_operand(op, 0, r.operand(transpose, 0));
        Some(())
    });
    patterns.add("vector.shape_cast", "Merge with the broadcast", cast_of_broadcast);
    patterns.add("vector.transpose", "Merge with the shape cast", |r, op| {
        let source = source_of(r, r.operand(op, 0), "vector.shape_cast").filter(|_| keeps_order(r, op))?;
        r.replace_by(op, "vector.shape_cast", &[source], &[]);
        Some(())
    });
    patterns.add("vector.transpose", "Merge two transposes", |r, op| {
        merge_transposes(r, op, "permutation", Attr::i64_array)
    });
    patterns.add("vector.transpose", "Broadcast in the new order", transpose_of_broadcast);
    patterns.add("vector.extract_strided_slice", "Broadcast the one scalar", |r, op| {
        replace_by_broadcast(r, op, splat_source(r, r.operand(op, 0))?)
    });
}

fn cast_of_broadcast(r: &mut Rewriter, op: Op) -> Option<()> {
    let source = source_of(r, r.operand(op, 0), "vector.broadcast")?;
    let (from, middle, to) = (r.ty(source), r.operand_type(op, 0), r.result_type(op));
    if have_same_length(from, to) {
        r.set_operand(op, 0, source);
        return Some(());
    }
    // Each dim of the source must lie at the same stride before and after the cast.
    let strides = |ty: Type| {
        let (own, wide) = (extents(from), extents(ty));
        let stride = |dim: usize| {
            wide[wide.len() - dim..]
                .iter()
                .fold((1i64, 0), |(size, scales), dim| (size.saturating_mul(dim.0), scales + usize::from(dim.1)))
        };
        own.iter().rev().enumerate().filter(|(_, dim)| **dim != UNIT).map(|(dim, _)| stride(dim)).collect::<Vec<_>>()
    };
    ensure(broadcasts_to(from, to) && strides(middle) == strides(to))?;
    replace_by_broadcast(r, op, source)
}

/// The transpose must leave each dim of the source that is not of size one where it is.
fn transpose_of_broadcast(r: &mut Rewriter, op: Op) -> Option<()> {
    let source = source_of(r, r.operand(op, 0), "vector.broadcast")?;
    let (own, order) = (extents(r.ty(source)), r.ints_attr(op, "permutation")?);
    let added = order.len().checked_sub(own.len())?;
    let stays = |dim: usize| order[dim] as usize == dim && order[..dim].iter().all(|&from| (from as usize) < dim);
    ensure((added..order.len()).all(|dim| own[dim - added] == UNIT || stays(dim)))?;
    replace_by_broadcast(r, op, source)
}
