//! Pads take in the constants, casts and pads around them.

use crate::affine::apply;
use crate::support::index_list::{self, Mixed, numbers};
use crate::support::rewriting::*;
use crate::support::shaped::{self, attempt};
use crate::support::slice::Slice;
use crate::tensor::fold::{PADDING, padding};
use crate::tensor::verify::padded_dims;

pub fn register(registry: &mut Registry) {
    registry.rewrites.patterns.add("tensor.pad", "Remove the pad that adds nothing", adds_nothing);
    registry.rewrites.patterns.add("tensor.pad", "Pad the source of the cast", |r, op| {
        reshaped(r, op, shaped::uncast(r, r.operand(op, 0))?, padding(r, op)?)
    });
    registry.rewrites.patterns.add("tensor.pad", "Pad to the type of the cast", into_cast);
    registry.rewrites.patterns.add("tensor.pad", "Merge two slices and their pads", merge_sliced);
    registry.rewrites.patterns.add("tensor.pad", "Make the constant padding static", make_static);
    registry.rewrites.patterns.add("tensor.pad", "Merge two pads", merge);
}

/// The value that the op pads with, if that is the same at every index.
pub fn padding_value(ir: &Ir, pad: Op) -> Option<Value> {
    let value = *ir.operands(ir.last_op(ir.body(pad, 0)?)?).first()?;
    (!ir.is_defined_inside(value, pad)).then_some(value)
}

fn is_zero(ir: &Ir, list: &[Mixed]) -> bool {
    list.iter().all(|entry| entry.is(ir, 0))
}

fn adds_nothing(r: &mut Rewriter, op: Op) -> Option<()> {
    ensure(r.attr(op, "nofold").is_none() && padding(r, op)?.iter().all(|list| is_zero(r, list)))?;
    shaped::replace_by_cast(r, op, r.operand(op, 0))
}

fn padded_type(ir: &Ir, op: Op, source: Value, [low, high]: &[Vec<Mixed>; 2]) -> Option<Type> {
    let dims = padded_dims(ir.ty(source).dims()?, &numbers(low), &numbers(high));
    ensure(dims.iter().all(|&dim| dim >= 0 || dim == DYNAMIC))?;
    Some(ir.result_type(op).with_dims(&super::joined(&dims, ir.result_type(op).dims()?)?))
}

/// Gives the op another source and padding, and the result type that they show.
fn reshaped(r: &mut Rewriter, op: Op, source: Value, amounts: [Vec<Mixed>; 2]) -> Option<()> {
    let ty = padded_type(r, op, source, &amounts)?;
    attempt(r, op, |ir, op| {
        ir.set_operand(op, 0, source);
        PADDING.into_iter().zip(amounts).for_each(|(names, list)| index_list::store(ir, op, names, &list));
        ir.set_type(ir.result(op), ty);
        Some(())
    })
}

fn into_cast(r: &mut Rewriter, op: Op) -> Option<()> {
    let &[Use { op: user, .. }] = r.uses(r.result(op)) else { return None };
    let ty = r
        .is(user, "tensor.cast")
        .then(|| r.result_type(user))
        .filter(|&ty| shaped::is_as_static(ty, r.result_type(op)))?;
    // A cast under a condition says nothing about the shape where the condition fails.
    ensure(r.block_of(user) == r.block_of(op))?;
    attempt(r, op, |ir, op| {
        ir.set_type(ir.result(op), ty);
        Some(())
    })
}

fn make_static(r: &mut Rewriter, op: Op) -> Option<()> {
    let (source, amounts) = (r.operand(op, 0), padding(r, op)?.map(|list| Mixed::with_constants(r, &list, |_| true)));
    ensure(padded_type(r, op, source, &amounts)? != r.result_type(op))?;
    reshaped(r, op, source, amounts)
}

/// The pad that defines the value, if it may be merged into `outer`.
fn inner_pad(ir: &Ir, outer: Op, value: Value) -> Option<Op> {
    let inner = ir.defined_by(value, "tensor.pad").filter(|&inner| ir.attr(inner, "nofold").is_none())?;
    let (a, b) = (padding_value(ir, inner)?, padding_value(ir, outer)?);
    (a == b || literal(ir, a).is_some_and(|a| Some(a) == literal(ir, b))).then_some(inner)
}

fn merge(r: &mut Rewriter, op: Op) -> Option<()> {
    let inner = inner_pad(r, op, r.operand(op, 0)).filter(|_| r.attr(op, "nofold").is_none())?;
    let (outer_amounts, inner_amounts) = (padding(r, op)?, padding(r, inner)?);
    ensure(
        !outer_amounts.iter().chain(&inner_amounts).flatten().any(|entry| matches!(entry.known(r), Mixed::Static(..0))),
    )?;
    let source = r.operand(inner, 0);
    let amounts = [0, 1].map(|side| {
        outer_amounts[side]
            .iter()
            .zip(&inner_amounts[side])
            .map(|(&a, &b)| apply::combined(r, AffineOp::Add, &[a, b]))
            .collect::<Vec<_>>()
    });
    let ty = padded_type(r, op, source, &amounts).unwrap_or(r.result_type(op));
    r.modify(op, |ir| {
        ir.set_operand(op, 0, source);
        PADDING.into_iter().zip(amounts).for_each(|(names, list)| index_list::store(ir, op, names, &list));
    });
    shaped::retype(r, r.result(op), ty)
}

/// Slice, pad, slice and pad again, where each dim is cut and padded at its high end by only one of the pairs.
fn merge_sliced(r: &mut Rewriter, op: Op) -> Option<()> {
    let second = r.defined_by(r.operand(op, 0), "tensor.extract_slice")?;
    let earlier = inner_pad(r, op, r.operand(second, 0))?;
    let first = r.defined_by(r.operand(earlier, 0), "tensor.extract_slice")?;
    let (source, rank) = (r.operand(first, 0), r.result_type(op).rank()?);
    let (mut slice, later) = (Slice::of(r, first)?, Slice::of(r, second)?);
    let ([first_low, mut high], [second_low, second_high]) = (padding(r, earlier)?, padding(r, op)?);
    ensure(r.ty(source).rank() == Some(rank) && is_zero(r, &first_low) && is_zero(r, &second_low))?;
    ensure(slice.strides.iter().chain(&later.strides).all(|stride| stride.is(r, 1)))?;
    for (dim, &size) in r.result_type(earlier).dims()?.iter().enumerate() {
        if high[dim].is(r, 0) && slice.offsets[dim].is(r, 0) {
            (slice.offsets[dim], slice.sizes[dim], high[dim]) =
                (later.offsets[dim], later.sizes[dim], second_high[dim]);
        } else {
            ensure(second_high[dim].is(r, 0) && later.offsets[dim].is(r, 0) && later.sizes[dim].is(r, size))?;
        }
    }
    ensure(slice.overrun(r.ty(source).dims()?).is_none())?;
    let part = slice.create(r, "tensor.extract_slice", &[source], r.ty(source).with_dims(&numbers(&slice.sizes)));
    r.modify(op, |ir| {
        ir.set_operand(op, 0, part);
        index_list::store(ir, op, PADDING[1], &high);
    });
    Some(())
}
