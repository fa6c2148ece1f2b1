use crate::prelude::*;
use crate::support::demands;
use crate::support::shape_rules::*;

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;
    rules.dims.add("memref.alloc memref.alloca", |s, op, _| from_dynamic_sizes(s, op, "dynamicSizes"));
    rules.dims.add("memref.realloc", |s, op, _| from_dynamic_sizes(s, op, "dynamicResultSize"));
    rules.dims.add("memref.view", |s, op, _| from_dynamic_sizes(s, op, "sizes"));
    rules.dims.add("memref.subview", of_slice);
    rules.dims.add("memref.reinterpret_cast", |s, op, _| known(listed(s, op, "static_sizes", "sizes")?));
    rules.dims.add("memref.collapse_shape", collapsed);
    rules.dims.add("memref.expand_shape", expanded);
    rules.dims.add("memref.distinct_objects", |s, op, result| s.same_as(*s.operands(op).get(result)?));
    rules.dims.add("memref.transpose", |s, op, _| {
        let order = s.attr(op, "permutation")?.as_map()?.projected_dims()?;
        Some(order.into_iter().map(|dim| s.dim(s.operand(op, 0), dim)).collect())
    });
    rules.contents.add("memref.dim", dim_of);
    rules.contents.add("memref.rank", rank_of);
    // The base, the offset, then the sizes and the strides.
    rules.contents.add("memref.extract_strided_metadata", |s, op, result| {
        known([s.dim(s.operand(op, 0), result.checked_sub(2)?)?])
    });
    rules.demands.add("memref.copy", demands::same_shapes);
    rules.demands.add("memref.expand_shape memref.collapse_shape", demands::same_count);
    rules.demands.add("memref.load memref.store memref.atomic_rmw memref.generic_atomic_rmw", demands::indices_within);
    rules.demands.add("memref.subview", demands::slice_within);
    registry.hooks.flows.add("memref.alloca_scope", analysis::flow::from_every_region);
}
