//! Patterns of all structured ops, and of those that only move elements.

mod fill;
mod packing;

use super::structured::{self, dims, inverse_permutation};
use crate::support::index_list::Mixed;
use crate::support::rewriting::*;
use crate::support::shaped::{self, attempt};
use crate::tensor::canonicalize::{cast_operands, follow_inits, use_cast_sources};

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    let all = &join(structured::names(), " ");
    let others = "linalg.softmax linalg.winograd_filter_transform linalg.winograd_input_transform linalg.winograd_output_transform";
    patterns.add(&format!("{all} linalg.softmax"), "Use the sources of the buffers' casts", shaped::skip_buffer_casts);
    patterns.add(all, "Remove the op on an empty buffer", |r, op| {
        let is_empty = |ty: &Type| ty.is_memref() && dims(*ty).contains(&0);
        r.operand_types(op).iter().any(is_empty).then(|| r.erase(op))
    });
    patterns.add(all, "Share the static sizes among the operands", share_sizes);
    patterns.add(&format!("{all} {others}"), "Use the sources of the casts", use_cast_sources);
    patterns.add("tensor.cast", "Compute the result with the type of the cast", cast_of_result);
    patterns.add("linalg.generic linalg.broadcast", "Remove the op that only passes its operands on", passes_on);
    patterns.add("linalg.copy", "Remove the copy to itself", |r, op| {
        let (source, target) = sides(r, op);
        (source == target).then(|| r.replace(op, &[source]))
    });
    patterns.add("linalg.transpose", "Merge two transposes", merge_transposes);
    patterns.add("linalg.transpose", "Transpose before broadcasting", transpose_of_broadcast);
    patterns.add("linalg.broadcast", "Merge two broadcasts", merge_broadcasts);
    fill::register(registry);
    packing::register(registry);
}

fn share_sizes(r: &mut Rewriter, op: Op) -> Option<()> {
    let types = r.operand_types(op);
    ensure(!r.results(op).is_empty() && types.iter().any(|ty| ty.dynamic_dim_count() > 0))?;
    let maps: Vec<Vec<usize>> =
        structured::indexing_maps(r, op)?.iter().map(AffineMap::projected_dims).collect::<Option<_>>()?;
    let mut sizes = rustc_hash::FxHashMap::default();
    for (&operand, loops) in r.operands(op).iter().zip(&maps) {
        let known = dims(r.ty(shaped::uncast(r, operand).unwrap_or(operand)));
        loops
            .iter()
            .zip(known)
            .filter(|(_, size)| **size != DYNAMIC)
            .for_each(|(&index, &size)| _ = sizes.entry(index).or_insert(size));
    }
    let refine = |(&ty, loops): (&Type, &Vec<usize>)| {
        let size =
            |(&dim, index): (&i64, &usize)| if dim == DYNAMIC { sizes.get(index).copied().unwrap_or(dim) } else { dim };
        if ty.is_tensor() { ty.with_dims(&dims(ty).iter().zip(loops).map(size).collect::<Vec<_>>()) } else { ty }
    };
    let refined: Vec<Type> = types.iter().zip(&maps).map(refine).collect();
    ensure(refined[..] != types[..])?;
    attempt(r, op, |ir, op| {
        cast_operands(ir, op, &refined);
        follow_inits(ir, op)
    })
}

fn cast_of_result(r: &mut Rewriter, op: Op) -> Option<()> {
    let (result, ty) = (r.operand(op, 0), r.result_type(op));
    let ValueDef::Result(producer, index) = r.value_def(result) else { return None };
    // A cast under a condition says nothing about the shape where the condition fails.
    ensure(
        structured::is_structured(r, producer)
            && r.block_of(producer) == r.block_of(op)
            && shaped::is_as_static(ty, r.ty(result)),
    )?;
    let mut types = r.operand_types(producer);
    types[structured::inputs_and_inits(r, producer).0.len() + index as usize] = ty;
    // Inputs take the new sizes at once, since some ops need them to be spelt alike.
    let maps = structured::indexing_maps(r, producer)?;
    if matches!(r.name(producer), "linalg.map" | "linalg.transpose" | "linalg.broadcast" | "linalg.reduce") {
        let init_map = &maps[maps.len() - r.results(producer).len() + index as usize];
        let size = |(result, &dim): (&AffineExpr, &i64)| {
            init_map.results.iter().position(|other| other == result).map_or(dim, |at| dims(ty)[at].max(dim))
        };
        types
            .iter_mut()
            .zip(&maps)
            .for_each(|(ty, map)| *ty = ty.with_dims(&map.results.iter().zip(dims(*ty)).map(size).collect::<Vec<_>>()));
    }
    attempt(r, producer, |ir, producer| {
        cast_operands(ir, producer, &types);
        follow_inits(ir, producer)
    })
}

fn passes_on(r: &mut Rewriter, op: Op) -> Option<()> {
    let body = r.body(op, 0)?;
    let terminator = r.first_op(body).filter(|&first| r.next(first).is_none())?;
    let maps = structured::indexing_maps(r, op)?;
    ensure(maps.iter().all(|map| *map == maps[0]) && maps.first()?.is_permutation())?;
    let operand =
        |value: &Value| r.args(body).iter().position(|argument| argument == value).map(|index| r.operand(op, index));
    let sources: Vec<Value> = r.operands(terminator).iter().map(operand).collect::<Option<_>>()?;
    if r.results(op).is_empty() {
        return (sources == structured::inputs_and_inits(r, op).1).then(|| r.erase(op));
    }
    let types = r.result_types(op);
    ensure(
        sources
            .iter()
            .zip(&types)
            .all(|(&source, &ty)| shaped::can_cast(r.ty(source), ty) && r.ty(source).layout() == ty.layout()),
    )?;
    let results: Vec<Value> = sources.into_iter().zip(types).map(|(source, ty)| shaped::cast(r, source, ty)).collect();
    r.replace(op, &results);
    Some(())
}

/// The result of a new op whose body passes its one input on: a fill, a transpose or a broadcast.
fn create_mover(r: &mut Rewriter, name: &str, [input, init]: [Value; 2], attrs: &[(&str, Attr)]) -> Value {
    let (ty, arguments) = (r.ty(init), [input, init].map(|value| structured::element(r.ty(value))));
    let op = r.create(name, &[&[input], &[init]], &[ty], attrs);
    let ir = r.detached();
    let (region, block) = (ir.new_region(), ir.new_block(&arguments));
    ir.add_region(op, region);
    ir.append_block(region, block);
    let terminator = ir.create(OpState {
        operands: ir.args(block)[..1].into(),
        ..OpState::new(ods::built_in().op_kind("linalg.yield"))
    });
    ir.insert(terminator, Position::End(block));
    r.result(op)
}

fn create_empty(r: &mut Rewriter, sizes: &[Mixed], element: Type) -> Value {
    let (dims, operands) = Mixed::split(sizes);
    r.value("tensor.empty", &operands, Type::tensor(&dims, element), &[])
}

/// Lets a transpose or a broadcast read the input of the one before it, with another list.
fn skip_producer(r: &mut Rewriter, op: Op, producer: Op, name: &str, list: &[i64]) -> Option<()> {
    let source = r.operand(producer, 0);
    attempt(r, op, |ir, op| {
        ir.set_operand(op, 0, source);
        ir.set_attr(op, name, Attr::i64_array(list));
        Some(())
    })
}

fn merge_transposes(r: &mut Rewriter, op: Op) -> Option<()> {
    let earlier = r.defined_by(r.operand(op, 0), "linalg.transpose")?;
    let first = r.ints_attr(earlier, "permutation")?;
    let both: Vec<i64> = r.ints_attr(op, "permutation")?.into_iter().map(|dim| first[dim as usize]).collect();
    skip_producer(r, op, earlier, "permutation", &both)
}

fn merge_broadcasts(r: &mut Rewriter, op: Op) -> Option<()> {
    let earlier = r.defined_by(r.operand(op, 0), "linalg.broadcast")?;
    let (kept, mut added) = (structured::indexing_maps(r, op)?[0].projected_dims()?, r.ints_attr(op, "dimensions")?);
    added.extend(r.ints_attr(earlier, "dimensions")?.into_iter().map(|dim| kept[dim as usize] as i64));
    added.sort_unstable();
    skip_producer(r, op, earlier, "dimensions", &added)
}

fn transpose_of_broadcast(r: &mut Rewriter, op: Op) -> Option<()> {
    let broadcast =
        r.defined_by(r.operand(op, 0), "linalg.broadcast").filter(|_| r.uses(r.operand(op, 0)).len() == 1)?;
    let (source, permutation) = (r.operand(broadcast, 0), r.ints_attr(op, "permutation")?);
    let (inverse, kept) =
        (inverse_permutation(&permutation)?, structured::indexing_maps(r, broadcast)?[0].projected_dims()?);
    let added: Vec<i64> =
        r.ints_attr(broadcast, "dimensions")?.into_iter().map(|dim| inverse[dim as usize] as i64).collect();
    let order: Vec<i64> =
        permutation.iter().filter_map(|&dim| kept.binary_search(&(dim as usize)).ok()).map(|dim| dim as i64).collect();
    let sizes = shaped::dims(r, source);
    let init =
        create_empty(r, &order.iter().map(|&dim| sizes[dim as usize]).collect::<Vec<_>>(), r.ty(source).element());
    let transposed = create_mover(r, "linalg.transpose", [source, init], &[("permutation", Attr::i64_array(&order))]);
    let result =
        create_mover(r, "linalg.broadcast", [transposed, r.operand(op, 1)], &[("dimensions", Attr::i64_array(&added))]);
    r.replace(op, &[result]);
    Some(())
}
