//! Which casts, constants and selections arithmetic allows.

use super::fold::CASTS;
use crate::Registry;
use crate::support::view::View;
use analysis::require;
use analysis::verify::Check;
use ir::{AttrKind, Type};
use ops::arith::{
    Bitcast, Constant, Extf, Extsi, Extui, IndexCast, IndexCastui, ScalingExtf, ScalingTruncf, Select, Truncf, Trunci,
};
use std::cmp::Ordering;

pub fn register(registry: &mut Registry) {
    registry.verifier([Extsi::NAME, Extui::NAME, Extf::NAME, ScalingExtf::NAME], verify_extension);
    registry.verifier([Trunci::NAME, Truncf::NAME, ScalingTruncf::NAME], verify_truncation);
    registry.verifier(Bitcast::NAME, verify_bitcast);
    registry.verifier([IndexCast::NAME, IndexCastui::NAME], verify_index_cast);
    registry.verifier(CASTS, verify_same_container);

    registry.typed_verifier(verify_constant);
    registry.typed_verifier(verify_select);
}

fn verify_extension(view: View) -> Check {
    verify_widths(view, Ordering::Greater, "wider than")
}

fn verify_truncation(view: View) -> Check {
    verify_widths(view, Ordering::Less, "narrower than")
}

fn verify_bitcast(view: View) -> Check {
    verify_widths(view, Ordering::Equal, "as wide as")
}

/// `wanted` is how the result's width compares to the operand's, and `relation` says so in words.
fn verify_widths(view: View, wanted: Ordering, relation: &str) -> Check {
    let (operand, result) = view.ends();
    let from = operand.element();
    let to = result.element();

    let fits = to.width().zip(from.width()).is_none_or(|(to, from)| to.cmp(&from) == wanted);
    require!(fits, view.op, TypeMismatch, "the result's `{to}` must be {relation} the operand's `{from}`");
    Ok(())
}

pub fn verify_index_cast(view: View) -> Check {
    let (from, to) = view.ends();

    let fits = from.element().is_index() != to.element().is_index();
    require!(fits, view.op, TypeMismatch, "the cast goes between `index` and an integer, not from `{from}` to `{to}`");
    Ok(())
}

/// The definitions allow shapes that are only compatible, and say nothing of encodings.
fn verify_same_container(view: View) -> Check {
    let (from, to) = view.ends();
    if !from.is_tensor() || !to.is_tensor() {
        return Ok(());
    }

    require!(
        from.with_element(to.element()).may_equal(to),
        view.op,
        ShapeMismatch,
        "a cast changes only the element type, but `{from}` and `{to}` differ in more"
    );
    Ok(())
}

fn verify_constant(view: View, constant: Constant) -> Check {
    let Some(value) = constant.value(view.ir()) else { return Ok(()) };
    let ty = constant.result_type(view.ir());

    let has_sign = ty.is_int() && !ty.is_signless_int();
    require!(!has_sign, view.op, TypeConstraint, "an integer constant must be signless, not `{ty}`");

    let is_string = matches!(value.kind(), AttrKind::String(..));
    require!(!is_string, view.op, InvalidAttribute, "the value must be an integer, a float or elements, not a string");

    let may_be_splat = value.as_uniform().is_some() || value.as_dialect().is_some();
    let fits = may_be_splat || !ty.is_scalable();
    require!(fits, view.op, InvalidAttribute, "all elements of a scalable vector must be equal");
    Ok(())
}

/// The condition is one flag, or a flag for each element of a vector or a tensor.
fn verify_select(view: View, select: Select) -> Check {
    if select.condition_type(view.ir()) == Type::i1() {
        return Ok(());
    }

    let result = select.result_type(view.ir());
    let wanted = if result.is_memref() { Type::i1() } else { result.with_element(Type::i1()) };
    view.has_type(Select::CONDITION, wanted)
}
