//! Ranks, dims and element types of the ops on tensors.

use crate::prelude::*;
use crate::support::index_list::{self, numbers};
use crate::support::slice::Slice;
use crate::support::{regions, reshape, rules};

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.verifiers.ops;
    ops.add("tensor.cast tensor.bitcast", cast);
    ops.add("tensor.concat", concat);
    ops.add("tensor.empty tensor.splat", |v, op| rules::dynamic_sizes(v, op, "dynamicSizes"));
    ops.add("tensor.expand_shape tensor.collapse_shape", |v, op| reshape::verify(v, op).map(drop));
    ops.add("tensor.extract", |v, op| rules::index_count(op, v.operand_type(op, 0), v.operands(op).len() - 1));
    ops.add("tensor.insert", |v, op| rules::index_count(op, v.operand_type(op, 1), v.operands(op).len() - 2));
    ops.add("tensor.extract_slice", |v, op| {
        Slice::verify_part(v, op, v.operand_type(op, 0), v.result_type(op)).map(drop)
    });
    ops.add("tensor.parallel_insert_slice", in_parallel);
    ops.add("tensor.insert_slice tensor.parallel_insert_slice", |v, op| {
        Slice::verify_part(v, op, v.operand_type(op, 1), v.operand_type(op, 0)).map(drop)
    });
    ops.add("tensor.gather", |v, op| scattered(v, op, "gather_dims", v.operand_type(op, 0), v.result_type(op)));
    ops.add("tensor.scatter", scatter);
    ops.add("tensor.generate", |v, op| rules::dynamic_sizes(v, op, "dynamicExtents"));
    ops.add("tensor.pad", pad);
    ops.add("tensor.generate tensor.pad", element_body);
    ops.add("tensor.reshape", reshape_by_operand);
}

fn cast(v: &Verifier, op: Op) -> Check {
    let (from, to) = (v.operand_type(op, 0), v.result_type(op));
    if v.is(op, "tensor.cast") {
        rules::same_element(op, from, to)?;
    } else {
        require!(
            from.element().width() == to.element().width(),
            op,
            TypeMismatch,
            "the elements of `{from}` and `{to}` must be equally wide"
        );
    }
    require!(from.has_compatible_shape(to), op, ShapeMismatch, "`{from}` and `{to}` cannot have the same shape");
    Ok(())
}

/// The shape that joining tensors along `axis` gives; `None` if they do not fit.
pub fn concatenated(inputs: &[Type], axis: usize) -> Option<Vec<i64>> {
    let mut shape = inputs.first()?.dims().filter(|dims| axis < dims.len())?.to_vec();
    for input in &inputs[1..] {
        let dims = input.dims().filter(|dims| dims.len() == shape.len())?;
        for (index, (size, &dim)) in shape.iter_mut().zip(dims).enumerate() {
            *size = match (index == axis, *size, dim) {
                (true, DYNAMIC, _) | (true, _, DYNAMIC) => DYNAMIC,
                (true, a, b) => a.checked_add(b).unwrap_or(DYNAMIC),
                (false, a, b) => compatible_dim(a, b).then_some(a.max(b))?,
            };
        }
    }
    Some(shape)
}

fn concat(v: &Verifier, op: Op) -> Check {
    let (inputs, result, axis) = (v.operand_types(op), v.result_type(op), v.int_attr(op, "dim").unwrap_or(0));
    require!(!inputs.is_empty(), op, Arity, "expected at least one input");
    inputs.iter().try_for_each(|&input| rules::same_element(op, input, result))?;
    let shape = usize::try_from(axis).ok().and_then(|axis| concatenated(&inputs, axis));
    require!(shape.is_some(), op, ShapeMismatch, "the inputs must have a dim {axis}, and agree in all others");
    let joined = result.with_dims(&shape.unwrap_or_default());
    require!(joined.has_compatible_shape(result), op, ShapeMismatch, "the inputs make `{joined}`, not `{result}`");
    Ok(())
}

fn in_parallel(v: &Verifier, op: Op) -> Check {
    let combines = |parent| {
        v.has(parent, Traits::UNKNOWN)
            || v.is(parent, "scf.forall.in_parallel")
            || v.has_trait(parent, "InParallelOpInterface")
    };
    require!(
        v.parent(op).is_none_or(combines),
        op,
        Placement,
        "`{}` must stand directly in an op such as `scf.forall.in_parallel`",
        v.name(op)
    );
    Ok(())
}

/// Checks the `pieces` that a gather takes from `whole`, or that a scatter puts there.
fn scattered(v: &Verifier, op: Op, name: &'static str, whole: Type, pieces: Type) -> Check {
    let (dims, indices) = (whole.dims().unwrap_or_default(), v.named_type(op, "indices").unwrap_or(whole));
    let picked = rules::distinct_dims(v, op, name, dims.len())?;
    require!(
        !picked.is_empty() && picked.is_sorted(),
        op,
        ShapeMismatch,
        "`{name}` must list at least one dim, in rising order"
    );
    let (&coordinates, batch) = indices.dims().and_then(<[i64]>::split_last).unwrap_or((&0, &[]));
    require!(
        coordinates == picked.len() as i64,
        op,
        ShapeMismatch,
        "the last dim of `{indices}` must be {}, as `{name}` has that many",
        picked.len()
    );
    let shape = |unit: Option<i64>| {
        let rest =
            dims.iter().enumerate().filter_map(|(index, &dim)| if picked.contains(&index) { unit } else { Some(dim) });
        whole.with_dims(&batch.iter().copied().chain(rest).collect::<Vec<_>>())
    };
    let (full, reduced) = (shape(Some(1)), shape(None));
    require!(
        pieces.may_equal(full) || pieces.may_equal(reduced),
        op,
        ShapeMismatch,
        "expected `{full}` or `{reduced}`, found `{pieces}`"
    );
    Ok(())
}

fn scatter(v: &Verifier, op: Op) -> Check {
    scattered(v, op, "scatter_dims", v.operand_type(op, 1), v.operand_type(op, 0))?;
    require!(v.attr(op, "unique").is_some(), op, InvalidOp, "`tensor.scatter` needs `unique`");
    Ok(())
}

pub fn padded_dims(dims: &[i64], low: &[i64], high: &[i64]) -> Vec<i64> {
    let sum =
        |parts: [i64; 3]| parts.iter().try_fold(0i64, |sum, &part| sum.checked_add(part).filter(|_| part != DYNAMIC));
    dims.iter().zip(low).zip(high).map(|((&dim, &low), &high)| sum([dim, low, high]).unwrap_or(DYNAMIC)).collect()
}

fn pad(v: &Verifier, op: Op) -> Check {
    let (source, result) = (v.operand_type(op, 0), v.result_type(op));
    let dims = source.dims().unwrap_or_default();
    let (low, high) =
        (index_list::verify(v, op, "static_low", "low")?, index_list::verify(v, op, "static_high", "high")?);
    require!(
        low.len() == dims.len() && high.len() == dims.len(),
        op,
        ShapeMismatch,
        "`low` and `high` need an entry for each dim of `{source}`"
    );
    let (padded, found) = (padded_dims(dims, &numbers(&low), &numbers(&high)), result.dims().unwrap_or_default());
    let fits =
        padded.len() == found.len() && padded.iter().zip(found).all(|(&size, &dim)| size == DYNAMIC || size == dim);
    require!(fits, op, ShapeMismatch, "padding gives `{}`, not `{result}`", result.with_dims(&padded));
    Ok(())
}

/// For a body that gives the element at each index.
fn element_body(v: &Verifier, op: Op) -> Check {
    let ty = v.result_type(op);
    regions::verify_arguments(v, op, 0, &vec![Type::index(); ty.rank().unwrap_or(0)])?;
    let last = v.body(op, 0).and_then(|body| v.last_op(body));
    last.map_or(Ok(()), |last| regions::verify_passed(v, op, last, 0, &[ty.element()]))
}

/// For a reshape whose second operand holds the new shape.
pub fn reshape_by_operand(v: &Verifier, op: Op) -> Check {
    let (source, shape, result) = (v.operand_type(op, 0), v.operand_type(op, 1), v.result_type(op));
    rules::same_element(op, source, result)?;
    let counts = source.element_count().zip(result.element_count()).filter(|_| source.is_tensor());
    require!(
        counts.is_none_or(|(a, b)| a == b),
        op,
        ShapeMismatch,
        "`{source}` and `{result}` must have as many elements"
    );
    let fits = result.rank().is_none_or(|rank| shape.dims() == Some(&[rank as i64]));
    require!(fits, op, ShapeMismatch, "a shape of type `{shape}` does not give the rank of `{result}`");
    Ok(())
}
