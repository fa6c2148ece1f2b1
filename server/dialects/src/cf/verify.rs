//! What branches pass to their successors, and the rules of cases and weights.

use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::require;
use analysis::verify::{Check, Verifier};
use ir::{Attr, Dense, Op, counted};
use ods::{Defined, Ir};
use ops::cf::{Br, CondBr, Switch};
use std::ops::Range;

pub(super) fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers;

    verifiers.successor_operands.add([Br::NAME, CondBr::NAME, Switch::NAME], successor_operands);
    verifiers.ops.add_typed(verify_switch);
    verifiers.ops.add_typed(verify_weights);
}

/// The positions of the operands that go to the successor at `index`. It serves every op whose operands are grouped as
/// those of `cf.br`, `cf.cond_br` or `cf.switch` are.
pub fn successor_operands(ir: &Ir, op: Op, index: usize) -> Option<Range<usize>> {
    let is_switch = ir.def(op)?.attr(Switch::CASE_OPERAND_SEGMENTS).is_some();

    match &ir.operand_ranges(op)?[..] {
        [only] => Some(only.clone()),
        [_, first, _] if index == 0 => Some(first.clone()),
        [_, _, cases] if is_switch => case_operands(ir, op, cases.start, index - 1),
        [_, _, second] if index == 1 => Some(second.clone()),
        _ => None,
    }
}

/// `first` is the position at which the operands of the first case start.
fn case_operands(ir: &Ir, switch: Op, first: usize, case: usize) -> Option<Range<usize>> {
    let lengths = ir.attr(switch, Switch::CASE_OPERAND_SEGMENTS)?.as_dense_array()?;

    let mut range = first..first;
    for &length in lengths.get(..=case)? {
        range = range.end..range.end.checked_add(usize::try_from(length).ok()?)?;
    }

    ensure(range.end <= ir.operands(switch).len())?;
    Some(range)
}

fn verify_switch(verifier: &Verifier, switch: Switch) -> Check {
    let op = switch.op;
    let case_count = switch.case_destinations(verifier).len();
    let cases = counted(case_count, "case");

    let values = verifier.attr(op, Switch::CASE_VALUES).and_then(Attr::as_dense);
    let value_count = values.map_or(0, Dense::len);
    require!(value_count == case_count, op, Arity, "found {} for {cases}", counted(value_count, "case value"));

    let list_count = switch.case_operand_segments(verifier).map_or(0, <[i64]>::len);
    require!(list_count >= case_count, op, Arity, "found {} for {cases}", counted(list_count, "operand list"));

    let flag = switch.flag_type(verifier);
    let ty = values.map_or(flag, |values| values.ty().element());
    require!(ty.may_equal(flag), op, TypeMismatch, "the flag has type `{flag}`, but the case values have `{ty}`");
    Ok(())
}

fn verify_weights(verifier: &Verifier, branch: CondBr) -> Check {
    let weights = branch.branch_weights(verifier).unwrap_or_default();
    if weights.is_empty() {
        return Ok(());
    }

    let count = weights.len();
    require!(count == 2, branch.op, InvalidAttribute, "expected a weight for both successors, found {count}");
    require!(weights != [0, 0], branch.op, InvalidAttribute, "at least one weight must be above zero");
    Ok(())
}
