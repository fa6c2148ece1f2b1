//! Runs calls.

use crate::Registry;
use crate::support::execution::call;
use analysis::execution::{Datum, Machine, Run, Terminator};
use ops::func::{Call, CallIndirect, Return};

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;

    semantics.terminators.add(Return::NAME, Terminator::Yield);
    semantics.executors.add(Call::NAME, |machine, op| call(machine, op, machine.ir.operands(op)));
    semantics.executors.add_typed(run_indirect_call);
}

fn run_indirect_call(machine: &mut Machine, call: CallIndirect) -> Run<Vec<Datum>> {
    let callee = machine.datum(call.callee(machine.ir));
    machine.call(call.op, callee.constant()?, machine.data(call.callee_operands(machine.ir)))
}
