//! The sizes that a call gives are those that its callee returns.

use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::shapes::{Shapes, Sizes};
use ir::Op;
use ops::func::Call;

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;

    rules.dims.add(Call::NAME, dims_of_call);
    rules.contents.add(Call::NAME, contents_of_call);
}

fn dims_of_call(shapes: &Shapes, call: Op, result: usize) -> Option<Sizes> {
    shapes.of_call(call, result)
}

/// For any other result than an index, `of_call` gives the dims.
fn contents_of_call(shapes: &Shapes, call: Op, result: usize) -> Option<Sizes> {
    ensure(shapes.ty(shapes.results(call)[result]).is_index())?;
    shapes.of_call(call, result)
}
