//! What loops and conditionals take, carry and give.

use super::syntax::FORALL_BOUNDS;
use crate::prelude::*;
use crate::support::{index_list, regions, rules};
use rustc_hash::FxHashSet;

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.verifiers.ops;
    ops.add("scf.execute_region", |v, op| regions::verify_arguments(v, op, 0, &[]));
    ops.add("scf.for", |v, op| regions::verify_carried(v, op, v.operand_type(op, 0), v.group(op, "initArgs")));
    ops.add("scf.if", regions::verify_else);
    ops.add("scf.index_switch", switch);
    ops.add("scf.execute_region scf.for scf.if scf.index_switch", |v, op| regions::verify_results(v, op, "scf.yield"));
    ops.add("scf.forall", forall);
    ops.add("scf.forall.in_parallel", in_parallel);
    ops.add("scf.parallel", parallel);
    ops.add("scf.reduce", reduce);
    ops.add("scf.reduce.return", reduce_return);
    ops.add("scf.while", while_loop);
}

fn switch(v: &Verifier, op: Op) -> Check {
    let (cases, count) = (v.ints_attr(op, "cases").unwrap_or_default(), v.regions(op).len() - 1);
    require!(
        cases.len() == count,
        op,
        Arity,
        "found {} for {}",
        counted(cases.len(), "case value"),
        counted(count, "case")
    );
    let mut seen = FxHashSet::default();
    for case in cases {
        require!(seen.insert(case), op, InvalidOp, "case {case} is given twice");
    }
    (0..=count).try_for_each(|index| regions::verify_arguments(v, op, index, &[]))
}

fn forall(v: &Verifier, op: Op) -> Check {
    let rank = v.ints_attr(op, "staticUpperBound").map_or(0, |bounds| bounds.len());
    for (numbers, values) in FORALL_BOUNDS {
        let count = index_list::verify(v, op, numbers, values)?.len();
        require!(
            count == rank,
            op,
            Arity,
            "expected a lower bound, an upper bound and a step for each of {}",
            counted(rank, "counter")
        );
    }
    let outputs = v.group(op, "outputs");
    rules::destinations(v, op, outputs)?;
    regions::verify_arguments(v, op, 0, &[&vec![Type::index(); rank], &v.types(outputs)[..]].concat())?;
    let mapping = v.attr(op, "mapping").and_then(Attr::as_array).unwrap_or_default();
    let is_mask = |entry: &&Attr| entry.as_dialect().is_some_and(|item| item.name.ends_with("mask"));
    let mapped = mapping.iter().filter(|entry| !is_mask(entry)).count();
    require!(mapping.is_empty() || mapped == rank, op => Anchor::Attr("mapping"), InvalidAttribute, "`mapping` needs an item for each of {}, but has {mapped}", counted(rank, "counter"));
    require!(mapping.len() - mapped <= 1, op => Anchor::Attr("mapping"), InvalidAttribute, "`mapping` can have only one mask");
    Ok(())
}

fn in_parallel(v: &Verifier, op: Op) -> Check {
    for inner in v.children(op).filter(|&inner| !v.has(inner, Traits::UNKNOWN | Traits::OPAQUE)) {
        let combines =
            v.is(inner, "tensor.parallel_insert_slice") || v.has_trait(inner, "ParallelCombiningOpInterface");
        require!(
            combines,
            op,
            Placement,
            "only ops that combine results may stand in `in_parallel`, not `{}`",
            v.name(inner)
        );
        let is_shared = |dest: Value| matches!(v.value_def(v.origin(dest)), ValueDef::Argument(block, _) if Some(block) == v.block_of(op));
        let is_defined = |dest: &Value| v.value_block(v.origin(*dest)).is_some();
        require!(
            v.named(inner, "dest").filter(is_defined).is_none_or(is_shared),
            inner,
            InvalidOp,
            "the destination must be one of the loop's `shared_outs`"
        );
    }
    Ok(())
}

fn parallel(v: &Verifier, op: Op) -> Check {
    let [lower, upper, steps, inits] = ["lowerBound", "upperBound", "step", "initVals"].map(|name| v.group(op, name));
    let fits = !steps.is_empty() && lower.len() == steps.len() && upper.len() == steps.len();
    require!(fits, op, Arity, "expected as many lower bounds, upper bounds and steps, and at least one of each");
    for &step in steps {
        let value = v.constant(step).and_then(|step| step.as_i64()).unwrap_or(1);
        require!(value > 0, op => Anchor::Use(step), InvalidOp, "a step must be above zero, not {value}");
    }
    regions::verify_arguments(v, op, 0, &vec![Type::index(); steps.len()])?;
    let (inits, results) = (v.types(inits), v.result_types(op));
    require!(
        Type::all_may_equal(&inits, &results),
        op,
        Signature,
        "the loop starts from ({}), but its results are ({})",
        join(&inits, ", "),
        join(&results, ", ")
    );
    let Some(reduce) = v.body(op, 0).and_then(|body| v.last_op(body)) else { return Ok(()) };
    let blamed = if v.operands(reduce).len() == results.len() { reduce } else { op };
    regions::verify_passed(v, blamed, reduce, 0, &results)
}

/// The last op of a region, which must be `wanted` unless it is unknown.
fn ending(v: &Verifier, op: Op, index: usize, wanted: &str) -> std::result::Result<Option<Op>, Finding> {
    let last = v.body(op, index).and_then(|body| v.last_op(body));
    let fits = last.is_some_and(|last| v.is(last, wanted) || v.has(last, Traits::OPAQUE));
    require!(fits, op, Terminator, "region {} of `{}` must end with `{wanted}`", index + 1, v.name(op));
    Ok(last.filter(|&last| v.is(last, wanted)))
}

fn reduce(v: &Verifier, op: Op) -> Check {
    let (values, count) = (v.operands(op).len(), v.regions(op).len());
    require!(values == count, op, Arity, "found {} for {}", counted(count, "region"), counted(values, "reduced value"));
    for (index, ty) in v.operand_types(op).into_iter().enumerate() {
        regions::verify_arguments(v, op, index, &[ty, ty])?;
        ending(v, op, index, "scf.reduce.return")?;
    }
    Ok(())
}

fn reduce_return(v: &Verifier, op: Op) -> Check {
    let reduced = v.block_of(op).and_then(|block| v.args(block).first());
    reduced.map_or(Ok(()), |&reduced| v.passes(op, 0..1, &[v.ty(reduced)], "the reduction gives"))
}

fn while_loop(v: &Verifier, op: Op) -> Check {
    let (inits, results) = (v.operand_types(op), v.result_types(op));
    let (condition, next) = (ending(v, op, 0, "scf.condition")?, ending(v, op, 1, "scf.yield")?);
    regions::verify_arguments(v, op, 0, &inits)?;
    regions::verify_arguments(v, op, 1, &results)?;
    condition.map_or(Ok(()), |condition| regions::verify_passed(v, op, condition, 1, &results))?;
    next.map_or(Ok(()), |next| regions::verify_passed(v, op, next, 0, &inits))
}
