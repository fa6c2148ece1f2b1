//! The sizes that maps compute, and the values that loops and conditionals hand on.

use super::bounds::{constant_lower_bound, constant_upper_bound};
use super::loops::applied_map;
use crate::Registry;
use crate::support::shape_rules::known;
use analysis::flow::{self, Flow};
use analysis::shapes::{Operation, Shapes, Sizes};
use ir::Op;
use ods::Ir;
use ops::TypedOp;
use ops::affine::{Apply, For, If, Max, Min};

pub fn register(registry: &mut Registry) {
    let hooks = &mut registry.hooks;

    // The one result of `affine.apply` is its own minimum.
    hooks.shapes.contents.add([Apply::NAME, Min::NAME], |shapes, op, _| contents_of_map(shapes, op, Operation::Min));
    hooks.shapes.contents.add(Max::NAME, |shapes, op, _| contents_of_map(shapes, op, Operation::Max));

    hooks.flows.add(For::NAME, flows_of_for);
    hooks.flows.add(If::NAME, flow::from_every_region);
    hooks.buffers.repeats_certainly.add(For::NAME, repeats_certainly);
}

/// The map's results, combined by `operation`.
fn contents_of_map(shapes: &Shapes, op: Op, operation: Operation) -> Option<Sizes> {
    known([shapes.bound(&applied_map(shapes, op)?, operation)?])
}

fn flows_of_for(ir: &Ir, op: Op) -> Option<Vec<Flow>> {
    flow::of_loop(ir, op, For::cast(ir, op)?.inits(ir))
}

fn repeats_certainly(ir: &Ir, op: Op) -> Option<bool> {
    let for_loop = For::cast(ir, op)?;

    let second_value = constant_lower_bound(ir, for_loop)?.checked_add(for_loop.step(ir)?)?;
    Some(second_value < constant_upper_bound(ir, for_loop)?)
}
