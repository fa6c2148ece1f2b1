//! Which value owns each allocation at each point, and so where it is freed.
//!
//! Each allocation has one owner at a time. A buffer's *lenders* are the values that may own its memory, and an owner
//! is freed as soon as no live buffer has it as a lender. Ownership moves only along an edge of control flow, from an
//! owner that nothing past the edge needs to a value that the edge hands on. A walk over the function follows that, and
//! is repeated until no loop brings a new lender.

use super::Graph;
use super::liveness::Liveness;
use analysis::buffers::ports::Sender;
use analysis::buffers::{Control, Role};
use indexmap::IndexMap;
use ir::{Block, Op, Position, Region, Traits, Value, limits};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    Always,
    /// It takes a flag to tell.
    Sometimes,
    Never,
}

/// What becomes of the owners that end at an edge.
#[derive(Default)]
pub struct Handover {
    /// The values that the edge hands on.
    pub values: Vec<Value>,
    /// Owners that are handed on themselves, each with its position among the values.
    pub given: Vec<(Value, usize)>,
    /// Owners that may be the memory of the values at these positions. The first that is gets it; else it is freed.
    pub compared: Vec<(Value, Vec<usize>)>,
    pub freed: Vec<Value>,
}

#[derive(Default)]
pub struct Plan {
    /// Each owner that is freed inside a block, in order.
    pub frees: Vec<(Position, Value)>,
    /// Those that are freed in a region which is still empty.
    pub frees_in_empty: Vec<(Region, Value)>,
    pub handovers: IndexMap<Sender, Handover, FxBuildHasher>,
    /// The owners that may be a part of their allocation.
    pub parts: FxHashSet<Value>,
    lenders: FxHashMap<Value, Lenders>,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Lenders {
    owners: BTreeSet<Value>,
    /// Whether the memory may be some that we do not free.
    is_foreign: bool,
}

impl Plan {
    pub fn ownership(&self, value: Value) -> Ownership {
        match self.lenders.get(&value).filter(|lenders| lenders.owners.contains(&value)) {
            Some(lenders) if lenders.owners.len() == 1 && !lenders.is_foreign => Ownership::Always,
            Some(_) => Ownership::Sometimes,
            None => Ownership::Never,
        }
    }
}

/// What one region answers for. The owners of the regions around it outlive it.
#[derive(Default)]
struct State {
    live: FxHashSet<Value>,
    held: FxHashSet<Value>,
    /// For each owner, the number of live buffers that have it as a lender.
    pins: FxHashMap<Value, usize>,
}

struct Planner<'a> {
    graph: &'a Graph<'a>,
    allocations: &'a FxHashSet<Value>,
    tracked: FxHashSet<Value>,
    liveness: &'a Liveness,
    plan: Plan,
    /// The allocations that may be used after one of their frees, so that any free we add may be a second one.
    unclear: FxHashSet<Value>,
    has_grown: bool,
    budget: usize,
}

impl Graph<'_> {
    /// For some of `allocations()`. An error says why the function is left as it is.
    pub fn plan(&self, allocations: &FxHashSet<Value>) -> Result<Plan, String> {
        let b = self.b;
        let is_fixed = |&op: &Op| {
            let ends_region = b.next(op).is_none() && b.has(op, Traits::UNKNOWN);
            !b.successors(op).is_empty() && b.hooks.branch(&b, op).is_none()
                || ends_region
                    && b.parent(op)
                        .and_then(|around| b.control(around))
                        .is_some_and(|control| control != Control::Repeats)
        };
        if let Some(branch) = self.b.ops_of(self.function).find(is_fixed) {
            return Err(format!("we cannot follow where `{}` goes", self.b.name(branch)));
        }
        let too_tangled = || "too many buffers merge or stay live across blocks".to_owned();
        let tracked = self.closure(allocations.iter().copied(), |node| &node.targets);
        let mut budget =
            limits::PLACEMENT_STEPS.saturating_add(self.b.ops_of(self.function).count() * limits::REWRITES_PER_OP);
        let liveness = &Liveness::new(self, &tracked, &mut budget).ok_or_else(too_tangled)?;
        let (plan, unclear) = Default::default();
        let mut planner =
            Planner { graph: self, allocations, tracked, liveness, plan, unclear, has_grown: true, budget };
        while std::mem::take(&mut planner.has_grown) {
            planner.plan = Plan { lenders: std::mem::take(&mut planner.plan.lenders), ..Plan::default() };
            let mut regions = self.b.regions(self.function).iter();
            regions.try_for_each(|&region| planner.walk_region(region, &[], &[])).ok_or_else(too_tangled)?;
        }
        let Planner { mut plan, unclear, .. } = planner;
        plan.frees.retain(|(_, owner)| !unclear.contains(owner));
        plan.frees_in_empty.retain(|(_, owner)| !unclear.contains(owner));
        plan.handovers.values_mut().for_each(|handover| handover.freed.retain(|owner| !unclear.contains(owner)));
        Ok(Plan { parts: self.parts.clone(), ..plan })
    }
}

impl<'a> Planner<'a> {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.budget = self.budget.checked_sub(steps)?;
        Some(())
    }

    fn base(&self, value: Value) -> Option<Value> {
        self.graph.bases.get(&value).copied().filter(|base| self.tracked.contains(base))
    }

    fn lenders(&self, value: Value) -> Lenders {
        let known = |base| self.plan.lenders.get(&base).cloned().unwrap_or_default();
        self.base(value).map_or(Lenders { is_foreign: true, ..Lenders::default() }, known)
    }

    fn owners(&self, buffer: Value) -> impl Iterator<Item = Value> {
        self.plan.lenders.get(&buffer).into_iter().flat_map(|lenders| &lenders.owners).copied()
    }

    /// Gives whether any is new.
    fn lend(&mut self, buffer: Value, more: Lenders) -> Option<bool> {
        self.spend(more.owners.len())?;
        let lenders = self.plan.lenders.entry(buffer).or_default();
        let before = (lenders.owners.len(), lenders.is_foreign);
        lenders.owners.extend(more.owners);
        lenders.is_foreign |= more.is_foreign;
        Some(before != (lenders.owners.len(), lenders.is_foreign))
    }

    fn make_live(&mut self, state: &mut State, buffer: Value) -> Option<()> {
        if state.live.insert(buffer) {
            self.owners(buffer).for_each(|owner| *state.pins.entry(owner).or_default() += 1);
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
                released.extend((*pins == 0 && state.held.remove(&owner)).then_some(owner));
            }
        }
        released
    }

    /// Latest first, as a stack would free them.
    fn sorted(&self, mut owners: Vec<Value>) -> Vec<Value> {
        owners.sort_by_key(|owner| std::cmp::Reverse(self.graph.nodes.get_index_of(owner)));
        owners
    }

    fn free(&mut self, position: Position, owners: Vec<Value>) {
        self.plan.frees.extend(self.sorted(owners).into_iter().map(|owner| (position, owner)));
    }

    /// Brings values into the state, and gives those that are never used.
    fn define(&mut self, state: &mut State, values: &[Value]) -> Option<Vec<Value>> {
        let mut unused = Vec::new();
        for &value in values {
            if self.tracked.contains(&value) {
                self.make_live(state, value)?;
                state.held.extend((self.plan.ownership(value) != Ownership::Never).then_some(value));
                unused.extend(self.graph.nodes[&value].uses.is_empty().then_some(value));
            }
        }
        Some(unused)
    }

    /// `dying` are the buffers from outside whose last use is in the region's op, and `moved` the owners it takes over.
    fn walk_region(&mut self, region: Region, dying: &[Value], moved: &[Value]) -> Option<()> {
        let b = self.graph.b;
        let dying: FxHashSet<Value> = dying.iter().copied().collect();
        let is_local = |&buffer: &Value| {
            dying.contains(&buffer) || b.value_block(buffer).and_then(|block| b.block_region(block)) == Some(region)
        };
        let liveness = self.liveness;
        let live_in = |block: Block| liveness.live_in.get(&block).into_iter().flatten().copied().filter(is_local);
        let mut entering: FxHashMap<Block, Vec<Value>> =
            b.entry(region).map(|entry| (entry, moved.to_vec())).into_iter().collect();
        for block in b.reverse_postorder(region) {
            let mut state = State { held: entering[&block].iter().copied().collect(), ..State::default() };
            live_in(block).try_for_each(|buffer| self.make_live(&mut state, buffer))?;
            let unused = self.define(&mut state, b.args(block))?;
            let mut released = self.kill(&mut state, unused);
            released.extend(state.held.extract_if(|owner| state.pins.get(owner).is_none_or(|&pins| pins == 0)));
            self.free(Position::Start(block), released);
            let Some(last) = b.last_op(block) else { continue };
            b.ops(block).filter(|&op| op != last).try_for_each(|op| self.walk_op(&mut state, op))?;
            if !b.has(last, Traits::TERMINATOR | Traits::UNKNOWN) {
                self.walk_op(&mut state, last)?;
                continue;
            }
            b.regions(last).iter().try_for_each(|&inner| self.walk_region(inner, &[], &[]))?;
            for sender in b.senders_at(last) {
                let target = sender.successor.map(|index| b.successors(last)[index]);
                let kept = if target.is_some_and(|target| b.incoming(target).len() == 1) {
                    // All that is held stays in scope, and the target frees what it does not need.
                    state.held.clone()
                } else {
                    let needed = target.into_iter().flat_map(live_in).flat_map(|buffer| self.owners(buffer));
                    needed.filter(|owner| state.held.contains(owner)).collect()
                };
                self.spend(1 + state.held.len())?;
                self.hand_over(sender, state.held.difference(&kept).copied().collect(), &kept)?;
                if let Some(target) = target {
                    entering.entry(target).or_insert_with(|| kept.into_iter().collect());
                }
            }
        }
        Some(())
    }

    fn walk_op(&mut self, state: &mut State, op: Op) -> Option<()> {
        let (b, liveness) = (self.graph.b, self.liveness);
        self.spend(1)?;
        let mut dying: Vec<Value> = liveness.deaths.get(&op).cloned().unwrap_or_default();
        dying.retain(|buffer| state.live.contains(buffer));
        self.follow_frees(state, op, &dying);
        let mut released = Vec::new();
        match (!b.regions(op).is_empty()).then(|| b.control(op)) {
            Some(Some(Control::Chooses)) => released = self.walk_choice(state, op, &dying)?,
            Some(control) if !b.has(op, Traits::FUNCTION) => {
                if control.is_some_and(|control| control != Control::Repeats) {
                    let inits = dying.iter().copied().filter(|&buffer| !liveness.used_inside.contains(&(op, buffer)));
                    let ending = self.kill(state, inits);
                    self.hand_over(Sender { op, successor: None }, ending, &state.held)?;
                }
                b.regions(op).iter().try_for_each(|&region| self.walk_region(region, &[], &[]))?;
            }
            _ => {}
        }
        for &result in b.results(op) {
            if self.allocations.contains(&result) {
                self.lend(result, Lenders { owners: [result].into(), is_foreign: false })?;
            } else if self.tracked.contains(&result) && b.role(op) == Some(Role::Selects) {
                b.merged(result)
                    .into_iter()
                    .try_for_each(|source| self.lend(result, self.lenders(source)).map(drop))?;
            }
        }
        dying.extend(self.define(state, b.results(op))?);
        released.extend(self.kill(state, dying));
        self.free(Position::After(op), released);
        Some(())
    }

    /// A free that is already there ends its buffer, if nothing uses the buffer afterwards.
    fn follow_frees(&mut self, state: &mut State, op: Op, dying: &[Value]) {
        for &operand in self.graph.b.operands(op) {
            if let Some(buffer) = self.base(operand).filter(|buffer| self.graph.nodes[buffer].frees.contains(&op))
                && !(dying.contains(&buffer) && state.held.remove(&buffer))
            {
                self.unclear.insert(buffer);
            }
        }
    }

    /// Gives the owners to free after the op.
    fn walk_choice(&mut self, state: &mut State, op: Op, dying: &[Value]) -> Option<Vec<Value>> {
        let b = self.graph.b;
        let yields_buffer = b.results(op).iter().any(|result| self.tracked.contains(result));
        let moves = |&owner: &Value| yields_buffer || self.liveness.freed_inside.contains(&(op, owner));
        let (moved, after): (Vec<Value>, Vec<Value>) =
            self.kill(state, dying.iter().copied()).into_iter().partition(moves);
        for &region in b.regions(op) {
            if b.entry(region).is_some() {
                self.walk_region(region, dying, &moved)?;
            } else if b.fixed_choice(op) != Some(true) {
                self.plan.frees_in_empty.extend(self.sorted(moved.clone()).into_iter().map(|owner| (region, owner)));
            }
        }
        Some(after)
    }

    /// The owners in `ending` do not outlive the edge; those in `kept` do.
    fn hand_over(&mut self, sender: Sender, ending: Vec<Value>, kept: &FxHashSet<Value>) -> Option<()> {
        let (b, port) = (self.graph.b, self.graph.b.port(sender));
        let is_return = b.role(sender.op) == Some(Role::Returns);
        let range = port
            .as_ref()
            .map_or(0..if is_return { b.operands(sender.op).len() } else { 0 }, |port| port.operands.clone());
        let mut handover = Handover { values: b.operands(sender.op)[range].to_vec(), ..Handover::default() };
        let mut lenders: Vec<Lenders> = handover.values.iter().map(|&value| self.lenders(value)).collect();
        let mut borrowers: FxHashMap<Value, Vec<usize>> = FxHashMap::default();
        for (position, lenders) in lenders.iter().enumerate() {
            lenders.owners.iter().for_each(|&owner| borrowers.entry(owner).or_default().push(position));
        }
        // For each position, those whose value may own its memory past the edge.
        let mut heirs = vec![SmallVec::<[usize; 2]>::new(); lenders.len()];
        for owner in self.sorted(ending) {
            let Some(positions) = borrowers.remove(&owner) else {
                handover.freed.push(owner);
                continue;
            };
            self.spend(positions.len().pow(2))?;
            let base = |position: usize| self.base(handover.values[position]);
            let itself = positions.iter().copied().find(|&position| base(position) == Some(owner));
            let mut seen = FxHashSet::default();
            let distinct: Vec<usize> =
                positions.iter().copied().filter(|&position| seen.insert(base(position))).collect();
            for &position in &positions {
                lenders[position].owners.remove(&owner);
                match itself {
                    Some(heir) => heirs[position].push(heir),
                    None => heirs[position].extend(distinct.iter().copied().filter(|&heir| heir <= position)),
                }
            }
            match itself {
                Some(position) => handover.given.push((owner, position)),
                None => handover.compared.push((owner, distinct)),
            }
        }
        // Before the walk has settled, a lender of this region may already be gone.
        let is_gone = |owner: &Value| {
            !kept.contains(owner)
                && b.value_block(*owner).and_then(|block| b.block_region(block)) == b.region_of(sender.op)
        };
        lenders.iter_mut().for_each(|lenders| lenders.owners.retain(|owner| !is_gone(owner)));
        for targets in port.iter().flat_map(|port| &port.receivers).map(|&receiver| b.received(receiver)) {
            for (position, &target) in targets.iter().enumerate() {
                if self.tracked.contains(&target) {
                    let mut more = lenders[position].clone();
                    more.owners.extend(heirs[position].iter().map(|&heir| targets[heir]));
                    self.has_grown |= self.lend(target, more)?;
                }
            }
        }
        self.plan.handovers.insert(sender, handover);
        Some(())
    }
}
