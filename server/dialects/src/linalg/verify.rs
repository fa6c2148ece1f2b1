//! Structured ops: their maps against their operands' shapes, and their bodies.

mod contraction;
mod layers;
mod packing;
mod primitive;

use super::operands::{argument_type, indexed_dims, inits};
use super::structured::{STRUCTURED, dims_by_loop, indexing_maps, is_structured, loop_sizes};
use crate::Registry;
use crate::support::{regions, rules};
use analysis::require;
use analysis::verify::{Check, Finding, Verifier};
use ir::{AffineExpr, AffineMap, Code, DYNAMIC, Op, Traits, Type, counted};
use ods::Ir;
use ops::TypedOp;
use ops::linalg::{self, Elementwise, Generic, Index, Yield};

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers;
    verifiers.traits.push((STRUCTURED, verify_structured));
    verifiers.ops.add_typed(verify_yield);
    verifiers.ops.add_typed(verify_index);

    contraction::register(registry);
    layers::register(registry);
    packing::register(registry);
}

fn verify_structured(verifier: &Verifier, op: Op) -> Check {
    let types = verifier.operand_types(op);
    rules::destinations(verifier, op, inits(verifier, op))?;

    let has_tensors = types.iter().any(|ty| ty.is_tensor());
    let has_buffers = types.iter().any(|ty| ty.is_memref());
    let is_of_one_kind = has_tensors != has_buffers || types.is_empty();
    require!(is_of_one_kind, op, TypeMismatch, "a structured op works on tensors or on memrefs, and not on both");

    if let Some(ty) = types.iter().find(|ty| ty.is_unranked()) {
        // Upstream takes such an operand for a scalar, which only a copy's body can handle.
        let is_plain_copy = verifier.is(op, linalg::Copy::NAME) && types.iter().all(|other| other == ty);
        require!(is_plain_copy, op, TypeConstraint, "an operand needs a rank, unlike `{ty}`");
        return Ok(());
    }

    let argument_types: Vec<Type> = types.iter().copied().map(argument_type).collect();
    regions::verify_arguments(verifier, op, 0, &argument_types)?;
    primitive::verify(verifier, op)?;

    let Some(maps) = indexing_maps(verifier, op) else { return Ok(()) };
    verify_maps(verifier, op, &maps)?;
    verify_bounds(verifier, op, &maps)
}

fn loop_count(ir: &Ir, op: Op) -> Option<usize> {
    if let Some(generic) = Generic::cast(ir, op) {
        return Some(generic.iterator_types(ir)?.len());
    }
    if let Some(elementwise) = Elementwise::cast(ir, op) {
        return Some(indexed_dims(ir.ty(*elementwise.outputs(ir).last()?)).len());
    }

    Some(indexing_maps(ir, op)?.first()?.dims)
}

fn verify_maps(ir: &Ir, op: Op, maps: &[AffineMap]) -> Check {
    let types = ir.operand_types(op);
    require!(
        maps.len() == types.len(),
        op,
        Arity,
        "found {} for {}",
        counted(maps.len(), "indexing map"),
        counted(types.len(), "operand")
    );

    let loops = loop_count(ir, op).unwrap_or(0);
    for (map, &ty) in maps.iter().zip(&types) {
        require!(
            map.symbols == 0 && map.dims == loops,
            op,
            ShapeMismatch,
            "the map `{map}` must take one dim for each of {}, and no symbol",
            counted(loops, "loop")
        );

        let rank = map.results.len();
        let has_rank = indexed_dims(ty).len() == rank;
        require!(has_rank, op, ShapeMismatch, "an operand that `{map}` indexes needs rank {rank}, unlike `{ty}`");
    }

    for (index, dims) in dims_by_loop(maps).iter().enumerate() {
        require!(!dims.is_empty(), op, ShapeMismatch, "no map has `d{index}` as a result, so that loop has no size");
    }
    Ok(())
}

/// Where all loops have static sizes, checks the indices that they reach.
fn verify_bounds(ir: &Ir, op: Op, maps: &[AffineMap]) -> Check {
    let Some(loop_sizes) = loop_sizes(ir, op, maps) else { return Ok(()) };
    if loop_sizes.contains(&DYNAMIC) {
        return Ok(());
    }

    for (map, ty) in maps.iter().zip(ir.operand_types(op)) {
        for (dim, (index, &size)) in map.results.iter().zip(indexed_dims(ty)).enumerate() {
            if size == DYNAMIC || size == 0 {
                continue;
            }

            let Some((lowest, highest)) = index_range(index, &loop_sizes) else { continue };
            require!(lowest >= 0, op, ShapeMismatch, "`{index}` reaches index {lowest} in dim {dim} of `{ty}`");

            // A loop must cover the dim that it indexes on its own. Other indices may leave a rest.
            let needed = highest.saturating_add(1);
            let may_leave_rest = index.as_dim().is_none();
            require!(
                size == needed || may_leave_rest && size > needed,
                op,
                ShapeMismatch,
                "to go with the other operands, dim {dim} of `{ty}` must be {}{needed}",
                if may_leave_rest { "at least " } else { "" }
            );
        }
    }
    Ok(())
}

/// The index in the first and in the last iteration, the lower one first.
fn index_range(index: &AffineExpr, loop_sizes: &[i64]) -> Option<(i64, i64)> {
    let last_iteration: Vec<i64> = loop_sizes.iter().map(|size| size - 1).collect();

    let first = index.evaluate(&vec![0; loop_sizes.len()], &[])?;
    let last = index.evaluate(&last_iteration, &[])?;
    Some((first.min(last), first.max(last)))
}

/// The structured op around `op`; `None` if it stands in an unknown one.
fn structured_parent(ir: &Ir, op: Op) -> Result<Option<Op>, Finding> {
    match ir.parent(op) {
        Some(parent) if is_structured(ir, parent) => Ok(Some(parent)),
        Some(parent) if !ir.has(parent, Traits::UNKNOWN_OR_FOREIGN) => {
            let message = format!("`{}` must stand directly in a structured op", ir.name(op));
            Err(Finding::new(op, Code::Placement, message))
        }
        _ => Ok(None),
    }
}

fn verify_yield(verifier: &Verifier, terminator: Yield) -> Check {
    let Some(parent) = structured_parent(verifier, terminator.op)? else { return Ok(()) };

    let wanted: Vec<Type> = inits(verifier, parent).iter().map(|&init| argument_type(verifier.ty(init))).collect();
    verifier.passes(terminator.op, 0..terminator.values(verifier).len(), &wanted, "the outputs take")
}

fn verify_index(verifier: &Verifier, index: Index) -> Check {
    let parent = structured_parent(verifier, index.op)?;
    let Some(loops) = parent.and_then(|parent| loop_count(verifier, parent)) else { return Ok(()) };

    let dim = index.dim(verifier).unwrap_or(0);
    let exists = dim < loops as i64;
    require!(exists, index.op, ShapeMismatch, "the op around has {}, so it has no loop {dim}", counted(loops, "loop"));
    Ok(())
}
