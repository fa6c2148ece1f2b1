//! What is known to hold in a block, because control gets there only if it does.

use super::range::Reading;
use super::{Comparison, Condition, Predicate, RangeAnalysis, Side};
use crate::flow::Handover;
use crate::loops::{self, Bound, Counter};
use ir::{Block, Op, Traits, Value};
use std::sync::Arc;

/// The most blocks around and before a block whose guards count.
const MAX_BLOCKS: usize = 32;
/// The most comparisons that are gathered from one condition, and for one block.
const MAX_COMPARISONS: usize = 64;

impl RangeAnalysis<'_> {
    /// What holds when control takes the op's edge, or enters its region, at `index`.
    pub(super) fn guards_of(&self, op: Op, index: usize) -> Vec<Comparison> {
        let RangeAnalysis { ir, hooks, .. } = *self;
        if !(self.is_valid)(op) {
            return Vec::new();
        }

        let stated = hooks.ranges.guards.get(ir, op).first().and_then(|guards| guards(ir, op, index));
        let mut guards = stated.unwrap_or_default();
        guards.extend(loops::counters(ir, hooks, op).iter().flatten().flat_map(bounds_of));
        self.with_consequences(guards)
    }

    pub(super) fn with_consequences(&self, mut guards: Vec<Comparison>) -> Vec<Comparison> {
        let mut expanded = 0;
        while expanded < guards.len().min(MAX_COMPARISONS) {
            guards.extend(self.consequences(guards[expanded]).unwrap_or_default());
            expanded += 1;
        }
        guards
    }

    /// What holds when an operand is handed on.
    pub(super) fn guards_of_handover(&self, handover: Handover, target: Value) -> Vec<Comparison> {
        let op = handover.operand.op;

        match handover.edge {
            Some(edge) => self.guards_of(op, edge),
            None if self.ir.has(op, Traits::TERMINATOR) => {
                self.guards_of(op, self.ir.defining_op(target).is_some().into())
            }
            None => Vec::new(),
        }
    }

    /// What follows from the value of a flag.
    fn consequences(&self, guard: Comparison) -> Option<Vec<Comparison>> {
        let ir = self.ir;
        let is_set = [false, true].into_iter().find(|&is_set| guard == Comparison::of_flag(guard.left, is_set))?;
        let op =
            ir.defining_op(guard.left).filter(|&op| ir.ty(guard.left).width() == Some(1) && (self.is_valid)(op))?;

        let each_operand = || ir.operands(op).iter().map(|&flag| Comparison::of_flag(flag, is_set)).collect();
        match self.hooks.ranges.conditions.get(ir, op).first()?(ir, op)? {
            Condition::Compares(comparison) => Some(vec![if is_set { comparison } else { comparison.negated() }]),
            Condition::Negates(flag) => Some(vec![Comparison::of_flag(flag, !is_set)]),
            Condition::All => is_set.then(each_operand),
            Condition::Any => (!is_set).then(each_operand),
        }
    }

    /// The op that holds an entry block, and the index of its region. `None` if it knows nothing of what is outside.
    pub(super) fn entrance(&self, block: Block) -> Option<(Op, usize)> {
        let ir = self.ir;
        let owner =
            ir.block_op(block).filter(|&owner| !ir.has(owner, Traits::ISOLATED | Traits::UNKNOWN_OR_FOREIGN))?;
        let index = ir.regions(owner).iter().position(|&region| ir.entry(region) == Some(block))?;

        Some((owner, index))
    }

    /// The innermost come first.
    pub(super) fn guards_in(&self, block: Block) -> Arc<[Comparison]> {
        if let Some(known) = self.guards.borrow().get(&block) {
            return known.clone();
        }

        let mut guards = Vec::new();
        let mut next = Some(block);
        for _ in 0..MAX_BLOCKS {
            let Some(current) = next.filter(|&block| self.has_known_edges(block)) else { break };
            let way_in = self.entrance(current).or_else(|| self.only_edge_into(current));

            if let Some((op, index)) = way_in {
                guards.extend(self.guards_of(op, index));
            }
            next = match way_in {
                Some((op, _)) => self.ir.block_of(op),
                None if self.ir.incoming(current).is_empty() => None,
                None => self.dominance.immediate_dominator(self.ir, current),
            };
        }

        guards.truncate(MAX_COMPARISONS);
        self.guards.borrow_mut().entry(block).or_insert(guards.into()).clone()
    }

    /// In an op that we do not know, control may get to a block in other ways than by its edges.
    pub(super) fn has_known_edges(&self, block: Block) -> bool {
        self.ir.block_op(block).is_some_and(|owner| !self.ir.has(owner, Traits::UNKNOWN))
    }

    fn only_edge_into(&self, block: Block) -> Option<(Op, usize)> {
        let &[branch] = self.ir.incoming(block) else { return None };
        Some((branch, self.ir.successors(branch).iter().position(|&successor| successor == block)?))
    }
}

fn bounds_of(counter: &Counter) -> impl Iterator<Item = Comparison> {
    let less = Predicate::less(if counter.is_unsigned { Reading::Unsigned } else { Reading::Signed });

    let against = |bound: &Bound, predicate| match *bound {
        Bound::Value(bound) => Some(Comparison { left: counter.variable, predicate, right: Side::Value(bound) }),
        Bound::Number(number) => Some(Comparison { left: counter.variable, predicate, right: Side::Number(number) }),
        Bound::Map(..) => None,
    };
    [against(&counter.lower, less.negated()), against(&counter.upper, less)].into_iter().flatten()
}
