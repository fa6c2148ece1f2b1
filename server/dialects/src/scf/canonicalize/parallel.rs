//! `scf.parallel` and `scf.forall`.

use super::{move_body, terminator, trip_count};
use crate::support::index_list::{Mixed, mixed};
use crate::support::rewriting::*;
use transforms::Patterns;

const PARALLEL_BOUNDS: [&str; 3] = ["lowerBound", "upperBound", "step"];
const FORALL_BOUNDS: [[&str; 2]; 3] = [
    ["staticLowerBound", "dynamicLowerBound"],
    ["staticUpperBound", "dynamicUpperBound"],
    ["staticStep", "dynamicStep"],
];

pub fn register(patterns: &mut Patterns) {
    patterns.add("scf.parallel", "Remove the dims that do not repeat", parallel_trivial_dims);
    patterns.add("scf.parallel", "Merge with the loop inside it", merge_nested);
    patterns.add("scf.forall", "Make constant bounds static", |r, op| {
        let changes = r.changes;
        for [numbers, values] in FORALL_BOUNDS {
            make_static(r, op, numbers, values, |_| true);
        }
        ensure(r.changes > changes)
    });
    patterns.add("scf.forall", "Share the tensor with its more exact type", absorb_cast);
    patterns.add("scf.forall", "Remove outputs that are unused or never written", remove_outputs);
    patterns.add("scf.forall", "Remove the dims that do not repeat", forall_trivial_dims);
    patterns.add("tensor.dim", "Take the size from the loop's output operand", |r, op| {
        let ValueDef::Result(forall, index) = r.value_def(r.operand(op, 0)) else { return None };
        ensure(r.is(forall, "scf.forall"))?;
        r.set_operand(op, 0, r.group(forall, "outputs")[index as usize]);
        Some(())
    });
}

fn parallel_trivial_dims(r: &mut Rewriter, op: Op) -> Option<()> {
    let (body, end, inits) = (r.body(op, 0)?, terminator(r, op, 0)?, r.group(op, "initVals").to_vec());
    let bounds = PARALLEL_BOUNDS.map(|name| r.group(op, name).to_vec());
    let count = |dim: usize| trip_count(r, bounds.each_ref().map(|bound| bound[dim]), false);
    if (0..bounds[0].len()).any(|dim| count(dim) == Some(0.into())) {
        r.replace(op, &inits);
        return Some(());
    }
    let is_single: Vec<bool> = (0..bounds[0].len()).map(|dim| count(dim) == Some(1.into())).collect();
    ensure(is_single.contains(&true))?;
    for dim in (0..is_single.len()).filter(|&dim| is_single[dim]) {
        r.replace_uses(r.args(body)[dim], bounds[0][dim]);
    }
    if is_single.contains(&false) {
        r.modify(op, |ir| {
            PARALLEL_BOUNDS
                .iter()
                .zip(&bounds)
                .for_each(|(name, all)| ir.set_group(op, name, &without(all, &is_single)));
            ir.erase_args(body, |dim| is_single[dim]);
        });
        return Some(());
    }
    move_body(r, body, Position::Before(op));
    let mut results = Vec::new();
    for (index, init) in inits.into_iter().enumerate() {
        let (reduction, last) = (r.body(end, index)?, terminator(r, end, index)?);
        r.inline_block(reduction, &[init, r.operand(end, index)]);
        results.push(r.operand(last, 0));
        r.erase(last);
    }
    r.replace(op, &results);
    Some(())
}

fn merge_nested(r: &mut Rewriter, op: Op) -> Option<()> {
    let body = r.body(op, 0)?;
    let inner = r.first_op(body).filter(|&inner| r.is(inner, "scf.parallel") && r.next(inner) == r.last_op(body))?;
    ensure(r.results(op).is_empty() && r.results(inner).is_empty())?;
    ensure(!r.operands(inner).iter().any(|&bound| r.is_defined_inside(bound, op)))?;
    let inner_body = r.body(inner, 0)?;
    let args: Vec<Value> = r.modify(op, |ir| {
        for name in PARALLEL_BOUNDS {
            ir.set_group(op, name, &[ir.group(op, name), ir.group(inner, name)].concat());
        }
        // A mapping to processors has one entry for each dim.
        ir.attrs_mut(op).remove("mapping");
        (0..ir.args(inner_body).len()).map(|_| ir.add_arg(body, Type::index())).collect()
    });
    r.replace_by_block(inner, inner_body, &args);
    Some(())
}

/// The arguments through which the body sees the outputs.
fn shared_args(ir: &Ir, op: Op) -> Option<Vec<Value>> {
    let args = ir.args(ir.body(op, 0)?);
    Some(args[args.len() - ir.results(op).len()..].to_vec())
}

/// The ops in the terminator that write to a shared output.
fn writers(ir: &Ir, op: Op, arg: Value) -> Vec<Op> {
    let is_writer = |used: &&Use| ir.parent(used.op) == terminator(ir, op, 0) && used.index == 1;
    ir.uses(arg).iter().filter(is_writer).map(|used| used.op).collect()
}

fn has_plain_writers(ir: &Ir, op: Op) -> bool {
    terminator(ir, op, 0)
        .is_some_and(|end| ir.children(end).all(|writer| ir.is(writer, "tensor.parallel_insert_slice")))
}

fn absorb_cast(r: &mut Rewriter, op: Op) -> Option<()> {
    let start = r.operand_range(op, "outputs").start;
    let (index, source) = (0..r.results(op).len()).find_map(|index| {
        let output = r.operand(op, start + index);
        before_erasing_cast(r, output).filter(|&source| r.ty(source) != r.ty(output)).map(|source| (index, source))
    })?;
    ensure(has_plain_writers(r, op))?;
    let (arg, exact) = (shared_args(r, op)?[index], r.ty(source));
    let writers = writers(r, op, arg);
    r.set_operand(op, start + index, source);
    retype(r, arg, exact, Position::Start(r.body(op, 0)?), "tensor.cast");
    retype(r, r.results(op)[index], exact, Position::After(op), "tensor.cast");
    writers.into_iter().for_each(|writer| r.set_operand(writer, 1, arg));
    Some(())
}

fn remove_outputs(r: &mut Rewriter, op: Op) -> Option<()> {
    let (body, args, results) = (r.body(op, 0)?, shared_args(r, op)?, r.results(op).to_vec());
    let is_dropped: Vec<bool> = args
        .iter()
        .zip(&results)
        .map(|(&arg, &result)| r.is_unused(result) || writers(r, op, arg).is_empty())
        .collect();
    ensure(is_dropped.contains(&true) && has_plain_writers(r, op))?;
    let outputs = r.group(op, "outputs").to_vec();
    for index in (0..outputs.len()).filter(|&index| is_dropped[index]) {
        writers(r, op, args[index]).into_iter().for_each(|writer| r.erase(writer));
        r.replace_uses(args[index], outputs[index]);
        r.replace_uses(results[index], outputs[index]);
    }
    r.modify(op, |ir| {
        let rank = ir.args(body).len() - outputs.len();
        ir.set_group(op, "outputs", &without(&outputs, &is_dropped));
        ir.erase_args(body, |index| index >= rank && is_dropped[index - rank]);
        ir.erase_results(op, |index| is_dropped[index]);
    });
    Some(())
}

fn forall_trivial_dims(r: &mut Rewriter, op: Op) -> Option<()> {
    let [Some(lower), Some(upper), Some(step)] = FORALL_BOUNDS.map(|[numbers, values]| mixed(r, op, numbers, values))
    else {
        return None;
    };
    let count = |dim: usize| match (lower[dim], upper[dim], step[dim]) {
        (lower, upper, _) if lower == upper => Some(0),
        (Mixed::Static(lower), Mixed::Static(upper), Mixed::Static(step @ 1..)) => {
            Some(u64::try_from(upper.checked_sub(lower)?).map_or(0, |distance| distance.div_ceil(step as u64)))
        }
        _ => None,
    };
    let (body, outputs) = (r.body(op, 0)?, r.group(op, "outputs").to_vec());
    let is_mapped = r.attr(op, "mapping").and_then(Attr::as_array).is_some_and(|mapping| !mapping.is_empty());
    if !is_mapped && (0..lower.len()).any(|dim| count(dim) == Some(0)) {
        r.replace(op, &outputs);
        return Some(());
    }
    let (is_single, changes): (Vec<bool>, _) = ((0..lower.len()).map(|dim| count(dim) == Some(1)).collect(), r.changes);
    for (dim, &start) in lower.iter().enumerate() {
        if is_single[dim] && !r.is_unused(r.args(body)[dim]) {
            let start = as_value(r, start);
            r.replace_uses(r.args(body)[dim], start);
        }
    }
    if !is_mapped && !is_single.contains(&false) && has_plain_writers(r, op) {
        return inline_forall(r, op, outputs);
    }
    if !is_mapped && is_single.contains(&true) && is_single.contains(&false) {
        for ([numbers, values], list) in FORALL_BOUNDS.into_iter().zip([lower, upper, step]) {
            set_mixed(r, op, numbers, values, &without(&list, &is_single));
        }
        r.modify(op, |ir| ir.erase_args(body, |dim| is_single.get(dim) == Some(&true)));
    }
    ensure(r.changes > changes)
}

/// For a loop that runs once, and whose induction variables are unused.
fn inline_forall(r: &mut Rewriter, op: Op, outputs: Vec<Value>) -> Option<()> {
    let (body, args) = (r.body(op, 0)?, shared_args(r, op)?);
    let writers: Vec<Vec<Op>> = args.iter().map(|&arg| writers(r, op, arg)).collect();
    args.iter().zip(&outputs).for_each(|(&arg, &output)| r.replace_uses(arg, output));
    move_body(r, body, Position::Before(op));
    let mut results = outputs;
    for (result, mut writers) in results.iter_mut().zip(writers) {
        writers.sort_by_key(|&writer| r.order(writer));
        for writer in writers {
            let mut state = OpState { kind: ods::built_in().op_kind("tensor.insert_slice"), ..r.state(writer) };
            state.operands[1] = *result;
            state.result_types.push(r.ty(*result));
            let insert = r.insert(state);
            *result = r.result(insert);
        }
    }
    r.replace(op, &results);
    Some(())
}
