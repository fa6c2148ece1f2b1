//! One walk over a function, which frees each owner where the last buffer that may be its memory dies.

use super::Planner;
use crate::buffers::place::plan::{Lenders, Ownership};
use analysis::buffers::ports::Sender;
use analysis::buffers::{Control, Role};
use ir::{Block, Op, Position, Region, Traits, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// What one block answers for. The owners of the regions around it outlive it.
#[derive(Default)]
struct State {
    live: FxHashSet<Value>,
    /// The owners that it has to free or to hand on.
    held: FxHashSet<Value>,
    /// For each owner, the number of live buffers that have it as a lender.
    pins: FxHashMap<Value, usize>,
}

/// The walk over the blocks of one region.
struct RegionWalk {
    region: Region,
    /// The buffers from outside whose last use is in the region's op.
    dying: FxHashSet<Value>,
    /// The owners that each block holds when it is entered.
    held_on_entry: FxHashMap<Block, Vec<Value>>,
}

impl Planner<'_> {
    /// For regions that take over no owner.
    pub(super) fn walk_regions(&mut self, op: Op) -> Option<()> {
        let ir = self.graph.buffers.ir;
        ir.regions(op).iter().try_for_each(|&region| self.walk_region(region, &[], &[]))
    }

    /// `moved` are the owners that the region takes over.
    fn walk_region(&mut self, region: Region, dying: &[Value], moved: &[Value]) -> Option<()> {
        let ir = self.graph.buffers.ir;
        let mut walk = RegionWalk {
            region,
            dying: dying.iter().copied().collect(),
            held_on_entry: ir.entry(region).map(|entry| (entry, moved.to_vec())).into_iter().collect(),
        };

        for block in ir.reverse_postorder(region) {
            let mut state = self.enter_block(&walk, block)?;

            for op in ir.ops(block) {
                let is_terminator = ir.next(op).is_none() && ir.has(op, Traits::TERMINATOR | Traits::UNKNOWN);
                if is_terminator {
                    self.leave_block(&mut walk, &state, op)?;
                } else {
                    self.walk_op(&mut state, op)?;
                }
            }
        }
        Some(())
    }

    /// The buffers that the block needs from before it, of those that its region answers for.
    fn live_in(&self, walk: &RegionWalk, block: Block) -> Vec<Value> {
        let ir = self.graph.buffers.ir;
        let home = |buffer: Value| ir.value_block(buffer).and_then(|block| ir.block_region(block));

        let needed = self.liveness.live_in.get(&block).into_iter().flatten().copied();
        needed.filter(|&buffer| walk.dying.contains(&buffer) || home(buffer) == Some(walk.region)).collect()
    }

    /// Frees at the top of the block what it holds and does not need.
    fn enter_block(&mut self, walk: &RegionWalk, block: Block) -> Option<State> {
        let mut state = State { held: walk.held_on_entry[&block].iter().copied().collect(), ..State::default() };
        for buffer in self.live_in(walk, block) {
            self.make_live(&mut state, buffer)?;
        }

        let unused = self.define(&mut state, self.graph.buffers.ir.args(block))?;
        let mut released = self.kill(&mut state, unused);
        released.extend(state.held.extract_if(|owner| state.pins.get(owner).is_none_or(|&pins| pins == 0)));

        self.free(Position::Start(block), released);
        Some(state)
    }

    fn leave_block(&mut self, walk: &mut RegionWalk, state: &State, terminator: Op) -> Option<()> {
        let buffers = self.graph.buffers;
        self.walk_regions(terminator)?;

        for sender in buffers.senders_at(terminator) {
            let target = sender.successor.map(|index| buffers.successors(terminator)[index]);
            let kept = target.map(|target| self.kept_into(walk, state, target)).unwrap_or_default();

            self.spend(1 + state.held.len())?;
            self.hand_over(sender, state.held.difference(&kept).copied().collect(), &kept)?;

            if let Some(target) = target {
                walk.held_on_entry.entry(target).or_insert_with(|| kept.into_iter().collect());
            }
        }
        Some(())
    }

    /// The held owners that outlive an edge into `target`.
    fn kept_into(&self, walk: &RegionWalk, state: &State, target: Block) -> FxHashSet<Value> {
        // With no other way in, all that is held stays in scope, and the target frees what it does not need.
        if self.graph.buffers.incoming(target).len() == 1 {
            return state.held.clone();
        }

        let needed = self.live_in(walk, target).into_iter().flat_map(|buffer| self.owners(buffer));
        needed.filter(|owner| state.held.contains(owner)).collect()
    }

    fn walk_op(&mut self, state: &mut State, op: Op) -> Option<()> {
        self.spend(1)?;

        let mut dying: Vec<Value> = self.liveness.deaths.get(&op).cloned().unwrap_or_default();
        dying.retain(|buffer| state.live.contains(buffer));
        self.follow_frees(state, op, &dying);

        let mut released = self.walk_inside(state, op, &dying)?;
        self.lend_to_results(op)?;

        dying.extend(self.define(state, self.graph.buffers.ir.results(op))?);
        released.extend(self.kill(state, dying));
        self.free(Position::After(op), released);
        Some(())
    }

    /// A free that is already there ends its buffer, if nothing uses the buffer afterwards.
    fn follow_frees(&mut self, state: &mut State, op: Op, dying: &[Value]) {
        for &operand in self.graph.buffers.operands(op) {
            let Some(buffer) = self.base(operand) else { continue };
            if !self.graph.nodes[&buffer].frees.contains(&op) {
                continue;
            }

            let ends_here = dying.contains(&buffer) && state.held.remove(&buffer);
            if !ends_here {
                self.unclear.insert(buffer);
            }
        }
    }

    /// Walks the op's regions. Gives the owners to free after it.
    fn walk_inside(&mut self, state: &mut State, op: Op, dying: &[Value]) -> Option<Vec<Value>> {
        let buffers = self.graph.buffers;
        if buffers.regions(op).is_empty() || buffers.has(op, Traits::FUNCTION) {
            return Some(Vec::new());
        }

        match buffers.control(op) {
            Some(Control::Chooses) => return self.walk_choice(state, op, dying),
            // A loop takes over the inits that nothing else needs.
            Some(Control::Loops(_) | Control::LoopsWhile) => {
                let inits = dying.iter().copied().filter(|&buffer| !self.liveness.used_inside.contains(&(op, buffer)));
                let ending = self.kill(state, inits);
                self.hand_over(Sender { op, successor: None }, ending, &state.held)?;
            }
            Some(Control::Repeats) | None => {}
        }

        self.walk_regions(op)?;
        Some(Vec::new())
    }

    /// Gives the owners to free after the op.
    fn walk_choice(&mut self, state: &mut State, op: Op, dying: &[Value]) -> Option<Vec<Value>> {
        let buffers = self.graph.buffers;

        // An owner moves into the regions only if one of them may yield it or free it.
        let yields_buffer = buffers.results(op).iter().any(|result| self.tracked.contains(result));
        let moves = |&owner: &Value| yields_buffer || self.liveness.freed_inside.contains(&(op, owner));
        let (moved, staying): (Vec<Value>, Vec<Value>) =
            self.kill(state, dying.iter().copied()).into_iter().partition(moves);

        for &region in buffers.regions(op) {
            if buffers.entry(region).is_some() {
                self.walk_region(region, dying, &moved)?;
            } else if buffers.fixed_choice(op) != Some(true) {
                let owners = self.in_order_of_freeing(moved.clone());
                self.plan.frees_in_empty.extend(owners.into_iter().map(|owner| (region, owner)));
            }
        }
        Some(staying)
    }

    /// An allocation owns itself, and a selection borrows from all that it selects among.
    fn lend_to_results(&mut self, op: Op) -> Option<()> {
        let buffers = self.graph.buffers;

        for &result in buffers.results(op) {
            if self.allocations.contains(&result) {
                self.lend(result, Lenders { owners: [result].into(), is_foreign: false })?;
            } else if self.tracked.contains(&result) && buffers.role(op) == Some(Role::Selects) {
                for source in buffers.merged(result) {
                    self.lend(result, self.lenders(source))?;
                }
            }
        }
        Some(())
    }

    /// Brings values into the state, and gives those that are never used.
    fn define(&mut self, state: &mut State, values: &[Value]) -> Option<Vec<Value>> {
        let mut unused = Vec::new();

        for &value in values {
            if !self.tracked.contains(&value) {
                continue;
            }

            self.make_live(state, value)?;
            if self.plan.ownership(value) != Ownership::Never {
                state.held.insert(value);
            }
            if self.graph.nodes[&value].uses.is_empty() {
                unused.push(value);
            }
        }
        Some(unused)
    }

    fn make_live(&mut self, state: &mut State, buffer: Value) -> Option<()> {
        if state.live.insert(buffer) {
            for owner in self.owners(buffer) {
                *state.pins.entry(owner).or_default() += 1;
            }
        }
        self.spend(1 + self.owners(buffer).count())
    }

    /// Gives the owners that nothing needs any more, which are no longer held.
    fn kill(&self, state: &mut State, buffers: impl IntoIterator<Item = Value>) -> Vec<Value> {
        let mut released = Vec::new();

        for buffer in buffers.into_iter().filter(|buffer| state.live.remove(buffer)) {
            for owner in self.owners(buffer) {
                let pins = state.pins.entry(owner).or_default();
                *pins = pins.saturating_sub(1);

                if *pins == 0 && state.held.remove(&owner) {
                    released.push(owner);
                }
            }
        }
        released
    }

    fn free(&mut self, position: Position, owners: Vec<Value>) {
        let owners = self.in_order_of_freeing(owners);
        self.plan.frees.extend(owners.into_iter().map(|owner| (position, owner)));
    }
}
