//! The maps that a matrix product or a contraction may give in place of its default ones.

use crate::linalg::{named, structured};
use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.verifiers.ops;
    ops.add("linalg.matmul linalg.batch_matmul linalg.batch_reduce_matmul", matmul);
    ops.add("linalg.contract", contract);
}

/// An input may be transposed or broadcast, but keeps to the loops of its default map.
fn matmul(v: &Verifier, op: Op) -> Check {
    let defaults = named::default_maps(v.name(op), v.attrs(op), &[]).unwrap_or_default();
    let maps = structured::indexing_maps(v, op).unwrap_or_default();
    let is_batched = !v.is(op, "linalg.matmul");
    for (index, (map, default)) in maps.iter().zip(&defaults).enumerate().filter(|(_, (map, default))| map != default) {
        let contracted = AffineExpr::Dim(default.dims as u32 - 1);
        let is_subset = map.dims == default.dims && map.results.iter().all(|result| default.results.contains(result));
        let is_broadcast = map.results.len() < default.results.len();
        let fits = match (index, &map.results[..]) {
            _ if !is_subset || map.results.len() > default.results.len() => false,
            (_, results) if !is_batched => !is_broadcast || results == [contracted],
            (2, _) => false,
            (_, [only]) => *only == contracted,
            (_, [a, b]) => {
                let (batch, own) = (&default.results[0], &default.results[1 + index]);
                *b == contracted && (a == batch || index == 0 && a == own) || index == 1 && *a == contracted && b == own
            }
            (_, results) => results.first() == default.results.first(),
        };
        require!(fits, op, ShapeMismatch, "`{map}` is no transposed or broadcast form of `{default}`");
    }
    Ok(())
}

fn contract(v: &Verifier, op: Op) -> Check {
    let maps = structured::indexing_maps(v, op).unwrap_or_default();
    let [lhs, rhs, out] = &maps[..] else {
        return Err(Finding::new(op, Code::Arity, "expected two inputs and an output"));
    };
    for map in &maps {
        require!(map.projected_dims().is_some(), op, ShapeMismatch, "the results of `{map}` must be distinct dims");
    }
    let uses = |dim| [lhs, rhs, out].map(|map| map.results.contains(&AffineExpr::Dim(dim as u32)));
    for dim in 0..out.dims {
        let fits = matches!(uses(dim), [true, true, _] | [_, _, true]);
        require!(fits, op, ShapeMismatch, "`d{dim}` must index both inputs or the output");
    }
    require!(
        (0..out.dims).any(|dim| !uses(dim)[2]),
        op,
        ShapeMismatch,
        "a contraction needs a dim that both inputs have and the output lacks"
    );
    Ok(())
}
