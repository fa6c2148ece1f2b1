//! Convolutions, pools and resizing: the ops that slide a window over an image.

use super::{check_zero_point, constant_extents, same_stored_type, stored_type};
use crate::Registry;
use crate::support::view::{View, derived};
use analysis::require;
use analysis::verify::{Anchor, Check};
use ir::{Attr, DYNAMIC, Type, compatible_dim, join};
use ops::tosa::{AvgPool2d, Conv2d, Conv3d, DepthwiseConv2d, MaxPool2d, Resize, TransposeConv2d};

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

pub fn register(registry: &mut Registry) {
    let convolutions = [Conv2d::NAME, Conv3d::NAME, DepthwiseConv2d::NAME, TransposeConv2d::NAME];
    registry.verifier(convolutions, verify_convolution_operands);
    registry.verifier([Conv2d::NAME, Conv3d::NAME, DepthwiseConv2d::NAME], verify_convolution_window);
    registry.typed_verifier(verify_transposed_convolution);

    registry.verifier([AvgPool2d::NAME, MaxPool2d::NAME], verify_pool_window);
    registry.typed_verifier(verify_average_pool);
    registry.typed_verifier(verify_max_pool);

    registry.typed_verifier(verify_resize);
}

fn verify_convolution_operands(view: View) -> Check {
    if stored_type(view, Conv2d::BIAS).is_float() && stored_type(view, Conv2d::OUTPUT).is_float() {
        view.same_element(Conv2d::OUTPUT, Conv2d::BIAS)?;
    }

    let input = stored_type(view, Conv2d::INPUT);
    let weight = stored_type(view, Conv2d::WEIGHT);
    let is_8_bit_float = |ty: Type| ty.is_float() && ty.width() == Some(8);
    if input.is_float() != weight.is_float() || is_8_bit_float(input) || is_8_bit_float(weight) {
        view.same_element(Conv2d::INPUT, Conv2d::WEIGHT)?;
    }

    check_zero_point(view, Conv2d::INPUT_ZP, Conv2d::INPUT)?;
    check_zero_point(view, Conv2d::WEIGHT_ZP, Conv2d::WEIGHT)?;
    check_accumulator(view, accumulators_for(input))?;
    view.at_least(Conv2d::STRIDE, &view.ints(Conv2d::STRIDE), 1)?;

    let channels = view.dims(Conv2d::OUTPUT).last().copied().unwrap_or(DYNAMIC);
    let biases = view.dim(Conv2d::BIAS, 0);
    require!(
        biases == 1 || compatible_dim(biases, channels),
        view.op => view.anchor(Conv2d::BIAS),
        ShapeMismatch,
        "`bias` must have 1 or {channels} channels, not {biases}"
    );
    Ok(())
}

fn verify_convolution_window(view: View) -> Check {
    let padding = view.ints(Conv2d::PAD);
    let strides = view.ints(Conv2d::STRIDE);
    let dilations = view.ints(Conv2d::DILATION);
    view.at_least(Conv2d::PAD, &padding, 0)?;
    view.at_least(Conv2d::DILATION, &dilations, 1)?;

    if view.ty(Conv2d::OUTPUT).is_unranked() {
        return Ok(());
    }

    // Other weights start with the output channels.
    let first_kernel_dim = if view.name() == DepthwiseConv2d::NAME { 0 } else { 1 };

    for (axis, ((amounts, &stride), &dilation)) in padding.chunks_exact(2).zip(&strides).zip(&dilations).enumerate() {
        let kernel = view.dim(Conv2d::WEIGHT, first_kernel_dim + axis);
        let sizes = [view.dim(Conv2d::INPUT, axis + 1), amounts[0], amounts[1], kernel, dilation];
        let room = derived(sizes, |[size, before, after, kernel, dilation]| {
            size - 1 + before + after - (kernel - 1) * dilation
        });
        check_steps(view, axis + 1, room, stride)?;
    }
    Ok(())
}

fn verify_transposed_convolution(view: View, _: TransposeConv2d) -> Check {
    let padding = view.ints(TransposeConv2d::OUT_PAD);
    let strides = view.ints(TransposeConv2d::STRIDE);

    for (axis, (amounts, stride)) in padding.chunks_exact(2).zip(strides).enumerate() {
        let kernel = view.dim(TransposeConv2d::WEIGHT, axis + 1);
        if kernel != DYNAMIC {
            view.at_least(TransposeConv2d::OUT_PAD, amounts, 1 - kernel)?;
        }

        let sizes = [view.dim(TransposeConv2d::INPUT, axis + 1), stride, amounts[0], amounts[1], kernel];
        let size =
            derived(sizes, |[size, stride, before, after, kernel]| (size - 1) * stride + before + after + kernel);
        view.has_dim(TransposeConv2d::OUTPUT, axis + 1, size)?;
    }
    Ok(())
}

fn verify_pool_window(view: View) -> Check {
    let kernel = view.ints(MaxPool2d::KERNEL);
    let strides = view.ints(MaxPool2d::STRIDE);
    let padding = view.ints(MaxPool2d::PAD);
    view.at_least(MaxPool2d::KERNEL, &kernel, 1)?;
    view.at_least(MaxPool2d::STRIDE, &strides, 1)?;
    view.at_least(MaxPool2d::PAD, &padding, 0)?;

    for (axis, ((amounts, &stride), &kernel)) in padding.chunks_exact(2).zip(&strides).zip(&kernel).enumerate() {
        let dim = axis + 1;
        require!(
            amounts.iter().all(|&amount| amount < kernel),
            view.op => Anchor::Attr(MaxPool2d::PAD),
            InvalidAttribute,
            "the padding of dim {dim} must be less than the kernel's {kernel}"
        );

        if !view.ty(MaxPool2d::OUTPUT).is_unranked() {
            let sizes = [view.dim(MaxPool2d::INPUT, dim), amounts[0], amounts[1], kernel];
            let room = derived(sizes, |[size, before, after, kernel]| size + before + after - kernel);
            check_steps(view, dim, room, stride)?;
        }
    }
    Ok(())
}

fn verify_average_pool(view: View, _: AvgPool2d) -> Check {
    let input = stored_type(view, AvgPool2d::INPUT);
    check_accumulator(view, if input.is_int() { &["i32"] } else { accumulators_for(input) })?;

    check_zero_point(view, AvgPool2d::INPUT_ZP, AvgPool2d::INPUT)?;
    check_zero_point(view, AvgPool2d::OUTPUT_ZP, AvgPool2d::OUTPUT)
}

fn verify_max_pool(view: View, _: MaxPool2d) -> Check {
    same_stored_type(view, MaxPool2d::INPUT, MaxPool2d::OUTPUT)
}

fn verify_resize(view: View, _: Resize) -> Check {
    let extents = [Resize::SCALE, Resize::OFFSET, Resize::BORDER].map(|name| constant_extents(view, name));
    let [Some(scale), Some(offsets), Some(borders)] = extents else { return Ok(()) };
    view.at_least(Resize::SCALE, &scale, 1)?;

    for (axis, ((fraction, offset), border)) in scale.chunks_exact(2).zip(offsets).zip(borders).enumerate() {
        // A dim of size 1 may be broadcast to any size.
        let size = view.dim(Resize::INPUT, axis + 1);
        if size == 1 {
            continue;
        }

        let sizes = [size, fraction[0], offset, border];
        let room = derived(sizes, |[size, numerator, offset, border]| (size - 1) * numerator - offset + border);
        check_steps(view, axis + 1, room, fraction[1])?;
    }
    Ok(())
}

/// Empty if any will do.
fn accumulators_for(input: Type) -> &'static [&'static str] {
    let input = input.to_string();
    ACCUMULATORS.iter().find(|(ty, _)| *ty == input).map_or(&[], |(_, allowed)| allowed)
}

fn check_accumulator(view: View, allowed: &[&str]) -> Check {
    let found = view.ir().attr(view.op, Conv2d::ACC_TYPE).map_or(String::new(), Attr::to_string);
    require!(
        allowed.is_empty() || allowed.contains(&found.as_str()),
        view.op => Anchor::Attr(Conv2d::ACC_TYPE),
        InvalidAttribute,
        "`acc_type` must be {} for `{}`, not {found}",
        join(allowed, " or "),
        stored_type(view, Conv2d::INPUT)
    );
    Ok(())
}

/// The window has `room` to move along the dim, in whole steps. Each of its places gives one element of the result.
fn check_steps(view: View, dim: usize, room: i64, step: i64) -> Check {
    if room == DYNAMIC {
        return Ok(());
    }

    require!(
        room % step == 0,
        view.op,
        ShapeMismatch,
        "along dim {dim} the window has {room} places to move, which is no multiple of its step, {step}"
    );
    view.has_dim(Conv2d::OUTPUT, dim, (room / step).saturating_add(1))
}
