//! Applies folds and patterns from a worklist until none is left.

use super::Rewriter;
use super::constants::ConstantPool;
use crate::effects;
use ir::{Op, Position, Traits};

/// Patterns that undo each other would never stop, so each op pays for this many rewrites.
const REWRITES_PER_OP: usize = 64;

#[derive(Clone, Copy)]
pub struct Options {
    /// Whether to apply patterns, gather constants and erase all dead ops. If not, only dead constants go.
    pub canonicalize: bool,
}

pub fn fold_all(r: &mut Rewriter, root: Op) {
    simplify(r, root, Options { canonicalize: false });
}

pub fn canonicalize(r: &mut Rewriter, root: Op) {
    simplify(r, root, Options { canonicalize: true });
}

pub fn simplify(r: &mut Rewriter, root: Op, options: Options) {
    let ops: Vec<Op> = r.walk(root).skip(1).collect();
    let mut budget = REWRITES_PER_OP * (ops.len() + 1);
    std::mem::take(&mut r.worklist).into_iter().for_each(|op| r.queued[op] = false);
    ops.into_iter().rev().for_each(|op| r.revisit(op));
    let mut constants = ConstantPool::default();
    while let Some(op) = r.worklist.pop().filter(|_| budget > 0) {
        r.queued[op] = false;
        if r.is_live(op) && r.ancestors(op).skip(1).any(|around| around == root) && r.may_rewrite(op) {
            budget -= usize::from(visit(r, op, root, options, &mut constants).is_some());
        }
    }
}

impl Rewriter<'_> {
    /// Where an unread op with regions names a value, we cannot tell a use from a definition, so that value stays.
    pub fn may_rewrite(&self, op: Op) -> bool {
        let is_unclear = |user: Op| self.has(user, Traits::OPAQUE) && !self.regions(user).is_empty();
        let is_named_unclearly = || self.results(op).iter().any(|&result| self.users(result).any(is_unclear));
        !self.has(op, Traits::UNKNOWN) && (self.has(op, Traits::CONSTANT) || !is_named_unclearly())
    }

    /// Moves the constant operands of a commutative op to the right.
    fn order_operands(&mut self, op: Op) -> Option<()> {
        let mut operands = self.operands(op).to_vec();
        operands.sort_by_key(|&operand| self.folder().constant(operand).is_some());
        (operands != self.operands(op)).then(|| self.modify(op, |ir| ir.set_operands(op, &operands)))
    }
}

fn visit(r: &mut Rewriter, op: Op, root: Op, options: Options, constants: &mut ConstantPool) -> Option<()> {
    let is_constant = r.has(op, Traits::CONSTANT);
    if (options.canonicalize || is_constant) && effects::is_dead(r, r.hooks, op) {
        r.erase(op);
        return Some(());
    }
    if is_constant {
        return if options.canonicalize { constants.add(r, op, root) } else { None };
    }
    if let Some(fold) = r.folder().fold(op)
        && r.apply_fold(op, &fold).is_some()
    {
        return Some(());
    }
    if r.has(op, Traits::COMMUTATIVE) && r.order_operands(op).is_some() {
        return Some(());
    }
    let patterns = if options.canonicalize { r.hooks.patterns.0.get(r, op) } else { &[] };
    patterns.iter().find_map(|pattern| {
        r.position = Position::Before(op);
        (pattern.apply)(r, op)
    })
}
