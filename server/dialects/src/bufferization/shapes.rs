use crate::prelude::*;
use crate::support::demands;
use crate::support::shape_rules::*;

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;
    rules.dims.add("bufferization.clone", like_first_operand);
    rules.dims.add("bufferization.alloc_tensor", |s, op, _| {
        s.named(op, "copy").map_or_else(|| from_dynamic_sizes(s, op, "dynamic_sizes"), |copied| s.same_as(copied))
    });
    rules.demands.add("bufferization.materialize_in_destination", demands::same_shapes);
}
