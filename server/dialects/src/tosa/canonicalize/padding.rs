//! A `tosa.pad` in front of an op that can pad by itself.

use crate::shared::rewriting::*;
use passes::rewrite::Patterns;

/// The most that TOSA's usual level lets a pool pad.
const LARGEST_POOL_PADDING: i64 = 8192;

pub fn register(patterns: &mut Patterns) {
    patterns.add("tosa.conv2d tosa.depthwise_conv2d tosa.max_pool2d", "Let the op pad its own input", absorb_pad);
}

fn absorb_pad(r: &mut Rewriter, op: Op) -> Option<()> {
    let pad = r.producer(op, 0, "tosa.pad")?;
    let (f, own) = (r.folder(), r.ints_attr(op, "pad")?);
    let (padding, filler) = (f.ints(r.operand(pad, 1))?, f.constant(r.operand(pad, 2))?.as_uniform()?);
    let spatial = padding.get(2..6).filter(|_| padding.len() == 8 && padding.iter().all(|&size| size >= 0))?;
    ensure(padding[..2] == [0; 2] && padding[6..] == [0; 2])?;
    let merged: Vec<i64> = spatial.iter().zip(&own).map(|(a, &b)| a.checked_add(b)).collect::<Option<_>>()?;
    if r.is(op, "tosa.max_pool2d") {
        let kernel = r.ints_attr(op, "kernel")?;
        ensure(
            merged
                .chunks(2)
                .zip(kernel)
                .all(|(pads, size)| pads.iter().all(|&pad| pad < size && pad <= LARGEST_POOL_PADDING)),
        )?;
        ensure(match &filler {
            Scalar::Float(float) => *float == Float::largest(float.format(), true) || float.is(f64::NEG_INFINITY),
            _ => filler.as_int().is_some_and(|int| *int == Int::signed_min(int.width())),
        })?;
    } else {
        // A convolution pads with its zero point.
        ensure(f.constant(r.named(op, "input_zp")?)?.as_uniform()? == filler)?;
    }
    r.set_operand(op, 0, r.operand(pad, 0));
    r.set_attr(op, "pad", Attr::i64_array(&merged));
    Some(())
}
