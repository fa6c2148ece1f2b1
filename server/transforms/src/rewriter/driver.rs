//! Applies folds and patterns from a worklist until none is left.

use super::constants::ConstantPool;
use super::{Rewriter, Worklist};
use crate::Pattern;
use analysis::effects;
use ir::{Op, Position, Region, Traits, limits};
use ods::Defined;

/// Tries patterns on one op, which `position` stands before.
type Patterns<'a> = &'a dyn Fn(&mut Rewriter, Op) -> Option<()>;

/// Only folds, and erases the constants left unused. No other pass makes the folds that rest on an assumption.
pub fn fold_all(r: &mut Rewriter, root: Op) {
    drive(r, root, None);
}

pub fn canonicalize(r: &mut Rewriter, root: Op) {
    simplify(r, root, &apply_any_pattern);
}

/// Folds, gathers constants, erases dead code and applies `patterns`.
pub fn simplify(r: &mut Rewriter, root: Op, patterns: Patterns) {
    drive(r, root, Some(patterns));
}

/// Applies the first of the op's canonicalization patterns that matches.
pub fn apply_any_pattern(r: &mut Rewriter, op: Op) -> Option<()> {
    r.rewrites.patterns.get(r, op).iter().find_map(|pattern| {
        r.position = Position::Before(op);
        pattern.apply(r, op)
    })
}

/// A change may enable a pattern on an op that the worklist does not hear of, so rounds repeat until one changes nothing.
fn drive(r: &mut Rewriter, root: Op, patterns: Option<Patterns>) {
    let mut budget = limits::REWRITES_PER_OP * r.walk(root).count();
    let mut constants = ConstantPool::default();
    if patterns.is_some() {
        r.untidy = regions_in(r, root).into_iter().filter(|&region| r.has_known_flow(region)).collect();
        r.tidy();
    }
    for _ in 0..limits::REWRITE_ROUNDS {
        let changes = r.changes;
        r.worklist = Worklist::of(r.walk(root).skip(1).collect());
        while let Some(op) = r.worklist.take().filter(|_| budget > 0) {
            if r.is_live(op) && r.is_reached_in(op, root) && r.may_rewrite(op) {
                budget -= usize::from(visit(r, op, root, patterns, &mut constants).is_some());
            }
        }
        r.tidy();
        if patterns.is_some() {
            regions_in(r, root).into_iter().for_each(|region| r.remove_dead_cycles(region));
        }
        if r.changes == changes {
            break;
        }
    }
}

/// Inner regions come first.
fn regions_in(r: &Rewriter, root: Op) -> Vec<Region> {
    let mut regions: Vec<Region> = r.walk(root).flat_map(|op| r.regions(op)).copied().collect();
    regions.reverse();
    regions
}

impl Rewriter<'_> {
    fn is_reached_in(&self, op: Op, root: Op) -> bool {
        let outermost =
            self.ancestors(op).take_while(|&inner| self.block_of(inner).is_some_and(|at| self.is_entered(at)));
        outermost.into_iter().any(|inner| self.parent(inner) == Some(root))
    }

    /// Where an unread op with regions names a value, we cannot tell a use from a definition, so that value stays.
    /// An op under a mask computes only some of its lanes, and stays too.
    pub fn may_rewrite(&self, op: Op) -> bool {
        let is_unclear = |user: Op| self.has(user, Traits::OPAQUE) && !self.regions(user).is_empty();
        let is_named_unclearly = || self.results(op).iter().any(|&result| self.users(result).any(is_unclear));
        let is_masked =
            |parent: Op| !self.has(parent, Traits::ISOLATED) && self.has_trait(parent, "MaskingOpInterface");
        (!self.has(op, Traits::UNKNOWN) || self.kind(op).is_kept())
            && (self.has(op, Traits::CONSTANT) || !is_named_unclearly() && !self.may_be_shadowed(op))
            && !self.parent(op).is_some_and(is_masked)
            && (self.successors(op).is_empty() || self.region_of(op).is_some_and(|region| self.has_known_flow(region)))
    }

    /// Whether an unread op around `op` names values from outside, which may be new values of the same names.
    pub(super) fn may_be_shadowed(&self, op: Op) -> bool {
        let names_outer_value = |around: Op| {
            let is_defined = |&value: &ir::Value| self.value_block(self.origin(value)).is_some();
            self.has(around, Traits::OPAQUE) && self.operands(around).iter().any(is_defined)
        };
        self.ancestors(op).skip(1).any(names_outer_value)
    }

    /// Applies one pattern to one valid op, and leaves valid IR; `None` if it does not apply.
    pub fn apply_pattern(&mut self, op: Op, pattern: &Pattern) -> Option<()> {
        self.may_rewrite(op).then_some(())?;
        self.position = Position::Before(op);
        pattern.apply(self, op)?;
        self.tidy();
        Some(())
    }

    /// Moves the constant operands of a commutative op to the right.
    fn order_operands(&mut self, op: Op) -> Option<()> {
        let mut operands = self.operands(op).to_vec();
        operands.sort_by_key(|&operand| self.defining_op(operand).is_some_and(|op| self.has(op, Traits::CONSTANT)));
        (operands != self.operands(op)).then(|| self.set_operands(op, &operands))
    }
}

fn visit(r: &mut Rewriter, op: Op, root: Op, patterns: Option<Patterns>, constants: &mut ConstantPool) -> Option<()> {
    let is_constant = r.has(op, Traits::CONSTANT);
    if (patterns.is_some() || is_constant) && effects::is_dead(r, r.hooks, op) {
        r.erase(op);
        return Some(());
    }
    if is_constant && patterns.is_some() {
        constants.add(r, op, root);
        r.is_live(op).then_some(())?;
    }
    if let Some(fold) = r.folder().fold(op)
        && r.apply_fold(op, &fold).is_some()
    {
        return Some(());
    }
    if r.has(op, Traits::COMMUTATIVE) && r.order_operands(op).is_some() {
        return Some(());
    }
    let Some(patterns) = patterns else { return fold_assuming(r, op) };

    r.position = Position::Before(op);
    patterns(r, op)?;
    if r.is_live(op) {
        r.revisit(op);
    }
    Some(())
}

/// Applies a fold that is not always right, and tells the user what it assumes.
fn fold_assuming(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let (fold, assumption) = rewriter.folder().fold_assuming(op)?;
    let remark = format!("`{}` is folded by `{}`, assuming that {assumption}", rewriter.name(op), fold.rule);

    rewriter.apply_fold(op, &fold)?;
    rewriter.remarks.push((op, remark));
    Some(())
}
