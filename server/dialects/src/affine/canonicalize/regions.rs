//! The bounds of loops, and the conditions and branches of `affine.if`.

use crate::affine::applied::Applied;
use crate::affine::bounds::{FOR_BOUNDS, ForBound};
use crate::affine::ranges;
use crate::support::rewriting::ensure;
use ir::{Attr, IntegerSet, Op};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::affine::{Apply, For, If, Parallel};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Compose and simplify the bounds", simplify_for_bounds);
    patterns.add_typed("Compose and simplify the bounds", simplify_parallel_bounds);

    patterns.add_typed("Compose and simplify the condition", simplify_condition);
    patterns.add_typed("Remove the empty `else`", remove_empty_else);
    patterns.add_typed("Keep only the branch that is taken", keep_taken_branch);
}

/// `for i = 0 to min (d0) -> (d0 + 1, 8) (4)` → `for i = 0 to 5`
fn simplify_for_bounds(rewriter: &mut Rewriter, for_loop: For) -> Option<()> {
    let op = for_loop.op;
    let (bound, simpler) = FOR_BOUNDS.iter().find_map(|bound| Some((bound, simpler_bound(rewriter, op, bound)?)))?;

    rewriter.modify(op, |ir| {
        ir.set_group(op, bound.operands, &simpler.operands());
        ir.set_attr(op, bound.map, Attr::map(simpler.map()));
    });
    Some(())
}

/// `None` if the bound stays as it is.
fn simpler_bound(ir: &Ir, op: Op, bound: &ForBound) -> Option<Applied> {
    let old = Applied::new(ir.attr(op, bound.map)?.as_map()?, ir.group(op, bound.operands))?;
    ensure(old.is_small())?;

    let composed = old.composed(ir, op).tidied(ir, op);
    let new = ranges::simplified(ir, ranges::only_candidates(ir, composed, bound.extreme));
    (new != old).then_some(new)
}

/// `parallel (i) = (0) to (apply (d0) -> (d0 * 2) (n))` → `parallel (i) = (0) to (n * 2)`
fn simplify_parallel_bounds(rewriter: &mut Rewriter, parallel: Parallel) -> Option<()> {
    let op = parallel.op;
    let lower_map = parallel.lower_bounds_map(rewriter)?;
    let (lower_operands, upper_operands) = parallel.map_operands(rewriter).split_at_checked(lower_map.inputs())?;

    let old_lower = Applied::new(lower_map, lower_operands)?;
    let old_upper = Applied::new(parallel.upper_bounds_map(rewriter)?, upper_operands)?;
    ensure(old_lower.is_small() && old_upper.is_small())?;

    let lower = old_lower.composed(rewriter, op);
    let upper = old_upper.composed(rewriter, op);
    ensure(lower != old_lower || upper != old_upper)?;

    rewriter.modify(op, |ir| {
        ir.set_operands(op, &[lower.operands(), upper.operands()].concat());
        ir.set_attr(op, Parallel::LOWER_BOUNDS_MAP, Attr::map(lower.map()));
        ir.set_attr(op, Parallel::UPPER_BOUNDS_MAP, Attr::map(upper.map()));
    });
    Some(())
}

/// `if (d0) : (d0 >= 0) (apply (d0) -> (d0 - 4) (i))` → `if (d0) : (d0 - 4 >= 0) (i)`
fn simplify_condition(rewriter: &mut Rewriter, branch: If) -> Option<()> {
    let op = branch.op;
    let set = branch.condition(rewriter)?.clone();
    let operands = branch.operands(rewriter);
    let old = Applied::new(&set.map, operands)?;
    ensure(old.is_small())?;

    // Composing also respells the constraints, which MLIR does only where there is something to compose.
    let has_apply = operands.iter().any(|&operand| Apply::defining(rewriter, operand).is_some());
    let composed = if has_apply { old.composed(rewriter, op) } else { old.clone() };
    let new = composed.tidied(rewriter, op);
    ensure(new != old)?;

    rewriter.modify(op, |ir| {
        ir.set_operands(op, &new.operands());
        ir.set_attr(op, If::CONDITION, Attr::set(IntegerSet { map: new.map(), ..set }));
    });
    Some(())
}

/// `if #set { A } else {}` → `if #set { A }`
fn remove_empty_else(rewriter: &mut Rewriter, branch: If) -> Option<()> {
    let region = branch.else_region(rewriter);
    let block = rewriter.entry(region)?;
    ensure(branch.results(rewriter).is_empty() && rewriter.first_op(block) == rewriter.last_op(block))?;

    rewriter.modify(branch.op, |ir| {
        ir.set_blocks(region, &[]);
        ir.erase_block(block);
    });
    Some(())
}

/// `if (0 == 0) { A } else { B }` → `A`, and with `1 == 0` → `B`
fn keep_taken_branch(rewriter: &mut Rewriter, branch: If) -> Option<()> {
    let set = branch.condition(rewriter)?;
    let [constraint] = &set.map.results[..] else { return None };
    ensure(set.equalities == [true])?;

    // These are how MLIR spells the set of all points, and the empty set.
    let taken = match constraint.as_constant()? {
        0 => branch.then_region(rewriter),
        1 => branch.else_region(rewriter),
        _ => return None,
    };

    match rewriter.entry(taken) {
        Some(block) => rewriter.replace_by_block(branch.op, block, &[]),
        None => rewriter.erase(branch.op),
    }
    Some(())
}
