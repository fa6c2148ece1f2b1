//! The rules that every TOSA program must keep. Profiles and levels are for a target to check, so they are left out.

mod arithmetic;
mod control;
mod layout;
mod windows;

use super::shape_type::{is_shape, shape_rank};
use crate::Registry;
use crate::quant::syntax::storage_type;
use crate::support::view::View;
use analysis::require;
use analysis::verify::{Anchor, Check, Verifier};
use ir::{Attr, Op, Scalar, Traits, Type, ValueDef};
use ods::{Defined, TypedOp};
use ops::tosa::{Const, ConstShape, Dim};

pub fn register(registry: &mut Registry) {
    registry.hooks.verifiers.traits.push(("TosaOp", verify_shape_operands));
    registry.hooks.verifiers.traits.push(("TosaShapeOperatorWithSameRanks", verify_same_ranks));

    registry.typed_verifier(verify_constant);
    registry.typed_verifier(verify_constant_shape);
    registry.typed_verifier(verify_dim);

    arithmetic::register(registry);
    control::register(registry);
    layout::register(registry);
    windows::register(registry);
}

fn verify_shape_operands(verifier: &Verifier, op: Op) -> Check {
    for &shape in verifier.operands(op).iter().filter(|&&operand| is_shape(verifier.ty(operand))) {
        let may_be_known = match verifier.value_def(shape) {
            ValueDef::Result(source, _) => {
                verifier.has_trait(source, "TosaShapeOperator") || verifier.has(source, Traits::UNKNOWN)
            }
            ValueDef::Argument(..) => false,
            _ => true,
        };
        require!(
            may_be_known,
            op => Anchor::Use(shape),
            InvalidOp,
            "a shape must come from TOSA's shape ops, so that it is known at compile time"
        );
    }
    Ok(())
}

fn verify_same_ranks(verifier: &Verifier, op: Op) -> Check {
    let result = verifier.result_type(op);

    let fits = verifier.operand_types(op).iter().all(|ty| ty.may_equal(result));
    require!(fits, op, ShapeMismatch, "all shapes must have the rank of `{result}`");
    Ok(())
}

fn verify_constant(view: View, constant: Const) -> Check {
    let values = constant.values(view.ir()).and_then(Attr::ty).unwrap_or(Type::unknown());
    let is_tensor = values.shaped().is_none() || values.is_tensor();
    require!(is_tensor, view.op, TypeConstraint, "the values must be a tensor, not `{values}`");

    let given = values.element();
    let wanted = constant.output_type(view.ir()).element();
    let is_stored_form =
        wanted.as_dialect().is_some() && given.is_int() && given.width() == storage_type(wanted).width();

    let fits = given.may_equal(wanted) || is_stored_form || wanted.is("tosa.mxint8");
    require!(fits, view.op, TypeMismatch, "the values are of type `{given}`, but the result holds `{wanted}`");
    Ok(())
}

fn verify_constant_shape(view: View, constant: ConstShape) -> Check {
    let ir = view.ir();
    let Some(values) = ir.attr(view.op, ConstShape::VALUES).and_then(Attr::ty) else { return Ok(()) };
    let Some(rank) = shape_rank(constant.output_type(ir)) else { return Ok(()) };

    let fits = values.dims() == Some(&[rank]) || rank == 0 && values.dims() == Some(&[1]);
    require!(fits, view.op, ShapeMismatch, "a shape of rank {rank} needs a list of {rank} values, not `{values}`");
    Ok(())
}

fn verify_dim(view: View, _: Dim) -> Check {
    view.axis(Dim::AXIS, Dim::INPUT1)?;
    Ok(())
}

/// The extents of a `!tosa.shape` operand, if it is a constant.
fn constant_extents(view: View, name: &str) -> Option<Vec<i64>> {
    let ir = view.ir();
    ConstShape::defining(ir, ir.named(view.op, name)?)?.values(ir)
}

/// The type in which the elements of an operand or a result are stored, which differs if they are quantized.
fn stored_type(view: View, name: &str) -> Type {
    storage_type(view.ty(name).element())
}

fn same_stored_type(view: View, first: &'static str, second: &'static str) -> Check {
    if stored_type(view, first) == stored_type(view, second) {
        return Ok(());
    }
    view.same_element(first, second)
}

/// A zero point has the element type of its tensor, and is zero unless that is `i8`.
fn check_zero_point(view: View, name: &'static str, tensor: &'static str) -> Check {
    check_zero_point_or(view, name, tensor, 0)
}

/// As `check_zero_point`, with one more number that is allowed.
fn check_zero_point_or(view: View, name: &'static str, tensor: &'static str, allowed: u64) -> Check {
    same_stored_type(view, tensor, name)?;

    let is_allowed = match view.constant(name).and_then(|value| value.as_uniform()) {
        Some(Scalar::Int(int)) => int.is_zero() || int.width() == 8 || int.to_u64() == Some(allowed),
        Some(Scalar::Float(float)) => float.to_f64() == 0.0,
        _ => true,
    };
    require!(
        is_allowed,
        view.op => view.anchor(name),
        InvalidOp,
        "`{name}` must be zero for elements of type `{}`",
        stored_type(view, name)
    );
    Ok(())
}
