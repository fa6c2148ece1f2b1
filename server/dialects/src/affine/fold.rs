//! Maps over constants, loops that do nothing, and indices that split or join by a constant basis.

use super::apply::Applied;
use super::basis::Basis;
use super::ranges::constant_bounds;
use crate::support::index_list::Mixed;
use crate::support::rewriting::*;

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.folders.ops;
    ops.add("affine.apply affine.min affine.max", applied_map);
    ops.add("affine.load", |f, op| {
        let indices = || evaluated(f, &Applied::new(f.attr(op, "map")?.as_map()?, f.group(op, "indices"))?);
        crate::memref::fold::load_of_global(f, op, indices)
    });
    ops.add("affine.for", idle_loop);
    ops.add("affine.delinearize_index", delinearize);
    ops.add("affine.linearize_index", linearize);
}

/// The results, if the operands that they use are constants.
fn evaluated(f: &Folder, applied: &Applied) -> Option<Vec<i64>> {
    let known = |values: &[Value]| {
        values.iter().map(|&value| f.index(value).map_or(AffineExpr::Dim(0), AffineExpr::Constant)).collect::<Vec<_>>()
    };
    let is_known = |part: &AffineExpr| applied.operand(part).is_none_or(|operand| f.index(operand).is_some());
    let (dims, symbols) = (known(&applied.dims), known(&applied.symbols));
    let value = |result: &AffineExpr| {
        result.substitute(&dims, &symbols).as_constant().filter(|_| !result.any(&mut |part| !is_known(part)))
    };
    applied.results.iter().map(value).collect()
}

fn applied_map(f: &Folder, op: Op) -> Option<Fold> {
    let applied = Applied::of(f, op)?;
    if let [only] = &applied.results[..]
        && let Some(operand) = applied.operand(only)
    {
        return Some(Fold::value(operand, "the map gives this operand"));
    }
    let values = evaluated(f, &applied)?.into_iter();
    Some(Fold::computed(Attr::index(if f.is(op, "affine.max") { values.max() } else { values.min() }?)))
}

fn idle_loop(f: &Folder, op: Op) -> Option<Fold> {
    let (inits, body) = (Some(f.group(op, "inits")).filter(|inits| !inits.is_empty())?, f.body(op, 0)?);
    let [lower, upper] = constant_bounds(f, op);
    let trips = lower
        .zip(upper)
        .and_then(|(lower, upper)| AffineOp::CeilDiv.apply(upper.checked_sub(lower)?.max(0), f.int_attr(op, "step")?));
    if trips == Some(0) {
        return Some(Fold::values(inits, "the loop never runs"));
    }
    let terminator = f.first_op(body).filter(|&first| f.next(first).is_none())?;
    let outcome = |(index, &value): (usize, &Value)| match f
        .args(body)
        .iter()
        .position(|&argument| argument == f.origin(value))
    {
        None => trips.map(|_| value),
        Some(position) => {
            inits.get(position.checked_sub(1)?).copied().filter(|_| position == index + 1 || trips == Some(1))
        }
    };
    let values: Vec<Value> = f.operands(terminator).iter().enumerate().map(outcome).collect::<Option<_>>()?;
    Some(Fold::values(&values, "the loop only passes values on"))
}

/// The sizes after the outermost one, if they are constants above zero.
fn inner_sizes(f: &Folder, op: Op) -> Option<Vec<i64>> {
    let size = |size: &Mixed| match *size {
        Mixed::Static(size) => Some(size),
        Mixed::Dynamic(value) => f.index(value),
    };
    Basis::of(f, op)?.inner.iter().map(|entry| size(entry).filter(|&size| size > 0)).collect()
}

fn delinearize(f: &Folder, op: Op) -> Option<Fold> {
    if f.results(op).len() == 1 {
        return Some(Fold::value(f.operand(op, 0), "there is only one index"));
    }
    let (mut rest, mut indices) = (f.index(f.operand(op, 0))?, Vec::new());
    for size in inner_sizes(f, op)?.into_iter().rev() {
        indices.push(rest.rem_euclid(size));
        rest = rest.div_euclid(size);
    }
    let outcomes = indices.into_iter().chain([rest]).rev().map(|index| Outcome::Constant(Attr::index(index))).collect();
    Some(Fold { outcomes, ..Fold::computed(Attr::unit()) })
}

fn linearize(f: &Folder, op: Op) -> Option<Fold> {
    match f.group(op, "multi_index") {
        [] => Some(Fold::constant(Attr::index(0), "there is no index")),
        &[only] => Some(Fold::value(only, "there is only one index")),
        [first, rest @ ..] => {
            let step = |sum: i64, (&index, size): (&Value, i64)| sum.checked_mul(size)?.checked_add(f.index(index)?);
            Some(Fold::computed(Attr::index(rest.iter().zip(inner_sizes(f, op)?).try_fold(f.index(*first)?, step)?)))
        }
    }
}
