//! What branches pass to their successors, and the rules of `cf.switch`.

use crate::prelude::*;
use std::ops::Range;

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers;
    verifiers.successor_operands.add("cf.br cf.cond_br cf.switch", successor_operands);
    verifiers.ops.add("cf.switch", switch);
    verifiers.ops.add("cf.cond_br", weights);
}

pub fn successor_operands(ir: &Ir, op: Op, index: usize) -> Option<Range<usize>> {
    let ranges = ir.operand_ranges(op)?;
    match (ir.name(op), index) {
        ("cf.br", _) => ranges.first().cloned(),
        ("cf.cond_br", _) | (_, 0) => ranges.get(index + 1).cloned(),
        _ => {
            let sizes = ir.attr(op, "case_operand_segments")?.as_dense_array()?.get(..index)?;
            let add = |end: usize, &size: &i64| end.checked_add(usize::try_from(size).ok()?);
            let end = sizes.iter().try_fold(ranges.get(2)?.start, add).filter(|&end| end <= ir.operands(op).len())?;
            Some(end - sizes[index - 1] as usize..end)
        }
    }
}

fn switch(v: &Verifier, op: Op) -> Check {
    let (flag, targets) = (v.operand_type(op, 0), v.successors(op).len() - 1);
    let values = v.attr(op, "case_values").and_then(Attr::as_dense);
    let count = values.map_or(0, Dense::len);
    require!(count == targets, op, Arity, "found {} for {}", counted(count, "case value"), counted(targets, "case"));
    let lists = v.ints_attr(op, "case_operand_segments").map_or(0, |sizes| sizes.len());
    require!(lists >= targets, op, Arity, "found {} for {}", counted(lists, "operand list"), counted(targets, "case"));
    let ty = values.map_or(flag, |values| values.ty().element());
    require!(ty.may_equal(flag), op, TypeMismatch, "the flag has type `{flag}`, but the case values have `{ty}`");
    Ok(())
}

fn weights(v: &Verifier, op: Op) -> Check {
    let Some(weights) = v.ints_attr(op, "branch_weights").filter(|weights| !weights.is_empty()) else { return Ok(()) };
    require!(
        weights.len() == 2,
        op,
        InvalidAttribute,
        "expected a weight for both successors, found {}",
        weights.len()
    );
    require!(weights != [0, 0], op, InvalidAttribute, "at least one weight must be above zero");
    Ok(())
}
