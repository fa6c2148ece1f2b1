//! Runs the branches of `cf`, and those of other dialects that have the same parts.

use crate::Registry;
use analysis::execution::{Datum, Machine, Reason, Run, Supported, Terminator};
use ir::{Attr, Op, Scalar};
use ops::cf::{Assert, Br, CondBr, Switch};

pub const JUMP: Terminator = Terminator::Branch(|_, _| Ok(0));
pub const TEST: Terminator = Terminator::Branch(tested_successor);
pub const SWITCH: Terminator = Terminator::Branch(matching_successor);

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;

    semantics.terminators.add(Br::NAME, JUMP);
    semantics.terminators.add(CondBr::NAME, TEST);
    semantics.terminators.add(Switch::NAME, SWITCH);
    semantics.executors.add_typed(run_assert);
}

fn tested_successor(machine: &mut Machine, op: Op) -> Run<usize> {
    Ok(usize::from(!machine.flag(machine.ir.operand(op, 0))?))
}

/// The default comes before the cases.
fn matching_successor(machine: &mut Machine, op: Op) -> Run<usize> {
    let tested = Some(Scalar::Int(machine.int(machine.ir.operand(op, 0))?));
    let Some(cases) = machine.ir.attr(op, Switch::CASE_VALUES).and_then(Attr::as_dense) else { return Ok(0) };

    Ok((0..cases.len()).position(|case| cases.get(case) == tested).map_or(0, |case| case + 1))
}

fn run_assert(machine: &mut Machine, assert: Assert) -> Run<Vec<Datum>> {
    if machine.flag(assert.arg(machine.ir))? {
        return Ok(Vec::new());
    }
    Err(Reason::Failed(assert.msg(machine.ir).supported()?.into()).into())
}
