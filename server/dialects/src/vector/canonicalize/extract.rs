//! `vector.extract` of what other ops have made.

use super::{coordinate, extract, offset, replace_by_broadcast};
use crate::support::index_list::Mixed;
use crate::support::rewriting::*;
use crate::vector::fold::{POISON_INDEX, UNIT, extents, have_same_length, position, static_position};
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    patterns.add("vector.extract vector.insert", "Make the constant position static", |r, op| {
        let dims = r.operand_type(op, usize::from(r.is(op, "vector.insert"))).dims()?;
        make_static(r, op, "static_position", "dynamic_position", |(dim, index)| {
            (POISON_INDEX..dims[dim]).contains(&index)
        })
    });
    patterns.add("vector.extract", "Merge two extractions", |r, op| {
        let inner = r.producer(op, 0, "vector.extract").filter(|&inner| inner != op)?;
        redirect(r, op, r.operand(inner, 0), &[static_position(r, inner)?, static_position(r, op)?].concat())
    });
    patterns.add("vector.extract", "Look through insertions and transposes", through_insertions);
    patterns.add("vector.extract", "Extract before the broadcast", of_broadcast);
    patterns.add("vector.extract", "Extract from the shuffled operand", |r, op| {
        let shuffle =
            r.producer(op, 0, "vector.shuffle").filter(|&shuffle| r.result_type(shuffle).rank() == Some(1))?;
        let (&[at], &[count]) = (static_position(r, op)?, r.operand_type(shuffle, 0).dims()?) else { return None };
        let index = *r.ints_attr(shuffle, "mask")?.get(at as usize)?;
        let side = usize::from(index >= count);
        redirect(r, op, r.operand(shuffle, side), &[index - count * side as i64])
    });
    patterns.add("vector.extract", "Extract before the shape cast", of_shape_cast);
    patterns.add("vector.extract", "Extract before the slice", of_slice);
    patterns.add("vector.extract", "Extract from the inserted slice", of_inserted_slice);
    patterns.add("vector.extract", "Use the elements directly", |r, op| {
        let (inner, ty) = (r.producer(op, 0, "vector.from_elements")?, r.result_type(op));
        let start = offset(static_position(r, op)?, r.result_type(inner).dims()?)? as usize;
        let elements = r.operands(inner).get(start..)?.get(..ty.element_count().unwrap_or(1) as usize)?.to_vec();
        let value = if ty.is_vector() { r.value("vector.from_elements", &elements, ty, &[]) } else { elements[0] };
        r.replace(op, &[value]);
        Some(())
    });
}

/// Lets the op extract from another vector.
fn redirect(r: &mut Rewriter, op: Op, source: Value, position: &[i64]) -> Option<()> {
    r.set_operands(op, &[source]);
    r.set_attr(op, "static_position", Attr::i64_array(position));
    Some(())
}

fn through_insertions(r: &mut Rewriter, op: Op) -> Option<()> {
    let (start, wanted) = (r.operand(op, 0), static_position(r, op)?);
    // An entry below zero is one of the dims that the extraction keeps whole.
    let whole: Vec<i64> = (1..).take(r.ty(start).rank()? - wanted.len()).map(|dim| -dim).collect();
    let (mut vector, mut at, mut best) = (start, [wanted, &whole].concat(), None);
    for _ in 0..limits::CHAIN_LENGTH {
        if let Some(transpose) = r.defined_by(vector, "vector.transpose") {
            let (order, old) = (r.ints_attr(transpose, "permutation")?, at.clone());
            order.iter().zip(old).for_each(|(&dim, index)| at[dim as usize] = index);
            vector = r.operand(transpose, 0);
        } else if let Some(insert) = r.defined_by(vector, "vector.insert")
            && let Some(place) = static_position(r, insert)
        {
            if at.starts_with(place) {
                (vector, at) = (r.operand(insert, 0), at[place.len()..].to_vec());
            } else if place.iter().zip(&at).any(|(&a, &b)| b >= 0 && a != b) {
                vector = r.operand(insert, 1);
            } else {
                break;
            }
        } else {
            break;
        }
        best = at.strip_suffix(&whole[..]).map(|position| (vector, position.to_vec())).or(best);
    }
    let (vector, position) = best?;
    if position.is_empty() && (r.ty(vector) == r.result_type(op) || !r.ty(vector).is_vector()) {
        return replace_by_broadcast(r, op, vector);
    }
    redirect(r, op, vector, &position)
}

/// The source of a broadcast, or of a shape cast that only adds leading dims of size one.
fn broadcast_source(ir: &Ir, vector: Value) -> Option<Value> {
    let only_prepends = |&source: &Value| {
        extents(ir.ty(vector))
            .strip_suffix(&extents(ir.ty(source))[..])
            .is_some_and(|added| added.iter().all(|&dim| dim == UNIT))
    };
    source_of(ir, vector, "vector.broadcast")
        .or_else(|| source_of(ir, vector, "vector.shape_cast").filter(only_prepends))
}

fn of_broadcast(r: &mut Rewriter, op: Op) -> Option<()> {
    let source = broadcast_source(r, r.operand(op, 0))?;
    let (from, to, position) = (extents(r.ty(source)), extents(r.result_type(op)), position(r, op)?);
    if r.ty(source) == r.result_type(op) || r.ty(source).is_vector() && from.ends_with(&to) {
        let dropped = from.len() - to.len();
        let indices = position[position.len() - dropped..].iter().zip(&from);
        let position: Vec<Mixed> =
            indices.map(|(&index, &dim)| if dim == UNIT { Mixed::Static(0) } else { index }).collect();
        if r.ty(source) == r.result_type(op) {
            return replace_by_broadcast(r, op, source);
        }
        r.set_operand(op, 0, source);
        set_mixed(r, op, "static_position", "dynamic_position", &position);
        return Some(());
    }
    replace_by_broadcast(r, op, source)
}

fn of_shape_cast(r: &mut Rewriter, op: Op) -> Option<()> {
    let (cast, ty) = (r.operand(op, 0), r.result_type(op));
    let source = source_of(r, cast, "vector.shape_cast")?;
    let (from, at) = (r.ty(source), static_position(r, op));
    if let (Some(outer), Some(at)) = (extents(from).strip_suffix(&extents(ty)[..]), at)
        && !outer.iter().any(|&(_, scalable)| scalable)
    {
        let position = coordinate(offset(at, &r.ty(cast).dims()?[..at.len()])?, &from.dims()?[..outer.len()]);
        return redirect(r, op, source, &position);
    }
    ensure(have_same_length(ty, from))?;
    r.replace_by(op, "vector.shape_cast", &[source], &[]);
    Some(())
}

fn of_slice(r: &mut Rewriter, op: Op) -> Option<()> {
    let slice = r.producer(op, 0, "vector.extract_strided_slice")?;
    let (mut at, offsets) = (static_position(r, op)?.to_vec(), r.ints_attr(slice, "offsets")?);
    ensure(r.operand_type(slice, 0).dims()?.get(at.len()..) == r.result_type(slice).dims()?.get(at.len()..))?;
    at.iter_mut().zip(offsets).for_each(|(index, offset)| *index += offset);
    redirect(r, op, r.operand(slice, 0), &at)
}

fn of_inserted_slice(r: &mut Rewriter, op: Op) -> Option<()> {
    let (at, ty) = (static_position(r, op)?.to_vec(), r.result_type(op));
    let inserts = std::iter::successors(r.producer(op, 0, "vector.insert_strided_slice"), |&insert| {
        r.producer(insert, 1, r.name(insert))
    });
    let (insert, within) = inserts.take(limits::CHAIN_LENGTH).find_map(|insert| {
        let (offsets, sizes) = super::slices::inserted_box(r, insert)?;
        let within: Vec<i64> = at.iter().zip(offsets).map(|(at, offset)| at - offset).collect();
        within.iter().zip(sizes).all(|(index, size)| (0..size).contains(index)).then_some((insert, within))
    })?;
    let part = r.operand(insert, 0);
    let outer = extents(r.ty(part)).strip_suffix(&extents(ty)[..])?.len();
    let value = extract(r, part, within.get(within.len().checked_sub(outer)?..)?, ty);
    r.replace(op, &[value]);
    Some(())
}
