//! Patterns of the ops on tensors: casts, concatenations, reshapes and single elements.

pub mod pad;
mod slices;

use super::verify::concatenated;
use crate::support::index_list::Mixed;
use crate::support::rewriting::*;
use crate::support::shaped::{self, attempt};

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    patterns.add("tensor.bitcast", "Merge two bitcasts", skip_same_producer);
    patterns.add("tensor.reshape", "Merge two reshapes", skip_same_producer);
    patterns.add("tensor.cast", "Merge two casts", merge_casts);
    patterns.add("tensor.cast", "Make the empty tensor with the type of the cast", cast_of_empty);
    patterns.add("tensor.concat", "Replace the concatenation of one tensor by a cast", |r, op| {
        ensure(r.operands(op).len() == 1).and_then(|()| shaped::replace_by_cast(r, op, r.operand(op, 0)))
    });
    patterns.add("tensor.concat", "Share the static sizes among the inputs and the result", share_concat_sizes);
    patterns.add("tensor.extract", "Read from the source of the cast", |r, op| {
        let source = shaped::cast_source(r, r.operand(op, 0)).filter(|&source| !r.ty(source).is_unranked())?;
        r.set_operand(op, 0, source);
        Some(())
    });
    patterns.add("tensor.extract", "Compute only this element", extract_of_generate);
    patterns.add("tensor.extract", "Cast only this element", extract_of_index_cast);
    patterns.add(
        "tensor.expand_shape tensor.collapse_shape",
        "Make the tensor in its final shape",
        reshape_of_elements,
    );
    patterns.add("tensor.insert", "Use the sources of the casts", use_cast_sources);
    crate::support::sizes::register(registry);
    crate::support::regroup::register(registry);
    slices::register(registry);
    pad::register(registry);
}

/// The sizes that two shapes of one tensor state between them.
pub fn joined(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    compatible_dims(a, b).then(|| a.iter().zip(b).map(|(&a, &b)| a.max(b)).collect())
}

/// The type between two casts stays if it states a size that neither end does.
fn merge_casts(r: &mut Rewriter, op: Op) -> Option<()> {
    let middle = r.operand(op, 0);
    let source = source_of(r, middle, "tensor.cast")?;
    let ends = match (r.ty(source).dims(), r.result_type(op).dims()) {
        (Some(a), Some(b)) => Some(joined(a, b)?),
        (a, b) => a.or(b).map(<[i64]>::to_vec),
    };
    ensure(r.ty(middle).dims().is_none_or(|middle| ends.is_some_and(|ends| joined(&ends, middle) == Some(ends))))?;
    r.set_operand(op, 0, source);
    Some(())
}

fn cast_of_empty(r: &mut Rewriter, op: Op) -> Option<()> {
    let (empty, ty) = (r.defined_by(r.operand(op, 0), "tensor.empty")?, r.result_type(op));
    ensure(shaped::is_as_static(ty, r.result_type(empty)))?;
    let sizes = shaped::sizes(r.result_type(empty), r.operands(empty))?;
    let needed: Vec<Mixed> =
        sizes.into_iter().zip(ty.dims()?).filter(|(_, dim)| **dim == DYNAMIC).map(|(size, _)| size).collect();
    r.replace_by(op, "tensor.empty", &Mixed::split(&needed).1, &[]);
    Some(())
}

fn share_concat_sizes(r: &mut Rewriter, op: Op) -> Option<()> {
    let (inputs, axis) = (r.operand_types(op), r.int_attr(op, "dim")? as usize);
    let shape = concatenated(&inputs, axis)?;
    let with_own_length = |ty: &Type| {
        let mut dims = shape.clone();
        dims[axis] = ty.dims()?[axis];
        Some(ty.with_dims(&dims))
    };
    let refined: Vec<Type> = inputs.iter().map(with_own_length).collect::<Option<_>>()?;
    let (old, inferred) = (r.result_type(op), r.result_type(op).with_dims(&shape));
    let result = if shaped::is_as_static(old, inferred) { old } else { old.with_dims(&joined(old.dims()?, &shape)?) };
    ensure(refined[..] != inputs[..] || result != old)?;
    attempt(r, op, |ir, op| {
        cast_operands(ir, op, &refined);
        ir.set_type(ir.result(op), result);
        Some(())
    })
}

/// Inside an `attempt`, casts the op's first operands to these types.
pub fn cast_operands(ir: &mut Ir, op: Op, types: &[Type]) {
    for (index, &ty) in types.iter().enumerate() {
        let operand = shaped::loose_cast(ir, ir.operand(op, index), ty);
        ir.set_operand(op, index, operand);
    }
}

fn extract_of_generate(r: &mut Rewriter, op: Op) -> Option<()> {
    let generate = r.defined_by(r.operand(op, 0), "tensor.generate")?;
    ensure(analysis::effects::has_no_effects(r, r.hooks, generate))?;
    let body = r.body(generate, 0)?;
    let mut mapping = Mapping::default();
    mapping.values.extend(r.args(body).iter().copied().zip(r.operands(op)[1..].iter().copied()));
    let ops: Vec<Op> = r.ops(body).collect();
    let (&last, ops) = ops.split_last()?;
    for &inner in ops {
        let copy = r.detached().copy(inner, &mut mapping);
        // The copies stand in another scope, where the names may be taken.
        r.results(copy).to_vec().into_iter().for_each(|result| r.detached().set_value_name(result, None));
        r.place(copy);
    }
    r.replace(op, &[mapping.value(r.operand(last, 0))]);
    Some(())
}

fn extract_of_index_cast(r: &mut Rewriter, op: Op) -> Option<()> {
    let source = source_of(r, r.operand(op, 0), "arith.index_cast")
        .filter(|&source| r.ty(source).rank() == r.operand_type(op, 0).rank())?;
    let element = r.value("tensor.extract", &[&[source], &r.operands(op)[1..]].concat(), r.ty(source).element(), &[]);
    r.replace_by(op, "arith.index_cast", &[element], &[]);
    Some(())
}

fn reshape_of_elements(r: &mut Rewriter, op: Op) -> Option<()> {
    let maker = r
        .defining_op(r.operand(op, 0))
        .filter(|&maker| r.is(maker, "tensor.splat") || r.is(maker, "tensor.from_elements"))?;
    ensure(
        r.result_type(op).has_static_shape()
            && r.result_type(op).element_count() == r.result_type(maker).element_count(),
    )?;
    let (name, elements) = (r.name(maker), r.operands(maker).to_vec());
    r.replace_by(op, name, &elements, &[]);
    Some(())
}

/// For a destination-style op, whose results have the types of its inits.
pub fn use_cast_sources(r: &mut Rewriter, op: Op) -> Option<()> {
    let source = |ir: &Ir, value| shaped::uncast(ir, value).filter(|&source| ir.ty(source).is_tensor());
    ensure(r.operands(op).iter().any(|&operand| source(r, operand).is_some()))?;
    attempt(r, op, |ir, op| {
        let operands: Vec<Value> =
            ir.operands(op).iter().map(|&operand| source(ir, operand).unwrap_or(operand)).collect();
        ir.set_operands(op, &operands);
        follow_inits(ir, op)
    })
}

/// Inside an `attempt`, gives each result the type of its init.
pub fn follow_inits(ir: &mut Ir, op: Op) -> Option<()> {
    for result in ir.results(op).to_vec() {
        ir.set_type(result, ir.ty(crate::support::sizes::tied_init(ir, result)?));
    }
    Some(())
}
