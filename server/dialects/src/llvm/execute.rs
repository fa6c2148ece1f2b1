//! Runs the branches and calls of the LLVM dialect. Its pointers are not modelled.

use crate::Registry;
use crate::cf::execute::{JUMP, SWITCH, TEST};
use crate::support::execution::{call, select};
use crate::ub::execute::UNREACHABLE;
use analysis::execution::{Datum, Machine, Run, Stop, Supported, Terminator};
use ir::Attr;
use ops::llvm::{Br, Call, CondBr, Freeze, Func, Return, Select, Switch, Unreachable};

/// With any other linkage, the linker may put another body in the function's place.
const FINAL_LINKAGES: [&str; 6] =
    ["external", "internal", "private", "linkonce_odr", "weak_odr", "available_externally"];

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;

    semantics.terminators.add(Return::NAME, Terminator::Yield);
    semantics.terminators.add(Br::NAME, JUMP);
    semantics.terminators.add(CondBr::NAME, TEST);
    semantics.terminators.add(Switch::NAME, SWITCH);
    semantics.terminators.add(Unreachable::NAME, UNREACHABLE);

    semantics.executors.add(Select::NAME, select);
    semantics.executors.add_typed(run_call);
    semantics.executors.add_typed(freeze);
}

fn run_call(machine: &mut Machine, op: Call) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let callee =
        op.callee(ir).ok_or_else(|| Stop::unsupported("calls through a pointer, which cannot be evaluated"))?;

    let linkage = ir.attr(machine.symbol(op.op, callee)?, Func::LINKAGE).map(Attr::untyped);
    let is_final = |linkage: String| FINAL_LINKAGES.iter().any(|name| linkage.ends_with(&format!("<{name}>")));
    if !linkage.is_none_or(is_final) {
        machine.choose("calls a function that the linker may replace")?;
    }

    call(machine, op.op, op.callee_operands(ir))
}

/// Poison becomes zero.
fn freeze(machine: &mut Machine, freeze: Freeze) -> Run<Vec<Datum>> {
    let value = machine.datum(freeze.val(machine.ir));

    match value.known()? {
        Datum::Constant(constant) => constant.ty().supported().map(drop)?,
        _ => machine.choose("may give any value for poison")?,
    }
    Ok(vec![value.frozen(freeze.res_type(machine.ir))?.into()])
}
