use crate::prelude::*;
use analysis::flow::{self, Flow, positional, yielded};

pub fn register(registry: &mut Registry) {
    registry.hooks.buffers.repeats_certainly.add("scf.for", scf_loop_repeats);
    let flows = &mut registry.hooks.flows;
    flows.add("scf.if scf.index_switch scf.execute_region", flow::from_every_region);
    flows.add("scf.for", |ir, op| flow::of_loop(ir, op, ir.group(op, "initArgs")));
    flows.add("scf.while", of_while);
}

fn of_while(ir: &Ir, op: Op) -> Option<Vec<Flow>> {
    let passed_on = yielded(ir, op, 0)?.get(1..)?;
    let before = positional(ir.args(ir.body(op, 0)?), &[ir.operands(op), yielded(ir, op, 1)?])?;
    let after = positional(&[ir.args(ir.body(op, 1)?), ir.results(op)].concat(), &[&[passed_on, passed_on].concat()])?;
    Some(before.into_iter().chain(after).collect())
}

fn scf_loop_repeats(ir: &Ir, op: Op) -> Option<bool> {
    let is_unsigned = ir.attr(op, "unsignedCmp").is_some();
    let bound = |position: usize| {
        let constant = analysis::fold::literal(ir, *ir.operands(op).get(position)?)?;
        constant.as_int().map(if is_unsigned { Int::unsigned } else { Int::signed })
    };

    let lower = bound(0)?;
    let upper = bound(1)?;
    let step = bound(2)?;
    Some(step > 0.into() && lower + step < upper)
}
