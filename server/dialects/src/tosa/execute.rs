//! Runs the control flow and the variables of `tosa`.

use super::DIALECT;
use crate::Registry;
use crate::support::execution::test_then_run;
use analysis::execution::{Datum, Machine, Run, Supported, Terminator};
use ir::{Attr, Op, Type};
use ods::TypedOp;
use ops::tosa::{CondIf, Variable, VariableRead, VariableWrite, WhileLoop, Yield};

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;
    semantics.specialized_dialects.push(DIALECT);
    semantics.terminators.add(Yield::NAME, Terminator::Yield);

    let executors = &mut semantics.executors;
    executors.add(WhileLoop::NAME, test_then_run);
    executors.add_typed(run_if);
    executors.add_typed(read_variable);
    executors.add_typed(write_variable);
}

/// A branch may leave out the arguments for the inputs.
fn run_if(machine: &mut Machine, branch: CondIf) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let taken = if machine.flag(branch.condition(ir))? { branch.then_graph(ir) } else { branch.else_graph(ir) };

    let mut inputs = machine.data(branch.input_list(ir));
    inputs.truncate(ir.entry(taken).map_or(0, |entry| ir.args(entry).len()));
    machine.run_region(taken, inputs)
}

fn variable(machine: &Machine, access: Op, name: Option<&str>) -> Run<Variable> {
    machine.check_globals_are_known()?;
    Variable::cast(machine.ir, machine.symbol(access, &Attr::symbol(name.supported()?))?).supported()
}

fn read_variable(machine: &mut Machine, read: VariableRead) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let variable = variable(machine, read.op, read.name(ir))?;
    let ty: Type = read.output1_type(ir);

    let initial = |machine: &mut Machine| match variable.initial_value(ir) {
        Some(initial) => machine.datum_of(initial.clone(), ty),
        None => Ok(Datum::poison(ty)),
    };
    Ok(vec![machine.global(variable.op, initial)?])
}

fn write_variable(machine: &mut Machine, write: VariableWrite) -> Run<Vec<Datum>> {
    let variable = variable(machine, write.op, write.name(machine.ir))?;
    machine.set_global(variable.op, machine.datum(write.input1(machine.ir)));
    Ok(Vec::new())
}
