use crate::prelude::*;
use crate::support::shape_rules::*;
use analysis::flow::Flow;

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;
    rules.contents.add("arith.constant", constant_contents);
    rules.contents.add("arith.index_cast index.casts", |s, op, result| {
        let (from, to) = (s.operand_type(op, 0).element().width()?, s.result_type(op).element().width()?);
        same_contents(s, op, result).filter(|_| from <= to)
    });
    // On one condition, whole tensors and buffers of any two shapes can be chosen between.
    rules.dims.add("arith.select", |s, op, result| match s.operand_type(op, 0).shaped() {
        Some(_) => common_dims(s, s.operands(op)),
        None => s.merged_dims(s.results(op)[result]),
    });
    registry.hooks.flows.add("arith.select", |ir, op| {
        ir.operand_type(op, 0)
            .shaped()
            .is_none()
            .then(|| vec![Flow { target: ir.result(op), sources: ir.operands(op)[1..].to_vec() }])
    });
}
