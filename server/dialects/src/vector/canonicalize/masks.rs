//! Masks, and `vector.mask`.

use super::slices::slice_offsets;
use crate::arith::canonicalize::choices::relatives;
use crate::support::index_list::Mixed;
use crate::support::rewriting::*;
use crate::support::scalar::holds;
use crate::vector::fold::{UNIT, extents, position};
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    patterns.add("vector.create_mask", "Make the mask a constant", constant_bounds);
    patterns.add("vector.transpose", "Make the mask in its new order", |r, op| {
        let (bounds, order) =
            (bounds(r, r.operand(op, 0))?, r.ints_attr(op, "permutation").filter(|order| !order.is_empty())?);
        replace_by_mask(r, op, &order.iter().map(|&dim| bounds[dim as usize]).collect::<Vec<_>>())
    });
    patterns.add("vector.shape_cast", "Make the mask without its trailing unit dims", |r, op| {
        let (bounds, to) = (bounds(r, r.operand(op, 0))?, extents(r.result_type(op)));
        ensure(!to.is_empty() && extents(r.operand_type(op, 0)).strip_prefix(&to[..])?.iter().all(|&dim| dim == UNIT))?;
        ensure(bounds[to.len()..].iter().all(|&bound| known(r, bound) == Some(1)))?;
        replace_by_mask(r, op, &bounds[..to.len()])
    });
    patterns.add("vector.extract_strided_slice", "Make only the slice of the mask", of_slice);
    patterns.add("vector.extract", "Make only the row of the mask", of_row);
    patterns.add("vector.mask", "Remove the mask that changes nothing", remove_mask);
    patterns.add("arith.cmpi", "Fold the comparison that holds alike for every step", compare_steps);
}

/// How many leading lanes of each dim a mask op sets.
fn bounds(ir: &Ir, mask: Value) -> Option<Vec<Mixed>> {
    match ir.defined_by(mask, "vector.create_mask") {
        Some(create) => Some(ir.operands(create).iter().copied().map(Mixed::Dynamic).collect()),
        None => Some(
            ir.ints_attr(ir.defined_by(mask, "vector.constant_mask")?, "mask_dim_sizes")?
                .into_iter()
                .map(Mixed::Static)
                .collect(),
        ),
    }
}

fn known(ir: &Ir, bound: Mixed) -> Option<i64> {
    match bound {
        Mixed::Static(bound) => Some(bound),
        Mixed::Dynamic(value) => literal(ir, value)?.as_i64(),
    }
}

/// Whether all lanes of the mask are set, or none is.
pub fn uniform_mask(r: &Rewriter, mask: Value) -> Option<bool> {
    let is_empty =
        || bounds(r, mask)?.into_iter().any(|bound| known(r, bound).is_some_and(|bound| bound <= 0)).then_some(false);
    r.folder().int(mask).map(|lane| !lane.is_zero()).or_else(is_empty)
}

/// The bounds are all static or all values.
fn replace_by_mask(r: &mut Rewriter, op: Op, bounds: &[Mixed]) -> Option<()> {
    match split_mixed(bounds) {
        (mut sizes, values) if values.is_empty() => {
            if sizes.contains(&0) {
                sizes.fill(0);
            }
            r.replace_by(op, "vector.constant_mask", &[], &[("mask_dim_sizes", Attr::i64_array(&sizes))])
        }
        (_, values) => r.replace_by(op, "vector.create_mask", &values, &[]),
    };
    Some(())
}

/// `n`, if the value is `n * vscale`.
fn vscale_multiple(ir: &Ir, value: Value) -> Option<i64> {
    if ir.defined_by(value, "vector.vscale").is_some() {
        return Some(1);
    }
    let (scale, factor) = sides(ir, ir.defined_by(value, "arith.muli")?);
    ir.defined_by(scale, "vector.vscale").and(literal(ir, factor)?.as_i64())
}

fn constant_bounds(r: &mut Rewriter, op: Op) -> Option<()> {
    let dims = extents(r.result_type(op)).into_iter().chain([UNIT]);
    let bound = |(&value, (size, is_scalable)): (&Value, (i64, bool))| {
        let bound = match r.folder().index(value) {
            Some(bound) => (!is_scalable || bound <= 0).then_some(bound),
            None => vscale_multiple(r, value).filter(|&multiple| multiple >= size),
        };
        Some(Mixed::Static(bound?.clamp(0, size)))
    };
    let bounds: Vec<Mixed> = r.operands(op).iter().zip(dims).map(bound).collect::<Option<_>>()?;
    replace_by_mask(r, op, &bounds)
}

fn of_slice(r: &mut Rewriter, op: Op) -> Option<()> {
    let (mut bounds, sizes, offsets) = (bounds(r, r.operand(op, 0))?, r.result_type(op).dims()?, slice_offsets(r, op)?);
    for ((bound, &size), offset) in bounds.iter_mut().zip(sizes).zip(offsets) {
        *bound = match *bound {
            Mixed::Static(bound) => Mixed::Static((bound - offset).clamp(0, size)),
            Mixed::Dynamic(value) => {
                let offset = r.index_constant(offset);
                Mixed::Dynamic(r.value("arith.subi", &[value, offset], Type::index(), &[]))
            }
        };
    }
    replace_by_mask(r, op, &bounds)
}

fn of_row(r: &mut Rewriter, op: Op) -> Option<()> {
    let (mask, ty, at) = (r.producer(op, 0, "vector.create_mask")?, r.result_type(op), position(r, op)?);
    let (bounds, dims) = (bounds(r, r.result(mask))?, extents(r.result_type(mask)));
    ensure(ty.rank()? > 0)?;
    let is_set = |dim: usize| match (at[dim], known(r, bounds[dim])?) {
        (Mixed::Static(index), bound) => Some(index < bound),
        (_, bound) => (bound >= dims[dim].0 && !dims[dim].1).then_some(true),
    };
    if uniform_mask(r, r.result(mask)) == Some(false) || (0..at.len()).any(|dim| is_set(dim) == Some(false)) {
        return r.apply_fold(op, &Fold::computed(uniform(ty, 0)?));
    }
    ensure((0..at.len()).all(|dim| is_set(dim).is_some()))?;
    replace_by_mask(r, op, &bounds[at.len()..])
}

fn remove_mask(r: &mut Rewriter, op: Op) -> Option<()> {
    let (body, mask) = (r.body(op, 0)?, r.operand(op, 0));
    let (end, is_empty) = (r.last_op(body)?, r.first_op(body) == r.last_op(body));
    match (r.named(op, "passthru"), r.operands(end)) {
        _ if uniform_mask(r, mask) == Some(true) => r.replace_by_block(op, body, &[]),
        (None, _) if is_empty => r.replace_by_block(op, body, &[]),
        (Some(passthru), &[value]) if is_empty && r.ty(value).with_element(Type::i1()) == r.ty(mask) => {
            r.replace_by(op, "arith.select", &[mask, value, passthru], &[]);
        }
        _ => return None,
    }
    Some(())
}

fn compare_steps(r: &mut Rewriter, op: Op) -> Option<()> {
    let ty = r.result_type(r.producer(op, 0, "vector.step")?);
    let last = ty.element_count().filter(|_| !ty.is_scalable())? as u64 - 1;
    let ([predicate, ..], bound) = (relatives(r, op)?, r.folder().int(r.operand(op, 1))?.to_u64()?);
    ensure(predicate.starts_with('u') || predicate.len() == 2 && bound > last)?;
    let outcome = Some(holds(predicate, 0.cmp(&bound))).filter(|&first| first == holds(predicate, last.cmp(&bound)))?;
    r.apply_fold(op, &Fold::computed(uniform(r.result_type(op), outcome.into())?))
}
