//! The maps that a matrix product or a contraction may give in place of its default ones.

use crate::Registry;
use crate::linalg::named::default_maps;
use crate::linalg::structured::indexing_maps;
use crate::support::view::View;
use analysis::require;
use analysis::verify::{Check, Finding};
use ir::{AffineExpr, AffineMap, Code};
use ops::linalg::{BatchMatmul, BatchReduceMatmul, Contract, Matmul};

pub fn register(registry: &mut Registry) {
    registry.verifier([Matmul::NAME, BatchMatmul::NAME, BatchReduceMatmul::NAME], verify_matmul);
    registry.verifier(Contract::NAME, verify_contract);
}

#[derive(Clone, Copy)]
enum Role {
    Lhs,
    Rhs,
    Output,
}

/// An input may be transposed or broadcast, but keeps to the loops of its default map.
fn verify_matmul(view: View) -> Check {
    let defaults = default_maps(view.name(), view.ir().attrs(view.op), &[]).unwrap_or_default();
    let maps = indexing_maps(view.ir(), view.op).unwrap_or_default();

    for ((map, default), role) in maps.iter().zip(&defaults).zip([Role::Lhs, Role::Rhs, Role::Output]) {
        if map == default {
            continue;
        }

        let has_allowed_form = match view.name() {
            Matmul::NAME => is_plain_variant(map, default),
            _ => is_batched_variant(map, default, role),
        };
        let fits = keeps_to_loops(map, default) && has_allowed_form;
        require!(fits, view.op, ShapeMismatch, "`{map}` is no transposed or broadcast form of `{default}`");
    }
    Ok(())
}

fn keeps_to_loops(map: &AffineMap, default: &AffineMap) -> bool {
    map.dims == default.dims
        && map.results.len() <= default.results.len()
        && map.results.iter().all(|result| default.results.contains(result))
}

/// The last loop is the one that is summed over.
fn contracted_loop(default: &AffineMap) -> AffineExpr {
    AffineExpr::Dim(default.dims as u32 - 1)
}

fn is_plain_variant(map: &AffineMap, default: &AffineMap) -> bool {
    map.results.len() == default.results.len() || map.results[..] == [contracted_loop(default)]
}

/// By default the inputs are indexed by `(batch, row, contracted)` and `(batch, contracted, column)`.
fn is_batched_variant(map: &AffineMap, default: &AffineMap, role: Role) -> bool {
    let contracted = &contracted_loop(default);

    match (role, &default.results[..], &map.results[..]) {
        (Role::Output, ..) => false,
        (_, _, [only]) => only == contracted,
        (Role::Lhs, [batch, row, _], [first, second]) => second == contracted && (first == batch || first == row),
        (Role::Rhs, [batch, _, column], [first, second]) => {
            first == batch && second == contracted || first == contracted && second == column
        }
        (_, default_results, results) => results.first() == default_results.first(),
    }
}

fn verify_contract(view: View) -> Check {
    let maps = indexing_maps(view.ir(), view.op).unwrap_or_default();
    let [lhs, rhs, output] = &maps[..] else {
        return Err(Finding::new(view.op, Code::Arity, "expected two inputs and an output"));
    };

    for map in &maps {
        let is_projection = map.projected_dims().is_some();
        require!(is_projection, view.op, ShapeMismatch, "the results of `{map}` must be distinct dims");
    }

    let uses = |map: &AffineMap, dim: usize| map.results.iter().any(|result| result.as_dim() == Some(dim));
    let contracted: Vec<usize> = (0..output.dims).filter(|&dim| !uses(output, dim)).collect();
    for &dim in &contracted {
        let is_shared = uses(lhs, dim) && uses(rhs, dim);
        require!(is_shared, view.op, ShapeMismatch, "`d{dim}` must index both inputs or the output");
    }

    require!(
        !contracted.is_empty(),
        view.op,
        ShapeMismatch,
        "a contraction needs a dim that both inputs have and the output lacks"
    );
    Ok(())
}
