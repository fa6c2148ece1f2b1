//! What loops and conditionals take, carry and give.

use super::FORALL_BOUNDS;
use crate::Registry;
use crate::support::{index_list, regions, rules};
use analysis::require;
use analysis::verify::{Anchor, Check, Finding, Verifier};
use ir::{Attr, Op, Traits, Type, Value, ValueDef, counted};
use ods::{Defined, Ir};
use ops::scf::{
    Condition, ExecuteRegion, For, Forall, ForallInParallel, If, IndexSwitch, Parallel, Reduce, ReduceReturn, While,
    Yield,
};
use ops::tensor::ParallelInsertSlice;
use rustc_hash::FxHashSet;

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers.ops;

    verifiers.add_typed(verify_execute_region);
    verifiers.add_typed(verify_for);
    verifiers.add(If::NAME, regions::verify_else);
    verifiers.add_typed(verify_index_switch);
    verifiers.add([ExecuteRegion::NAME, For::NAME, If::NAME, IndexSwitch::NAME], verify_yields);
    verifiers.add_typed(verify_while);

    verifiers.add_typed(verify_forall);
    verifiers.add_typed(verify_in_parallel);
    verifiers.add_typed(verify_parallel);
    verifiers.add_typed(verify_reduce);
    verifiers.add_typed(verify_reduce_return);
}

fn verify_execute_region(verifier: &Verifier, execute: ExecuteRegion) -> Check {
    regions::verify_arguments(verifier, execute.op, 0, &[])
}

fn verify_for(verifier: &Verifier, for_loop: For) -> Check {
    regions::verify_carried(verifier, for_loop.op, for_loop.lower_bound_type(verifier), for_loop.init_args(verifier))
}

fn verify_yields(verifier: &Verifier, op: Op) -> Check {
    regions::verify_results(verifier, op, Yield::NAME)
}

fn verify_index_switch(verifier: &Verifier, switch: IndexSwitch) -> Check {
    let op = switch.op;
    let cases = switch.cases(verifier).unwrap_or_default();
    let region_count = switch.case_regions(verifier).len();

    let values = counted(cases.len(), "case value");
    require!(cases.len() == region_count, op, Arity, "found {values} for {}", counted(region_count, "case"));

    let mut seen = FxHashSet::default();
    for case in cases {
        require!(seen.insert(case), op, InvalidOp, "case {case} is given twice");
    }

    (0..verifier.regions(op).len()).try_for_each(|region| regions::verify_arguments(verifier, op, region, &[]))
}

fn verify_while(verifier: &Verifier, while_loop: While) -> Check {
    let op = while_loop.op;
    let inits = verifier.operand_types(op);
    let results = verifier.result_types(op);

    let condition = required_terminator(verifier, op, 0, Condition::NAME)?;
    let next = required_terminator(verifier, op, 1, Yield::NAME)?;
    regions::verify_arguments(verifier, op, 0, &inits)?;
    regions::verify_arguments(verifier, op, 1, &results)?;

    if let Some(condition) = condition {
        regions::verify_passed(verifier, op, condition, 1, &results)?;
    }
    if let Some(next) = next {
        regions::verify_passed(verifier, op, next, 0, &inits)?;
    }
    Ok(())
}

/// The last op of the region at `index`, which must be `wanted`; `None` if it is one that we cannot read.
fn required_terminator(ir: &Ir, op: Op, index: usize, wanted: &str) -> Result<Option<Op>, Finding> {
    let last = ir.body(op, index).and_then(|body| ir.last_op(body));
    if last.is_some_and(|last| ir.has(last, Traits::OPAQUE)) {
        return Ok(None);
    }

    let fits = last.is_some_and(|last| ir.is(last, wanted));
    require!(fits, op, Terminator, "region {} of `{}` must end with `{wanted}`", index + 1, ir.name(op));
    Ok(last)
}

fn verify_forall(verifier: &Verifier, forall: Forall) -> Check {
    let op = forall.op;
    let rank = forall.static_upper_bound(verifier).map_or(0, <[i64]>::len);

    for (attr, operands) in FORALL_BOUNDS {
        let bounds = index_list::verify(verifier, op, attr, operands)?;
        require!(
            bounds.len() == rank,
            op,
            Arity,
            "expected a lower bound, an upper bound and a step for each of {}",
            counted(rank, "counter")
        );
    }

    let outputs = forall.outputs(verifier);
    rules::destinations(verifier, op, outputs)?;

    let mut arguments = vec![Type::index(); rank];
    arguments.extend(verifier.types(outputs));
    regions::verify_arguments(verifier, op, 0, &arguments)?;

    verify_mapping(op, forall.mapping(verifier).unwrap_or_default(), rank)
}

/// A mapping names a processor for each counter, and may add a mask of the processors that take part.
fn verify_mapping(op: Op, mapping: &[Attr], rank: usize) -> Check {
    if mapping.is_empty() {
        return Ok(());
    }

    let is_mask = |entry: &&Attr| entry.as_dialect().is_some_and(|item| item.name.ends_with("mask"));
    let masks = mapping.iter().filter(is_mask).count();
    let mapped = mapping.len() - masks;

    let anchor = Anchor::Attr(Forall::MAPPING);
    require!(
        mapped == rank,
        op => anchor,
        InvalidAttribute,
        "`mapping` needs an item for each of {}, but has {mapped}",
        counted(rank, "counter")
    );
    require!(masks <= 1, op => anchor, InvalidAttribute, "`mapping` can have only one mask");
    Ok(())
}

fn verify_in_parallel(verifier: &Verifier, terminator: ForallInParallel) -> Check {
    for inner in verifier.children(terminator.op) {
        if verifier.has(inner, Traits::UNKNOWN | Traits::OPAQUE) {
            continue;
        }

        let combines =
            verifier.is(inner, ParallelInsertSlice::NAME) || verifier.has_trait(inner, "ParallelCombiningOpInterface");
        require!(
            combines,
            terminator.op,
            Placement,
            "only ops that combine results may stand in `in_parallel`, not `{}`",
            verifier.name(inner)
        );

        let dest = verifier.named(inner, ParallelInsertSlice::DEST);
        let fits = dest.is_none_or(|dest| may_be_shared_output(verifier, terminator, dest));
        require!(fits, inner, InvalidOp, "the destination must be one of the loop's `shared_outs`");
    }
    Ok(())
}

fn may_be_shared_output(ir: &Ir, terminator: ForallInParallel, value: Value) -> bool {
    match ir.value_def(ir.origin(value)) {
        ValueDef::Argument(block, _) => ir.block_of(terminator.op) == Some(block),
        ValueDef::Result(..) => false,
        // An undefined value has an error of its own.
        ValueDef::StandIn(_) | ValueDef::Erased => true,
    }
}

fn verify_parallel(verifier: &Verifier, parallel: Parallel) -> Check {
    let op = parallel.op;
    let steps = parallel.step(verifier);
    let rank = steps.len();

    let fits = rank > 0 && parallel.lower_bound(verifier).len() == rank && parallel.upper_bound(verifier).len() == rank;
    require!(fits, op, Arity, "expected as many lower bounds, upper bounds and steps, and at least one of each");

    for &step in steps {
        let Some(value) = verifier.constant(step).and_then(|step| step.as_i64()) else { continue };
        require!(value > 0, op => Anchor::Use(step), InvalidOp, "a step must be above zero, not {value}");
    }
    regions::verify_arguments(verifier, op, 0, &vec![Type::index(); rank])?;

    let inits = verifier.types(parallel.init_vals(verifier));
    regions::verify_inits(verifier, op, &inits)?;

    let results = verifier.result_types(op);
    let body = verifier.entry(parallel.region(verifier));
    let Some(reduce) = body.and_then(|body| verifier.last_op(body)) else { return Ok(()) };

    // As in MLIR, a wrong type is the terminator's fault, and a wrong count the loop's.
    let blamed = if verifier.operands(reduce).len() == results.len() { reduce } else { op };
    regions::verify_passed(verifier, blamed, reduce, 0, &results)
}

fn verify_reduce(verifier: &Verifier, reduce: Reduce) -> Check {
    let op = reduce.op;
    let types = verifier.operand_types(op);
    let region_count = reduce.reductions(verifier).len();

    let values = counted(types.len(), "reduced value");
    require!(types.len() == region_count, op, Arity, "found {} for {values}", counted(region_count, "region"));

    for (index, ty) in types.into_iter().enumerate() {
        regions::verify_arguments(verifier, op, index, &[ty, ty])?;
        required_terminator(verifier, op, index, ReduceReturn::NAME)?;
    }
    Ok(())
}

fn verify_reduce_return(verifier: &Verifier, terminator: ReduceReturn) -> Check {
    let block = verifier.block_of(terminator.op);
    let Some(&reduced) = block.and_then(|block| verifier.args(block).first()) else { return Ok(()) };

    verifier.passes(terminator.op, 0..1, &[verifier.ty(reduced)], "the reduction gives")
}
