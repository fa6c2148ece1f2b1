//! A `tosa.pad` in front of an op that can pad by itself.

use crate::support::rewriting::ensure;
use crate::tosa::ignores_nan;
use analysis::fold::{Folder, literal};
use ir::{Attr, Float, Int, Op, Scalar, Value};
use ods::{Defined, TypedOp};
use ops::tosa::{Conv2d, DepthwiseConv2d, MaxPool2d, Pad};
use transforms::{Patterns, Rewriter};

/// The most that TOSA's usual level lets a pool pad.
const LARGEST_POOL_PADDING: i64 = 8192;

pub fn register(patterns: &mut Patterns) {
    let title = "Let the op pad its own input";
    patterns.add([Conv2d::NAME, DepthwiseConv2d::NAME], title, absorb_pad_into_convolution);
    patterns.add_typed(title, absorb_pad_into_pool);
}

/// `conv2d(pad(x, zero point))` → `conv2d(x)` with more padding
fn absorb_pad_into_convolution(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let pad = Pad::defining(rewriter, rewriter.named(op, Conv2d::INPUT)?)?;
    let padding = merged_padding(rewriter, pad, op)?;

    // A convolution pads with its zero point. Both are compared as they are stored.
    let stored = |value: Value| literal(rewriter, value)?.as_uniform();
    ensure(stored(rewriter.named(op, Conv2d::INPUT_ZP)?)? == stored(pad.pad_const(rewriter))?)?;

    skip_pad(rewriter, pad, op, &padding);
    Some(())
}

/// `max_pool2d(pad(x, lowest))` → `max_pool2d(x)` with more padding
fn absorb_pad_into_pool(rewriter: &mut Rewriter, pool: MaxPool2d) -> Option<()> {
    let pad = Pad::defining(rewriter, pool.input(rewriter))?;
    let padding = merged_padding(rewriter, pad, pool.op)?;
    ensure(fits_kernel(&padding, pool.kernel(rewriter)?))?;
    ensure(is_lowest(&rewriter.folder(), pad.pad_const(rewriter)))?;

    // A window of NaNs gives NaN even where they are ignored, unless it also holds the filler.
    let holds_floats = pool.input_type(rewriter).element().is_float();
    ensure(!(holds_floats && ignores_nan(rewriter, pool.op)))?;

    skip_pad(rewriter, pad, pool.op, &padding);
    Some(())
}

/// What `user` has to pad by itself to do without `pad`: top, bottom, left and right.
fn merged_padding(rewriter: &Rewriter, pad: Pad, user: Op) -> Option<Vec<i64>> {
    let padding = rewriter.folder().ints(pad.padding(rewriter))?;

    // The op can pad neither the batch nor the channels.
    let &[0, 0, top, bottom, left, right, 0, 0] = &padding[..] else { return None };
    ensure(padding.iter().all(|&size| size >= 0))?;

    let own_padding = rewriter.ints_attr(user, Conv2d::PAD)?;
    [top, bottom, left, right].into_iter().zip(own_padding).map(|(added, own)| added.checked_add(own)).collect()
}

fn skip_pad(rewriter: &mut Rewriter, pad: Pad, user: Op, padding: &[i64]) {
    let input = pad.input1(rewriter);
    rewriter.modify(user, |ir| {
        ir.set_group(user, Conv2d::INPUT, &[input]);
        ir.set_attr(user, Conv2d::PAD, Attr::i64_array(padding));
    });
}

/// Whether a pool with that kernel may pad so much before and after each dim.
fn fits_kernel(padding: &[i64], kernel: &[i64]) -> bool {
    let fits = |(sides, &size): (&[i64], &i64)| sides.iter().all(|&side| side < size && side <= LARGEST_POOL_PADDING);
    padding.chunks(2).zip(kernel).all(fits)
}

/// Whether the value is a splat of the lowest number of its type, which is what a maximum starts from.
fn is_lowest(folder: &Folder, value: Value) -> bool {
    match folder.constant(value).and_then(|constant| constant.as_uniform()) {
        Some(Scalar::Float(float)) => float == Float::largest(float.format(), true) || float.is(f64::NEG_INFINITY),
        Some(Scalar::Int(int)) if folder.ty(value).element().is_unsigned_int() => int.is_zero(),
        Some(Scalar::Int(int)) => int == Int::signed_min(int.width()),
        _ => false,
    }
}
