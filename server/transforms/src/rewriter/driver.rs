//! Applies folds and patterns from a worklist until none is left.

use super::constants::ConstantPool;
use super::obstacles::Obstacles;
use super::{Rewriter, Worklist};
use analysis::effects;
use ir::{Op, Position, Region, Traits, limits};
use std::cell::RefCell;

/// Tries patterns on one op, which `position` stands before.
type Patterns<'a> = &'a dyn Fn(&mut Rewriter, Op) -> Option<()>;

/// Only folds, and erases the constants left unused. No other pass makes the folds that rest on an assumption.
pub fn fold_all(rewriter: &mut Rewriter, root: Op) {
    drive(rewriter, root, &mut fold_only, |_| {});
}

pub fn canonicalize(rewriter: &mut Rewriter, root: Op) {
    simplify(rewriter, root, &apply_any_pattern);
}

/// Folds, gathers constants, erases dead code and applies `patterns`.
pub fn simplify(rewriter: &mut Rewriter, root: Op, patterns: Patterns) {
    rewriter.untidy =
        regions_in(rewriter, root).into_iter().filter(|&region| rewriter.has_known_flow(region)).collect();
    rewriter.tidy();

    let mut constants = ConstantPool::default();
    let obstacles = RefCell::new(Obstacles::default());

    let mut visit = |rewriter: &mut Rewriter, op| {
        if obstacles.borrow_mut().is_dead(rewriter, op) {
            rewriter.erase(op);
            return Some(());
        }
        simplify_op(rewriter, op, root, patterns, &mut constants)
    };

    drive(rewriter, root, &mut visit, |rewriter| {
        obstacles.take();
        for region in regions_in(rewriter, root) {
            rewriter.remove_dead_cycles(region);
        }
    });
}

/// Applies the first of the op's canonicalization patterns that matches.
pub fn apply_any_pattern(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    rewriter.rewrites.patterns.get(rewriter, op).iter().find_map(|pattern| {
        rewriter.position = Position::Before(op);
        pattern.apply(rewriter, op)
    })
}

/// A change may enable a pattern on an op that the worklist does not hear of, so rounds repeat until one changes
/// nothing. `visit` gives `Some` if it has rewritten the op.
fn drive(
    rewriter: &mut Rewriter,
    root: Op,
    visit: &mut dyn FnMut(&mut Rewriter, Op) -> Option<()>,
    after_round: impl Fn(&mut Rewriter),
) {
    // Patterns that undo each other must not hang the editor.
    let mut budget = limits::REWRITES_PER_OP * rewriter.walk(root).count();

    for _ in 0..limits::REWRITE_ROUNDS {
        let changes = rewriter.changes;
        rewriter.worklist = Worklist::of(rewriter.walk(root).skip(1).collect());

        while budget > 0
            && let Some(op) = rewriter.worklist.take()
        {
            let is_candidate = rewriter.is_live(op) && is_reached_in(rewriter, op, root) && rewriter.may_rewrite(op);
            let earlier_changes = rewriter.changes;

            // A pattern that gives up halfway may have put the op back on the worklist.
            if is_candidate && (visit(rewriter, op).is_some() || rewriter.changes != earlier_changes) {
                budget -= 1;
            }
        }

        rewriter.tidy();
        after_round(rewriter);
        if rewriter.changes == changes {
            break;
        }
    }
}

/// Inner regions come first.
fn regions_in(rewriter: &Rewriter, root: Op) -> Vec<Region> {
    let mut regions: Vec<Region> = rewriter.walk(root).flat_map(|op| rewriter.regions(op)).copied().collect();
    regions.reverse();
    regions
}

/// Whether the op is inside `root`, and in no block that has lost its last edge.
fn is_reached_in(rewriter: &Rewriter, op: Op, root: Op) -> bool {
    let is_in_entered_block = |&op: &Op| rewriter.block_of(op).is_some_and(|block| rewriter.is_entered(block));
    rewriter.ancestors(op).take_while(is_in_entered_block).any(|around| rewriter.parent(around) == Some(root))
}

fn fold_only(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    if rewriter.has(op, Traits::CONSTANT) && effects::is_dead(rewriter, rewriter.hooks, op) {
        rewriter.erase(op);
        return Some(());
    }

    fold(rewriter, op).or_else(|| fold_assuming(rewriter, op))
}

fn simplify_op(
    rewriter: &mut Rewriter,
    op: Op,
    root: Op,
    patterns: Patterns,
    constants: &mut ConstantPool,
) -> Option<()> {
    if rewriter.has(op, Traits::CONSTANT) {
        constants.add(rewriter, op, root);
        if !rewriter.is_live(op) {
            return None;
        }
    }

    if fold(rewriter, op).is_some() {
        return Some(());
    }

    rewriter.position = Position::Before(op);
    patterns(rewriter, op)?;
    if rewriter.is_live(op) {
        rewriter.revisit(op);
    }
    Some(())
}

fn fold(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let folded = rewriter.folder().fold(op).and_then(|fold| rewriter.apply_fold(op, &fold));
    folded.or_else(|| move_constants_right(rewriter, op))
}

/// The folds of a commutative op look for a constant only there.
fn move_constants_right(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    if !rewriter.has(op, Traits::COMMUTATIVE) || rewriter.has(op, Traits::FOREIGN) {
        return None;
    }

    let mut operands = rewriter.operands(op).to_vec();
    operands.sort_by_key(|&operand| rewriter.defining_op(operand).is_some_and(|op| rewriter.has(op, Traits::CONSTANT)));
    (operands != rewriter.operands(op)).then(|| rewriter.set_operands(op, &operands))
}

/// Applies a fold that is not always right, and tells the user what it assumes.
fn fold_assuming(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let (fold, assumption) = rewriter.folder().fold_assuming(op)?;
    let remark = format!("`{}` is folded by `{}`, assuming that {assumption}", rewriter.name(op), fold.rule);

    rewriter.apply_fold(op, &fold)?;
    rewriter.remarks.push((op, remark));
    Some(())
}
