//! Removes the ops and block arguments that no effect depends on, though they use each other.

use super::Rewriter;
use analysis::branch::Edge;
use analysis::effects;
use ir::{Block, Op, Region, Traits, Value, ValueDef};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
struct Live {
    ops: FxHashSet<Op>,
    arguments: FxHashSet<Value>,
}

impl Rewriter<'_> {
    pub(super) fn remove_dead_cycles(&mut self, region: Region) {
        let is_graph = self.region_op(region).is_some_and(|op| self.has(op, Traits::GRAPH));
        let may_have_cycles = is_graph || self.blocks(region).len() > 1;
        if !may_have_cycles || !self.has_known_flow(region) {
            return;
        }

        let blocks = self.blocks(region).to_vec();
        let ops: Vec<Op> = blocks.iter().flat_map(|&block| self.ops(block)).collect();
        let branches: Vec<(Op, Vec<Edge>)> = ops.iter().filter_map(|&op| Some((op, self.edges(op)?))).collect();
        let live = self.liveness(region, &ops, &branches);

        for (branch, edges) in branches {
            let narrowed: Vec<Edge> = edges.iter().map(|edge| self.without_dead_values(edge, &live)).collect();
            if narrowed != edges {
                self.set_edges(branch, &narrowed);
            }
        }

        for op in ops.into_iter().filter(|op| !live.ops.contains(op)) {
            self.erase_alone(op);
        }
        for block in blocks {
            let arguments = self.args(block).to_vec();
            self.ir.erase_args(block, |index| !live.arguments.contains(&arguments[index]));
        }

        // No edge is gone, though `set_edges` has noted that some may be.
        self.untidy.clear();
    }

    fn without_dead_values(&self, edge: &Edge, live: &Live) -> Edge {
        let passed = self.args(edge.target).iter().zip(&edge.values);
        let values =
            passed.filter(|(argument, _)| live.arguments.contains(argument)).map(|(_, &value)| value).collect();
        Edge { target: edge.target, values }
    }

    fn liveness(&self, region: Region, ops: &[Op], branches: &[(Op, Vec<Edge>)]) -> Live {
        // A value that a branch passes is needed only if the argument that it becomes is.
        let mut passed: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
        for edge in branches.iter().flat_map(|(_, edges)| edges) {
            for (&argument, &value) in self.args(edge.target).iter().zip(&edge.values) {
                passed.entry(argument).or_default().push(value);
            }
        }

        let fixed_blocks = self.blocks(region).iter().filter(|&&block| self.has_fixed_arguments(region, block));
        let mut needed_values: Vec<Value> = fixed_blocks.flat_map(|&block| self.args(block)).copied().collect();
        let mut needed_ops: Vec<Op> =
            ops.iter().copied().filter(|&op| !effects::is_removable(self, self.hooks, op)).collect();

        let mut live = Live::default();
        while !needed_ops.is_empty() || !needed_values.is_empty() {
            for op in needed_ops.drain(..).filter(|&op| live.ops.insert(op)) {
                match self.hooks.branch(self, op) {
                    Some(branch) => needed_values.extend(&self.operands(op)[..branch.own_operands]),
                    None => needed_values.extend(self.walk(op).flat_map(|inner| self.operands(inner))),
                }
            }

            while let Some(value) = needed_values.pop() {
                let value = self.origin(value);
                match self.value_def(value) {
                    ValueDef::Result(op, _) if self.region_of(op) == Some(region) => needed_ops.push(op),
                    ValueDef::Argument(..) if live.arguments.insert(value) => {
                        needed_values.extend(passed.get(&value).into_iter().flatten());
                    }
                    _ => {}
                }
            }
        }
        live
    }

    /// Whether the block is given its arguments by something that we cannot change.
    fn has_fixed_arguments(&self, region: Region, block: Block) -> bool {
        self.entry(region) == Some(block)
            || self.incoming(block).iter().any(|&op| self.hooks.branch(self, op).is_none())
    }
}
