//! Maps against their operands, dims and symbols against their definitions, and what loops carry.

use super::bounds::{FOR_BOUNDS, PARALLEL_BOUNDS};
use super::scope::{self, Role};
use super::{ACCESSES, APPLYING, DMA_START_MAPS, DMA_WAIT_MAPS};
use crate::support::index_list::{self, Mixed};
use crate::support::{regions, rules};
use crate::{Registry, memref};
use analysis::require;
use analysis::verify::{Anchor, Check, Finding, Verifier};
use ir::{AffineMap, Attr, Code, Op, Traits, Type, Value, counted};
use ods::{Defined, Ir};
use ops::affine::{
    Apply, DelinearizeIndex, DmaStart, DmaWait, For, If, LinearizeIndex, Load, Parallel, Prefetch, Store, VectorLoad,
    VectorStore, Yield,
};

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers.ops;

    verifiers.add(APPLYING, verify_applied_map);
    verifiers.add_typed(verify_apply);

    verifiers.add(ACCESSES, verify_access);
    verifiers.add([Load::NAME, Store::NAME, VectorLoad::NAME, VectorStore::NAME], verify_moved_type);
    verifiers.add(DmaStart::NAME, |verifier, op| verify_dma(verifier, op, DMA_START_MAPS));
    verifiers.add(DmaWait::NAME, |verifier, op| verify_dma(verifier, op, DMA_WAIT_MAPS));

    verifiers.add_typed(verify_for);
    verifiers.add_typed(verify_if);
    verifiers.add_typed(verify_parallel);
    verifiers.add_typed(verify_yield);

    verifiers.add([DelinearizeIndex::NAME, LinearizeIndex::NAME], verify_basis_length);
    verifiers.add_typed(verify_positive_basis);
}

fn map_of<'a>(ir: &'a Ir, op: Op, name: &str) -> Result<&'a AffineMap, Finding> {
    let missing = || Finding::new(op, Code::InvalidAttribute, format!("`{name}` must be an affine map"));
    ir.attr(op, name).and_then(Attr::as_map).ok_or_else(missing)
}

fn verify_input_count(op: Op, map: &AffineMap, operands: &[Value]) -> Check {
    let wanted = counted(map.inputs(), "operand");
    require!(map.inputs() == operands.len(), op, Arity, "the map takes {wanted}, but has {}", operands.len());
    Ok(())
}

fn verify_inputs(verifier: &Verifier, op: Op, map: &AffineMap, operands: &[Value]) -> Check {
    verify_input_count(op, map, operands)?;

    let (dims, symbols) = operands.split_at(map.dims);
    verify_role(verifier, op, dims, Role::Dim)?;
    verify_role(verifier, op, symbols, Role::Symbol)
}

fn verify_role(verifier: &Verifier, op: Op, operands: &[Value], role: Role) -> Check {
    let rule = match role {
        Role::Dim => "a dim must be an `index` made of symbols and the counters of affine loops",
        Role::Symbol => "a symbol must be an `index` that stays the same throughout the affine scope",
    };

    for &operand in operands {
        let fits = scope::can_be(verifier, op, operand, role, |consulted| _ = verifier.watch(consulted));
        require!(fits != Some(false), op => Anchor::Use(operand), InvalidOp, "{rule}");
    }
    Ok(())
}

fn verify_applied_map(verifier: &Verifier, op: Op) -> Check {
    let map = map_of(verifier, op, Apply::MAP)?;
    verify_input_count(op, map, verifier.operands(op))?;

    require!(!map.results.is_empty(), op, InvalidAttribute, "the map needs a result");
    Ok(())
}

/// Its operands may be any indices, but for symbols that are certainly dims.
fn verify_apply(verifier: &Verifier, apply: Apply) -> Check {
    let op = apply.op;
    let map = map_of(verifier, op, Apply::MAP)?;

    let count = map.results.len();
    require!(count == 1, op, InvalidAttribute, "the map must have one result, not {count}");

    for &symbol in &apply.map_operands(verifier)[map.dims..] {
        require!(
            !scope::is_only_dim(verifier, op, symbol, |consulted| _ = verifier.watch(consulted)),
            op => Anchor::Use(symbol),
            InvalidOp,
            "a value that follows a loop's counter is a dim, and cannot be a symbol"
        );
    }
    Ok(())
}

fn buffer_type(ir: &Ir, access: Op) -> Type {
    ir.named_type(access, Load::MEMREF).unwrap_or(Type::unknown())
}

fn verify_access(verifier: &Verifier, op: Op) -> Check {
    let map = map_of(verifier, op, Load::MAP)?;
    rules::index_count(op, buffer_type(verifier, op), map.results.len())?;

    let indices = verifier.group(op, Load::INDICES);
    if !verifier.is(op, Prefetch::NAME) {
        return verify_inputs(verifier, op, map, indices);
    }

    // MLIR lets the symbols of a prefetch be dims.
    verify_input_count(op, map, indices)?;
    verify_role(verifier, op, indices, Role::Dim)
}

fn verify_moved_type(verifier: &Verifier, op: Op) -> Check {
    let moved = verifier.named_type(op, Store::VALUE).unwrap_or_else(|| verifier.result_type(op));
    let moves_vector = verifier.is(op, VectorLoad::NAME) || verifier.is(op, VectorStore::NAME);
    let element = if moves_vector { moved.element() } else { moved };

    let buffer = buffer_type(verifier, op);
    require!(element.may_equal(buffer.element()), op, TypeMismatch, "`{buffer}` holds no elements of type `{element}`");
    Ok(())
}

/// The operands are a buffer and its indices for each map, and then the counts.
fn verify_dma(verifier: &Verifier, op: Op, maps: &[&str]) -> Check {
    let mut rest = verifier.operands(op);

    for name in maps {
        let count = map_of(verifier, op, name)?.inputs();
        let fits = rest.len() > count && verifier.ty(rest[0]).is_memref();
        require!(fits, op, Arity, "`{name}` needs a memref and {}", counted(count, "operand"));

        verify_role(verifier, op, &rest[1..=count], Role::Dim)?;
        rest = &rest[count + 1..];
    }

    require!(matches!(rest.len(), 1 | 3), op, Arity, "expected a count, and perhaps a stride with its count");
    Ok(())
}

fn verify_for(verifier: &Verifier, for_loop: For) -> Check {
    let op = for_loop.op;

    for bound in FOR_BOUNDS {
        let map = map_of(verifier, op, bound.map)?;
        verify_inputs(verifier, op, map, verifier.group(op, bound.operands))?;
        require!(!map.results.is_empty(), op, InvalidAttribute, "the map of a bound needs a result");
    }

    regions::verify_carried(verifier, op, Type::index(), for_loop.inits(verifier))
}

fn verify_if(verifier: &Verifier, branch: If) -> Check {
    let Some(condition) = branch.condition(verifier) else { return Ok(()) };

    verify_inputs(verifier, branch.op, &condition.map, branch.operands(verifier))?;
    regions::verify_else(verifier, branch.op)
}

fn verify_parallel(verifier: &Verifier, parallel: Parallel) -> Check {
    let op = parallel.op;
    let rank = parallel.steps(verifier).unwrap_or_default().len();
    regions::verify_arguments(verifier, op, 0, &vec![Type::index(); rank])?;

    let mut rest = parallel.map_operands(verifier);
    for bound in PARALLEL_BOUNDS {
        let map = map_of(verifier, op, bound.map)?;
        verify_groups(op, map, &verifier.ints_attr(op, bound.groups).unwrap_or_default(), rank)?;

        let (operands, later) = rest.split_at(map.inputs().min(rest.len()));
        verify_inputs(verifier, op, map, operands)?;
        rest = later;
    }

    let kinds = parallel.reductions(verifier).unwrap_or_default();
    let results = verifier.result_types(op);
    let reductions = counted(kinds.len(), "reduction");
    require!(kinds.len() == results.len(), op, Arity, "found {reductions} for {}", counted(results.len(), "result"));

    kinds.into_iter().zip(results).try_for_each(|(kind, ty)| memref::verify::kind_fits(op, kind, ty))
}

/// `groups` says how many of the map's results bound each counter.
fn verify_groups(op: Op, map: &AffineMap, groups: &[i64], rank: usize) -> Check {
    let bounds = counted(groups.len(), "bound");
    require!(groups.len() == rank, op, Arity, "found {bounds} for {}", counted(rank, "counter"));

    let fits = groups.iter().all(|&size| size > 0) && groups.iter().sum::<i64>() == map.results.len() as i64;
    require!(fits, op, InvalidAttribute, "each bound needs at least one of the map's results, and each result a bound");
    Ok(())
}

fn verify_yield(verifier: &Verifier, terminator: Yield) -> Check {
    let op = terminator.op;
    let Some(parent) = verifier.parent(op) else { return Ok(()) };
    if verifier.has(parent, Traits::UNKNOWN_OR_FOREIGN) {
        return Ok(());
    }

    let name = verifier.name(parent);
    let fits = matches!(name, For::NAME | If::NAME | Parallel::NAME);
    require!(fits, op, Placement, "`affine.yield` ends affine loops and conditionals, not `{name}`");

    verifier.passes(op, 0..verifier.operands(op).len(), &verifier.result_types(parent), &format!("`{name}` gives"))
}

fn basis_of(verifier: &Verifier, op: Op) -> Result<Vec<Mixed>, Finding> {
    index_list::verify(verifier, op, LinearizeIndex::STATIC_BASIS, LinearizeIndex::DYNAMIC_BASIS)
}

fn verify_basis_length(verifier: &Verifier, op: Op) -> Check {
    let length = basis_of(verifier, op)?.len();
    let count = verifier.group(op, LinearizeIndex::MULTI_INDEX).len();

    require!(
        count == length || count == length + 1,
        op,
        Arity,
        "a basis of {} goes with as many indices or one more, not with {count}",
        counted(length, "size")
    );
    Ok(())
}

fn verify_positive_basis(verifier: &Verifier, split: DelinearizeIndex) -> Check {
    let is_positive = !basis_of(verifier, split.op)?.iter().any(|size| matches!(size, Mixed::Static(..=0)));
    require!(is_positive, split.op, InvalidOp, "each size of the basis must be above zero");
    Ok(())
}
