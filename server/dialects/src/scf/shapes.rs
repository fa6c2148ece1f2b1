use crate::prelude::*;
use passes::flow::{self, Flow, positional, yielded};

pub fn register(registry: &mut Registry) {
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
