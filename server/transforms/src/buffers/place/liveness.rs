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
        let (b, node) = (graph.b, &graph.nodes[&buffer]);
        let home = b.value_block(buffer)?;
        let way_out = |op: Op| b.ancestors(op).take_while(move |&around| Some(around) != b.block_op(home));
        let mut last_uses: FxHashMap<Block, Op> = FxHashMap::default();
        for &user in &node.uses {
            for op in way_out(user) {
                self.used_inside.extend((op != user).then_some((op, buffer)));
                let last = last_uses.entry(b.block_of(op)?).or_insert(op);
                *last = if b.is_before(*last, op) { op } else { *last };
            }
        }
        self.freed_inside.extend(node.frees.iter().flat_map(|&free| way_out(free).skip(1)).map(|op| (op, buffer)));
        let mut pending: Vec<Block> = last_uses.keys().copied().collect();
        let (mut live_in, mut live_out) = (FxHashSet::default(), FxHashSet::default());
        while let Some(block) = pending.pop() {
            if block != home && live_in.insert(block) {
                self.live_in.entry(block).or_default().push(buffer);
                let predecessors = b.incoming(block).iter().filter_map(|&branch| b.block_of(branch));
                pending.extend(predecessors.filter(|&predecessor| live_out.insert(predecessor)));
            }
        }
        for (_, last) in last_uses.into_iter().filter(|(block, _)| !live_out.contains(block)) {
            self.deaths.entry(last).or_default().push(buffer);
        }
        Some(live_in.len())
    }
}
