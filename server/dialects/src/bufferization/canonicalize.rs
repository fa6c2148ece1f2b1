//! Patterns of conversions, clones and conditional deallocations.

use crate::support::index_list::Mixed;
use crate::support::rewriting::*;
use crate::support::shaped;
use ods::Effect;
use rustc_hash::FxHashMap;

/// The ops that one pattern looks at, so that a long block takes linear time.
const REACH: usize = 1_000;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    patterns.add("bufferization.to_buffer", "Convert the source of the cast", buffer_of_cast);
    patterns.add("bufferization.to_buffer", "Use the buffer that the tensor comes from", buffer_of_tensor);
    patterns.add("memref.load", "Read from the tensor", load_of_buffer);
    patterns.add("bufferization.clone", "Use the buffer instead of its clone", drop_clone);
    patterns.add("bufferization.dealloc", "List each buffer once", merge_freed);
    patterns.add("bufferization.dealloc", "Retain each buffer once", merge_retained);
    patterns.add("bufferization.dealloc", "Remove the deallocation that frees nothing", |r, op| {
        ensure(r.group(op, "memrefs").is_empty())?;
        let results: Vec<Value> = (0..r.results(op).len()).map(|_| r.number(Type::i1(), 0)).collect::<Option<_>>()?;
        r.replace(op, &results);
        Some(())
    });
    patterns.add("bufferization.dealloc", "Leave out the buffers that need no freeing", prune_freed);
}

fn buffer_of_cast(r: &mut Rewriter, op: Op) -> Option<()> {
    let source = source_of(r, r.operand(op, 0), "tensor.cast")?;
    let ty = r.result_type(op).with_dims(r.ty(source).dims()?);
    shaped::attempt(r, op, |ir, op| {
        ir.set_operand(op, 0, source);
        ir.set_type(ir.result(op), ty);
        Some(())
    })
}

/// A cast cannot promise a layout that the buffer may not have, so that takes a copy.
fn buffer_of_tensor(r: &mut Rewriter, op: Op) -> Option<()> {
    let (buffer, ty) = (source_of(r, r.operand(op, 0), "bufferization.to_tensor")?, r.result_type(op));
    let from = r.ty(buffer);
    ensure(from.is_memref() && ty.is_memref() && from.element() == ty.element())?;
    if ty.is_unranked() || shaped::can_cast(from, ty) && shaped::is_as_static(from, ty) {
        return shaped::replace_by_cast(r, op, buffer);
    }
    let (strides, offset) = ty.strides_and_offset()?;
    ensure(from.dims() == ty.dims() && (ty.layout().is_none() || offset != DYNAMIC && !strides.contains(&DYNAMIC)))?;
    let sizes = Mixed::split(&shaped::dims(r, buffer)).1;
    let allocation = r.create("memref.alloc", &[&sizes, &[]], &[ty], &[]);
    let copy = r.result(allocation);
    r.create("memref.copy", &[&[buffer, copy]], &[], &[]);
    r.replace(op, &[copy]);
    Some(())
}

fn load_of_buffer(r: &mut Rewriter, op: Op) -> Option<()> {
    let buffer = r.operand(op, 0);
    let conversion = r.defined_by(buffer, "bufferization.to_buffer")?;
    // The tensor does not see what is written to the buffer.
    let only_reads = |user: Op| r.is(user, "memref.load") || r.is(user, "memref.dim");
    ensure(
        r.attr(conversion, "read_only").is_some() || r.uses(buffer).len() <= REACH && r.users(buffer).all(only_reads),
    )?;
    let operands = [&[r.operand(conversion, 0)], &r.operands(op)[1..]].concat();
    ensure(r.ty(operands[0]).is_tensor())?;
    r.replace_by(op, "tensor.extract", &operands, &[]);
    Some(())
}

/// The op that frees the buffer, if any; `None` if there are several.
fn deallocation(r: &Rewriter, buffer: Value) -> Option<Option<Op>> {
    let frees = |&user: &Op| {
        analysis::effects::own_effects(r, r.hooks, user)
            .is_some_and(|effects| effects.contains(&(Effect::Free, Some(buffer))))
    };
    let mut all = r.users(buffer).filter(frees);
    Some(all.next()).filter(|_| all.next().is_none())
}

/// One of the two buffers is freed in the clone's block, so the other one's deallocation can serve for both.
fn drop_clone(r: &mut Rewriter, op: Op) -> Option<()> {
    let (source, clone) = (r.operand(op, 0), r.result(op));
    ensure(shaped::can_cast(r.ty(source), r.ty(clone)))?;
    let viewed = |&value: &Value| {
        r.defining_op(value).filter(|&view| r.has_trait(view, "ViewLikeOpInterface")).map(|view| r.operand(view, 0))
    };
    let base = std::iter::successors(Some(source), viewed).take(REACH).last()?;
    let candidates = [deallocation(r, clone)?, deallocation(r, base)?];
    let is_candidate = |later: Op| candidates.contains(&Some(later)) && r.is(later, "memref.dealloc");
    ensure(candidates[0].zip(candidates[1]).is_none_or(|(a, b)| r.block_of(a) != r.block_of(b)))?;
    let frees = |later: Op| {
        analysis::effects::own_effects(r, r.hooks, later)
            .is_some_and(|all| all.iter().any(|(effect, _)| *effect == Effect::Free))
    };
    let mut later = std::iter::successors(r.next(op), |&later| r.next(later)).take(REACH);
    let redundant = later.find(|&later| frees(later)).filter(|&later| is_candidate(later))?;
    r.erase(redundant);
    shaped::replace_by_cast(r, op, source)
}

fn freed(ir: &Ir, op: Op) -> Vec<(Value, Value)> {
    ir.group(op, "memrefs").iter().copied().zip(ir.group(op, "conditions").iter().copied()).collect()
}

fn set_freed(r: &mut Rewriter, op: Op, pairs: Vec<(Value, Value)>) -> Option<()> {
    ensure(pairs != freed(r, op))?;
    let (buffers, conditions): (Vec<Value>, Vec<Value>) = pairs.into_iter().unzip();
    let retained = r.group(op, "retained").to_vec();
    r.modify(op, |ir| {
        ir.set_operands(op, &[&buffers[..], &conditions, &retained].concat());
        ir.set_attr(
            op,
            ods::OPERAND_SEGMENTS,
            Attr::i32_array(&[buffers.len(), conditions.len(), retained.len()].map(|count| count as i64)),
        );
    });
    Some(())
}

fn merge_freed(r: &mut Rewriter, op: Op) -> Option<()> {
    let (mut pairs, mut positions) = (Vec::<(Value, Value)>::new(), FxHashMap::default());
    for (buffer, condition) in freed(r, op) {
        let position = *positions.entry(buffer).or_insert(pairs.len());
        match pairs.get_mut(position) {
            None => pairs.push((buffer, condition)),
            Some((_, earlier)) if *earlier == condition => {}
            Some((_, earlier)) => *earlier = r.value("arith.ori", &[*earlier, condition], Type::i1(), &[]),
        }
    }
    set_freed(r, op, pairs)
}

fn merge_retained(r: &mut Rewriter, op: Op) -> Option<()> {
    let (mut distinct, mut seen) = (Vec::new(), FxHashMap::default());
    let mut position = |&buffer: &Value| {
        *seen.entry(buffer).or_insert_with(|| {
            distinct.push(buffer);
            distinct.len() - 1
        })
    };
    let positions: Vec<usize> = r.group(op, "retained").iter().map(&mut position).collect();
    ensure(distinct.len() < positions.len())?;
    let (buffers, conditions): (Vec<Value>, Vec<Value>) = freed(r, op).into_iter().unzip();
    let new = r.create(r.name(op), &[&buffers, &conditions, &distinct], &vec![Type::i1(); distinct.len()], &[]);
    let results: Vec<Value> = positions.into_iter().map(|position| r.results(new)[position]).collect();
    r.replace(op, &results);
    Some(())
}

/// Leaves out what is never freed or never used, and names an allocation instead of its base buffer.
fn prune_freed(r: &mut Rewriter, op: Op) -> Option<()> {
    let allocation = |value| r.defined_by(value, "memref.alloc");
    let is_unused = |buffer| allocation(buffer).is_some() && r.uses(buffer).len() == 1;
    let mut pairs = freed(r, op);
    pairs.retain(|&(buffer, condition)| !is_unused(buffer) && r.folder().index(condition) != Some(0));
    for (buffer, _) in &mut pairs {
        *buffer = source_of(r, *buffer, "memref.extract_strided_metadata")
            .filter(|&source| allocation(source).is_some())
            .unwrap_or(*buffer);
    }
    set_freed(r, op, pairs)
}
