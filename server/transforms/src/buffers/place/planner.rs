//! Which value owns each allocation at each point, and so where it is freed.
//!
//! Each allocation has one owner at a time. A buffer's *lenders* are the values that may own its memory, and an owner
//! is freed as soon as no live buffer has it as a lender. Ownership moves only along an edge of control flow, from an
//! owner that nothing past the edge needs to a value that the edge hands on. A walk over the function follows that, and
//! is repeated until no loop brings a new lender.
//!
//! The methods that give an `Option` give `None` once the budget of steps is spent.

mod handover;
mod walk;

use super::Graph;
use super::liveness::Liveness;
use super::plan::{Lenders, Plan};
use analysis::buffers::Control;
use ir::{Op, Traits, Value, limits};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

struct Planner<'a> {
    graph: &'a Graph<'a>,
    allocations: &'a FxHashSet<Value>,
    /// The allocations, and all that they merge into.
    tracked: FxHashSet<Value>,
    liveness: &'a Liveness,
    plan: Plan,
    /// The allocations that may be used after one of their frees, so that any free we add may be a second one.
    unclear: FxHashSet<Value>,
    /// Whether the walk has found a new lender.
    has_grown: bool,
    budget: usize,
}

impl Graph<'_> {
    /// For some of `allocations()`. An error says why the function is left as it is.
    pub fn plan(&self, allocations: &FxHashSet<Value>) -> Result<Plan, String> {
        let buffers = self.buffers;
        if let Some(op) = buffers.ops_of(self.function).find(|&op| self.goes_where_we_cannot_follow(op)) {
            return Err(format!("we cannot follow where `{}` goes", buffers.name(op)));
        }

        let plan = self.plan_within_budget(allocations);
        plan.ok_or_else(|| "too many buffers merge or stay live across blocks".to_owned())
    }

    /// A branch whose edges we cannot change, or an unknown op at the end of a region that yields values.
    fn goes_where_we_cannot_follow(&self, op: Op) -> bool {
        let buffers = self.buffers;
        if !buffers.successors(op).is_empty() && buffers.hooks.branch(&buffers, op).is_none() {
            return true;
        }
        if buffers.next(op).is_some() || !buffers.has(op, Traits::UNKNOWN) {
            return false;
        }

        let control = buffers.parent(op).and_then(|around| buffers.control(around));
        control.is_some_and(|control| control != Control::Repeats)
    }

    fn plan_within_budget(&self, allocations: &FxHashSet<Value>) -> Option<Plan> {
        let op_count = self.buffers.ops_of(self.function).count();
        let mut budget = limits::PLACEMENT_STEPS.saturating_add(op_count * limits::REWRITES_PER_OP);

        let tracked = self.closure(allocations.iter().copied(), |node| &node.targets);
        let liveness = &Liveness::new(self, &tracked, &mut budget)?;
        let mut planner = Planner {
            graph: self,
            allocations,
            tracked,
            liveness,
            plan: Plan::default(),
            unclear: FxHashSet::default(),
            has_grown: true,
            budget,
        };

        while std::mem::take(&mut planner.has_grown) {
            // Only the lenders carry over from one walk to the next.
            planner.plan = Plan { lenders: std::mem::take(&mut planner.plan.lenders), ..Plan::default() };
            planner.walk_regions(self.function)?;
        }

        let Planner { mut plan, unclear, .. } = planner;
        plan.frees.retain(|(_, owner)| !unclear.contains(owner));
        plan.frees_in_empty.retain(|(_, owner)| !unclear.contains(owner));
        for handover in plan.handovers.values_mut() {
            handover.freed.retain(|owner| !unclear.contains(owner));
        }

        Some(Plan { parts: self.parts.clone(), ..plan })
    }
}

impl Planner<'_> {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.budget = self.budget.checked_sub(steps)?;
        Some(())
    }

    /// The tracked buffer that the value is, or is a view of.
    fn base(&self, value: Value) -> Option<Value> {
        self.graph.bases.get(&value).copied().filter(|base| self.tracked.contains(base))
    }

    fn lenders(&self, value: Value) -> Lenders {
        match self.base(value) {
            Some(base) => self.plan.lenders.get(&base).cloned().unwrap_or_default(),
            None => Lenders { is_foreign: true, ..Lenders::default() },
        }
    }

    fn owners(&self, buffer: Value) -> impl Iterator<Item = Value> {
        self.plan.lenders.get(&buffer).into_iter().flat_map(|lenders| &lenders.owners).copied()
    }

    /// Gives whether any is new.
    fn lend(&mut self, buffer: Value, more: Lenders) -> Option<bool> {
        self.spend(more.owners.len())?;

        let lenders = self.plan.lenders.entry(buffer).or_default();
        let has_new = !more.owners.is_subset(&lenders.owners) || (more.is_foreign && !lenders.is_foreign);

        lenders.owners.extend(more.owners);
        lenders.is_foreign |= more.is_foreign;
        Some(has_new)
    }

    /// Latest first, as a stack would free them.
    fn in_order_of_freeing(&self, mut owners: Vec<Value>) -> Vec<Value> {
        owners.sort_by_key(|owner| Reverse(self.graph.nodes.get_index_of(owner)));
        owners
    }
}
