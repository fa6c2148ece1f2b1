//! Moves each allocation up to the block that dominates all its aliases and their uses, but never out of a loop.

use super::copies::plain_allocation;
use crate::Rewriter;
use analysis::buffers::{Buffers, Control, Origin, Step};
use ir::{Block, Dominance, Op, Position, Region, Value};
use ods::Ir;
use rustc_hash::{FxHashMap, FxHashSet};

pub fn hoist_all(rewriter: &mut Rewriter, root: Op) {
    let mut hoister = Hoister::default();

    let ops: Vec<Op> = rewriter.walk(root).collect();
    for op in ops {
        hoister.hoist(rewriter, op);
    }
}

pub fn hoist(rewriter: &mut Rewriter, allocation: Op) -> Option<()> {
    Hoister::default().hoist(rewriter, allocation)
}

#[derive(Default)]
struct Hoister {
    dominance: Dominance,
    /// For each region, the blocks that may run more than once each time that it does.
    looping: FxHashMap<Region, FxHashSet<Block>>,
}

impl Hoister {
    fn hoist(&mut self, rewriter: &mut Rewriter, allocation: Op) -> Option<()> {
        let buffers = rewriter.buffers();
        let buffer = *buffers.results(allocation).first().filter(|&&result| buffers.is_buffer(result))?;

        // An allocation that reads or frees another buffer has to stay in order.
        plain_allocation(buffers, buffer)?;
        if buffers.origin_of(buffer) != Origin::Heap || !rewriter.may_rewrite(allocation) {
            return None;
        }

        let dependents = dependents(buffers, buffer)?;
        let has_sizes = |dominance: &Dominance, place: Op| {
            buffers.operands(allocation).iter().all(|&size| dominance.is_available(&buffers, size, place))
        };

        let mut place = allocation;
        while let Some(block) = buffers.block_of(place)
            && !dependents.iter().all(|&op| self.dominates(&buffers, block, op))
            && let Some(above) = self.step_up(buffers, block)
            && has_sizes(&self.dominance, above)
        {
            place = above;
        }
        if place == allocation {
            return None;
        }

        rewriter.position = Position::Before(place);
        rewriter.place(allocation);
        Some(())
    }

    fn dominates(&self, ir: &Ir, block: Block, op: Op) -> bool {
        let peer = ir.ancestors(op).find(|&around| ir.region_of(around) == ir.block_region(block));
        peer.and_then(|peer| ir.block_of(peer)).is_some_and(|other| self.dominance.block_dominates(ir, block, other))
    }

    fn is_looping(&mut self, ir: &Ir, block: Block) -> bool {
        let Some(region) = ir.block_region(block) else { return true };
        self.looping.entry(region).or_insert_with(|| looping_blocks(ir, region)).contains(&block)
    }

    /// The op before which an allocation in `block` would stand one step further up.
    fn step_up(&mut self, buffers: Buffers, block: Block) -> Option<Op> {
        if self.is_looping(&buffers, block) {
            return None;
        }

        match self.dominance.immediate_dominator(&buffers, block) {
            Some(above) if self.is_looping(&buffers, above) => None,
            Some(above) => buffers.last_op(above),
            None if !self.dominance.is_reachable(&buffers, block) => None,
            None => buffers.block_op(block).filter(|&around| buffers.control(around) == Some(Control::Chooses)),
        }
    }
}

/// The ops at which the buffer's aliases are defined or used. `None` if it should not move.
fn dependents(buffers: Buffers, buffer: Value) -> Option<Vec<Op>> {
    let trace = buffers.trace(buffer);

    // A free that is already placed would miss the paths on which the buffer is newly allocated.
    if !trace.is_whole || trace.has_step(|step| matches!(step, Step::Frees | Step::MayFree)) {
        return None;
    }

    let definition =
        |&alias: &Value| buffers.defining_op(alias).or_else(|| buffers.first_op(buffers.value_block(alias)?));
    let users = trace.steps.iter().map(|(used, _)| used.op);
    Some(trace.aliases.iter().filter_map(definition).chain(users).collect())
}

/// The blocks that lie on a cycle.
fn looping_blocks(ir: &Ir, region: Region) -> FxHashSet<Block> {
    let order = ir.reverse_postorder(region);
    let mut unvisited: FxHashSet<Block> = order.iter().copied().collect();
    let mut looping = FxHashSet::default();

    // Kosaraju's second pass: what reaches a block and comes later is in its cycle.
    for first in order {
        if !unvisited.remove(&first) {
            continue;
        }

        let mut worklist = vec![first];
        while let Some(block) = worklist.pop() {
            for predecessor in ir.incoming(block).iter().filter_map(|&branch| ir.block_of(branch)) {
                if unvisited.remove(&predecessor) {
                    looping.insert(predecessor);
                    worklist.push(predecessor);
                } else if predecessor == first {
                    looping.insert(first);
                }
            }
        }
    }
    looping
}
