//! Which casts, constants and selections arithmetic allows.

use crate::prelude::*;
use crate::support::view::{View, rules};
use std::cmp::Ordering;

pub fn register(registry: &mut Registry) {
    rules!(registry,
        "arith.extsi arith.extui arith.extf arith.scaling_extf" => |o| widths(o, Ordering::Greater, "wider than"),
        "arith.trunci arith.truncf arith.scaling_truncf" => |o| widths(o, Ordering::Less, "narrower than"),
        "arith.bitcast" => |o| widths(o, Ordering::Equal, "as wide as"),
        "arith.index_cast arith.index_castui" => index_cast,
        "arith.extsi arith.extui arith.extf arith.trunci arith.truncf arith.bitcast arith.index_cast arith.index_castui
         arith.sitofp arith.uitofp arith.fptosi arith.fptoui" => same_container,
        "arith.constant" => constant,
        "arith.select" => select,
    );
}

fn widths(o: View, wanted: Ordering, relation: &str) -> Check {
    let (from, to) = o.ends();
    let (from, to) = (from.element(), to.element());
    require!(
        !from.is_index() && !to.is_index(),
        o.op,
        TypeConstraint,
        "`index` has no fixed width; use `arith.index_cast`"
    );
    let fits = to.width().zip(from.width()).is_none_or(|(to, from)| to.cmp(&from) == wanted);
    require!(fits, o.op, TypeMismatch, "the result's `{to}` must be {relation} the operand's `{from}`");
    Ok(())
}

pub fn index_cast(o: View) -> Check {
    let (from, to) = o.ends();
    let fits = from.element().is_index() != to.element().is_index();
    require!(fits, o.op, TypeMismatch, "the cast goes between `index` and an integer, not from `{from}` to `{to}`");
    Ok(())
}

fn same_container(o: View) -> Check {
    let (from, to) = o.ends();
    let fits = !(from.is_tensor() && to.is_tensor()) || from.with_element(to.element()).may_equal(to);
    require!(fits, o.op, ShapeMismatch, "a cast changes only the element type, but `{from}` and `{to}` differ in more");
    Ok(())
}

fn constant(o: View) -> Check {
    let (ty, Some(value)) = (o.ty("result"), o.verifier.attr(o.op, "value")) else { return Ok(()) };
    require!(
        !ty.is_int() || ty.is_signless_int(),
        o.op,
        TypeConstraint,
        "an integer constant must be signless, not `{ty}`"
    );
    let is_string = matches!(value.kind(), AttrKind::String(..));
    require!(!is_string, o.op, InvalidAttribute, "the value must be an integer, a float or elements, not a string");
    let is_uniform = value.as_uniform().is_some() || value.as_dialect().is_some();
    require!(
        !ty.is_scalable() || is_uniform,
        o.op,
        InvalidAttribute,
        "all elements of a scalable vector must be equal"
    );
    Ok(())
}

fn select(o: View) -> Check {
    if o.ty("condition") == Type::i1() {
        return Ok(());
    }
    let result = o.ty("result");
    o.has_type("condition", if result.is_memref() { Type::i1() } else { result.with_element(Type::i1()) })
}
