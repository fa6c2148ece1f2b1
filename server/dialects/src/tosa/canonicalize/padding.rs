//! A `tosa.pad` in front of an op that can pad by itself.

use crate::support::rewriting::*;
use transforms::Patterns;

/// The most that TOSA's usual level lets a pool pad.
const LARGEST_POOL_PADDING: i64 = 8192;

pub fn register(patterns: &mut Patterns) {
    patterns.add("tosa.conv2d tosa.depthwise_conv2d tosa.max_pool2d", "Let the op pad its own input", absorb_pad);
}

fn absorb_pad(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let pad = rewriter.producer(op, 0, "tosa.pad")?;
    let padding = rewriter.folder().ints(rewriter.operand(pad, 1))?;

    // The op can pad neither the batch nor the channels.
    let &[0, 0, top, bottom, left, right, 0, 0] = &padding[..] else { return None };
    ensure(padding.iter().all(|&size| size >= 0))?;

    let own_padding = rewriter.ints_attr(op, "pad")?;
    let sums = [top, bottom, left, right].into_iter().zip(own_padding).map(|(added, own)| added.checked_add(own));
    let merged: Vec<i64> = sums.collect::<Option<_>>()?;

    let filler = rewriter.operand(pad, 2);
    if rewriter.is(op, "tosa.max_pool2d") {
        ensure(fits_kernel(&merged, &rewriter.ints_attr(op, "kernel")?) && is_lowest(&rewriter.folder(), filler))?;
    } else {
        // A convolution pads with its zero point. Both are compared as they are stored.
        let stored = |value: Value| literal(rewriter, value)?.as_uniform();
        ensure(stored(rewriter.named(op, "input_zp")?)? == stored(filler)?)?;
    }

    rewriter.set_operand(op, 0, rewriter.operand(pad, 0));
    rewriter.set_attr(op, "pad", Attr::i64_array(&merged));
    Some(())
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
