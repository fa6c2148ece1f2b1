//! Runs the control flow, calls and tuples of HLO.

mod body;
mod reductions;
mod sort;

use super::{MHLO, STABLEHLO};
use crate::Registry;
use crate::support::execution::{pass_on, test_then_run};
use analysis::execution::{Datum, Machine, Reason, Run, Stop, Supported, Terminator};
use analysis::fold::uniform;
use ir::{Attr, Op};
use ods::TypedOp;
use ops::stablehlo::{
    AfterAll, Case, Composite, CreateToken, CustomCall, GetTupleElement, If, OptimizationBarrier, PartitionId,
    ReplicaId, Return, Tuple, While,
};

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;
    semantics.specialized_dialects.extend([STABLEHLO, MHLO, "chlo"]);
    semantics.terminators.add(Return::NAMES, Terminator::Yield);

    let executors = &mut semantics.executors;
    executors.add(While::NAMES, test_then_run);
    executors.add_typed(run_if);
    executors.add_typed(run_case);
    executors.add_typed(run_composite);
    executors.add(CustomCall::NAMES, run_custom_call);

    executors.add(OptimizationBarrier::NAMES, pass_on);
    executors.add([AfterAll::NAMES, CreateToken::NAMES], |_, _| Ok(vec![Attr::unit().into()]));
    executors.add([PartitionId::NAMES, ReplicaId::NAMES], only_process);
    executors.add_typed(make_tuple);
    executors.add_typed(get_member);

    reductions::register(executors);
    executors.add_typed(sort::sort);
}

fn run_if(machine: &mut Machine, branch: If) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let taken = if machine.flag(branch.pred(ir))? { branch.true_branch(ir) } else { branch.false_branch(ir) };
    machine.run_region(taken, Vec::new())
}

/// The last branch is also the default.
fn run_case(machine: &mut Machine, case: Case) -> Run<Vec<Datum>> {
    let branches = case.branches(machine.ir);
    let index = usize::try_from(machine.index(case.index(machine.ir))?).ok();

    let taken = index.and_then(|index| branches.get(index)).or(branches.last());
    machine.run_region(*taken.supported()?, Vec::new())
}

fn run_composite(machine: &mut Machine, composite: Composite) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    machine.call(composite.op, composite.decomposition(ir).supported()?, machine.data(composite.inputs(ir)))
}

/// Only the targets that JAX adds to a program are known.
fn run_custom_call(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let ir = machine.ir;

    match ir.attr(op, CustomCall::CALL_TARGET_NAME).and_then(Attr::as_str).supported()? {
        "Sharding" => pass_on(machine, op),
        "shape_assertion" => check_shape_assertion(machine, op),
        target => Err(Stop::unsupported(format!("calls `{target}`, which is outside the file"))),
    }
}

/// The message has `{0}` and so on for the operands after the condition.
fn check_shape_assertion(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let (&condition, arguments) = machine.ir.operands(op).split_first().supported()?;
    if machine.flag(condition)? {
        return Ok(Vec::new());
    }

    let mut message = machine.ir.attr(op, "error_message").and_then(Attr::as_str).supported()?.to_owned();
    for (index, number) in machine.indices(arguments)?.into_iter().enumerate() {
        message = message.replace(&format!("{{{index}}}"), &number.to_string());
    }
    Err(Reason::Failed(message).into())
}

fn only_process(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    machine.choose("differs from one process to the next")?;
    Ok(vec![uniform(machine.ir.result_type(op), 0).supported()?.into()])
}

fn make_tuple(machine: &mut Machine, tuple: Tuple) -> Run<Vec<Datum>> {
    let members = machine.data(tuple.val(machine.ir));
    let members: Vec<Attr> = members.iter().map(|member| member.constant().cloned()).collect::<Run<_>>()?;

    // Tuples of tuples double in size with each op.
    machine.spend(members.iter().map(weight).sum())?;
    Ok(vec![Attr::array(members).into()])
}

fn weight(member: &Attr) -> u64 {
    1 + member.as_array().unwrap_or_default().iter().map(weight).sum::<u64>()
}

fn get_member(machine: &mut Machine, get: GetTupleElement) -> Run<Vec<Datum>> {
    let tuple = machine.datum(get.operand(machine.ir));
    let index = get.index(machine.ir).supported()? as usize;

    Ok(vec![tuple.constant()?.as_array().and_then(|members| members.get(index)).supported()?.clone().into()])
}
