//! The rules of complex constants and casts.

use crate::prelude::*;
use crate::shared::view::{View, rules};

pub fn register(registry: &mut Registry) {
    rules!(registry, "complex.constant" => constant, "complex.bitcast" => bitcast);
}

fn constant(o: View) -> Check {
    let parts = o.v.attr(o.op, "value").and_then(Attr::as_array).unwrap_or_default();
    let part = o.ty("complex").complex_element().unwrap_or(Type::unknown());
    let fits = parts.len() == 2 && parts.iter().all(|value| value.ty().is_some_and(|ty| ty.may_equal(part)));
    require!(fits, o.op, InvalidAttribute, "the value must be a real and an imaginary part of type `{part}`");
    Ok(())
}

fn bitcast(o: View) -> Check {
    let (from, to) = o.ends();
    let bits =
        |ty: Type| ty.complex_element().map_or(ty.width().filter(|_| !ty.is_index()), |part| Some(2 * part.width()?));
    let one_is_complex = from.complex_element().is_some() != to.complex_element().is_some();
    let fits = from.may_equal(to) || one_is_complex && bits(from).is_some() && bits(from) == bits(to);
    require!(
        fits,
        o.op,
        TypeMismatch,
        "the cast goes between a complex type and a number of its width, not from `{from}` to `{to}`"
    );
    Ok(())
}
