//! The rules that every TOSA program must keep. Profiles and levels are for a target to check, so they are left out.

mod control;
mod layout;
mod windows;

use crate::prelude::*;
use crate::quant::syntax::storage_type;
use crate::support::view::{View, derived, rules};
use analysis::verify::broadcast_dims;

pub fn register(registry: &mut Registry) {
    registry.hooks.verifiers.traits.push(("TosaOp", |v, op| operands(View { verifier: v, op })));
    rules!(registry,
        "tosa.const" => constant,
        "tosa.const_shape" => constant_shape,
        "tosa.clamp" => clamp,
        "tosa.mul" => mul,
        "tosa.negate" => negate,
        "tosa.matmul" => matmul,
        "tosa.rescale" => rescale,
        "tosa.argmax" => argmax,
        "tosa.reduce_all tosa.reduce_any tosa.reduce_max tosa.reduce_min tosa.reduce_product tosa.reduce_sum" => reduce,
        "tosa.table" => |o| o.same_shape("input1", "output"),
        "tosa.equal" => |o| o.same_element("input1", "input2"),
        "tosa.select" => |o| same_stored(o, "input2", "output").and_then(|()| same_stored(o, "input3", "output")),
        "tosa.fft2d" => powers_of_two,
        "tosa.rfft2d" => real_fourier,
        "tosa.dim" => |o| o.axis("axis", "input1").map(drop),
    );
    control::register(registry);
    layout::register(registry);
    windows::register(registry);
}

/// The number of extents in a `!tosa.shape`.
fn shape_rank(ty: Type) -> Option<i64> {
    ty.as_dialect().filter(|item| item.name == "tosa.shape")?.params.get("rank")?.as_i64()
}

/// The extents of a `!tosa.shape` operand, if it is a constant.
fn shape_operand(o: View, name: &str) -> Option<Vec<i64>> {
    o.verifier.ints_attr(o.verifier.defined_by(o.verifier.named(o.op, name)?, "tosa.const_shape")?, "values")
}

fn stored(o: View, name: &str) -> Type {
    storage_type(o.ty(name).element())
}

fn same_stored(o: View, a: &'static str, b: &'static str) -> Check {
    if stored(o, a) == stored(o, b) { Ok(()) } else { o.same_element(a, b) }
}

fn operands(View { verifier: v, op }: View) -> Check {
    for &value in v.operands(op).iter().filter(|&&value| v.ty(value).is("tosa.shape")) {
        let is_known = match v.value_def(value) {
            ValueDef::Result(source, _) => v.has_trait(source, "TosaShapeOperator") || v.has(source, Traits::UNKNOWN),
            ValueDef::Argument(..) => false,
            _ => true,
        };
        require!(is_known, op => Anchor::Use(value), InvalidOp, "a shape must come from TOSA's shape ops, so that it is known at compile time");
    }
    if v.has_trait(op, "TosaShapeOperatorWithSameRanks") {
        let (operands, result) = (v.operand_types(op), v.result_type(op));
        require!(
            operands.iter().all(|ty| ty.may_equal(result)),
            op,
            ShapeMismatch,
            "all shapes must have the rank of `{result}`"
        );
    }
    Ok(())
}

/// A zero point has the element type of its tensor, and is zero unless that is `i8` or the value is `also`.
fn zero_point(o: View, name: &'static str, tensor: &'static str, also: Option<i64>) -> Check {
    same_stored(o, tensor, name)?;
    let is_allowed = match o.constant(name).and_then(|value| value.as_uniform()) {
        Some(Scalar::Int(value)) => value.is_zero() || value.width() == 8 || value.to_u64().map(|x| x as i64) == also,
        Some(Scalar::Float(value)) => value.to_f64() == 0.0,
        _ => true,
    };
    require!(is_allowed, o.op => o.anchor(name), InvalidOp, "`{name}` must be zero for elements of type `{}`", stored(o, name));
    Ok(())
}

fn constant(o: View) -> Check {
    let values = o.verifier.attr(o.op, "values").and_then(Attr::ty).unwrap_or(Type::unknown());
    require!(
        values.shaped().is_none() || values.is_tensor(),
        o.op,
        TypeConstraint,
        "the values must be a tensor, not `{values}`"
    );
    let given = values.element();
    let wanted = o.ty("output").element();
    let fits = given.may_equal(wanted)
        || wanted.as_dialect().is_some() && given.is_int() && given.width() == storage_type(wanted).width()
        || wanted.is("tosa.mxint8");
    require!(fits, o.op, TypeMismatch, "the values are of type `{given}`, but the result holds `{wanted}`");
    Ok(())
}

fn constant_shape(o: View) -> Check {
    let Some((values, rank)) = o.verifier.attr(o.op, "values").and_then(Attr::ty).zip(shape_rank(o.ty("output")))
    else {
        return Ok(());
    };
    let fits = values.dims() == Some(&[rank]) || rank == 0 && values.dims() == Some(&[1]);
    require!(fits, o.op, ShapeMismatch, "a shape of rank {rank} needs a list of {rank} values, not `{values}`");
    Ok(())
}

fn clamp(o: View) -> Check {
    let (Some(low), Some(high)) = (o.verifier.attr(o.op, "min_val"), o.verifier.attr(o.op, "max_val")) else {
        return Ok(());
    };
    let element = stored(o, "input");
    if o.ty("input").element() != element {
        return Ok(());
    }
    let fits = low.ty() == Some(element) && high.ty() == Some(element);
    require!(fits, o.op => Anchor::Attr("min_val"), TypeMismatch, "`min_val` and `max_val` must have the element type `{element}`");
    let is_ordered = match (low.as_float(), high.as_float()) {
        (Some(low), Some(high)) => low.to_f64() <= high.to_f64(),
        _ => low.as_i64().zip(high.as_i64()).is_none_or(|(low, high)| low <= high),
    };
    require!(is_ordered, o.op => Anchor::Attr("min_val"), InvalidAttribute, "`min_val` must be at most `max_val`, but they are {} and {}", low.untyped(), high.untyped());
    Ok(())
}

fn mul(o: View) -> Check {
    let (input, output) = (stored(o, "input1"), stored(o, "output"));
    same_stored(o, "input1", "input2")?;
    if output.is_int() {
        let fits = input.is_int() && input.width() <= output.width();
        require!(fits, o.op, TypeMismatch, "a product of `{input}` does not fit `{output}`");
    } else {
        o.same_element("input1", "output")?;
        let shift = o.constant("shift").and_then(|shift| shift.to_ints());
        require!(shift.is_none_or(|shift| shift == [0]), o.op => o.anchor("shift"), InvalidOp, "only a product of integers can be shifted");
    }
    for (a, b) in [("input1", "input2"), ("input1", "output"), ("input2", "output")] {
        o.same_rank(a, b)?;
    }
    let fits = broadcast_dims(o.dims("input1"), o.dims("input2")).is_some();
    require!(fits, o.op, ShapeMismatch, "`{}` and `{}` do not broadcast to one shape", o.ty("input1"), o.ty("input2"));
    Ok(())
}

fn negate(o: View) -> Check {
    same_stored(o, "input1", "output")?;
    o.same_shape("input1", "output")?;
    zero_point(o, "input1_zp", "input1", None)?;
    zero_point(o, "output_zp", "output", None)
}

fn matmul(o: View) -> Check {
    let is_quantized = |name| o.ty(name).element().as_dialect().is_some();
    if is_quantized("a") != is_quantized("b") {
        o.same_element("a", "b")?;
    } else if is_quantized("a") {
        same_stored(o, "a", "b")?;
    }
    zero_point(o, "a_zp", "a", None)?;
    zero_point(o, "b_zp", "b", None)
}

fn rescale(o: View) -> Check {
    for (tensor, point, unsigned) in
        [("input", "input_zp", "input_unsigned"), ("output", "output_zp", "output_unsigned")]
    {
        require!(stored(o, tensor).is_int(), o.op => o.anchor(tensor), TypeConstraint, "`{tensor}` must hold integers, but is `{}`", o.ty(tensor));
        zero_point(
            o,
            point,
            tensor,
            (o.int(unsigned) == 1 && stored(o, tensor).width() == Some(16)).then_some(1 << 15),
        )?;
    }
    let (wanted, found) = (if o.int("scale32") == 1 { 32 } else { 16 }, stored(o, "multiplier"));
    require!(found.width() == Some(wanted), o.op => o.anchor("multiplier"), TypeMismatch, "`scale32` calls for a multiplier of `i{wanted}`, not `{found}`");
    let channels = match (o.int("per_channel"), o.ty("input").dims()) {
        (_, None) => return Ok(()),
        (0, _) => Some(1),
        (_, Some(dims)) => dims.last().copied(),
    };
    require!(channels.is_some(), o.op, ShapeMismatch, "`per_channel` needs an input with at least one dim");
    ["multiplier", "shift"].into_iter().try_for_each(|name| o.has_shape(name, channels.as_slice()))
}

fn argmax(o: View) -> Check {
    require!(
        o.ty("output").element().is_int(),
        o.op,
        TypeConstraint,
        "the result must hold integers, but is `{}`",
        o.ty("output")
    );
    let Some(mut dims) = o.ty("input").dims().map(<[i64]>::to_vec) else { return Ok(()) };
    dims.remove(o.axis("axis", "input")?);
    o.has_shape("output", &dims)
}

fn reduce(o: View) -> Check {
    let axis = o.axis("axis", "input")?;
    o.axis("axis", "output")?;
    o.same_element("input", "output")?;
    let Some(mut dims) = o.ty("input").dims().map(<[i64]>::to_vec) else { return o.has_dim("output", axis, 1) };
    dims[axis] = 1;
    o.has_shape("output", &dims)
}

fn powers_of_two(o: View) -> Check {
    for size in [o.dim("input_real", 1), o.dim("input_real", 2)] {
        require!(
            size == DYNAMIC || size.count_ones() == 1,
            o.op,
            ShapeMismatch,
            "the height and width must be powers of two, which {size} is not"
        );
    }
    require!(o.ty("input_real").element().is_float(), o.op, TypeConstraint, "a Fourier transform needs floats");
    Ok(())
}

fn real_fourier(o: View) -> Check {
    powers_of_two(o)?;
    o.same_shape("output_real", "output_imag")?;
    let width = derived([o.dim("input_real", 2)], |[width]| width / 2 + 1);
    o.has_shape("output_real", &[o.dim("input_real", 0), o.dim("input_real", 1), width])
}
