//! Patterns of conversions and clones.

mod dealloc;

use crate::Registry;
use crate::support::index_list::Mixed;
use crate::support::rewriting::ensure;
use crate::support::shaped::{self, attempt};
use analysis::effects::own_effects;
use ir::{DYNAMIC, Op, Value};
use ods::{Defined, Effect, Ir};
use ops::bufferization::{self, ToBuffer, ToTensor};
use ops::{TypedOp, memref, tensor};
use transforms::Rewriter;

/// The ops that one pattern looks at, so that a long block takes linear time.
const REACH: usize = 1_000;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;

    patterns.add_typed("Convert the source of the cast", buffer_of_cast);
    patterns.add_typed("Use the buffer that the tensor comes from", buffer_of_tensor);
    patterns.add_typed("Read from the tensor", load_of_conversion);
    patterns.add_typed("Use the buffer instead of its clone", remove_clone);
    dealloc::register(patterns);
}

/// `to_buffer(tensor.cast t)` → `memref.cast(to_buffer t)`
fn buffer_of_cast(rewriter: &mut Rewriter, to_buffer: ToBuffer) -> Option<()> {
    let source = tensor::Cast::defining(rewriter, to_buffer.tensor(rewriter))?.source(rewriter);
    let dims = rewriter.ty(source).dims()?;
    let ty = to_buffer.buffer_type(rewriter).with_dims(dims);

    attempt(rewriter, to_buffer.op, |ir, trial| {
        ir.set_operands(trial, &[source]);
        ir.set_type(ir.result(trial), ty);
        Some(())
    })
}

/// `to_buffer(to_tensor m)` → `memref.cast m`, or a copy of `m` where a cast would promise a layout that it may lack
fn buffer_of_tensor(rewriter: &mut Rewriter, to_buffer: ToBuffer) -> Option<()> {
    let buffer = ToTensor::defining(rewriter, to_buffer.tensor(rewriter))?.buffer(rewriter);
    let from = rewriter.ty(buffer);
    let to = to_buffer.buffer_type(rewriter);
    ensure(from.is_memref() && to.is_memref() && from.element() == to.element())?;

    if to.is_unranked() || shaped::can_cast(from, to) && shaped::is_as_static(from, to) {
        return shaped::replace_by_cast(rewriter, to_buffer.op, buffer);
    }

    // An allocation would need operands for the dynamic parts of a layout.
    let (strides, offset) = to.strides_and_offset()?;
    let has_static_layout = offset != DYNAMIC && !strides.contains(&DYNAMIC);
    ensure(from.dims() == to.dims() && (to.layout().is_none() || has_static_layout))?;

    let (_, dynamic_sizes) = Mixed::split(&shaped::dims(rewriter, buffer));
    let copy = rewriter.insert_value(memref::Alloc::build(&dynamic_sizes, &[], to));
    rewriter.insert(memref::Copy::build(buffer, copy));
    rewriter.replace(to_buffer.op, &[copy]);
    Some(())
}

/// `memref.load (to_buffer t)[i]` → `tensor.extract t[i]`
fn load_of_conversion(rewriter: &mut Rewriter, load: memref::Load) -> Option<()> {
    let buffer = load.memref(rewriter);
    let to_buffer = ToBuffer::defining(rewriter, buffer)?;
    ensure(to_buffer.tensor_type(rewriter).is_tensor())?;

    // The tensor does not see what is written to the buffer.
    ensure(to_buffer.read_only(rewriter) || is_only_read(rewriter, buffer))?;

    let extract =
        tensor::Extract::build(to_buffer.tensor(rewriter), load.indices(rewriter), load.result_type(rewriter));
    rewriter.replace_with(load.op, extract);
    Some(())
}

fn is_only_read(ir: &Ir, buffer: Value) -> bool {
    let only_reads = |user: Op| ir.is(user, memref::Load::NAME) || ir.is(user, memref::Dim::NAME);
    ir.uses(buffer).len() <= REACH && ir.users(buffer).all(only_reads)
}

/// `c = clone m; dealloc m` → `c = m`. One of the two is freed in the clone's block, so the other one's deallocation
/// can serve for both.
fn remove_clone(rewriter: &mut Rewriter, clone: bufferization::Clone) -> Option<()> {
    let source = clone.input(rewriter);
    ensure(shaped::can_cast(rewriter.ty(source), clone.output_type(rewriter)))?;

    let clone_frees = ops_that_free(rewriter, clone.output(rewriter));
    let source_frees = ops_that_free(rewriter, viewed_buffer(rewriter, source));
    ensure(clone_frees.len() <= 1 && source_frees.len() <= 1)?;

    // With both in one block, the buffers may be meant to live side by side.
    let candidates = [clone_frees, source_frees].concat();
    if let [first, second] = candidates[..] {
        ensure(rewriter.block_of(first) != rewriter.block_of(second))?;
    }

    // Anything else that is freed before it might be an alias of the source.
    let following = std::iter::successors(rewriter.next(clone.op), |&op| rewriter.next(op));
    let redundant = following.take(REACH).find(|&op| !freed_by(rewriter, op).is_empty())?;
    ensure(candidates.contains(&redundant) && rewriter.is(redundant, memref::Dealloc::NAME))?;

    rewriter.erase(redundant);
    shaped::replace_by_cast(rewriter, clone.op, source)
}

/// The buffer at the start of a chain of views.
fn viewed_buffer(ir: &Ir, mut buffer: Value) -> Value {
    for _ in 0..REACH {
        match ir.defining_op(buffer) {
            Some(view) if ir.has_trait(view, "ViewLikeOpInterface") => buffer = ir.operand(view, 0),
            _ => break,
        }
    }
    buffer
}

/// What the op frees, with `None` for a buffer that it does not name.
fn freed_by(rewriter: &Rewriter, op: Op) -> Vec<Option<Value>> {
    let effects = own_effects(rewriter, rewriter.hooks, op).unwrap_or_default();
    effects.into_iter().filter(|(effect, _)| *effect == Effect::Free).map(|(_, buffer)| buffer).collect()
}

fn ops_that_free(rewriter: &Rewriter, buffer: Value) -> Vec<Op> {
    rewriter.users(buffer).filter(|&user| freed_by(rewriter, user).contains(&Some(buffer))).collect()
}
