//! The patterns of `shape`.

use super::fold::{broadcast, extent_tensor};
use crate::support::rewriting::*;
use rustc_hash::FxHashSet;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    patterns.add("shape.assuming", "Inline the region, whose assumption holds", |r, op| {
        ensure(literal(r, r.operand(op, 0))?.as_bool()?)?;
        r.replace_by_block(op, r.body(op, 0)?, &[]);
        Some(())
    });
    patterns.add("shape.assuming", "Remove unused results", |r, op| {
        let (end, unused) =
            (r.last_op(r.body(op, 0)?)?, r.results(op).iter().map(|&result| r.is_unused(result)).collect::<Vec<_>>());
        ensure(unused.contains(&true))?;
        r.set_operands(end, &without(r.operands(end), &unused));
        r.modify(op, |ir| ir.erase_results(op, |index| unused[index]));
        Some(())
    });
    patterns.add("shape.assuming_all", "Flatten the witnesses", flatten_witnesses);
    patterns.add("shape.assuming_all", "Drop constraints that others imply", drop_implied);
    patterns.add("shape.assuming_all", "Merge the equality constraints", merge_equalities);
    let sets = "shape.assuming_all shape.broadcast shape.cstr_broadcastable shape.is_broadcastable";
    patterns.add(sets, "Remove repeated operands", |r, op| {
        let mut seen = FxHashSet::default();
        keep_operands(r, op, |_, shape| seen.insert(shape))
    });
    let broadcasts = "shape.broadcast shape.cstr_broadcastable";
    patterns.add(broadcasts, "Remove empty shapes", |r, op| {
        let is_empty = |ir: &Ir, shape: Value| {
            ir.ty(shape).dims() == Some(&[0])
                || literal(ir, shape).is_some_and(|shape| shape.as_dense().is_some_and(Dense::is_empty))
        };
        if r.is(op, "shape.broadcast") && r.operands(op).iter().all(|&shape| is_empty(r, shape)) {
            return replace_by_shape(r, op, &[]);
        }
        keep_operands(r, op, |ir, shape| !is_empty(ir, shape))
    });
    patterns.add(broadcasts, "Use the shapes before their casts", |r, op| {
        let uncast = |&shape: &Value| before_erasing_cast(r, shape).unwrap_or(shape);
        let operands: Vec<Value> = r.operands(op).iter().map(uncast).collect();
        (operands != r.operands(op)).then(|| r.set_operands(op, &operands))
    });
    patterns.add("shape.broadcast", "Use the one shape directly", |r, op| {
        let &[only] = r.operands(op) else { return None };
        replace_converted(r, op, only)
    });
    patterns.add("shape.broadcast", "Merge the constant shapes", merge_constants);
    patterns.add("shape.broadcast", "State the rank in the result type", |r, op| {
        ensure(r.result_type(op).dims()? == [DYNAMIC])?;
        let rank = |ty: &Type| ty.dims()?.first().copied().filter(|&rank| rank != DYNAMIC);
        let rank = r.operand_types(op).iter().map(rank).collect::<Option<Vec<_>>>()?.into_iter().max()?;
        retype(r, r.result(op), Type::tensor(&[rank], Type::index()), Position::After(op), "tensor.cast");
        Some(())
    });
    patterns.add("shape.shape_of", "Use the static shape", |r, op| {
        replace_by_shape(r, op, r.operand_type(op, 0).dims().filter(|dims| !dims.contains(&DYNAMIC))?)
    });
    patterns.add("shape.shape_of", "Use the shape that the reshape was given", |r, op| {
        let (mut shape, ty) = (r.operand(r.producer(op, 0, "tensor.reshape")?, 1), r.result_type(op));
        ensure(ty.is_tensor() && ty.has_compatible_shape(r.ty(shape)))?;
        if !r.ty(shape).element().is_index() {
            shape = r.value("arith.index_cast", &[shape], r.ty(shape).with_element(Type::index()), &[]);
        }
        replace_converted(r, op, shape)
    });
    patterns.add("tensor.cast", "Give the shape its type directly", |r, op| {
        let (source, ty) = (r.defining_op(r.operand(op, 0))?, r.result_type(op));
        let is_ranked = r.is(source, "shape.shape_of")
            && r.operand_type(source, 0)
                .rank()
                .is_some_and(|rank| ty.dims().is_some_and(|dims| compatible_dims(dims, &[rank as i64])));
        let is_constant = r.is(source, "shape.const_shape") && ty.has_static_shape();
        ensure(is_ranked || is_constant && r.attr(source, "shape")?.ty() == Some(ty))?;
        r.replace_by(op, r.name(source), &r.operands(source).to_vec(), &kept_attrs(r, source, &["shape"]));
        Some(())
    });
    patterns.add("tensor.extract", "Ask the tensor for the size", |r, op| {
        let tensor = source_of(r, r.operand(op, 0), "shape.shape_of").filter(|&tensor| r.ty(tensor).is_tensor())?;
        r.replace_by(op, "tensor.dim", &[tensor, *r.operands(op).get(1)?], &[]);
        Some(())
    });
}

/// Drops the operands that `keep` rejects. A constraint on fewer than two shapes holds.
fn keep_operands(r: &mut Rewriter, op: Op, mut keep: impl FnMut(&Ir, Value) -> bool) -> Option<()> {
    let operands: Vec<Value> = r.operands(op).iter().copied().filter(|&operand| keep(r, operand)).collect();
    ensure(operands.len() < r.operands(op).len())?;
    if operands.len() < 2 && r.is(op, "shape.cstr_broadcastable") {
        return r.apply_fold(op, &Fold::computed(Attr::bool(true)));
    }
    r.set_operands(op, &operands);
    Some(())
}

/// Replaces the op by the same shape in another type.
fn replace_converted(r: &mut Rewriter, op: Op, shape: Value) -> Option<()> {
    let (from, to) = (r.ty(shape), r.result_type(op));
    ensure(from == to || from.is_tensor() && (!to.is_tensor() || from.has_compatible_shape(to)))?;
    let cast = if to.is_tensor() { "tensor.cast" } else { "shape.from_extent_tensor" };
    let value = if from == to { shape } else { r.value(cast, &[shape], to, &[]) };
    r.replace(op, &[value]);
    Some(())
}

fn replace_by_shape(rewriter: &mut Rewriter, op: Op, extents: &[i64]) -> Option<()> {
    rewriter.apply_fold(op, &Fold::computed(extent_tensor(extents)))
}

fn merge_constants(r: &mut Rewriter, op: Op) -> Option<()> {
    let (mut merged, mut operands) = (Vec::new(), Vec::new());
    for &shape in r.operands(op) {
        let known = r.defined_by(shape, "shape.const_shape").and_then(|_| r.folder().ints(shape));
        match known.and_then(|known| broadcast(&[merged.clone(), known])) {
            Some(both) => merged = both,
            None => operands.push(shape),
        }
    }
    ensure(operands.len() + 2 <= r.operands(op).len())?;
    let value = extent_tensor(&merged);
    operands.push(r.constant("shape", &value, value.ty()?)?);
    r.set_operands(op, &operands);
    Some(())
}

fn flatten_witnesses(r: &mut Rewriter, op: Op) -> Option<()> {
    let parts = |witness: &Value| match r.defined_by(*witness, "shape.assuming_all") {
        Some(inner) => r.operands(inner).to_vec(),
        None if literal(r, *witness) == Some(Attr::bool(true)) => Vec::new(),
        None => vec![*witness],
    };
    let operands: Vec<Value> = r.operands(op).iter().flat_map(parts).take(limits::MERGED_OPERANDS + 1).collect();
    ((1..=limits::MERGED_OPERANDS).contains(&operands.len()) && operands != r.operands(op))
        .then(|| r.set_operands(op, &operands))
}

/// The shapes of each witness, if all come from constraints of that name.
fn constraints(ir: &Ir, op: Op, name: &str) -> Option<Vec<Vec<Value>>> {
    ensure((2..=limits::CHAIN_LENGTH).contains(&ir.operands(op).len()))?;
    ir.operands(op).iter().map(|&witness| Some(ir.operands(ir.defined_by(witness, name)?).to_vec())).collect()
}

fn drop_implied(r: &mut Rewriter, op: Op) -> Option<()> {
    let sets: Vec<FxHashSet<Value>> =
        constraints(r, op, "shape.cstr_broadcastable")?.into_iter().map(FxHashSet::from_iter).collect();
    let implies = |a: usize, b: usize| sets[b].is_subset(&sets[a]) && (sets[a].len() > sets[b].len() || a < b);
    let implied: Vec<bool> = (0..sets.len()).map(|b| (0..sets.len()).any(|a| implies(a, b))).collect();
    ensure(implied.contains(&true))?;
    let kept = without(r.operands(op), &implied);
    let dropped: Vec<Op> = r
        .operands(op)
        .iter()
        .filter(|witness| !kept.contains(witness))
        .filter_map(|&witness| r.defining_op(witness))
        .collect();
    r.set_operands(op, &kept);
    for constraint in dropped {
        if r.is_live(constraint) && r.is_unused(r.result(constraint)) {
            r.erase(constraint);
        }
    }
    Some(())
}

fn merge_equalities(r: &mut Rewriter, op: Op) -> Option<()> {
    let mut shapes: Vec<Value> = Vec::new();
    for group in constraints(r, op, "shape.cstr_eq")? {
        ensure(
            shapes.len() < limits::MERGED_OPERANDS
                && (shapes.is_empty() || group.iter().any(|shape| shapes.contains(shape))),
        )?;
        shapes.extend(group);
    }
    r.replace_by(op, "shape.cstr_eq", &shapes, &[]);
    Some(())
}
