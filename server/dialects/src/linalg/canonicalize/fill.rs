//! A tensor that is filled with one value stays so however it is reshaped, padded, joined or copied.

use super::{create_empty, create_mover};
use crate::affine::apply;
use crate::support::index_list::Mixed;
use crate::support::rewriting::*;
use crate::support::shaped;
use crate::support::slice::Slice;
use crate::tensor::canonicalize::pad::padding_value;
use crate::tensor::fold::padding;

/// The inserts that are searched for the fill beneath them.
const REACH: usize = 64;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    let fill_last = "Fill the final tensor instead";
    patterns.add("tensor.extract", "Use the value that the tensor is filled with", |r, op| {
        filled(r, r.operand(op, 0)).map(|(value, _)| r.replace(op, &[value]))
    });
    patterns.add("linalg.copy linalg.transpose linalg.pack", fill_last, |r, op| {
        let (value, _) =
            filled(r, r.operand(op, 0)).filter(|&(value, _)| r.ty(value) == r.operand_type(op, 1).element())?;
        ensure(r.named(op, "padding_value").is_none_or(|padding| is_same(r, padding, value)))?;
        replace_by_fill(r, op, value, r.operand(op, 1))
    });
    patterns.add("linalg.copy", "Skip the fill that the copy overwrites", |r, op| {
        filled(r, r.operand(op, 1)).map(|(_, init)| r.set_operand(op, 1, init))
    });
    patterns.add("tensor.expand_shape tensor.collapse_shape tensor.concat", fill_last, rearranged);
    patterns.add("tensor.pad", fill_last, padded);
    patterns.add("tensor.insert_slice", "Leave out the padding that the fill provides", padded_insert);
}

/// The value and the init of the fill that defines a tensor.
fn filled(ir: &Ir, tensor: Value) -> Option<(Value, Value)> {
    let fill = ir.defined_by(tensor, "linalg.fill")?;
    Some(sides(ir, fill)).filter(|&(value, _)| ir.ty(value) == ir.ty(tensor).element())
}

fn is_same(ir: &Ir, a: Value, b: Value) -> bool {
    a == b || literal(ir, a).is_some_and(|a| Some(a) == literal(ir, b))
}

fn replace_by_fill(r: &mut Rewriter, op: Op, value: Value, init: Value) -> Option<()> {
    let fill = create_mover(r, "linalg.fill", [value, init], &[]);
    shaped::replace_by_cast(r, op, fill)
}

fn rearranged(r: &mut Rewriter, op: Op) -> Option<()> {
    let (value, _) = filled(r, r.operand(op, 0))?;
    let init = |&operand: &Value| match r.ty(operand).is_tensor() {
        true => filled(r, operand).filter(|&(other, _)| is_same(r, value, other)).map(|(_, init)| init),
        false => Some(operand),
    };
    let operands = r.operands(op).iter().map(init).collect::<Option<_>>()?;
    let moved = r.insert(OpState { operands, ..r.state(op) });
    replace_by_fill(r, op, value, r.result(moved))
}

fn padded(r: &mut Rewriter, op: Op) -> Option<()> {
    let (source, ty, [low, high]) = (r.operand(op, 0), r.result_type(op), padding(r, op)?);
    let (value, _) = filled(r, source).filter(|&(value, _)| padding_value(r, op) == Some(value))?;
    let size = |(index, &dim): (usize, &i64)| match dim {
        DYNAMIC => {
            let size = shaped::dim(r, source, index);
            apply::combined(r, AffineOp::Add, &[size, low[index], high[index]])
        }
        _ => Mixed::Static(dim),
    };
    let sizes: Vec<Mixed> = ty.dims()?.iter().enumerate().map(size).collect();
    let init = create_empty(r, &sizes, ty.element());
    replace_by_fill(r, op, value, init)
}

fn are_disjoint(a: &Slice, b: &Slice) -> bool {
    let span = |slice: &Slice, dim: usize| match (slice.offsets[dim], slice.sizes[dim], slice.strides[dim]) {
        (Mixed::Static(first), Mixed::Static(size), Mixed::Static(stride @ 1..)) => {
            Some((first, first.checked_add((size - 1).checked_mul(stride)?)?))
        }
        _ => None,
    };
    (0..a.offsets.len()).filter_map(|dim| span(a, dim).zip(span(b, dim))).any(|(a, b)| a.1 < b.0 || b.1 < a.0)
}

fn padded_insert(r: &mut Rewriter, op: Op) -> Option<()> {
    let (pad, slice) = (r.defined_by(r.operand(op, 0), "tensor.pad")?, Slice::of(r, op)?);
    ensure(
        r.result_type(pad).rank() == r.result_type(op).rank() && slice.strides.iter().all(|stride| stride.is(r, 1)),
    )?;
    let beneath = |&dest: &Value| {
        let earlier = r.defined_by(dest, "tensor.insert_slice")?;
        are_disjoint(&slice, &Slice::of(r, earlier)?).then(|| r.operand(earlier, 1))
    };
    let (value, _) = filled(r, std::iter::successors(Some(r.operand(op, 1)), beneath).take(REACH).last()?)?;
    let ([low, high], source) = (padding(r, pad)?, r.operand(pad, 0));
    ensure(
        padding_value(r, pad) == Some(value)
            && !low.iter().chain(&high).any(|amount| matches!(amount.known(r), Mixed::Static(..0))),
    )?;
    let offsets =
        slice.offsets.iter().zip(low).map(|(&offset, low)| apply::combined(r, AffineOp::Add, &[low, offset])).collect();
    let inner = Slice { offsets, sizes: shaped::dims(r, source), ..slice };
    r.modify(op, |ir| {
        ir.set_operand(op, 0, source);
        inner.store(ir, op);
    });
    Some(())
}
