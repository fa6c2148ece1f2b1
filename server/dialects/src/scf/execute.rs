//! Runs the loops and branches of `scf`. Parallel loops run in the order of their counters.

use super::{FORALL_BOUNDS, PARALLEL_BOUNDS};
use crate::Registry;
use crate::support::execution::{for_each_trip, is_true, numbers, run_only_region, tensor_of, trip_count};
use crate::support::index_list::mixed;
use crate::tensor::execute::write_slice;
use analysis::execution::{Datum, Machine, Run, Supported, Terminator};
use ir::{Attr, Int, Scalar, Value};
use ods::{Defined, TypedOp};
use ops::scf::{
    Condition, ExecuteRegion, For, Forall, ForallInParallel, If, IndexSwitch, Parallel, Reduce, ReduceReturn, While,
    Yield,
};
use ops::tensor::ParallelInsertSlice;

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;

    let terminators = [Yield::NAME, Condition::NAME, Reduce::NAME, ReduceReturn::NAME, ForallInParallel::NAME];
    semantics.terminators.add(terminators, Terminator::Yield);

    let executors = &mut semantics.executors;
    executors.add(ExecuteRegion::NAME, run_only_region);
    executors.add_typed(run_if);
    executors.add_typed(run_switch);
    executors.add_typed(run_for);
    executors.add_typed(run_while);
    executors.add_typed(run_parallel);
    executors.add_typed(run_forall);
}

fn run_if(machine: &mut Machine, branch: If) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let taken = if machine.flag(branch.condition(ir))? { branch.then_region(ir) } else { branch.else_region(ir) };
    machine.run_region(taken, Vec::new())
}

fn run_switch(machine: &mut Machine, switch: IndexSwitch) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let tested = machine.index(switch.arg(ir))?;

    let case = switch.cases(ir).supported()?.iter().position(|&case| case == tested);
    machine.run_region(case.map_or(switch.default_region(ir), |case| switch.case_regions(ir)[case]), Vec::new())
}

fn run_for(machine: &mut Machine, for_loop: For) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let ty = for_loop.step_type(ir);
    let width = ty.width().supported()?;

    let number = |bound: Value| {
        let int = machine.int(bound)?;
        if for_loop.unsigned_cmp(ir) { int.to_u64().map(i128::from) } else { int.to_i64().map(i128::from) }.supported()
    };
    let lower = number(for_loop.lower_bound(ir))?;
    let step = number(for_loop.step(ir))?;
    let trips = trip_count(lower, number(for_loop.upper_bound(ir))?, step)?;

    let mut carried = machine.data(for_loop.init_args(ir));
    for trip in 0..trips {
        let counter = Int::from_i128(width, lower + i128::from(trip) * step);
        carried.insert(0, Attr::constant(ty, Scalar::Int(counter)).into());
        carried = machine.run_trip(for_loop.region(ir), carried)?;
    }
    Ok(carried)
}

fn run_while(machine: &mut Machine, while_loop: While) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let mut carried = machine.data(while_loop.inits(ir));

    loop {
        let mut passed = machine.run_region(while_loop.before(ir), carried)?;
        let goes_on = is_true(passed.first())?;

        passed.remove(0);
        if !goes_on {
            return Ok(passed);
        }
        carried = machine.run_region(while_loop.after(ir), passed)?;
    }
}

fn run_parallel(machine: &mut Machine, parallel: Parallel) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    machine.choose("may combine its trips in any order")?;

    let [lower, upper, steps] = PARALLEL_BOUNDS.map(|group| machine.indices(ir.group(parallel.op, group)));
    let terminator = ir.body(parallel.op, 0).and_then(|body| ir.last_op(body)).supported()?;
    let mut totals = machine.data(parallel.init_vals(ir));

    for_each_trip(machine, [lower?, upper?, steps?], |machine, counters| {
        let parts = machine.run_region(parallel.region(ir), counters)?;

        for ((total, part), &reduction) in totals.iter_mut().zip(parts).zip(ir.regions(terminator)) {
            *total = machine.run_region(reduction, vec![total.clone(), part])?.pop().supported()?;
        }
        Ok(())
    })?;
    Ok(totals)
}

/// Each trip sees the outputs as they were before the loop.
fn run_forall(machine: &mut Machine, forall: Forall) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    machine.choose("may run its trips in any order")?;

    let bound = |(list, group)| numbers(machine, &mixed(ir, forall.op, list, group).supported()?);
    let [lower, upper, steps] = FORALL_BOUNDS.map(bound);

    let body = ir.body(forall.op, 0).supported()?;
    let terminator = ir.last_op(body).supported()?;
    let outputs = machine.data(forall.outputs(ir));
    let shared = &ir.args(body)[ir.args(body).len() - outputs.len()..];

    let copy = |(output, &value)| machine.destination(output, ir.ty(value));
    let targets: Vec<_> = outputs.iter().zip(shared).map(copy).collect::<Run<_>>()?;

    for_each_trip(machine, [lower?, upper?, steps?], |machine, counters| {
        machine.run_region(forall.region(ir), [counters, outputs.clone()].concat())?;

        for op in ir.children(terminator) {
            machine.check_is_valid(op)?;
            let insert = ParallelInsertSlice::cast(ir, op).supported()?;
            let target = shared.iter().position(|&argument| argument == insert.dest(ir)).supported()?;
            write_slice(machine, op, &targets[target]).map_err(|stop| stop.at(op))?;
        }
        Ok(())
    })?;

    targets.iter().zip(shared).map(|(target, &value)| tensor_of(machine, target, ir.ty(value))).collect()
}
