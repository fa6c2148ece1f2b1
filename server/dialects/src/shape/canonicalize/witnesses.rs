//! Regions that assume a witness, and witnesses that join others.

use crate::support::rewriting::{ensure, without};
use analysis::fold::literal;
use ir::{Attr, Op, Value, limits};
use ods::Ir;
use ops::TypedOp;
use ops::shape::{Assuming, AssumingAll, CstrBroadcastable, CstrEq};
use rustc_hash::FxHashSet;
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Inline the region, whose assumption holds", inline_assuming);
    patterns.add_typed("Remove unused results", remove_unused_results);

    patterns.add_typed("Flatten the witnesses", flatten_witnesses);
    patterns.add_typed("Drop constraints that others imply", drop_implied_constraints);
    patterns.add_typed("Merge the equality constraints", merge_equalities);
}

fn passes(ir: &Ir, witness: Value) -> bool {
    literal(ir, witness) == Some(Attr::bool(true))
}

/// `assuming true { A }` → `A`
fn inline_assuming(rewriter: &mut Rewriter, assuming: Assuming) -> Option<()> {
    ensure(passes(rewriter, assuming.witness(rewriter)))?;
    let body = rewriter.entry(assuming.do_region(rewriter))?;

    rewriter.replace_by_block(assuming.op, body, &[]);
    Some(())
}

/// `a, _ = assuming w { yield x, y }` → `a = assuming w { yield x }`
fn remove_unused_results(rewriter: &mut Rewriter, assuming: Assuming) -> Option<()> {
    let terminator = rewriter.last_op(rewriter.entry(assuming.do_region(rewriter))?)?;
    let is_unused: Vec<bool> = assuming.results(rewriter).iter().map(|&result| rewriter.is_unused(result)).collect();
    ensure(is_unused.contains(&true))?;

    let kept = without(rewriter.operands(terminator), &is_unused);
    rewriter.set_operands(terminator, &kept);
    rewriter.modify(assuming.op, |ir| ir.erase_results(assuming.op, |index| is_unused[index]));
    Some(())
}

/// `assuming_all(assuming_all(a, b), true, c)` → `assuming_all(a, b, c)`
fn flatten_witnesses(rewriter: &mut Rewriter, all: AssumingAll) -> Option<()> {
    let mut witnesses = Vec::new();
    for &witness in all.inputs(rewriter) {
        if let Some(inner) = AssumingAll::defining(rewriter, witness) {
            witnesses.extend(inner.inputs(rewriter));
        } else if !passes(rewriter, witness) {
            witnesses.push(witness);
        }
        ensure(witnesses.len() <= limits::MERGED_OPERANDS)?;
    }
    ensure(!witnesses.is_empty() && witnesses != all.inputs(rewriter))?;

    rewriter.set_operands(all.op, &witnesses);
    Some(())
}

/// The op that gives each witness, if there are several and all are constraints of that name.
fn constraints_of(ir: &Ir, all: AssumingAll, name: &str) -> Option<Vec<Op>> {
    let witnesses = all.inputs(ir);

    // Each constraint is compared with each other.
    ensure((2..=limits::CHAIN_LENGTH).contains(&witnesses.len()))?;
    witnesses.iter().map(|&witness| ir.defined_by(witness, name)).collect()
}

/// `assuming_all(cstr_broadcastable(a, b), cstr_broadcastable(a, b, c))` → `assuming_all(cstr_broadcastable(a, b, c))`
fn drop_implied_constraints(rewriter: &mut Rewriter, all: AssumingAll) -> Option<()> {
    let constraints = constraints_of(rewriter, all, CstrBroadcastable::NAME)?;
    let shapes_of = |&constraint: &Op| rewriter.operands(constraint).iter().copied().collect();
    let sets: Vec<FxHashSet<Value>> = constraints.iter().map(shapes_of).collect();

    // Of two constraints on the same shapes, the first stays.
    let implies = |strong: usize, weak: usize| {
        sets[weak].is_subset(&sets[strong]) && (sets[strong].len() > sets[weak].len() || strong < weak)
    };
    let is_implied = |weak: usize| (0..sets.len()).any(|strong| implies(strong, weak));
    let is_dropped: Vec<bool> = (0..sets.len()).map(is_implied).collect();
    ensure(is_dropped.contains(&true))?;

    let kept = without(all.inputs(rewriter), &is_dropped);
    rewriter.set_operands(all.op, &kept);

    // A constraint can fail, so it would not go as dead code.
    for constraint in constraints {
        if rewriter.is_live(constraint) && rewriter.is_unused(rewriter.result(constraint)) {
            rewriter.erase(constraint);
        }
    }
    Some(())
}

/// `assuming_all(cstr_eq(a, b), cstr_eq(b, c))` → `cstr_eq(a, b, b, c)`
fn merge_equalities(rewriter: &mut Rewriter, all: AssumingAll) -> Option<()> {
    let mut shapes: Vec<Value> = Vec::new();
    for constraint in constraints_of(rewriter, all, CstrEq::NAME)? {
        let equal = rewriter.operands(constraint);
        let is_linked = shapes.is_empty() || equal.iter().any(|shape| shapes.contains(shape));

        ensure(is_linked && shapes.len() < limits::MERGED_OPERANDS)?;
        shapes.extend(equal);
    }

    rewriter.replace_with(all.op, CstrEq::build(&shapes, all.result_type(rewriter)));
    Some(())
}
