//! The sizes of new tensors and buffers at run time.

use crate::Registry;
use crate::support::demands::same_shapes;
use crate::support::shape_rules::{from_dynamic_sizes, like_first_operand};
use analysis::shapes::{Shapes, Sizes};
use ops::bufferization::{AllocTensor, Clone, MaterializeInDestination};

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;

    rules.dims.add(Clone::NAME, like_first_operand);
    rules.dims.add_typed(allocated_dims);
    rules.demands.add(MaterializeInDestination::NAME, same_shapes);
}

fn allocated_dims(shapes: &Shapes, allocation: AllocTensor) -> Option<Sizes> {
    match allocation.copy(shapes) {
        Some(copied) => shapes.same_as(copied),
        None => from_dynamic_sizes(shapes, allocation.op, AllocTensor::DYNAMIC_SIZES),
    }
}
