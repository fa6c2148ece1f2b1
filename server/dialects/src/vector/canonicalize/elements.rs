//! Ops that put a vector together from its elements, or take it apart.

use super::{coordinate, extract, offset, replace_by_broadcast};
use crate::support::rewriting::*;
use crate::vector::fold::{have_same_length, splat_source, static_position};
use analysis::fold::{Coordinates, offset_of};
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    patterns.add("vector.insert", "Skip the insertion that this one overwrites", |r, op| {
        let earlier = r.producer(op, 1, "vector.insert").filter(|&earlier| earlier != op)?;
        ensure(crate::vector::fold::position(r, earlier) == crate::vector::fold::position(r, op))?;
        r.set_operand(op, 1, r.operand(earlier, 1));
        Some(())
    });
    patterns.add("vector.insert", "Broadcast, since nothing of the destination is left", |r, op| {
        let part = r.operand(op, 0);
        ensure(have_same_length(r.ty(part), r.result_type(op)))?;
        replace_by_broadcast(r, op, part)
    });
    patterns.add("vector.insert vector.shuffle", "Broadcast the one scalar", |r, op| {
        let scalar =
            splat_source(r, r.operand(op, 0)).filter(|&scalar| splat_source(r, r.operand(op, 1)) == Some(scalar))?;
        replace_by_broadcast(r, op, scalar)
    });
    patterns.add("vector.insert", "Build the vector from its elements", fill_by_insertions);
    patterns.add("vector.from_elements", "Broadcast the one element", |r, op| {
        ensure(r.operands(op).windows(2).all(|pair| pair[0] == pair[1]))?;
        replace_by_broadcast(r, op, *r.operands(op).first()?)
    });
    patterns.add("vector.from_elements", "Reshape the vector that the elements come from", contiguous_elements);
    patterns.add("vector.transpose", "Build the vector in its new order", |r, op| {
        let (inner, order) = (r.producer(op, 0, "vector.from_elements")?, r.ints_attr(op, "permutation")?);
        let dims = r.result_type(inner).dims()?;
        let origin = |at: &[i64]| {
            let mut from = vec![0; at.len()];
            order.iter().zip(at).for_each(|(&dim, &index)| from[dim as usize] = index);
            r.operand(inner, offset_of(dims, &from))
        };
        let elements: Vec<Value> = Coordinates::new(r.result_type(op).dims()?).map(|at| origin(&at)).collect();
        r.replace_by(op, "vector.from_elements", &elements, &[]);
        Some(())
    });
    patterns.add("vector.to_elements", "Take the elements before the broadcast", |r, op| {
        let source = source_of(r, r.operand(op, 0), "vector.broadcast")?;
        let (from, to) = (r.ty(source).dims()?, r.operand_type(op, 0).dims()?);
        let elements = to_elements(r, source)?;
        let spread: Vec<Value> =
            Coordinates::new(to).map(|at| elements[offset_of(from, &at[to.len() - from.len()..])]).collect();
        r.replace(op, &spread);
        Some(())
    });
    patterns.add("vector.shuffle", "Interleave the operands", |r, op| {
        let (ty, mask) = (r.operand_type(op, 0), r.ints_attr(op, "mask")?);
        let count = ty.element_count().filter(|_| ty == r.operand_type(op, 1) && ty.rank() < Some(2))?;
        ensure(
            mask.len() as i64 == 2 * count && mask.iter().zip(0..).all(|(&index, at)| index == at / 2 + at % 2 * count),
        )?;
        r.replace_by(op, "vector.interleave", &r.operands(op).to_vec(), &[]);
        Some(())
    });
    patterns.add("vector.shuffle", "Broadcast the chosen operand", |r, op| {
        let (&[side @ 0..=1], Some(0)) = (&r.ints_attr(op, "mask")?[..], r.operand_type(op, 0).rank()) else {
            return None;
        };
        replace_by_broadcast(r, op, r.operand(op, side as usize))
    });
}

fn to_elements(r: &mut Rewriter, vector: Value) -> Option<Vec<Value>> {
    let ty = r.ty(vector);
    let op = r.create("vector.to_elements", &[&[vector]], &vec![ty.element(); ty.element_count()? as usize], &[]);
    Some(r.results(op).to_vec())
}

fn fill_by_insertions(r: &mut Rewriter, op: Op) -> Option<()> {
    let ty = r.result_type(op);
    let count =
        ty.element_count().filter(|&count| count as usize <= limits::MERGED_OPERANDS && !ty.is_scalable())? as usize;
    ensure(!r.uses(r.result(op)).iter().any(|used| r.is(used.op, "vector.insert") && used.index == 1))?;
    let (mut is_set, mut parts, mut insert) = (vec![false; count], Vec::new(), op);
    loop {
        let (part, start) = (r.operand(insert, 0), offset(static_position(r, insert)?, ty.dims()?)? as usize);
        is_set.get_mut(start..start + r.ty(part).element_count().unwrap_or(1) as usize)?.fill(true);
        parts.push((start, part));
        if !is_set.contains(&false) {
            break;
        }
        insert = r
            .producer(insert, 1, "vector.insert")
            .filter(|&earlier| r.uses(r.result(earlier)).len() == 1 && earlier != op)?;
    }
    let mut elements = vec![parts[0].1; count];
    for (start, part) in parts.into_iter().rev() {
        let values = if r.ty(part).is_vector() { to_elements(r, part)? } else { vec![part] };
        elements[start..start + values.len()].copy_from_slice(&values);
    }
    r.replace_by(op, "vector.from_elements", &elements, &[]);
    Some(())
}

fn contiguous_elements(r: &mut Rewriter, op: Op) -> Option<()> {
    let (first, count) = (r.producer(op, 0, "vector.extract")?, r.operands(op).len() as i64);
    let (source, dims) =
        (r.operand(first, 0), r.operand_type(first, 0).dims().filter(|_| !r.operand_type(first, 0).is_scalable())?);
    let offset_at = |index: usize| {
        let extraction =
            r.producer(op, index, "vector.extract").filter(|&extraction| r.operand(extraction, 0) == source)?;
        offset(static_position(r, extraction)?, dims)
    };
    let start = offset_at(0).filter(|start| start % count == 0)?;
    ensure((0..count).all(|index| offset_at(index as usize) == Some(start + index)))?;
    let outer = (0..dims.len())
        .rev()
        .find(|&outer| dims[outer..].iter().try_fold(1i64, |all, &size| all.checked_mul(size)) == Some(count))?;
    let part =
        extract(r, source, &coordinate(start, dims)[..outer], Type::vector(&dims[outer..], &[], r.result_type(first)));
    r.replace_by(op, "vector.shape_cast", &[part], &[]);
    Some(())
}
