//! `scf.if` and `scf.index_switch`.

use super::{does_nothing, merge_ifs, terminator};
use crate::arith::fold::complemented;
use crate::support::rewriting::ensure;
use ir::Type;
use ops::arith::Select;
use ops::scf::{If, IndexSwitch};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Swap the branches instead of negating the condition", swap_branches);
    patterns.add_typed("Keep only the branch that is taken", keep_taken_branch);
    patterns.add_typed("Merge with the `scf.if` before it", merge_ifs::merge_adjacent);
    patterns.add_typed("Merge with the `scf.if` inside it", merge_ifs::merge_nested);
    patterns.add_typed("Use the known condition in the branches", propagate_condition);
    patterns.add_typed("Select between values from outside", select_results);
    patterns.add_typed("Remove the empty else branch", remove_empty_else);

    patterns.add_typed("Keep only the case that is taken", keep_taken_case);
}

/// `if c ^ true { A } else { B }` → `if c { B } else { A }`
fn swap_branches(rewriter: &mut Rewriter, branch: If) -> Option<()> {
    let condition = complemented(&rewriter.folder(), branch.condition(rewriter))?;
    let then_block = rewriter.entry(branch.then_region(rewriter))?;
    let else_block = rewriter.entry(branch.else_region(rewriter))?;

    rewriter.modify(branch.op, |ir| {
        ir.set_operands(branch.op, &[condition]);
        ir.set_blocks(branch.then_region(ir), &[else_block]);
        ir.set_blocks(branch.else_region(ir), &[then_block]);
    });
    Some(())
}

/// `if true { A } else { B }` → `A`
fn keep_taken_branch(rewriter: &mut Rewriter, branch: If) -> Option<()> {
    let condition = rewriter.folder().int(branch.condition(rewriter))?;
    let taken = if condition.is_zero() { branch.else_region(rewriter) } else { branch.then_region(rewriter) };

    match rewriter.entry(taken) {
        Some(block) => rewriter.replace_by_block(branch.op, block, &[]),
        None => rewriter.erase(branch.op),
    }
    Some(())
}

/// `if c { f(c) } else { g(c) }` → `if c { f(true) } else { g(false) }`
fn propagate_condition(rewriter: &mut Rewriter, branch: If) -> Option<()> {
    let condition = branch.condition(rewriter);
    ensure(rewriter.uses(condition).len() > 1)?;

    let changes = rewriter.changes;
    for (region, truth) in [(branch.then_region(rewriter), true), (branch.else_region(rewriter), false)] {
        if let Some(block) = rewriter.entry(region) {
            rewriter.replace_uses_in(block, condition, |rewriter| rewriter.number(Type::i1(), truth.into()));
        }
    }
    ensure(rewriter.changes > changes)
}

/// `if c { yield a } else { yield b }` → `select(c, a, b)`, for each result whose values are defined outside
fn select_results(rewriter: &mut Rewriter, branch: If) -> Option<()> {
    let condition = branch.condition(rewriter);
    let then_yield = terminator(rewriter, branch.then_region(rewriter))?;
    let else_yield = terminator(rewriter, branch.else_region(rewriter))?;

    let changes = rewriter.changes;
    let results = branch.results(rewriter).to_vec();
    for (index, result) in results.into_iter().enumerate() {
        let if_true = rewriter.operand(then_yield, index);
        let if_false = rewriter.operand(else_yield, index);
        let is_inside = |value| rewriter.is_defined_inside(value, branch.op);
        if rewriter.is_unused(result) || is_inside(if_true) || is_inside(if_false) {
            continue;
        }

        let chosen = if if_true == if_false {
            if_true
        } else {
            rewriter.insert_value(Select::build(condition, if_true, if_false, rewriter.ty(result)))
        };
        rewriter.replace_uses(result, chosen);
    }
    ensure(rewriter.changes > changes)
}

/// `if c { A } else {}` → `if c { A }`
fn remove_empty_else(rewriter: &mut Rewriter, branch: If) -> Option<()> {
    let region = branch.else_region(rewriter);
    let block = rewriter.entry(region)?;
    ensure(does_nothing(rewriter, region) && branch.results(rewriter).is_empty())?;

    rewriter.modify(branch.op, |ir| {
        ir.set_blocks(region, &[]);
        ir.erase_block(block);
    });
    Some(())
}

/// `index_switch 2 case 2 { A } default { B }` → `A`
fn keep_taken_case(rewriter: &mut Rewriter, switch: IndexSwitch) -> Option<()> {
    let value = rewriter.folder().index(switch.arg(rewriter))?;

    let taken = match switch.cases(rewriter)?.iter().position(|&case| case == value) {
        Some(index) => switch.case_regions(rewriter)[index],
        None => switch.default_region(rewriter),
    };
    rewriter.replace_by_block(switch.op, rewriter.entry(taken)?, &[]);
    Some(())
}
