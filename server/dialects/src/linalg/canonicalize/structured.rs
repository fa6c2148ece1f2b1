//! The patterns that hold for all structured ops.

use crate::linalg::operands::{indexed_dims, inits, inputs};
use crate::linalg::structured::{self, PRIMITIVES, indexing_maps, is_structured};
use crate::support::rewriting::{ensure, sides};
use crate::support::shaped::{self, attempt};
use crate::tensor::destinations::{cast_operands, follow_inits, use_cast_sources};
use ir::{AffineExpr, AffineMap, DYNAMIC, Op, Type, Value, ValueDef};
use ods::Ir;
use ops::linalg::{
    self, Broadcast, Generic, Softmax, WinogradFilterTransform, WinogradInputTransform, WinogradOutputTransform,
};
use ops::tensor;
use rustc_hash::FxHashMap;
use transforms::{Patterns, Rewriter};

const WINOGRAD_TRANSFORMS: [&str; 3] =
    [WinogradFilterTransform::NAME, WinogradInputTransform::NAME, WinogradOutputTransform::NAME];

pub fn register(patterns: &mut Patterns) {
    let all = &structured::names()[..];

    patterns.add([all, &[Softmax::NAME]], "Use the sources of the buffers' casts", shaped::skip_buffer_casts);
    patterns.add(all, "Remove the op on an empty buffer", remove_op_on_empty_buffer);
    patterns.add(all, "Share the static sizes among the operands", share_sizes);
    patterns.add([all, &[Softmax::NAME], &WINOGRAD_TRANSFORMS], "Use the sources of the casts", use_cast_sources);
    patterns.add_typed("Compute the result with the type of the cast", cast_of_result);
    patterns.add([Generic::NAME, Broadcast::NAME], "Remove the op that only passes its operands on", remove_identity);
    patterns.add(linalg::Copy::NAME, "Remove the copy to itself", remove_self_copy);
}

/// `op ins(m : memref<0xT>)` → nothing
fn remove_op_on_empty_buffer(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let is_empty_buffer = |&ty: &Type| ty.is_memref() && indexed_dims(ty).contains(&0);
    ensure(rewriter.operand_types(op).iter().any(is_empty_buffer))?;

    rewriter.erase(op);
    Some(())
}

/// Gives the op's operands these types, by casts, and its results those of its inits.
fn retype_operands(rewriter: &mut Rewriter, op: Op, types: &[Type]) -> Option<()> {
    attempt(rewriter, op, |ir, trial| {
        cast_operands(ir, trial, types);
        follow_inits(ir, trial)
    })
}

/// `op ins(tensor<4xT>, tensor<?xT>)` → `op ins(tensor<4xT>, cast to tensor<4xT>)`, where one loop indexes both
fn share_sizes(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let types = rewriter.operand_types(op);
    ensure(!rewriter.results(op).is_empty() && types.iter().any(|ty| ty.dynamic_dim_count() > 0))?;

    let maps = indexing_maps(rewriter, op)?;
    let loops_by_operand: Vec<Vec<usize>> = maps.iter().map(AffineMap::projected_dims).collect::<Option<_>>()?;
    let loop_sizes = static_loop_sizes(rewriter, op, &loops_by_operand);

    let refine = |(&ty, loops): (&Type, &Vec<usize>)| {
        let mut dims = indexed_dims(ty).to_vec();
        for (size, index) in dims.iter_mut().zip(loops) {
            if *size == DYNAMIC {
                *size = loop_sizes.get(index).copied().unwrap_or(DYNAMIC);
            }
        }
        if ty.is_tensor() { ty.with_dims(&dims) } else { ty }
    };
    let refined: Vec<Type> = types.iter().zip(&loops_by_operand).map(refine).collect();

    ensure(refined[..] != types[..])?;
    retype_operands(rewriter, op, &refined)
}

/// The sizes that the operands, or the sources of their casts, state for the loops.
fn static_loop_sizes(ir: &Ir, op: Op, loops_by_operand: &[Vec<usize>]) -> FxHashMap<usize, i64> {
    let mut sizes = FxHashMap::default();

    for (&operand, loops) in ir.operands(op).iter().zip(loops_by_operand) {
        let source = shaped::uncast(ir, operand).unwrap_or(operand);
        for (&index, &size) in loops.iter().zip(indexed_dims(ir.ty(source))) {
            if size != DYNAMIC {
                sizes.entry(index).or_insert(size);
            }
        }
    }
    sizes
}

/// `cast(op outs(t)) : to tensor<4xT>` → `op outs(cast t : to tensor<4xT>)`
fn cast_of_result(rewriter: &mut Rewriter, cast: tensor::Cast) -> Option<()> {
    let ValueDef::Result(producer, result) = rewriter.value_def(cast.source(rewriter)) else { return None };
    let ty = cast.dest_type(rewriter);
    ensure(is_structured(rewriter, producer) && shaped::is_as_static(ty, cast.source_type(rewriter)))?;

    // A cast under a condition says nothing about the shape where the condition fails.
    ensure(rewriter.block_of(producer) == rewriter.block_of(cast.op))?;

    let init = inputs(rewriter, producer).len() + result as usize;
    let mut types = rewriter.operand_types(producer);
    *types.get_mut(init)? = ty;

    // These ops need the sizes of a loop spelt alike, so their other operands take the new ones at once.
    if PRIMITIVES.contains(&rewriter.name(producer)) {
        let maps = indexing_maps(rewriter, producer)?;
        let init_map = maps.get(init)?;
        for (operand_type, map) in types.iter_mut().zip(&maps) {
            *operand_type = with_sizes_of(*operand_type, map, ty, init_map);
        }
    }

    retype_operands(rewriter, producer, &types)
}

/// The type of one operand, with the sizes that another states for the loops that both have.
fn with_sizes_of(ty: Type, map: &AffineMap, other: Type, other_map: &AffineMap) -> Type {
    let best_size = |(index, &own): (&AffineExpr, &i64)| {
        let shared = other_map.results.iter().zip(indexed_dims(other)).find(|(other_index, _)| *other_index == index);
        shared.map_or(own, |(_, &size)| size.max(own))
    };

    let dims: Vec<i64> = map.results.iter().zip(indexed_dims(ty)).map(best_size).collect();
    ty.with_dims(&dims)
}

/// `generic ins(t) { yield %element }` → `t`, if one permutation indexes all operands
fn remove_identity(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let sources = yielded_operands(rewriter, op)?;
    let maps = indexing_maps(rewriter, op)?;
    ensure(maps.first()?.is_permutation() && maps.iter().all(|map| *map == maps[0]))?;

    // On buffers, anything but an init is copied.
    if rewriter.results(op).is_empty() {
        ensure(sources == inits(rewriter, op))?;
        rewriter.erase(op);
        return Some(());
    }

    let result_types = rewriter.result_types(op);
    for (&source, &ty) in sources.iter().zip(&result_types) {
        let source_type = rewriter.ty(source);
        ensure(shaped::can_cast(source_type, ty) && source_type.layout() == ty.layout())?;
    }

    let casts = sources.into_iter().zip(result_types).map(|(source, ty)| shaped::cast(rewriter, source, ty));
    let results: Vec<Value> = casts.collect();
    rewriter.replace(op, &results);
    Some(())
}

/// The operands whose elements the body yields, if it does nothing else.
fn yielded_operands(ir: &Ir, op: Op) -> Option<Vec<Value>> {
    let body = ir.body(op, 0)?;
    let terminator = ir.first_op(body)?;
    ensure(ir.next(terminator).is_none())?;

    let operand_of = |yielded: &Value| {
        let index = ir.args(body).iter().position(|argument| argument == yielded)?;
        ir.operands(op).get(index).copied()
    };
    ir.operands(terminator).iter().map(operand_of).collect()
}

/// `copy ins(t) outs(t)` → `t`
fn remove_self_copy(rewriter: &mut Rewriter, copy: Op) -> Option<()> {
    let (source, target) = sides(rewriter, copy);
    ensure(source == target)?;

    rewriter.replace(copy, &[source]);
    Some(())
}
