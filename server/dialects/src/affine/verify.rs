//! Maps against their operands, dims and symbols against their definitions, and what loops carry.

use super::scope::{self, Role};
use super::syntax::access::dma_maps;
use super::syntax::loops::PARALLEL_BOUNDS;
use crate::prelude::*;
use crate::support::index_list::{self, Mixed};
use crate::support::{regions, rules};

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.verifiers.ops;
    ops.add("affine.apply affine.min affine.max", applied_map);
    ops.add("affine.load affine.store affine.vector_load affine.vector_store affine.prefetch", access);
    ops.add("affine.dma_start affine.dma_wait", dma);
    ops.add("affine.for", for_loop);
    ops.add("affine.if", conditional);
    ops.add("affine.parallel", parallel);
    ops.add("affine.yield", yielded);
    ops.add("affine.delinearize_index affine.linearize_index", basis);
}

fn can_be(v: &Verifier, op: Op, value: Value, role: Role) -> Option<bool> {
    scope::can_be(v, op, value, role, |other| _ = v.watch(other))
}

fn input_count(op: Op, map: &AffineMap, operands: &[Value]) -> Check {
    require!(
        map.inputs() == operands.len(),
        op,
        Arity,
        "the map takes {}, but has {}",
        counted(map.inputs(), "operand"),
        operands.len()
    );
    Ok(())
}

fn inputs(v: &Verifier, op: Op, map: &AffineMap, operands: &[Value]) -> Check {
    input_count(op, map, operands)?;
    for (index, &operand) in operands.iter().enumerate() {
        let (role, rule) = match index < map.dims {
            true => (Role::Dim, "a dim must be an `index` made of symbols and the counters of affine loops"),
            false => (Role::Symbol, "a symbol must be an `index` that stays the same throughout the affine scope"),
        };
        require!(can_be(v, op, operand, role) != Some(false), op => Anchor::Use(operand), InvalidOp, "{rule}");
    }
    Ok(())
}

fn map_of<'a>(v: &'a Verifier, op: Op, name: &str) -> std::result::Result<&'a AffineMap, Finding> {
    let complaint = || Finding::new(op, Code::InvalidAttribute, format!("`{name}` must be an affine map"));
    v.attr(op, name).and_then(Attr::as_map).ok_or_else(complaint)
}

fn applied_map(v: &Verifier, op: Op) -> Check {
    let map = map_of(v, op, "map")?;
    input_count(op, map, v.operands(op))?;
    require!(!map.results.is_empty(), op, InvalidAttribute, "the map needs a result");
    if v.is(op, "affine.apply") {
        require!(
            map.results.len() == 1,
            op,
            InvalidAttribute,
            "the map must have one result, not {}",
            map.results.len()
        );
        for &symbol in &v.operands(op)[map.dims..] {
            let is_dim = scope::is_only_dim(v, op, symbol, |other| _ = v.watch(other));
            require!(!is_dim, op => Anchor::Use(symbol), InvalidOp, "a value that follows a loop's counter is a dim, and cannot be a symbol");
        }
    }
    Ok(())
}

fn access(v: &Verifier, op: Op) -> Check {
    let (map, buffer) = (map_of(v, op, "map")?, v.named_type(op, "memref").unwrap_or(Type::unknown()));
    rules::index_count(op, buffer, map.results.len())?;
    let indices = v.group(op, "indices");
    match v.is(op, "affine.prefetch") {
        true => inputs(v, op, &AffineMap::new(map.inputs(), 0, []), indices)?,
        false => inputs(v, op, map, indices)?,
    }
    let Some(moved) = v.named_type(op, "value").or(v.named_type(op, "result")) else { return Ok(()) };
    let element = if v.name(op).contains("vector") { moved.element() } else { moved };
    require!(element.may_equal(buffer.element()), op, TypeMismatch, "`{buffer}` holds no elements of type `{element}`");
    Ok(())
}

fn dma(v: &Verifier, op: Op) -> Check {
    let mut rest = v.operands(op);
    for name in dma_maps(v, op) {
        let count = map_of(v, op, name)?.inputs();
        let access = rest.split_off(..=count).filter(|access| v.ty(access[0]).is_memref());
        require!(access.is_some(), op, Arity, "`{name}` needs a memref and {}", counted(count, "operand"));
        inputs(v, op, &AffineMap::new(count, 0, []), access.map_or(&[], |access| &access[1..]))?;
    }
    require!(matches!(rest.len(), 1 | 3), op, Arity, "expected a count, and perhaps a stride with its count");
    Ok(())
}

fn for_loop(v: &Verifier, op: Op) -> Check {
    for (name, operands) in [("lowerBoundMap", "lowerBoundOperands"), ("upperBoundMap", "upperBoundOperands")] {
        let map = map_of(v, op, name)?;
        inputs(v, op, map, v.group(op, operands))?;
        require!(!map.results.is_empty(), op, InvalidAttribute, "the map of a bound needs a result");
    }
    regions::verify_carried(v, op, Type::index(), v.group(op, "inits"))
}

fn conditional(v: &Verifier, op: Op) -> Check {
    let Some(set) = v.attr(op, "condition").and_then(Attr::as_set) else { return Ok(()) };
    inputs(v, op, &set.map, v.operands(op))?;
    regions::verify_else(v, op)
}

fn parallel(v: &Verifier, op: Op) -> Check {
    let rank = v.ints_attr(op, "steps").map_or(0, |steps| steps.len());
    regions::verify_arguments(v, op, 0, &vec![Type::index(); rank])?;
    let mut rest = v.operands(op);
    for [map, groups, _] in PARALLEL_BOUNDS {
        let (map, groups) = (map_of(v, op, map)?, v.ints_attr(op, groups).unwrap_or_default());
        require!(
            groups.len() == rank,
            op,
            Arity,
            "found {} for {}",
            counted(groups.len(), "bound"),
            counted(rank, "counter")
        );
        let fits = groups.iter().all(|&size| size > 0) && groups.iter().sum::<i64>() == map.results.len() as i64;
        require!(
            fits,
            op,
            InvalidAttribute,
            "each bound needs at least one of the map's results, and each result a bound"
        );
        let operands;
        (operands, rest) = rest.split_at(map.inputs().min(rest.len()));
        inputs(v, op, map, operands)?;
    }
    let kinds = v.ints_attr(op, "reductions").unwrap_or_default();
    require!(
        kinds.len() == v.results(op).len(),
        op,
        Arity,
        "found {} for {}",
        counted(kinds.len(), "reduction"),
        counted(v.results(op).len(), "result")
    );
    kinds.into_iter().zip(v.result_types(op)).try_for_each(|(kind, ty)| crate::memref::verify::kind_fits(op, kind, ty))
}

fn yielded(v: &Verifier, op: Op) -> Check {
    let Some(parent) = v.parent(op).filter(|&parent| !v.has(parent, Traits::UNKNOWN)) else { return Ok(()) };
    let name = v.name(parent);
    require!(
        matches!(name, "affine.for" | "affine.if" | "affine.parallel"),
        op,
        Placement,
        "`affine.yield` ends affine loops and conditionals, not `{name}`"
    );
    v.passes(op, 0..v.operands(op).len(), &v.result_types(parent), &format!("`{name}` gives"))
}

fn basis(v: &Verifier, op: Op) -> Check {
    let (basis, count) =
        (index_list::verify(v, op, "static_basis", "dynamic_basis")?, v.group(op, "multi_index").len());
    require!(
        count == basis.len() || count == basis.len() + 1,
        op,
        Arity,
        "a basis of {} goes with as many indices or one more, not with {count}",
        counted(basis.len(), "size")
    );
    let is_positive = !basis.iter().any(|size| matches!(size, Mixed::Static(..=0)));
    require!(
        is_positive || v.is(op, "affine.linearize_index"),
        op,
        InvalidOp,
        "each size of the basis must be above zero"
    );
    Ok(())
}
