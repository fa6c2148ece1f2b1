//! A tensor that is filled with one value stays so however it is reshaped, padded, joined or copied.

use super::build;
use crate::affine::apply;
use crate::support::index_list::Mixed;
use crate::support::rewriting::{ensure, sides};
use crate::support::shaped;
use crate::support::slice::Slice;
use crate::tensor::padding::{Padding, padding_value};
use analysis::fold::literal;
use ir::{AffineOp, DYNAMIC, Op, Value};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::linalg::{self, Fill, Pack, Transpose};
use ops::tensor::{CollapseShape, Concat, ExpandShape, Extract, InsertSlice, Pad};
use std::ops::RangeInclusive;
use transforms::{Patterns, Rewriter};

/// The inserts that are searched for the fill beneath them, so that a long chain takes linear time.
const REACH: usize = 64;

const FILL_LAST: &str = "Fill the final tensor instead";

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Use the value that the tensor is filled with", extract_of_fill);
    patterns.add([linalg::Copy::NAME, Transpose::NAME, Pack::NAME], FILL_LAST, fill_destination);
    patterns.add_typed("Skip the fill that the copy overwrites", copy_into_fill);
    patterns.add([ExpandShape::NAME, CollapseShape::NAME, Concat::NAME], FILL_LAST, fill_rearranged);
    patterns.add_typed(FILL_LAST, pad_of_fill);
    patterns.add_typed("Leave out the padding that the fill provides", insert_pad_into_fill);
}

/// The operands of the fill that defines a tensor, if it does not convert its value.
struct Filled {
    value: Value,
    init: Value,
}

impl Filled {
    fn of(ir: &Ir, tensor: Value) -> Option<Filled> {
        let fill = Fill::defining(ir, tensor)?;
        let (&[value], &[init]) = (fill.inputs(ir), fill.outputs(ir)) else { return None };

        ensure(ir.ty(value) == ir.ty(tensor).element())?;
        Some(Filled { value, init })
    }

    /// Whether the fill's value is this one, or an equal constant.
    fn holds(&self, ir: &Ir, other: Value) -> bool {
        self.value == other || literal(ir, self.value).is_some_and(|constant| Some(constant) == literal(ir, other))
    }
}

fn replace_by_fill(rewriter: &mut Rewriter, op: Op, value: Value, init: Value) -> Option<()> {
    let filled = build::fill(rewriter, value, init);
    shaped::replace_by_cast(rewriter, op, filled)
}

/// `extract (fill x)[i]` → `x`
fn extract_of_fill(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let filled = Filled::of(rewriter, extract.tensor(rewriter))?;

    rewriter.replace(extract.op, &[filled.value]);
    Some(())
}

/// `copy ins(fill x) outs(t)` → `fill ins(x) outs(t)`, and so for `transpose` and `pack`
fn fill_destination(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let (source, dest) = sides(rewriter, op);
    let filled = Filled::of(rewriter, source)?;

    ensure(rewriter.ty(filled.value) == rewriter.ty(dest).element())?;
    ensure(rewriter.named(op, Pack::PADDING_VALUE).is_none_or(|padding| filled.holds(rewriter, padding)))?;
    replace_by_fill(rewriter, op, filled.value, dest)
}

/// `copy ins(a) outs(fill outs(t))` → `copy ins(a) outs(t)`
fn copy_into_fill(rewriter: &mut Rewriter, copy: linalg::Copy) -> Option<()> {
    let filled = Filled::of(rewriter, *copy.outputs(rewriter).first()?)?;

    rewriter.modify(copy.op, |ir| ir.set_group(copy.op, linalg::Copy::OUTPUTS, &[filled.init]));
    Some(())
}

/// `expand_shape(fill ins(x) outs(t))` → `fill ins(x) outs(expand_shape t)`, and so for `collapse_shape` and `concat`
fn fill_rearranged(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let value = Filled::of(rewriter, rewriter.operand(op, 0))?.value;

    let mut of_inits = rewriter.state(op);
    for operand in &mut of_inits.operands {
        if rewriter.ty(*operand).is_tensor() {
            let filled = Filled::of(rewriter, *operand)?;
            ensure(filled.holds(rewriter, value))?;
            *operand = filled.init;
        }
    }

    let init = rewriter.insert_value(of_inits);
    replace_by_fill(rewriter, op, value, init)
}

/// `pad(fill x) { yield x }` → `fill ins(x) outs(empty)`
fn pad_of_fill(rewriter: &mut Rewriter, pad: Pad) -> Option<()> {
    let source = pad.source(rewriter);
    let value = Filled::of(rewriter, source)?.value;
    ensure(padding_value(rewriter, pad)? == value)?;

    let padding = Padding::of(rewriter, pad)?;
    let ty = pad.result_type(rewriter);

    let mut sizes = Vec::new();
    for (dim, &stated) in ty.dims()?.iter().enumerate() {
        if stated == DYNAMIC {
            let size = shaped::dim(rewriter, source, dim);
            sizes.push(apply::combined(rewriter, AffineOp::Add, &[size, padding.low[dim], padding.high[dim]]));
        } else {
            sizes.push(Mixed::Static(stated));
        }
    }

    let init = build::empty(rewriter, &sizes, ty.element());
    replace_by_fill(rewriter, pad.op, value, init)
}

/// `insert_slice (pad p low[1] { yield x }) into (fill x)[0]` → `insert_slice p into (fill x)[1]`
fn insert_pad_into_fill(rewriter: &mut Rewriter, insert: InsertSlice) -> Option<()> {
    let pad = Pad::defining(rewriter, insert.source(rewriter))?;
    let padding = Padding::of(rewriter, pad)?;
    let slice = Slice::of(rewriter, insert.op)?;
    ensure(pad.result_type(rewriter).rank() == insert.dest_type(rewriter).rank())?;
    ensure(slice.strides.iter().all(|stride| stride.is(rewriter, 1)) && !padding.crops(rewriter))?;

    let beneath = beneath_disjoint_inserts(rewriter, insert.dest(rewriter), &slice);
    ensure(padding_value(rewriter, pad)? == Filled::of(rewriter, beneath)?.value)?;

    let mut offsets = Vec::new();
    for (&offset, low) in slice.offsets.iter().zip(padding.low) {
        offsets.push(apply::combined(rewriter, AffineOp::Add, &[low, offset]));
    }

    let source = pad.source(rewriter);
    let unpadded = Slice { offsets, sizes: shaped::dims(rewriter, source), ..slice };
    rewriter.modify(insert.op, |ir| {
        ir.set_group(insert.op, InsertSlice::SOURCE, &[source]);
        unpadded.store(ir, insert.op);
    });
    Some(())
}

/// The earliest tensor that has the same elements in the slice.
fn beneath_disjoint_inserts(ir: &Ir, mut tensor: Value, slice: &Slice) -> Value {
    for _ in 0..REACH {
        let Some(earlier) = InsertSlice::defining(ir, tensor) else { break };
        if !Slice::of(ir, earlier.op).is_some_and(|written| are_disjoint(slice, &written)) {
            break;
        }
        tensor = earlier.dest(ir);
    }
    tensor
}

fn are_disjoint(first: &Slice, second: &Slice) -> bool {
    (0..first.offsets.len()).any(|dim| match (static_span(first, dim), static_span(second, dim)) {
        (Some(first), Some(second)) => first.end() < second.start() || second.end() < first.start(),
        _ => false,
    })
}

/// From the first to the last index of the slice in a dim.
fn static_span(slice: &Slice, dim: usize) -> Option<RangeInclusive<i64>> {
    let &Mixed::Static(first) = slice.offsets.get(dim)? else { return None };
    let &Mixed::Static(size) = slice.sizes.get(dim)? else { return None };
    let &Mixed::Static(stride @ 1..) = slice.strides.get(dim)? else { return None };

    Some(first..=first.checked_add((size - 1).checked_mul(stride)?)?)
}
