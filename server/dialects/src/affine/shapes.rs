use crate::prelude::*;
use crate::support::shape_rules::*;
use analysis::flow;

pub fn register(registry: &mut Registry) {
    registry.hooks.buffers.repeats_certainly.add("affine.for", affine_loop_repeats);
    let contents = &mut registry.hooks.shapes.contents;
    contents.add("affine.apply affine.min", |s, op, _| reduced(s, op, Operation::Min));
    contents.add("affine.max", |s, op, _| reduced(s, op, Operation::Max));
    registry.hooks.flows.add("affine.for", |ir, op| flow::of_loop(ir, op, ir.group(op, "inits")));
    registry.hooks.flows.add("affine.if", flow::from_every_region);
}

fn reduced(s: &Shapes, op: Op, operation: Operation) -> Option<Sizes> {
    let (map, inputs) =
        (s.attr(op, "map")?.as_map()?, s.operands(op).iter().map(|&operand| s.index(operand)).collect::<Vec<_>>());
    let results = map.results.iter().map(|result| Size::of_affine(result, map.dims, &inputs));
    known(results.reduce(|a, b| a?.apply(operation, &b?))?)
}

fn affine_loop_repeats(ir: &Ir, op: Op) -> Option<bool> {
    let [lower, upper] = super::ranges::constant_bounds(ir, op);
    Some(lower?.checked_add(ir.int_attr(op, "step")?)? < upper?)
}
