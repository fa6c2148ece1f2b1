//! Structured ops: their maps against their operands' shapes, and their bodies.

mod contraction;
mod layers;
mod packing;

use super::structured::{self, dims};
use crate::prelude::*;
use crate::support::{regions, rules};

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers;
    verifiers.traits.push(("LinalgOp", structured_op));
    verifiers.ops.add("linalg.yield", yielded);
    verifiers.ops.add("linalg.index", index);
    contraction::register(registry);
    layers::register(registry);
    packing::register(registry);
}

fn structured_op(v: &Verifier, op: Op) -> Check {
    let types = v.operand_types(op);
    rules::destinations(v, op, structured::inputs_and_inits(v, op).1)?;
    let [tensors, buffers] = [Type::is_tensor, Type::is_memref].map(|is| types.iter().any(|&ty| is(ty)));
    require!(
        tensors != buffers || types.is_empty(),
        op,
        TypeMismatch,
        "a structured op works on tensors or on memrefs, and not on both"
    );
    if let Some(ty) = types.iter().find(|ty| ty.is_unranked()) {
        // Upstream takes such an operand for a scalar, which only a copy's body can handle.
        if v.is(op, "linalg.copy") && types.iter().all(|other| other == ty) {
            return Ok(());
        }
        return Err(Finding::new(op, Code::TypeConstraint, format!("an operand needs a rank, unlike `{ty}`")));
    }
    regions::verify_arguments(v, op, 0, &types.iter().copied().map(structured::element).collect::<Vec<_>>())?;
    own_lists(v, op)?;
    let Some(maps) = structured::indexing_maps(v, op) else { return Ok(()) };
    require!(
        maps.len() == types.len(),
        op,
        Arity,
        "found {} for {}",
        counted(maps.len(), "indexing map"),
        counted(types.len(), "operand")
    );
    let loops = loop_count(v, op).unwrap_or(0);
    for (map, &ty) in maps.iter().zip(&types) {
        require!(
            map.symbols == 0 && map.dims == loops,
            op,
            ShapeMismatch,
            "the map `{map}` must take one dim for each of {}, and no symbol",
            counted(loops, "loop")
        );
        require!(
            map.results.len() == dims(ty).len(),
            op,
            ShapeMismatch,
            "an operand that `{map}` indexes needs rank {}, unlike `{ty}`",
            map.results.len()
        );
    }
    if let Some(unsized_loop) = structured::loop_sources(&maps).iter().position(Option::is_none) {
        return Err(Finding::new(
            op,
            Code::ShapeMismatch,
            format!("no map has `d{unsized_loop}` as a result, so that loop has no size"),
        ));
    }
    bounds(v, op, &maps)
}

fn loop_count(ir: &Ir, op: Op) -> Option<usize> {
    match ir.name(op) {
        "linalg.generic" => Some(ir.attr(op, "iterator_types")?.as_array()?.len()),
        "linalg.elementwise" => Some(dims(ir.ty(*ir.operands(op).last()?)).len()),
        _ => Some(structured::indexing_maps(ir, op)?.first()?.dims),
    }
}

/// The lists from which an op's maps follow.
fn own_lists(v: &Verifier, op: Op) -> Check {
    let ranks: Vec<usize> = v.operand_types(op).into_iter().map(|ty| dims(ty).len()).collect();
    match (v.name(op), &ranks[..]) {
        ("linalg.reduce", []) => Err(Finding::new(op, Code::Arity, "expected at least one input")),
        ("linalg.reduce", &[input, ..]) => {
            require!(
                rules::distinct_dims(v, op, "dimensions", input)?.is_sorted(),
                op,
                InvalidAttribute,
                "`dimensions` must be in rising order"
            );
            let (inputs, inits) = structured::inputs_and_inits(v, op);
            same_shapes(v, op, inputs).and_then(|()| same_shapes(v, op, inits))?;
            exact_dims(v, op, [0, inputs.len()])
        }
        ("linalg.broadcast", &[_, init]) => {
            rules::distinct_dims(v, op, "dimensions", init).and_then(|_| exact_dims(v, op, [0, 1]))
        }
        ("linalg.transpose", &[input, _]) => {
            let count = rules::distinct_dims(v, op, "permutation", input)?.len();
            require!(
                count == input,
                op,
                ShapeMismatch,
                "`permutation` must list all {}, not {count}",
                counted(input, "dim")
            );
            exact_dims(v, op, [0, 1])
        }
        ("linalg.map", _) => same_shapes(v, op, v.operands(op)),
        ("linalg.fill", _) => {
            let is_scalar = |ty: Type| !ty.is_tensor() && !ty.is_memref();
            require!(
                v.operand_types(op).first().copied().is_some_and(is_scalar),
                op,
                TypeConstraint,
                "the value to fill with must be a scalar"
            );
            Ok(())
        }
        _ => Ok(()),
    }
}

fn same_shapes(v: &Verifier, op: Op, values: &[Value]) -> Check {
    for pair in values.windows(2) {
        let (a, b) = (v.ty(pair[0]), v.ty(pair[1]));
        require!(a.dims() == b.dims(), op, ShapeMismatch, "`{a}` and `{b}` must have the same shape");
    }
    Ok(())
}

/// Checks that two operands state the same size for each loop that they share, be it dynamic.
fn exact_dims(v: &Verifier, op: Op, operands: [usize; 2]) -> Check {
    let Some(maps) = structured::indexing_maps(v, op) else { return Ok(()) };
    let [input, init] = operands.map(|index| v.operand_type(op, index));
    for (result, size) in maps[operands[1]].results.iter().zip(dims(init)) {
        let other =
            maps[operands[0]].results.iter().position(|other| other == result).and_then(|dim| dims(input).get(dim));
        require!(
            other.is_none_or(|other| other == size),
            op,
            ShapeMismatch,
            "`{}` does not turn the shape of `{input}` into that of `{init}`",
            v.name(op)
        );
    }
    Ok(())
}

/// Where all loops have static sizes, checks the indices that they reach.
fn bounds(v: &Verifier, op: Op, maps: &[AffineMap]) -> Check {
    let Some(sizes) = structured::loop_sizes(v, op, maps).filter(|sizes| !sizes.contains(&DYNAMIC)) else {
        return Ok(());
    };
    let (first, last): (Vec<i64>, Vec<i64>) = sizes.iter().map(|size| (0, size - 1)).unzip();
    for (map, ty) in maps.iter().zip(v.operand_types(op)) {
        for (dim, (result, &size)) in map.results.iter().zip(dims(ty)).enumerate().filter(|(_, (_, size))| **size > 0) {
            let Some((a, b)) = result.evaluate(&first, &[]).zip(result.evaluate(&last, &[])) else { continue };
            let needed = a.max(b).saturating_add(1);
            require!(a.min(b) >= 0, op, ShapeMismatch, "`{result}` reaches index {} in dim {dim} of `{ty}`", a.min(b));
            let (fits, least) =
                if result.as_dim().is_some() { (needed == size, "") } else { (needed <= size, "at least ") };
            require!(
                fits,
                op,
                ShapeMismatch,
                "to go with the other operands, dim {dim} of `{ty}` must be {least}{needed}"
            );
        }
    }
    Ok(())
}

/// The structured op around `op`, unless it is in an unknown one.
fn holder(v: &Verifier, op: Op) -> std::result::Result<Option<Op>, Finding> {
    let parent = v.parent(op).filter(|&parent| !v.has(parent, Traits::UNKNOWN));
    require!(
        parent.is_none_or(|parent| structured::is_structured(v, parent)),
        op,
        Placement,
        "`{}` must stand directly in a structured op",
        v.name(op)
    );
    Ok(parent)
}

fn yielded(v: &Verifier, op: Op) -> Check {
    let Some(parent) = holder(v, op)? else { return Ok(()) };
    let wanted: Vec<Type> =
        structured::inputs_and_inits(v, parent).1.iter().map(|&init| structured::element(v.ty(init))).collect();
    v.passes(op, 0..v.operands(op).len(), &wanted, "the outputs take")
}

fn index(v: &Verifier, op: Op) -> Check {
    let Some(loops) = holder(v, op)?.and_then(|parent| loop_count(v, parent)) else { return Ok(()) };
    let dim = v.int_attr(op, "dim").unwrap_or(0);
    require!(
        dim < loops as i64,
        op,
        ShapeMismatch,
        "the op around has {}, so it has no loop {dim}",
        counted(loops, "loop")
    );
    Ok(())
}
