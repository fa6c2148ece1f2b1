//! `scf.forall`.

use super::{Trips, move_body, terminator};
use crate::scf::FORALL_BOUNDS;
use crate::support::index_list::{self, Mixed};
use crate::support::rewriting::{before_erasing_cast, ensure, make_static, set_mixed, without};
use crate::support::shaped::retype;
use ir::{Block, Position, Value, ValueDef};
use num_bigint::BigInt;
use ods::{Defined, Ir, OpState};
use ops::TypedOp;
use ops::scf::Forall;
use ops::tensor::{self, InsertSlice, ParallelInsertSlice};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Make constant bounds static", make_bounds_static);
    patterns.add_typed("Share the tensor with its more exact type", absorb_cast);
    patterns.add_typed("Remove outputs that are unused or never written", remove_outputs);
    patterns.add_typed("Remove the dims that do not repeat", remove_trivial_dims);
    patterns.add_typed("Take the size from the loop's output operand", take_dim_from_output);
}

/// One of the `shared_outs`.
struct Output {
    operand: Value,
    /// What the body sees it as.
    argument: Value,
    result: Value,
    /// The ops in the terminator that write to it, in their order.
    writers: Vec<ParallelInsertSlice>,
}

/// `None` if the terminator holds an op whose writes we cannot follow.
fn outputs_of(ir: &Ir, forall: Forall) -> Option<Vec<Output>> {
    let in_parallel = terminator(ir, forall.region(ir))?;
    ensure(ir.children(in_parallel).all(|writer| ir.is(writer, ParallelInsertSlice::NAME)))?;

    let operands = forall.outputs(ir);
    let all_arguments = ir.args(ir.entry(forall.region(ir))?);
    let arguments = &all_arguments[all_arguments.len() - operands.len()..];

    let mut outputs = Vec::new();
    for (index, &argument) in arguments.iter().enumerate() {
        let mut writers: Vec<_> = ir.users(argument).filter_map(|user| ParallelInsertSlice::cast(ir, user)).collect();
        writers.retain(|writer| ir.parent(writer.op) == Some(in_parallel) && writer.dest(ir) == argument);
        writers.sort_by_key(|writer| ir.order(writer.op));
        // One that also reads the output is its user twice.
        writers.dedup_by_key(|writer| writer.op);

        outputs.push(Output { operand: operands[index], argument, result: forall.results(ir)[index], writers });
    }
    Some(outputs)
}

/// `forall (i) in (%c4)` → `forall (i) in (4)`
fn make_bounds_static(rewriter: &mut Rewriter, forall: Forall) -> Option<()> {
    let changes = rewriter.changes;
    for (attr, operands) in FORALL_BOUNDS {
        make_static(rewriter, forall.op, attr, operands, |_| true);
    }
    ensure(rewriter.changes > changes)
}

/// `forall shared_outs(a = cast(t))` → `cast(forall shared_outs(a = t))`, if the cast only forgets sizes
fn absorb_cast(rewriter: &mut Rewriter, forall: Forall) -> Option<()> {
    let (index, source) = forall.outputs(rewriter).iter().enumerate().find_map(|(index, &operand)| {
        let source = before_erasing_cast(rewriter, operand)?;
        (rewriter.ty(source) != rewriter.ty(operand)).then_some((index, source))
    })?;
    let output = outputs_of(rewriter, forall)?.swap_remove(index);

    let first_output = rewriter.operand_range(forall.op, Forall::OUTPUTS).start;
    rewriter.set_operand(forall.op, first_output + index, source);

    let exact = rewriter.ty(source);
    retype(rewriter, output.argument, exact)?;
    retype(rewriter, output.result, exact)?;

    // A writer must name the argument itself, and not its cast.
    for writer in output.writers {
        rewriter.modify(writer.op, |ir| ir.set_group(writer.op, ParallelInsertSlice::DEST, &[output.argument]));
    }
    Some(())
}

/// `forall shared_outs(a = t) { A(a) }` → `forall { A(t) }`, if the result is unused or nothing writes to `a`
fn remove_outputs(rewriter: &mut Rewriter, forall: Forall) -> Option<()> {
    let body = rewriter.entry(forall.region(rewriter))?;
    let outputs = outputs_of(rewriter, forall)?;

    let is_needless = |output: &Output| rewriter.is_unused(output.result) || output.writers.is_empty();
    let is_dropped: Vec<bool> = outputs.iter().map(is_needless).collect();
    ensure(is_dropped.contains(&true))?;

    for (output, &is_dropped) in outputs.iter().zip(&is_dropped) {
        if is_dropped {
            for writer in &output.writers {
                rewriter.erase(writer.op);
            }
            rewriter.replace_uses(output.argument, output.operand);
            rewriter.replace_uses(output.result, output.operand);
        }
    }

    let kept = without(forall.outputs(rewriter), &is_dropped);
    let rank = rewriter.args(body).len() - outputs.len();
    rewriter.modify(forall.op, |ir| {
        ir.set_group(forall.op, Forall::OUTPUTS, &kept);
        ir.erase_args(body, |index| index >= rank && is_dropped[index - rank]);
        ir.erase_results(forall.op, |index| is_dropped[index]);
    });
    Some(())
}

/// `forall (i, j) in (1, n) { A(i, j) }` → `forall (j) in (n) { A(0, j) }`
fn remove_trivial_dims(rewriter: &mut Rewriter, forall: Forall) -> Option<()> {
    let body = rewriter.entry(forall.region(rewriter))?;
    let bounds = FORALL_BOUNDS.map(|(attr, operands)| index_list::mixed(rewriter, forall.op, attr, operands));
    let [Some(lower), Some(upper), Some(steps)] = bounds else { return None };
    let trips: Vec<_> = (0..lower.len()).map(|dim| trips_between(lower[dim], upper[dim], steps[dim])).collect();

    // A loop that is mapped to processors keeps all its dims.
    let is_mapped = forall.mapping(rewriter).is_some_and(|mapping| !mapping.is_empty());
    if !is_mapped && trips.contains(&Some(Trips::Zero)) {
        let outputs = forall.outputs(rewriter).to_vec();
        rewriter.replace(forall.op, &outputs);
        return Some(());
    }

    let changes = rewriter.changes;
    let runs_once: Vec<bool> = trips.iter().map(|&trips| trips == Some(Trips::One)).collect();
    for (dim, &start) in lower.iter().enumerate() {
        let counter = rewriter.args(body)[dim];
        if runs_once[dim] && !rewriter.is_unused(counter) {
            let start = start.value(rewriter);
            rewriter.replace_uses(counter, start);
        }
    }

    let has_repeating_dim = runs_once.contains(&false);
    if !is_mapped && !has_repeating_dim {
        inline_only_iteration(rewriter, forall, body);
    } else if !is_mapped && runs_once.contains(&true) {
        for ((attr, operands), list) in FORALL_BOUNDS.into_iter().zip([lower, upper, steps]) {
            set_mixed(rewriter, forall.op, attr, operands, &without(&list, &runs_once));
        }
        rewriter.modify(forall.op, |ir| ir.erase_args(body, |dim| runs_once.get(dim) == Some(&true)));
    }
    ensure(rewriter.changes > changes)
}

fn trips_between(lower: Mixed, upper: Mixed, step: Mixed) -> Option<Trips> {
    if lower == upper {
        return Some(Trips::Zero);
    }

    let [Mixed::Static(lower), Mixed::Static(upper), Mixed::Static(step @ 1..)] = [lower, upper, step] else {
        return None;
    };
    Trips::over(BigInt::from(upper) - lower, Some(step.into()))
}

/// For a loop that runs once, and whose counters are unused. Each parallel write becomes a plain one.
fn inline_only_iteration(rewriter: &mut Rewriter, forall: Forall, body: Block) {
    let Some(outputs) = outputs_of(rewriter, forall) else { return };
    for output in &outputs {
        rewriter.replace_uses(output.argument, output.operand);
    }
    move_body(rewriter, body, Position::Before(forall.op));

    let mut results = Vec::new();
    for output in outputs {
        let mut written = output.operand;
        for writer in output.writers {
            written = rewriter.insert_value(as_insert_slice(rewriter, writer, written));
        }
        results.push(written);
    }

    rewriter.replace(forall.op, &results);
}

/// The two ops have the same operands and attributes.
fn as_insert_slice(ir: &Ir, writer: ParallelInsertSlice, dest: Value) -> OpState {
    let mut insert = OpState { kind: ods::built_in().op_kind(InsertSlice::NAME), ..ir.state(writer.op) };

    insert.operands[ir.operand_range(writer.op, ParallelInsertSlice::DEST).start] = dest;
    insert.result_types.push(ir.ty(dest));
    insert
}

/// `dim(forall shared_outs(a = t), i)` → `dim(t, i)`
fn take_dim_from_output(rewriter: &mut Rewriter, dim: tensor::Dim) -> Option<()> {
    let ValueDef::Result(producer, result) = rewriter.value_def(dim.source(rewriter)) else { return None };
    let output = Forall::cast(rewriter, producer)?.outputs(rewriter)[result as usize];

    rewriter.modify(dim.op, |ir| ir.set_group(dim.op, tensor::Dim::SOURCE, &[output]));
    Some(())
}
