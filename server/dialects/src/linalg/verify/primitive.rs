//! The lists and operands from which an op's maps follow. They are checked before the maps are used.

use crate::linalg::operands::indexed_dims;
use crate::linalg::structured::indexing_maps;
use crate::support::rules::distinct_dims;
use analysis::require;
use analysis::verify::{Check, Finding, Verifier};
use ir::{Code, Op, Type, Value, counted};
use ods::Ir;
use ops::TypedOp;
use ops::linalg::{Broadcast, Fill, Map, Reduce, Transpose};

pub fn verify(verifier: &Verifier, op: Op) -> Check {
    if let Some(reduce) = Reduce::cast(verifier, op) {
        verify_reduce(verifier, reduce)
    } else if let Some(broadcast) = Broadcast::cast(verifier, op) {
        verify_broadcast(verifier, broadcast)
    } else if let Some(transpose) = Transpose::cast(verifier, op) {
        verify_transpose(verifier, transpose)
    } else if let Some(fill) = Fill::cast(verifier, op) {
        verify_fill(verifier, fill)
    } else if verifier.is(op, Map::NAME) {
        verify_same_shapes(verifier, op, verifier.operands(op))
    } else {
        Ok(())
    }
}

fn verify_reduce(verifier: &Verifier, reduce: Reduce) -> Check {
    let op = reduce.op;
    let (Some(&input), Some(&init)) = (reduce.inputs(verifier).first(), reduce.inits(verifier).first()) else {
        return Err(Finding::new(op, Code::Arity, "expected at least one input"));
    };

    distinct_dims(verifier, op, Reduce::DIMENSIONS, indexed_dims(verifier.ty(input)).len())?;
    verify_same_shapes(verifier, op, reduce.inputs(verifier))?;
    verify_same_shapes(verifier, op, reduce.inits(verifier))?;
    verify_exact_dims(verifier, op, verifier.ty(input), verifier.ty(init))
}

fn verify_broadcast(verifier: &Verifier, broadcast: Broadcast) -> Check {
    let init = broadcast.init_type(verifier);

    distinct_dims(verifier, broadcast.op, Broadcast::DIMENSIONS, indexed_dims(init).len())?;
    verify_exact_dims(verifier, broadcast.op, broadcast.input_type(verifier), init)
}

fn verify_transpose(verifier: &Verifier, transpose: Transpose) -> Check {
    let op = transpose.op;
    let input = transpose.input_type(verifier);
    let rank = indexed_dims(input).len();

    let listed = distinct_dims(verifier, op, Transpose::PERMUTATION, rank)?.len();
    require!(listed == rank, op, ShapeMismatch, "`permutation` must list all {}, not {listed}", counted(rank, "dim"));

    verify_exact_dims(verifier, op, input, transpose.init_type(verifier))
}

fn verify_fill(ir: &Ir, fill: Fill) -> Check {
    let value_type = fill.inputs(ir).first().map(|&value| ir.ty(value));

    let is_scalar = value_type.is_some_and(|ty| !ty.is_tensor() && !ty.is_memref());
    require!(is_scalar, fill.op, TypeConstraint, "the value to fill with must be a scalar");
    Ok(())
}

fn verify_same_shapes(ir: &Ir, op: Op, values: &[Value]) -> Check {
    let types = ir.types(values);

    for (first, second) in types.iter().zip(types.iter().skip(1)) {
        require!(first.dims() == second.dims(), op, ShapeMismatch, "`{first}` and `{second}` must have the same shape");
    }
    Ok(())
}

/// Checks that an input and an init state the same size for each loop that they share, be it dynamic.
fn verify_exact_dims(ir: &Ir, op: Op, input: Type, init: Type) -> Check {
    let maps = indexing_maps(ir, op).unwrap_or_default();
    let [input_map, .., init_map] = &maps[..] else { return Ok(()) };

    for (index, size) in init_map.results.iter().zip(indexed_dims(init)) {
        let input_dim = input_map.results.iter().position(|other| other == index);
        let input_size = input_dim.and_then(|dim| indexed_dims(input).get(dim));
        require!(
            input_size.is_none_or(|input_size| input_size == size),
            op,
            ShapeMismatch,
            "`{}` does not turn the shape of `{input}` into that of `{init}`",
            ir.name(op)
        );
    }
    Ok(())
}
