//! Small rules that ops of many dialects have.

use crate::prelude::*;

pub fn same_element(op: Op, a: Type, b: Type) -> Check {
    require!(a.element().may_equal(b.element()), op, TypeMismatch, "`{a}` and `{b}` must have the same element type");
    Ok(())
}

pub fn same_memory_space(op: Op, a: Type, b: Type) -> Check {
    let same = match (a.memory_space(), b.memory_space()) {
        (Some(a), Some(b)) => a == b || !a.is_exact() || !b.is_exact(),
        (a, b) => a == b,
    };
    require!(same, op, TypeMismatch, "`{a}` and `{b}` must be in the same memory space");
    Ok(())
}

/// One index for each dim of `ty`.
pub fn index_count(op: Op, ty: Type, count: usize) -> Check {
    let rank = ty.rank().unwrap_or(count);
    require!(rank == count, op, ShapeMismatch, "`{ty}` takes one index per dim, which makes {rank}, not {count}");
    Ok(())
}

/// One of the operands `group` for each dynamic dim of the result.
pub fn dynamic_sizes(v: &Verifier, op: Op, group: &str) -> Check {
    let (ty, count) = (v.result_type(op), v.group(op, group).len());
    let wanted = ty.dynamic_dim_count();
    require!(wanted == count, op, Arity, "`{ty}` needs {}, not {count}", counted(wanted, "dynamic size"));
    Ok(())
}

/// The numbers in attribute `name`, which must be distinct dims below `rank`.
pub fn distinct_dims(
    v: &Verifier,
    op: Op,
    name: &'static str,
    rank: usize,
) -> std::result::Result<Vec<usize>, Finding> {
    let (mut seen, mut dims) = (vec![false; rank], Vec::new());
    for dim in v.ints_attr(op, name).unwrap_or_default() {
        require!(
            (0..rank as i64).contains(&dim),
            op,
            ShapeMismatch,
            "`{name}` has {dim}, which is no dim at rank {rank}"
        );
        require!(!std::mem::replace(&mut seen[dim as usize], true), op, ShapeMismatch, "`{name}` has {dim} twice");
        dims.push(dim as usize);
    }
    Ok(dims)
}

/// For the ops that give each tensor among `inits` a result, and write to each buffer.
pub fn destinations(v: &Verifier, op: Op, inits: &[Value]) -> Check {
    let mut tensors = v.types(inits);
    for (&init, ty) in inits.iter().zip(&tensors) {
        let fits = ty.is_tensor() || ty.is_memref() || !ty.is_exact();
        require!(fits, op => Anchor::Use(init), TypeConstraint, "an output must be a tensor or a memref, not `{ty}`");
    }
    tensors.retain(|ty| ty.is_tensor());
    let (wanted, found) = (&tensors, v.result_types(op));
    require!(
        Type::all_may_equal(wanted, &found),
        op,
        TypeMismatch,
        "the results must be those of the tensor outputs, ({}), not ({})",
        join(wanted, ", "),
        join(&found, ", ")
    );
    Ok(())
}
