//! Pads take in the constants, casts and pads around them.

use crate::affine::apply;
use crate::support::index_list::{Mixed, numbers};
use crate::support::rewriting::ensure;
use crate::support::shaped::{self, attempt};
use crate::support::slice::Slice;
use crate::tensor::dims::joined;
use crate::tensor::padding::{Padding, padding_value};
use analysis::fold::literal;
use ir::{AffineOp, DYNAMIC, Type, Value};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::tensor::{Cast, ExtractSlice, Pad};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Remove the pad that adds nothing", remove_empty_pad);
    patterns.add_typed("Pad the source of the cast", pad_of_cast);
    patterns.add_typed("Pad to the type of the cast", pad_into_cast);
    patterns.add_typed("Merge two slices and their pads", merge_sliced_pads);
    patterns.add_typed("Make the constant padding static", make_padding_static);
    patterns.add_typed("Merge two pads", merge_pads);
}

fn are_zero(ir: &Ir, amounts: &[Mixed]) -> bool {
    amounts.iter().all(|amount| amount.is(ir, 0))
}

/// The op's result type, with the sizes that another source and padding show.
fn padded_type(ir: &Ir, pad: Pad, source: Value, padding: &Padding) -> Option<Type> {
    let dims = padding.padded_dims(ir.ty(source).dims()?);
    ensure(dims.iter().all(|&size| size >= 0 || size == DYNAMIC))?;

    let stated = pad.result_type(ir);
    Some(stated.with_dims(&joined(&dims, stated.dims()?)?))
}

/// Gives the op another source and padding, if it is valid with them.
fn try_repad(rewriter: &mut Rewriter, pad: Pad, source: Value, padding: &Padding) -> Option<()> {
    let ty = padded_type(rewriter, pad, source, padding)?;

    attempt(rewriter, pad.op, |ir, trial| {
        ir.set_group(trial, Pad::SOURCE, &[source]);
        padding.store(ir, trial);
        ir.set_type(ir.result(trial), ty);
        Some(())
    })
}

/// For a pattern that has already made ops, and so cannot give up.
fn repad(rewriter: &mut Rewriter, pad: Pad, source: Value, padding: &Padding) -> Option<()> {
    let result = pad.result(rewriter);
    let ty = padded_type(rewriter, pad, source, padding).unwrap_or(rewriter.ty(result));

    rewriter.modify(pad.op, |ir| {
        ir.set_group(pad.op, Pad::SOURCE, &[source]);
        padding.store(ir, pad.op);
    });
    shaped::retype(rewriter, result, ty)
}

/// `pad t low[0] high[0]` → `cast t`
fn remove_empty_pad(rewriter: &mut Rewriter, pad: Pad) -> Option<()> {
    let padding = Padding::of(rewriter, pad)?;
    ensure(!pad.nofold(rewriter) && padding.amounts().all(|amount| amount.is(rewriter, 0)))?;

    let source = pad.source(rewriter);
    shaped::replace_by_cast(rewriter, pad.op, source)
}

/// `pad(cast t)` → `cast(pad t)`
fn pad_of_cast(rewriter: &mut Rewriter, pad: Pad) -> Option<()> {
    let source = shaped::uncast(rewriter, pad.source(rewriter))?;
    let padding = Padding::of(rewriter, pad)?;

    try_repad(rewriter, pad, source, &padding)
}

/// `cast(pad t : to tensor<?xT>) : to tensor<8xT>` → `pad t : to tensor<8xT>`
fn pad_into_cast(rewriter: &mut Rewriter, pad: Pad) -> Option<()> {
    let [only_use] = rewriter.uses(pad.result(rewriter)) else { return None };
    let cast = Cast::cast(rewriter, only_use.op)?;
    let ty = cast.dest_type(rewriter);
    ensure(shaped::is_as_static(ty, pad.result_type(rewriter)))?;

    // A cast under a condition says nothing about the shape where the condition fails.
    ensure(rewriter.block_of(cast.op) == rewriter.block_of(pad.op))?;

    attempt(rewriter, pad.op, |ir, trial| {
        ir.set_type(ir.result(trial), ty);
        Some(())
    })
}

/// `pad t low[%c1] high[2] : to tensor<?xT>` → `cast(pad t low[1] high[2])`, if that makes a size static
fn make_padding_static(rewriter: &mut Rewriter, pad: Pad) -> Option<()> {
    let source = pad.source(rewriter);
    let written = Padding::of(rewriter, pad)?;
    let padding = Padding {
        low: Mixed::with_constants(rewriter, &written.low, |_| true),
        high: Mixed::with_constants(rewriter, &written.high, |_| true),
    };

    ensure(padded_type(rewriter, pad, source, &padding)? != pad.result_type(rewriter))?;
    try_repad(rewriter, pad, source, &padding)
}

/// The pad that defines the value, if it may be merged into `outer`.
fn mergeable_pad(ir: &Ir, outer: Pad, value: Value) -> Option<Pad> {
    let inner = Pad::defining(ir, value)?;
    ensure(!inner.nofold(ir))?;

    let inner_value = padding_value(ir, inner)?;
    let outer_value = padding_value(ir, outer)?;
    ensure(inner_value == outer_value || literal(ir, inner_value)? == literal(ir, outer_value)?)?;
    Some(inner)
}

/// `pad(pad t low[a] high[b]) low[c] high[d]` → `pad t low[a + c] high[b + d]`
fn merge_pads(rewriter: &mut Rewriter, outer: Pad) -> Option<()> {
    ensure(!outer.nofold(rewriter))?;
    let inner = mergeable_pad(rewriter, outer, outer.source(rewriter))?;

    let outer_padding = Padding::of(rewriter, outer)?;
    let inner_padding = Padding::of(rewriter, inner)?;
    ensure(!outer_padding.crops(rewriter) && !inner_padding.crops(rewriter))?;

    let source = inner.source(rewriter);
    let low = sums(rewriter, &outer_padding.low, &inner_padding.low);
    let high = sums(rewriter, &outer_padding.high, &inner_padding.high);
    repad(rewriter, outer, source, &Padding { low, high })
}

fn sums(rewriter: &mut Rewriter, first: &[Mixed], second: &[Mixed]) -> Vec<Mixed> {
    let pairs = first.iter().zip(second);
    pairs.map(|(&first, &second)| apply::combined(rewriter, AffineOp::Add, &[first, second])).collect()
}

/// `pad(slice(pad(slice t)))` → `pad(slice t)`, if each dim is cut and padded at its high end by only one pair
fn merge_sliced_pads(rewriter: &mut Rewriter, second_pad: Pad) -> Option<()> {
    let second_extract = ExtractSlice::defining(rewriter, second_pad.source(rewriter))?;
    let first_pad = mergeable_pad(rewriter, second_pad, second_extract.source(rewriter))?;
    let first_extract = ExtractSlice::defining(rewriter, first_pad.source(rewriter))?;

    // Neither slice may drop a dim.
    let source = first_extract.source(rewriter);
    let source_type = rewriter.ty(source);
    ensure(source_type.rank() == second_pad.result_type(rewriter).rank())?;

    let mut merged = Tile::of(rewriter, first_extract, first_pad)?;
    let second = Tile::of(rewriter, second_extract, second_pad)?;
    for (dim, &padded_size) in first_pad.result_type(rewriter).dims()?.iter().enumerate() {
        if merged.starts_unpadded(rewriter, dim) {
            merged.slice.offsets[dim] = second.slice.offsets[dim];
            merged.slice.sizes[dim] = second.slice.sizes[dim];
            merged.padding.high[dim] = second.padding.high[dim];
        } else {
            ensure(second.starts_unpadded(rewriter, dim) && second.slice.sizes[dim].is(rewriter, padded_size))?;
        }
    }
    ensure(merged.slice.overrun(source_type.dims()?).is_none())?;

    let part_type = source_type.with_dims(&numbers(&merged.slice.sizes));
    let part = merged.slice.create(rewriter, ExtractSlice::NAME, &[source], part_type);
    repad(rewriter, second_pad, part, &merged.padding)
}

/// A slice with unit strides that is then padded at its high ends only.
struct Tile {
    slice: Slice,
    padding: Padding,
}

impl Tile {
    fn of(ir: &Ir, extract: ExtractSlice, pad: Pad) -> Option<Tile> {
        let slice = Slice::of(ir, extract.op)?;
        let padding = Padding::of(ir, pad)?;

        ensure(slice.strides.iter().all(|stride| stride.is(ir, 1)) && are_zero(ir, &padding.low))?;
        Some(Tile { slice, padding })
    }

    fn starts_unpadded(&self, ir: &Ir, dim: usize) -> bool {
        are_zero(ir, &[self.slice.offsets[dim], self.padding.high[dim]])
    }
}
