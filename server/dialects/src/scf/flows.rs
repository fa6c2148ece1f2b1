//! Which values loops and conditionals hand on, and which loops certainly run more than once.

use crate::Registry;
use analysis::flow::{self, Flow, positional, yielded};
use analysis::fold::literal;
use ir::{Int, Op};
use ods::Ir;
use ops::TypedOp;
use ops::scf::{ExecuteRegion, For, If, IndexSwitch, While};

pub fn register(registry: &mut Registry) {
    registry.hooks.buffers.repeats_certainly.add(For::NAME, repeats_certainly);

    let flows = &mut registry.hooks.flows;
    flows.add([If::NAME, IndexSwitch::NAME, ExecuteRegion::NAME], flow::from_every_region);
    flows.add(For::NAME, flows_of_for);
    flows.add(While::NAME, flows_of_while);
}

fn flows_of_for(ir: &Ir, op: Op) -> Option<Vec<Flow>> {
    flow::of_loop(ir, op, For::cast(ir, op)?.init_args(ir))
}

fn flows_of_while(ir: &Ir, op: Op) -> Option<Vec<Flow>> {
    let while_loop = While::cast(ir, op)?;
    let before = ir.entry(while_loop.before(ir))?;
    let after = ir.entry(while_loop.after(ir))?;

    // The first operand of `scf.condition` is the condition itself.
    let (_, forwarded) = yielded(ir, op, 0)?.split_first()?;
    let next = yielded(ir, op, 1)?;

    let mut flows = positional(ir.args(before), &[while_loop.inits(ir), next])?;
    flows.extend(positional(ir.args(after), &[forwarded])?);
    flows.extend(positional(while_loop.results(ir), &[forwarded])?);
    Some(flows)
}

fn repeats_certainly(ir: &Ir, op: Op) -> Option<bool> {
    let for_loop = For::cast(ir, op)?;
    let read = if for_loop.unsigned_cmp(ir) { Int::unsigned } else { Int::signed };
    let number = |value| literal(ir, value)?.as_int().map(read);

    let lower = number(for_loop.lower_bound(ir))?;
    let upper = number(for_loop.upper_bound(ir))?;
    let step = number(for_loop.step(ir))?;
    Some(step > 0.into() && lower + step < upper)
}
