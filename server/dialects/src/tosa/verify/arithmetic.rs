//! The ops that compute on elements, and along an axis.

use super::{check_zero_point, check_zero_point_or, same_stored_type, stored_type};
use crate::Registry;
use crate::support::view::{View, derived};
use crate::tosa::REDUCTIONS;
use analysis::require;
use analysis::verify::{Anchor, Check, broadcast_dims};
use ir::DYNAMIC;
use ops::tosa::{Argmax, Clamp, Fft2d, Matmul, Mul, Negate, ReduceSum, Rescale, Rfft2d, Select, Table};

/// The zero point that an unsigned 16-bit tensor may have besides 0.
const MIDDLE_OF_16_BITS: u64 = 1 << 15;

pub fn register(registry: &mut Registry) {
    registry.typed_verifier(verify_clamp);
    registry.typed_verifier(verify_mul);
    registry.typed_verifier(verify_negate);
    registry.typed_verifier(verify_matmul);
    registry.typed_verifier(verify_rescale);
    registry.typed_verifier(verify_argmax);
    registry.verifier(REDUCTIONS, verify_reduction);
    registry.typed_verifier(verify_table);
    registry.typed_verifier(verify_select);
    registry.verifier([Fft2d::NAME, Rfft2d::NAME], verify_fft_input);
    registry.typed_verifier(verify_real_fft);
}

fn verify_clamp(view: View, clamp: Clamp) -> Check {
    let ir = view.ir();
    let Some((low, high)) = clamp.min_val(ir).zip(clamp.max_val(ir)) else { return Ok(()) };

    let element = clamp.input_type(ir).element();
    let is_quantized = element != stored_type(view, Clamp::INPUT);
    if is_quantized {
        return Ok(());
    }

    let anchor = Anchor::Attr(Clamp::MIN_VAL);
    require!(
        low.ty() == Some(element) && high.ty() == Some(element),
        view.op => anchor,
        TypeMismatch,
        "`min_val` and `max_val` must have the element type `{element}`"
    );

    let is_ordered = match (low.as_float(), high.as_float()) {
        (Some(low), Some(high)) => low.to_f64() <= high.to_f64(),
        _ => low.as_i64().zip(high.as_i64()).is_none_or(|(low, high)| low <= high),
    };
    require!(
        is_ordered,
        view.op => anchor,
        InvalidAttribute,
        "`min_val` must be at most `max_val`, but they are {} and {}",
        low.untyped(),
        high.untyped()
    );
    Ok(())
}

fn verify_mul(view: View, mul: Mul) -> Check {
    same_stored_type(view, Mul::INPUT1, Mul::INPUT2)?;

    let input = stored_type(view, Mul::INPUT1);
    let output = stored_type(view, Mul::OUTPUT);
    if output.is_int() {
        let fits = input.is_int() && input.width() <= output.width();
        require!(fits, view.op, TypeMismatch, "a product of `{input}` does not fit `{output}`");
    } else {
        view.same_element(Mul::INPUT1, Mul::OUTPUT)?;

        let shift = view.constant(Mul::SHIFT).and_then(|shift| shift.to_ints());
        let is_unshifted = shift.is_none_or(|shift| shift == [0]);
        let anchor = view.anchor(Mul::SHIFT);
        require!(is_unshifted, view.op => anchor, InvalidOp, "only a product of integers can be shifted");
    }

    view.same_rank(Mul::INPUT1, Mul::INPUT2)?;
    view.same_rank(Mul::INPUT1, Mul::OUTPUT)?;
    view.same_rank(Mul::INPUT2, Mul::OUTPUT)?;

    let left = mul.input1_type(view.ir());
    let right = mul.input2_type(view.ir());
    let broadcasts = broadcast_dims(view.dims(Mul::INPUT1), view.dims(Mul::INPUT2)).is_some();
    require!(broadcasts, view.op, ShapeMismatch, "`{left}` and `{right}` do not broadcast to one shape");
    Ok(())
}

fn verify_negate(view: View, _: Negate) -> Check {
    same_stored_type(view, Negate::INPUT1, Negate::OUTPUT)?;
    view.same_shape(Negate::INPUT1, Negate::OUTPUT)?;

    check_zero_point(view, Negate::INPUT1_ZP, Negate::INPUT1)?;
    check_zero_point(view, Negate::OUTPUT_ZP, Negate::OUTPUT)
}

fn verify_matmul(view: View, _: Matmul) -> Check {
    let is_quantized = |name| view.ty(name).element().as_dialect().is_some();
    if is_quantized(Matmul::A) != is_quantized(Matmul::B) {
        view.same_element(Matmul::A, Matmul::B)?;
    } else if is_quantized(Matmul::A) {
        same_stored_type(view, Matmul::A, Matmul::B)?;
    }

    check_zero_point(view, Matmul::A_ZP, Matmul::A)?;
    check_zero_point(view, Matmul::B_ZP, Matmul::B)
}

fn verify_rescale(view: View, rescale: Rescale) -> Check {
    let ir = view.ir();
    check_rescaled_tensor(view, Rescale::INPUT, Rescale::INPUT_ZP, rescale.input_unsigned(ir))?;
    check_rescaled_tensor(view, Rescale::OUTPUT, Rescale::OUTPUT_ZP, rescale.output_unsigned(ir))?;

    let wanted_width = if rescale.scale32(ir) == Some(true) { 32 } else { 16 };
    let multiplier = stored_type(view, Rescale::MULTIPLIER);
    require!(
        multiplier.width() == Some(wanted_width),
        view.op => view.anchor(Rescale::MULTIPLIER),
        TypeMismatch,
        "`scale32` calls for a multiplier of `i{wanted_width}`, not `{multiplier}`"
    );

    let Some(dims) = rescale.input_type(ir).dims() else { return Ok(()) };
    let channels = if rescale.per_channel(ir) == Some(true) { dims.last().copied() } else { Some(1) };
    require!(channels.is_some(), view.op, ShapeMismatch, "`per_channel` needs an input with at least one dim");

    view.has_shape(Rescale::MULTIPLIER, channels.as_slice())?;
    view.has_shape(Rescale::SHIFT, channels.as_slice())
}

fn check_rescaled_tensor(view: View, tensor: &'static str, zero_point: &'static str, unsigned: Option<bool>) -> Check {
    let element = stored_type(view, tensor);
    require!(
        element.is_int(),
        view.op => view.anchor(tensor),
        TypeConstraint,
        "`{tensor}` must hold integers, but is `{}`",
        view.ty(tensor)
    );

    if unsigned == Some(true) && element.width() == Some(16) {
        return check_zero_point_or(view, zero_point, tensor, MIDDLE_OF_16_BITS);
    }
    check_zero_point(view, zero_point, tensor)
}

fn verify_argmax(view: View, argmax: Argmax) -> Check {
    let output = argmax.output_type(view.ir());
    require!(output.element().is_int(), view.op, TypeConstraint, "the result must hold integers, but is `{output}`");

    let Some(dims) = argmax.input_type(view.ir()).dims() else { return Ok(()) };
    let mut dims = dims.to_vec();
    dims.remove(view.axis(Argmax::AXIS, Argmax::INPUT)?);
    view.has_shape(Argmax::OUTPUT, &dims)
}

fn verify_reduction(view: View) -> Check {
    let axis = view.axis(ReduceSum::AXIS, ReduceSum::INPUT)?;
    view.axis(ReduceSum::AXIS, ReduceSum::OUTPUT)?;
    view.same_element(ReduceSum::INPUT, ReduceSum::OUTPUT)?;

    let Some(dims) = view.ty(ReduceSum::INPUT).dims() else { return view.has_dim(ReduceSum::OUTPUT, axis, 1) };
    let mut dims = dims.to_vec();
    dims[axis] = 1;
    view.has_shape(ReduceSum::OUTPUT, &dims)
}

fn verify_table(view: View, _: Table) -> Check {
    view.same_shape(Table::INPUT1, Table::OUTPUT)
}

fn verify_select(view: View, _: Select) -> Check {
    same_stored_type(view, Select::INPUT2, Select::OUTPUT)?;
    same_stored_type(view, Select::INPUT3, Select::OUTPUT)
}

fn verify_fft_input(view: View) -> Check {
    for size in [view.dim(Fft2d::INPUT_REAL, 1), view.dim(Fft2d::INPUT_REAL, 2)] {
        let fits = size == DYNAMIC || size.count_ones() == 1;
        require!(fits, view.op, ShapeMismatch, "the height and width must be powers of two, which {size} is not");
    }

    let holds_floats = view.ty(Fft2d::INPUT_REAL).element().is_float();
    require!(holds_floats, view.op, TypeConstraint, "a Fourier transform needs floats");
    Ok(())
}

fn verify_real_fft(view: View, _: Rfft2d) -> Check {
    view.same_shape(Rfft2d::OUTPUT_REAL, Rfft2d::OUTPUT_IMAG)?;

    let [batch, height, width] = [0, 1, 2].map(|dim| view.dim(Rfft2d::INPUT_REAL, dim));
    let frequencies = derived([width], |[width]| width / 2 + 1);
    view.has_shape(Rfft2d::OUTPUT_REAL, &[batch, height, frequencies])
}
