use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;
    rules.dims.add("func.call", |s, op, result| s.of_call(op, result));
    rules
        .contents
        .add("func.call", |s, op, result| s.ty(s.results(op)[result]).is_index().then(|| s.of_call(op, result))?);
}
