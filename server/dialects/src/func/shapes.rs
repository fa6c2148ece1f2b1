//! The sizes that a call gives are those that its callee returns. JAX passes each symbolic dim as a named argument.

use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::shapes::{Atom, NamedSize, Shapes, Size, number_count};
use ir::{Op, Value};
use ops::func::{Call, Func};
use std::sync::Arc;

/// IREE has a call of its own, which works alike.
const CALLS: [&str; 2] = [Call::NAME, "util.call"];

const GLOBAL_CONSTANT: &str = "jax.global_constant";
/// The one global constant that is no dim.
const PLATFORM_INDEX: &str = "_platform_index";

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;

    rules.callees.add(CALLS, Call::CALLEE);
    rules.dims.add(CALLS, |shapes, call, result| shapes.dims_of_call(call, result));
    rules.contents.add(CALLS, |shapes, call, result| shapes.contents_of_call(call, result));
    rules.names.add(Func::NAME, name_of_argument);
}

fn name_of_argument(shapes: &Shapes, function: Op, argument: Value) -> Option<Size> {
    let (_, position) = shapes.as_parameter(argument)?;
    let attrs = shapes.attr(function, Func::ARG_ATTRS)?.as_array()?.get(position)?.as_dictionary()?;
    let name = attrs.get(GLOBAL_CONSTANT)?.as_str()?;
    ensure(!name.is_empty() && name != PLATFORM_INDEX && number_count(shapes.ty(argument)) == Some(1))?;

    // JAX refuses an input in which a symbolic dim is 0.
    Some(Atom::Named(Arc::new(NamedSize { name: name.into(), least: 1 })).into())
}
