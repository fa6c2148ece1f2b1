//! Edges between blocks, unreachable blocks, and values that only keep each other alive.

use super::Rewriter;
use analysis::branch::{BranchInterface, Edge};
use analysis::effects;
use ir::{Block, Op, Region, Traits, Value, ValueDef};
use rustc_hash::{FxHashMap, FxHashSet};

impl Rewriter<'_> {
    fn branching(&self, op: Op) -> Option<BranchInterface> {
        self.hooks.branch(self, op)
    }

    /// `None` for an op whose edges we cannot change.
    pub fn edges(&self, op: Op) -> Option<Vec<Edge>> {
        let mut values = self.operands(op).get(self.branching(op)?.own_operands..)?.iter().copied();
        let edge = |&target: &Block| Edge { target, values: values.by_ref().take(self.args(target).len()).collect() };
        Some(self.successors(op).iter().map(edge).collect())
    }

    pub fn set_edges(&mut self, op: Op, edges: &[Edge]) {
        let Some(branching) = self.branching(op) else { return };
        let own = self.operands(op)[..branching.own_operands].iter();
        let operands: Vec<Value> = own.chain(edges.iter().flat_map(|edge| &edge.values)).copied().collect();
        let old_targets = self.successors(op).to_vec();
        self.modify(op, |ir| {
            ir.set_operands(op, &operands);
            ir.set_successors(op, &edges.iter().map(|edge| edge.target).collect::<Vec<_>>());
            (branching.set_lengths)(ir, op, &edges.iter().map(|edge| edge.values.len() as i64).collect::<Vec<_>>());
        });
        self.lose_edges(old_targets);
    }

    /// Whether the block is an entry or the target of some branch.
    pub(super) fn is_entered(&self, block: Block) -> bool {
        !self.incoming(block).is_empty()
            || self.block_region(block).and_then(|region| self.entry(region)) == Some(block)
    }

    /// To be called with the targets of edges that are gone. A block that has lost its last edge gives up its own at
    /// once, so that its successors can merge; erasing it waits for `tidy`, which handles a whole region in one go.
    pub(super) fn lose_edges(&mut self, mut targets: Vec<Block>) {
        while let Some(block) = targets.pop() {
            self.untidy.extend(self.block_region(block).filter(|region| self.untidy.last() != Some(region)));
            if let &[only] = self.incoming(block) {
                self.revisit(only);
            } else if let Some(last) = self.last_op(block).filter(|_| !self.is_entered(block)) {
                targets.extend(self.successors(last));
                self.ir.set_successors(last, &[]);
            }
        }
    }

    /// Erases the blocks that rewrites have cut off.
    pub fn tidy(&mut self) {
        let mut regions = std::mem::take(&mut self.untidy);
        regions.sort_unstable();
        regions.dedup();
        regions.into_iter().for_each(|region| self.remove_unreachable_blocks(region));
    }

    /// An op whose text we cannot read may name its blocks and their arguments in it.
    pub fn has_known_flow(&self, region: Region) -> bool {
        self.region_op(region).is_some_and(|op| self.is_live(op) && !self.has(op, Traits::OPAQUE))
    }

    pub(super) fn remove_unreachable_blocks(&mut self, region: Region) {
        if self.blocks(region).len() < 2 {
            return;
        }
        let reached: FxHashSet<Block> = self.reverse_postorder(region).into_iter().collect();
        let (kept, lost): (Vec<Block>, Vec<Block>) =
            self.blocks(region).iter().partition(|block| reached.contains(block));
        if !lost.is_empty() {
            self.changes += 1;
            self.ir.set_blocks(region, &kept);
            let ops: Vec<Op> = lost.iter().flat_map(|&block| self.ops(block)).collect();
            ops.into_iter().for_each(|op| self.erase_alone(op));
            lost.into_iter().for_each(|block| self.ir.erase_block(block));
        }
    }

    /// Removes the ops and block arguments that no effect depends on, though they use each other.
    pub(super) fn remove_dead_cycles(&mut self, region: Region) {
        let is_graph = self.region_op(region).is_some_and(|op| self.has(op, Traits::GRAPH));
        if self.blocks(region).len() < 2 && !is_graph || !self.has_known_flow(region) {
            return;
        }
        let ops: Vec<Op> = self.blocks(region).iter().flat_map(|&block| self.ops(block)).collect();
        let edges: Vec<(Op, Vec<Edge>)> = ops.iter().filter_map(|&op| Some((op, self.edges(op)?))).collect();
        let (live_ops, live_values) = self.liveness(region, &ops, &edges);
        for (op, old) in edges {
            let is_live = |(arg, &value): (&Value, &Value)| live_values.contains(arg).then_some(value);
            let narrowed = |edge: &Edge| Edge {
                target: edge.target,
                values: self.args(edge.target).iter().zip(&edge.values).filter_map(is_live).collect(),
            };
            let new: Vec<Edge> = old.iter().map(narrowed).collect();
            if new != old {
                self.set_edges(op, &new);
            }
        }
        ops.into_iter().filter(|op| !live_ops.contains(op)).for_each(|op| self.erase_alone(op));
        for block in self.blocks(region).to_vec() {
            let args = self.args(block).to_vec();
            self.ir.erase_args(block, |index| !live_values.contains(&args[index]));
        }
        self.untidy.clear();
    }

    fn liveness(&self, region: Region, ops: &[Op], edges: &[(Op, Vec<Edge>)]) -> (FxHashSet<Op>, FxHashSet<Value>) {
        let mut sources: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
        for edge in edges.iter().flat_map(|(_, edges)| edges) {
            for (&arg, &value) in self.args(edge.target).iter().zip(&edge.values) {
                sources.entry(arg).or_default().push(value);
            }
        }
        let is_fixed = |block: &&Block| {
            self.entry(region) == Some(**block) || self.incoming(**block).iter().any(|&op| self.branching(op).is_none())
        };
        let mut values: Vec<Value> =
            self.blocks(region).iter().filter(is_fixed).flat_map(|&block| self.args(block)).copied().collect();
        let mut pending: Vec<Op> =
            ops.iter().copied().filter(|&op| !effects::is_removable(self, self.hooks, op)).collect();
        let (mut live_ops, mut live_values) = (FxHashSet::default(), FxHashSet::default());
        while !pending.is_empty() || !values.is_empty() {
            for op in pending.drain(..).filter(|&op| live_ops.insert(op)) {
                match self.branching(op) {
                    Some(branching) => values.extend(&self.operands(op)[..branching.own_operands]),
                    None => values.extend(self.walk(op).flat_map(|inner| self.operands(inner))),
                }
            }
            while let Some(value) = values.pop().map(|value| self.origin(value)) {
                match self.value_def(value) {
                    ValueDef::Result(op, _) if self.region_of(op) == Some(region) => pending.push(op),
                    ValueDef::Argument(..) if live_values.insert(value) => {
                        values.extend(sources.get(&value).into_iter().flatten())
                    }
                    _ => {}
                }
            }
        }
        (live_ops, live_values)
    }
}
