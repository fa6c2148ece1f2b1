//! Runs the ops of `shape` that hold a region, ask a value for its shape, or may fail.

use super::extents::extent_tensor;
use crate::Registry;
use crate::support::execution::{self, is_true, pass_on, run_only_region};
use analysis::execution::{Datum, Machine, Reason, Run, Stop, Supported, Terminator};
use ir::{Attr, Op};
use ops::shape::{
    Assuming, AssumingYield, CstrBroadcastable, CstrEq, CstrRequire, DebugPrint, Dim, Max, Meet, Min, Reduce, ShapeOf,
    Yield,
};

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;
    semantics.terminators.add([AssumingYield::NAME, Yield::NAME], Terminator::Yield);

    let executors = &mut semantics.executors;
    executors.add(DebugPrint::NAME, pass_on);
    executors.add(Dim::NAME, execution::dim);
    executors.add_typed(shape_of);
    executors.add(Max::NAME, |machine, op| pairwise(machine, op, |left, right| Some(left.max(right))));
    executors.add(Min::NAME, |machine, op| pairwise(machine, op, |left, right| Some(left.min(right))));
    executors.add(Meet::NAME, |machine, op| pairwise(machine, op, |left, right| (left == right).then_some(left)));
    executors.add([CstrBroadcastable::NAME, CstrEq::NAME, CstrRequire::NAME], check_constraint);
    executors.add_typed(run_assuming);
    executors.add_typed(run_reduce);
}

fn shape_of(machine: &mut Machine, shape_of: ShapeOf) -> Run<Vec<Datum>> {
    Ok(vec![extent_tensor(machine.datum(shape_of.arg(machine.ir)).dims()?).into()])
}

/// For two sizes or two shapes.
fn pairwise(machine: &mut Machine, op: Op, combine: fn(i64, i64) -> Option<i64>) -> Run<Vec<Datum>> {
    let [left, right] = [0, 1].map(|index| machine.datum(machine.ir.operand(op, index)));
    let (left, right) = (left.constant()?, right.constant()?);
    let mismatch = || Reason::Failed(format!("{} and {} do not fit together", left.untyped(), right.untyped()));

    if let (Some(left), Some(right)) = (left.as_i64(), right.as_i64()) {
        return Ok(vec![Datum::index(combine(left, right).ok_or_else(mismatch)?)]);
    }

    let (left, right) = left.to_ints().zip(right.to_ints()).supported()?;
    let extents: Option<Vec<i64>> = left.iter().zip(&right).map(|(&left, &right)| combine(left, right)).collect();
    let extents = extents.filter(|_| left.len() == right.len()).ok_or_else(mismatch)?;
    Ok(vec![extent_tensor(&extents).into()])
}

/// The folds give a witness only for a constraint that holds, or for a constant condition.
fn check_constraint(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let ir = machine.ir;

    match machine.compute(op, &machine.data(ir.operands(op))) {
        Ok(witness) if is_true(witness.first())? => Ok(witness),
        Ok(_) | Err(Stop { reason: Reason::Unsupported(_), op: None, .. }) => {
            let message = ir.attr(op, CstrRequire::MSG).and_then(Attr::as_str);
            Err(Reason::Failed(message.unwrap_or("the shapes do not fit together").into()).into())
        }
        Err(stop) => Err(stop),
    }
}

fn run_assuming(machine: &mut Machine, assuming: Assuming) -> Run<Vec<Datum>> {
    if !machine.flag(assuming.witness(machine.ir))? {
        return Err(Reason::Failed("its witness does not hold".into()).into());
    }
    run_only_region(machine, assuming.op)
}

fn run_reduce(machine: &mut Machine, reduce: Reduce) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let extents = machine.datum(reduce.shape(ir)).constant()?.to_ints().supported()?;

    let mut totals = machine.data(reduce.init_vals(ir));
    for (dim, extent) in (0..).zip(extents) {
        totals.splice(0..0, [Datum::index(dim), Datum::index(extent)]);
        totals = machine.run_trip(reduce.region(ir), totals)?;
    }
    Ok(totals)
}
