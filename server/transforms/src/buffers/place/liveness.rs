//! Where the tracked buffers are live. A use inside an op's regions counts as a use by that op.

use super::Graph;
use ir::{Block, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Liveness {
    /// The buffers that each block needs from before it, in regions of several blocks.
    pub live_in: FxHashMap<Block, Vec<Value>>,
    /// The buffers that are not used again in the op's region once it has run.
    pub deaths: FxHashMap<Op, Vec<Value>>,
    /// The ops whose regions use a buffer from outside, and those whose regions free one.
    pub used_inside: FxHashSet<(Op, Value)>,
    pub freed_inside: FxHashSet<(Op, Value)>,
}

impl Liveness {
    /// `None` if that takes more steps than `budget` has left.
    pub fn new(graph: &Graph, tracked: &FxHashSet<Value>, budget: &mut usize) -> Option<Liveness> {
        let mut liveness = Liveness::default();
        for &buffer in graph.nodes.keys().filter(|buffer| tracked.contains(buffer)) {
            *budget = budget.checked_sub(liveness.add(graph, buffer)?)?;
        }
        Some(liveness)
    }

    /// Gives the number of blocks into which the buffer is live.
    fn add(&mut self, graph: &Graph, buffer: Value) -> Option<usize> {
        let last_uses = self.add_uses(graph, buffer)?;

        let ir = graph.buffers.ir;
        let home = ir.value_block(buffer)?;
        let mut live_in = FxHashSet::default();
        let mut live_out = FxHashSet::default();

        // From each use, back to the definition.
        let mut worklist: Vec<Block> = last_uses.keys().copied().collect();
        while let Some(block) = worklist.pop() {
            if block != home && live_in.insert(block) {
                self.live_in.entry(block).or_default().push(buffer);

                let predecessors = ir.incoming(block).iter().filter_map(|&branch| ir.block_of(branch));
                worklist.extend(predecessors.filter(|&predecessor| live_out.insert(predecessor)));
            }
        }

        for (block, last) in last_uses {
            if !live_out.contains(&block) {
                self.deaths.entry(last).or_default().push(buffer);
            }
        }
        Some(live_in.len())
    }

    /// Gives the last op in each block that uses the buffer, itself or in its regions.
    fn add_uses(&mut self, graph: &Graph, buffer: Value) -> Option<FxHashMap<Block, Op>> {
        let ir = graph.buffers.ir;
        let node = &graph.nodes[&buffer];
        let owner = ir.block_op(ir.value_block(buffer)?);
        let way_out = |op: Op| ir.ancestors(op).take_while(move |&around| Some(around) != owner);

        let mut last_uses: FxHashMap<Block, Op> = FxHashMap::default();
        for &user in &node.uses {
            for op in way_out(user) {
                if op != user {
                    self.used_inside.insert((op, buffer));
                }

                let last = last_uses.entry(ir.block_of(op)?).or_insert(op);
                if ir.is_before(*last, op) {
                    *last = op;
                }
            }
        }

        for &free in &node.frees {
            self.freed_inside.extend(way_out(free).skip(1).map(|around| (around, buffer)));
        }
        Some(last_uses)
    }
}
