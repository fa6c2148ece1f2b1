//! The rules of the ops between tensors and buffers.

use crate::prelude::*;
use crate::support::rules;

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.verifiers.ops;
    ops.add("bufferization.alloc_tensor", alloc_tensor);
    ops.add("bufferization.dealloc", dealloc);
    ops.add("bufferization.materialize_in_destination", materialize);
    ops.add("bufferization.to_tensor bufferization.to_buffer", conversion);
}

fn alloc_tensor(v: &Verifier, op: Op) -> Check {
    let Some(copied) = v.named_type(op, "copy") else { return rules::dynamic_sizes(v, op, "dynamic_sizes") };
    require!(v.group(op, "dynamic_sizes").is_empty(), op, Arity, "a copy takes its sizes from its source");
    require!(copied.may_equal(v.result_type(op)), op, TypeMismatch, "a copy of `{copied}` must have that type");
    Ok(())
}

fn dealloc(v: &Verifier, op: Op) -> Check {
    let [buffers, conditions, retained] = ["memrefs", "conditions", "retained"].map(|name| v.group(op, name).len());
    require!(
        buffers == conditions,
        op,
        Arity,
        "found {} for {}",
        counted(conditions, "condition"),
        counted(buffers, "buffer")
    );
    require!(
        retained == v.results(op).len(),
        op,
        Arity,
        "expected a result for each of {}",
        counted(retained, "retained buffer")
    );
    Ok(())
}

fn materialize(v: &Verifier, op: Op) -> Check {
    let (source, dest) = (v.operand_type(op, 0), v.operand_type(op, 1));
    rules::destinations(v, op, &v.operands(op)[1..])?;
    let [is_restrict, is_writable] = ["restrict", "writable"].map(|name| v.attr(op, name).is_some());
    require!(dest.is_memref() || !is_restrict, op, InvalidOp, "only a memref can be `restrict`");
    require!(dest.is_memref() == is_writable, op, InvalidOp, "a memref must be `writable`, and a tensor cannot be");
    let fits = source.is_unranked() == dest.is_unranked() && source.has_compatible_shape(dest);
    require!(fits, op, ShapeMismatch, "`{source}` and `{dest}` cannot have the same shape");
    Ok(())
}

fn conversion(v: &Verifier, op: Op) -> Check {
    let (from, to) = (v.operand_type(op, 0), v.result_type(op));
    if from.shaped().is_some() && to.shaped().is_some() {
        let fits = from.is_tensor() == v.is(op, "bufferization.to_buffer") && from.is_tensor() != to.is_tensor();
        require!(
            fits && !from.is_vector() && !to.is_vector(),
            op,
            TypeConstraint,
            "`{}` cannot turn `{from}` into `{to}`",
            v.name(op)
        );
        require!(from.dims() == to.dims(), op, ShapeMismatch, "`{from}` and `{to}` must have the same shape");
    }
    Ok(())
}
