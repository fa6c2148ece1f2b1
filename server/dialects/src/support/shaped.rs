//! What the rewrites of tensors and buffers have in common: casts, sizes, and changes that make a type more static.

use super::index_list::Mixed;
use super::layout;
use super::rewriting::{ensure, source_of};
use analysis::fold::Folder;
use analysis::verify::Verifier;
use ir::{DYNAMIC, Dominance, Mapping, Op, Position, Type, Value, ValueDef};
use ods::{Defined, Ir, OpState};
use ops::{memref, tensor};
use transforms::Rewriter;

/// The op of that name in the dialect of a tensor or a buffer.
pub fn op_for(ty: Type, mnemonic: &str) -> String {
    format!("{}.{mnemonic}", if ty.is_memref() { "memref" } else { "tensor" })
}

fn build_cast(value: Value, ty: Type) -> OpState {
    if ty.is_memref() { memref::Cast::build(value, ty) } else { tensor::Cast::build(value, ty) }
}

/// The `dim` op for a tensor or a buffer.
pub fn build_dim(ir: &Ir, value: Value, index: Value) -> OpState {
    let build = if ir.ty(value).is_memref() { memref::Dim::build } else { tensor::Dim::build };
    build(value, index, Type::index())
}

/// The value as a `ty`, through a cast that is in no block yet if it needs one.
pub fn loose_cast(ir: &mut Ir, value: Value, ty: Type) -> Value {
    if ir.ty(value) == ty {
        return value;
    }

    let op = ir.create(build_cast(value, ty));
    ir.result(op)
}

pub fn cast(rewriter: &mut Rewriter, value: Value, ty: Type) -> Value {
    if rewriter.ty(value) == ty { value } else { rewriter.insert_value(build_cast(value, ty)) }
}

pub fn can_cast(from: Type, to: Type) -> bool {
    if from == to {
        return true;
    }
    if from.container() != to.container() || from.element() != to.element() || from.memory_space() != to.memory_space()
    {
        return false;
    }

    if from.is_memref() { layout::can_cast(from, to, false) } else { from.has_compatible_shape(to) }
}

/// Replaces an op with one result by the value, cast to the result's type.
pub fn replace_by_cast(rewriter: &mut Rewriter, op: Op, value: Value) -> Option<()> {
    let ty = rewriter.result_type(op);
    ensure(can_cast(rewriter.ty(value), ty))?;
    // In a graph region an op can feed itself.
    ensure(rewriter.defining_op(value) != Some(op))?;

    let value = cast(rewriter, value, ty);
    rewriter.replace(op, &[value]);
    Some(())
}

/// The sizes of a type and, for a buffer, its strides and offset.
fn stated_numbers(ty: Type) -> Option<Vec<i64>> {
    let mut numbers = ty.dims()?.to_vec();

    if ty.is_memref() {
        let (strides, offset) = ty.strides_and_offset()?;
        numbers.extend(strides);
        numbers.push(offset);
    }
    Some(numbers)
}

/// Whether `ty` states every size, stride and offset that `other` states.
pub fn is_as_static(ty: Type, other: Type) -> bool {
    // The layout of a tensor is its encoding.
    if !ty.is_memref() && ty.layout() != other.layout() {
        return false;
    }
    let Some((numbers, other_numbers)) = stated_numbers(ty).zip(stated_numbers(other)) else { return false };

    let forgets = |(&number, &other): (&i64, &i64)| number == DYNAMIC && other != DYNAMIC;
    numbers.len() == other_numbers.len() && !numbers.iter().zip(&other_numbers).any(forgets)
}

pub fn cast_source(ir: &Ir, value: Value) -> Option<Value> {
    source_of(ir, value, tensor::Cast::NAME).or_else(|| source_of(ir, value, memref::Cast::NAME))
}

/// The source of the cast that defines the value, if that cast only forgets sizes, strides or an offset.
pub fn uncast(ir: &Ir, value: Value) -> Option<Value> {
    cast_source(ir, value).filter(|&source| is_as_static(ir.ty(source), ir.ty(value)))
}

/// The size of a dim of a ranked value.
pub fn dim(rewriter: &mut Rewriter, value: Value, index: usize) -> Mixed {
    if let Some(&size) = rewriter.ty(value).dims().and_then(|dims| dims.get(index))
        && size != DYNAMIC
    {
        return Mixed::Static(size);
    }

    let index = rewriter.index_constant(index as i64);
    let query = build_dim(rewriter, value, index);
    Mixed::Dynamic(rewriter.insert_value(query))
}

pub fn dims(rewriter: &mut Rewriter, value: Value) -> Vec<Mixed> {
    let rank = rewriter.ty(value).rank().unwrap_or(0);
    (0..rank).map(|index| dim(rewriter, value, index)).collect()
}

/// The sizes of a type whose dynamic ones are `operands`.
pub fn sizes(ty: Type, operands: &[Value]) -> Option<Vec<Mixed>> {
    Mixed::merge(ty.dims()?, operands)
}

/// Gives a result or a block argument another type, and its users a cast to the type that they know.
pub fn retype(rewriter: &mut Rewriter, value: Value, ty: Type) -> Option<()> {
    let (owner, after_definition) = match rewriter.value_def(value) {
        ValueDef::Result(op, _) => (op, Position::After(op)),
        ValueDef::Argument(block, _) => (rewriter.block_op(block)?, Position::Start(block)),
        ValueDef::StandIn(_) | ValueDef::Erased => return None,
    };

    let old_type = rewriter.ty(value);
    if old_type == ty {
        return Some(());
    }

    let uses = rewriter.uses(value).to_vec();
    rewriter.modify(owner, |ir| ir.set_type(value, ty));

    let position = std::mem::replace(&mut rewriter.position, after_definition);
    let as_before = cast(rewriter, value, old_type);
    rewriter.position = position;

    for used in uses {
        rewriter.set_operand(used.op, used.index as usize, as_before);
    }
    Some(())
}

/// Makes `change` to the operands, attributes and result types of an op, if that changes something and leaves the op
/// valid. `change` works on a copy, and may give it operands from `loose_cast`.
///
/// Sizes that become static can show that a program goes out of bounds, which must not make it invalid.
pub fn attempt(rewriter: &mut Rewriter, op: Op, change: impl FnOnce(&mut Ir, Op) -> Option<()>) -> Option<()> {
    let ir = rewriter.detached();
    let trial = ir.copy(op, &mut Mapping::default());
    ir.insert(trial, Position::Before(op));

    let is_done = change(ir, trial).is_some();
    let producers = ir.operands(trial).iter().filter_map(|&operand| ir.defining_op(operand));
    let casts: Vec<Op> = producers.filter(|&producer| ir.block_of(producer).is_none()).collect();

    if is_done && differs(rewriter, op, trial) && can_take_place_of(rewriter, op, trial, &casts) {
        return adopt(rewriter, op, trial, casts);
    }

    rewriter.detached().erase(trial);
    for cast in casts {
        rewriter.detached().erase(cast);
    }
    None
}

fn differs(ir: &Ir, op: Op, trial: Op) -> bool {
    let origins = |op: Op| ir.operands(op).iter().map(|&operand| ir.origin(operand));
    !origins(trial).eq(origins(op)) || ir.attrs(trial) != ir.attrs(op) || ir.result_types(trial) != ir.result_types(op)
}

fn can_take_place_of(rewriter: &Rewriter, op: Op, trial: Op, casts: &[Op]) -> bool {
    let mut type_changes = rewriter.result_types(trial).into_iter().zip(rewriter.result_types(op));
    if !type_changes.all(|(new, old)| can_cast(new, old)) {
        return false;
    }

    let dominance = Dominance::default();
    let verifier = Verifier::new(rewriter, rewriter.hooks, &rewriter.symbols, &dominance);
    verifier.keeps_own_rules(trial) && casts.iter().all(|&cast| verifier.keeps_own_rules(cast))
}

/// Changes the op itself rather than replacing it, so that it keeps its place in the text and its comments.
fn adopt(rewriter: &mut Rewriter, op: Op, trial: Op, casts: Vec<Op>) -> Option<()> {
    // Nothing but the combining ops may stand in an `in_parallel`.
    let is_combining = rewriter.is(op, tensor::ParallelInsertSlice::NAME);
    let after_casts = if is_combining { rewriter.parent(op).unwrap_or(op) } else { op };
    rewriter.position = Position::Before(after_casts);
    for cast in casts {
        rewriter.place(cast);
    }

    let state = rewriter.state(trial);
    rewriter.modify(op, |ir| {
        ir.set_operands(op, &state.operands);
        *ir.attrs_mut(op) = state.attrs;
        ir.erase(trial);
    });

    let results = rewriter.results(op).to_vec();
    for (result, ty) in results.into_iter().zip(state.result_types) {
        retype(rewriter, result, ty)?;
    }
    Some(())
}

/// Lets the op use the sources of its operands' casts, as `source` finds them, if it can take them as they are.
pub fn skip_casts(rewriter: &mut Rewriter, op: Op, source: impl Fn(&Ir, Value) -> Option<Value>) -> Option<()> {
    // A buffer that is itself stored must keep its type.
    let stored = rewriter.named(op, memref::Store::VALUE);

    let mut replacements = Vec::new();
    for (index, &operand) in rewriter.operands(op).iter().enumerate() {
        if Some(operand) != stored {
            replacements.extend(source(rewriter, operand).map(|source| (index, source)));
        }
    }
    ensure(!replacements.is_empty())?;

    attempt(rewriter, op, |ir, op| {
        for (index, source) in replacements {
            ir.set_operand(op, index, source);
        }
        Some(())
    })
}

/// `load(cast(x))` → `load(x)`, for ops that only access their buffers, and so do not care what a cast adds to the type.
pub fn skip_buffer_casts(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    skip_casts(rewriter, op, |ir, value| {
        source_of(ir, value, memref::Cast::NAME).filter(|&source| !ir.ty(source).is_unranked())
    })
}

/// Moves constants from the operands `group`, which are the dynamic sizes of the result, into its type.
pub fn make_sizes_static(rewriter: &mut Rewriter, op: Op, group: &str) -> Option<()> {
    let ty = rewriter.result_type(op);
    let old_sizes = sizes(ty, rewriter.group(op, group))?;
    let new_sizes = Mixed::with_constants(rewriter, &old_sizes, |size| size >= 0);
    ensure(new_sizes != old_sizes)?;

    let (dims, operands) = Mixed::split(&new_sizes);
    attempt(rewriter, op, |ir, op| {
        ir.set_group(op, group, &operands);
        ir.set_type(ir.result(op), ty.with_dims(&dims));
        Some(())
    })
}

/// The dim that a `tensor.dim` or `memref.dim` asks for, if that is a constant within the rank.
pub fn asked_dim(folder: &Folder, op: Op) -> Option<usize> {
    let rank = folder.operand_type(op, 0).rank()?;
    let index = folder.index(folder.operand(op, 1))?;
    usize::try_from(index).ok().filter(|&index| index < rank)
}
