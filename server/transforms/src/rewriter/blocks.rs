//! Edges between blocks, and the blocks that none leads to.

use super::Rewriter;
use analysis::branch::Edge;
use ir::{Block, Op, Region, Traits, Value};
use rustc_hash::FxHashSet;

impl Rewriter<'_> {
    /// `None` for an op whose edges we cannot change.
    pub fn edges(&self, op: Op) -> Option<Vec<Edge>> {
        let branch = self.hooks.branch(self, op)?;
        let mut passed = self.operands(op).get(branch.own_operands..)?.iter().copied();

        let edge = |&target: &Block| Edge { target, values: passed.by_ref().take(self.args(target).len()).collect() };
        Some(self.successors(op).iter().map(edge).collect())
    }

    pub fn set_edges(&mut self, op: Op, edges: &[Edge]) {
        let Some(branch) = self.hooks.branch(self, op) else { return };

        let own = self.operands(op)[..branch.own_operands].iter();
        let operands: Vec<Value> = own.chain(edges.iter().flat_map(|edge| &edge.values)).copied().collect();
        let targets: Vec<Block> = edges.iter().map(|edge| edge.target).collect();
        let lengths: Vec<i64> = edges.iter().map(|edge| edge.values.len() as i64).collect();

        let old_targets = self.successors(op).to_vec();
        self.modify(op, |ir| {
            ir.set_operands(op, &operands);
            ir.set_successors(op, &targets);
            (branch.set_lengths)(ir, op, &lengths);
        });
        self.lose_edges(old_targets);
    }

    /// Whether the block is an entry or the target of some branch.
    pub(super) fn is_entered(&self, block: Block) -> bool {
        let entry = self.block_region(block).and_then(|region| self.entry(region));
        entry == Some(block) || !self.incoming(block).is_empty()
    }

    /// To be called with the targets of edges that are gone. A block that has lost its last edge gives up its own at
    /// once, so that its successors can merge; erasing it waits for `tidy`, which handles a whole region in one go.
    pub(super) fn lose_edges(&mut self, mut targets: Vec<Block>) {
        while let Some(block) = targets.pop() {
            if let Some(region) = self.block_region(block)
                && self.untidy.last() != Some(&region)
            {
                self.untidy.push(region);
            }

            if let &[only_branch] = self.incoming(block) {
                self.revisit(only_branch);
            } else if !self.is_entered(block)
                && let Some(terminator) = self.last_op(block)
            {
                targets.extend(self.successors(terminator));
                self.ir.set_successors(terminator, &[]);
            }
        }
    }

    /// Erases the blocks that rewrites have cut off.
    pub fn tidy(&mut self) {
        let mut regions = std::mem::take(&mut self.untidy);
        regions.sort_unstable();
        regions.dedup();

        for region in regions {
            self.remove_unreachable_blocks(region);
        }
    }

    /// An op whose text we cannot read may name its blocks and their arguments in it.
    pub fn has_known_flow(&self, region: Region) -> bool {
        self.region_op(region).is_some_and(|op| self.is_live(op) && !self.has(op, Traits::OPAQUE))
    }

    fn remove_unreachable_blocks(&mut self, region: Region) {
        if self.blocks(region).len() < 2 {
            return;
        }

        let reached: FxHashSet<Block> = self.reverse_postorder(region).into_iter().collect();
        let (kept, lost): (Vec<Block>, Vec<Block>) =
            self.blocks(region).iter().partition(|block| reached.contains(block));
        if lost.is_empty() {
            return;
        }

        self.changes += 1;
        self.ir.set_blocks(region, &kept);

        // One lost block may use the arguments of another, so all ops go before any block.
        let ops: Vec<Op> = lost.iter().flat_map(|&block| self.ops(block)).collect();
        for op in ops {
            self.erase_alone(op);
        }
        for block in lost {
            self.ir.erase_block(block);
        }
    }
}
