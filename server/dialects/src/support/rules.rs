//! Small rules that ops of many dialects have.

use analysis::require;
use analysis::verify::{Anchor, Check, Finding, Verifier};
use ir::{Op, Type, Value, counted, join};
use ods::Defined;

pub fn same_element(op: Op, first: Type, second: Type) -> Check {
    let is_same = first.element().may_equal(second.element());
    require!(is_same, op, TypeMismatch, "`{first}` and `{second}` must have the same element type");
    Ok(())
}

pub fn same_memory_space(op: Op, first: Type, second: Type) -> Check {
    let may_be_same = match (first.memory_space(), second.memory_space()) {
        (Some(one), Some(other)) => one == other || !one.is_exact() || !other.is_exact(),
        (one, other) => one == other,
    };
    require!(may_be_same, op, TypeMismatch, "`{first}` and `{second}` must be in the same memory space");
    Ok(())
}

/// One index for each dim of `ty`.
pub fn index_count(op: Op, ty: Type, count: usize) -> Check {
    let Some(rank) = ty.rank() else { return Ok(()) };
    require!(rank == count, op, ShapeMismatch, "`{ty}` takes one index per dim, which makes {rank}, not {count}");
    Ok(())
}

/// One of the operands `group` for each dynamic dim of the result.
pub fn dynamic_sizes(verifier: &Verifier, op: Op, group: &str) -> Check {
    let ty = verifier.result_type(op);
    let wanted = ty.dynamic_dim_count();
    let count = verifier.group(op, group).len();

    require!(wanted == count, op, Arity, "`{ty}` needs {}, not {count}", counted(wanted, "dynamic size"));
    Ok(())
}

/// The numbers in attribute `name`, which must be distinct dims below `rank`.
pub fn distinct_dims(verifier: &Verifier, op: Op, name: &'static str, rank: usize) -> Result<Vec<usize>, Finding> {
    let mut is_listed = vec![false; rank];
    let mut dims = Vec::new();

    for dim in verifier.ints_attr(op, name).unwrap_or_default() {
        let is_dim = (0..rank as i64).contains(&dim);
        require!(is_dim, op, ShapeMismatch, "`{name}` has {dim}, which is no dim at rank {rank}");

        let dim = dim as usize;
        require!(!is_listed[dim], op, ShapeMismatch, "`{name}` has {dim} twice");
        is_listed[dim] = true;
        dims.push(dim);
    }

    Ok(dims)
}

/// For the ops that give each tensor among `inits` a result, and write to each buffer.
pub fn destinations(verifier: &Verifier, op: Op, inits: &[Value]) -> Check {
    for &init in inits {
        let ty = verifier.ty(init);
        let fits = ty.is_tensor() || ty.is_memref() || !ty.is_exact();
        require!(fits, op => Anchor::Use(init), TypeConstraint, "an output must be a tensor or a memref, not `{ty}`");
    }

    let mut tensors = verifier.types(inits);
    tensors.retain(|ty| ty.is_tensor());

    let results = verifier.result_types(op);
    require!(
        Type::all_may_equal(&tensors, &results),
        op,
        TypeMismatch,
        "the results must be those of the tensor outputs, ({}), not ({})",
        join(&tensors, ", "),
        join(&results, ", ")
    );
    Ok(())
}
