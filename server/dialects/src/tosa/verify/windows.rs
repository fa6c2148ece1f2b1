//! Convolutions, pools and resizing: the ops that slide a window over an image.

use super::{shape_operand, stored, zero_point};
use crate::prelude::*;
use crate::support::view::{View, derived, rules};

pub fn register(registry: &mut Registry) {
    rules!(registry,
        "tosa.conv2d tosa.conv3d tosa.depthwise_conv2d tosa.transpose_conv2d" => convolution_types,
        "tosa.conv2d tosa.conv3d" => |o| convolution(o, 1),
        "tosa.depthwise_conv2d" => |o| convolution(o, 0),
        "tosa.transpose_conv2d" => transposed_convolution,
        "tosa.avg_pool2d tosa.max_pool2d" => pool,
        "tosa.avg_pool2d" => average_types,
        "tosa.max_pool2d" => |o| super::same_stored(o, "input", "output"),
        "tosa.resize" => resize,
    );
}

/// The types in which sums of each input type may be kept.
const ACCUMULATORS: &[(&str, &[&str])] = &[
    ("i8", &["i32"]),
    ("i16", &["i48"]),
    ("f8E5M2", &["f16"]),
    ("f8E4M3", &["f16"]),
    ("f8E4M3FN", &["f16"]),
    ("f16", &["f16", "f32"]),
    ("bf16", &["f32"]),
    ("f32", &["f32"]),
];

fn accumulates(o: View, allowed: &[&str]) -> Check {
    let found = o.verifier.attr(o.op, "acc_type").map_or(String::new(), Attr::to_string);
    let fits = allowed.is_empty() || allowed.contains(&found.as_str());
    require!(fits, o.op => Anchor::Attr("acc_type"), InvalidAttribute, "`acc_type` must be {} for `{}`, not {found}", join(allowed, " or "), stored(o, "input"));
    Ok(())
}

fn accumulators(input: Type) -> &'static [&'static str] {
    let input = input.to_string();
    ACCUMULATORS.iter().find(|(ty, _)| *ty == input).map_or(&[], |(_, allowed)| allowed)
}

fn convolution_types(o: View) -> Check {
    let (input, weight) = (stored(o, "input"), stored(o, "weight"));
    if stored(o, "bias").is_float() && stored(o, "output").is_float() {
        o.same_element("output", "bias")?;
    }
    let is_tiny = |ty: Type| ty.is_float() && ty.width() == Some(8);
    if input.is_float() != weight.is_float() || is_tiny(input) || is_tiny(weight) {
        o.same_element("input", "weight")?;
    }
    zero_point(o, "input_zp", "input", None)?;
    zero_point(o, "weight_zp", "weight", None)?;
    accumulates(o, accumulators(input))?;
    o.at_least("stride", &o.ints("stride"), 1)?;
    let (channels, biases) = (o.dims("output").last().copied().unwrap_or(DYNAMIC), o.dim("bias", 0));
    require!(biases == 1 || compatible_dim(biases, channels), o.op => o.anchor("bias"), ShapeMismatch, "`bias` must have 1 or {channels} channels, not {biases}");
    Ok(())
}

fn average_types(o: View) -> Check {
    let input = stored(o, "input");
    accumulates(o, if input.is_int() { &["i32"] } else { accumulators(input) })?;
    zero_point(o, "input_zp", "input", None)?;
    zero_point(o, "output_zp", "output", None)
}

/// The window has `room` to move along the dim, in whole steps.
fn steps(o: View, dim: usize, room: i64, step: i64) -> Check {
    if room == DYNAMIC {
        return Ok(());
    }
    require!(
        room % step == 0,
        o.op,
        ShapeMismatch,
        "along dim {dim} the window has {room} places to move, which is no multiple of its step, {step}"
    );
    o.has_dim("output", dim, (room / step).saturating_add(1))
}

/// The kernel's sizes start at dim `first` of the weights.
fn convolution(o: View, first: usize) -> Check {
    let (pad, stride, dilation) = (o.ints("pad"), o.ints("stride"), o.ints("dilation"));
    o.at_least("pad", &pad, 0)?;
    o.at_least("dilation", &dilation, 1)?;
    for (index, ((pad, &stride), &dilation)) in pad.chunks_exact(2).zip(&stride).zip(&dilation).enumerate() {
        let sizes = [o.dim("input", index + 1), pad[0], pad[1], o.dim("weight", first + index), dilation];
        let room = derived(sizes, |[size, before, after, kernel, gap]| size - 1 + before + after - (kernel - 1) * gap);
        steps(o, index + 1, if o.ty("output").is_unranked() { DYNAMIC } else { room }, stride)?;
    }
    Ok(())
}

fn transposed_convolution(o: View) -> Check {
    for (index, (pad, stride)) in o.ints("out_pad").chunks_exact(2).zip(o.ints("stride")).enumerate() {
        let kernel = o.dim("weight", index + 1);
        if kernel != DYNAMIC {
            o.at_least("out_pad", pad, 1 - kernel)?;
        }
        let sizes = [o.dim("input", index + 1), stride, pad[0], pad[1], kernel];
        let size =
            derived(sizes, |[size, stride, before, after, kernel]| (size - 1) * stride + before + after + kernel);
        o.has_dim("output", index + 1, size)?;
    }
    Ok(())
}

fn pool(o: View) -> Check {
    let (kernel, stride, pad) = (o.ints("kernel"), o.ints("stride"), o.ints("pad"));
    o.at_least("kernel", &kernel, 1)?;
    o.at_least("stride", &stride, 1)?;
    o.at_least("pad", &pad, 0)?;
    for (index, ((pad, &stride), &kernel)) in pad.chunks_exact(2).zip(&stride).zip(&kernel).enumerate() {
        require!(pad[0] < kernel && pad[1] < kernel, o.op => Anchor::Attr("pad"), InvalidAttribute, "the padding of dim {} must be less than the kernel's {kernel}", index + 1);
        let sizes = [o.dim("input", index + 1), pad[0], pad[1], kernel];
        let room = derived(sizes, |[size, before, after, kernel]| size + before + after - kernel);
        steps(o, index + 1, if o.ty("output").is_unranked() { DYNAMIC } else { room }, stride)?;
    }
    Ok(())
}

fn resize(o: View) -> Check {
    let [Some(scale), Some(offset), Some(border)] = ["scale", "offset", "border"].map(|name| shape_operand(o, name))
    else {
        return Ok(());
    };
    o.at_least("scale", &scale, 1)?;
    for (index, ((scale, offset), border)) in scale.chunks_exact(2).zip(offset).zip(border).enumerate() {
        // A dim of size 1 may be broadcast to any size.
        let size = Some(o.dim("input", index + 1)).filter(|&size| size != 1).unwrap_or(DYNAMIC);
        let room =
            derived([size, scale[0], offset, border], |[size, up, offset, border]| (size - 1) * up - offset + border);
        steps(o, index + 1, room, scale[1])?;
    }
    Ok(())
}
