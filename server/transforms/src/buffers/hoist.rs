//! Moves each allocation up to the block that dominates all its aliases and their uses, but never out of a loop.

use crate::Rewriter;
use analysis::buffers::{Buffers, Control, Origin, Step};
use ir::{Block, Dominance, Op, Position, Region};
use rustc_hash::{FxHashMap, FxHashSet};

pub fn hoist_all(r: &mut Rewriter, root: Op) {
    let mut hoister = Hoister::default();
    for op in r.walk(root).collect::<Vec<_>>() {
        hoister.hoist(r, op);
    }
}

pub fn hoist(r: &mut Rewriter, allocation: Op) -> Option<()> {
    Hoister::default().hoist(r, allocation)
}

#[derive(Default)]
struct Hoister {
    dominance: Dominance,
    /// For each region, the blocks that may run more than once each time that it does.
    looping: FxHashMap<Region, FxHashSet<Block>>,
}

/// The blocks that lie on a cycle.
fn looping_blocks(b: Buffers, region: Region) -> FxHashSet<Block> {
    let order = b.reverse_postorder(region);
    let mut unvisited: FxHashSet<Block> = order.iter().copied().collect();
    let mut looping = FxHashSet::default();
    // Kosaraju's second pass: what reaches a block and comes later is in its cycle.
    for first in order {
        let mut pending = Vec::from_iter(unvisited.remove(&first).then_some(first));
        while let Some(block) = pending.pop() {
            for earlier in b.incoming(block).iter().filter_map(|&branch| b.block_of(branch)) {
                let is_new = unvisited.remove(&earlier);
                looping.extend((is_new || earlier == first).then_some(earlier));
                pending.extend(is_new.then_some(earlier));
            }
        }
    }
    looping
}

impl Hoister {
    /// The op or the one around it that is in `region`.
    fn peer(b: Buffers, op: Op, region: Option<Region>) -> Option<Op> {
        b.ancestors(op).find(|&around| b.region_of(around) == region)
    }

    fn dominates(&self, b: Buffers, block: Block, op: Op) -> bool {
        let peer = Hoister::peer(b, op, b.block_region(block)).and_then(|peer| b.block_of(peer));
        peer.is_some_and(|other| self.dominance.block_dominates(&b, block, other))
    }

    fn is_looping(&mut self, b: Buffers, block: Block) -> bool {
        b.block_region(block).is_none_or(|region| {
            self.looping.entry(region).or_insert_with(|| looping_blocks(b, region)).contains(&block)
        })
    }

    /// The op before which an allocation in `block` would stand one step further up.
    fn step_up(&mut self, b: Buffers, block: Block) -> Option<Op> {
        (!self.is_looping(b, block)).then_some(())?;
        match self.dominance.immediate_dominator(&b, block) {
            Some(above) => b.last_op(above).filter(|_| !self.is_looping(b, above)),
            None => b.block_op(block).filter(|&around| {
                b.control(around) == Some(Control::Chooses) && self.dominance.is_reachable(&b, block)
            }),
        }
    }

    fn hoist(&mut self, r: &mut Rewriter, allocation: Op) -> Option<()> {
        let b = r.buffers();
        let buffer = *b.results(allocation).first().filter(|&&result| b.is_buffer(result))?;
        // An allocation that reads or frees another buffer has to stay in order.
        let is_plain = !b.operands(allocation).iter().any(|&operand| b.is_buffer(operand));
        (is_plain && b.origin_of(buffer) == Origin::Heap && r.may_rewrite(allocation)).then_some(())?;
        let trace = b.trace(buffer);
        // A free that is already placed would miss the paths on which the buffer is newly allocated.
        (trace.is_whole && !trace.steps.iter().any(|(_, step)| matches!(step, Step::Frees | Step::MayFree)))
            .then_some(())?;
        let start = |&alias| b.defining_op(alias).or_else(|| b.first_op(b.value_block(alias)?));
        let needs: Vec<Op> =
            trace.aliases.iter().filter_map(start).chain(trace.steps.iter().map(|(used, _)| used.op)).collect();
        let mut place = allocation;
        while let Some(block) = b.block_of(place).filter(|&block| !needs.iter().all(|&op| self.dominates(b, block, op)))
        {
            let above = self.step_up(b, block);
            let has_operands =
                |&above: &Op| b.operands(allocation).iter().all(|&size| self.dominance.is_available(&b, size, above));
            let Some(above) = above.filter(has_operands) else { break };
            place = above;
        }
        (place != allocation).then(|| {
            r.position = Position::Before(place);
            r.place(allocation);
        })
    }
}
