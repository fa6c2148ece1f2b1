//! The returned buffers that a caller could not free, and what follows from them for callers.

use super::Graph;
use super::calls::Breaches;
use analysis::buffers::Role;
use analysis::flow;
use ir::{Op, Use, Value};
use rustc_hash::FxHashSet;

struct UnownedReturn {
    operand: Use,
    /// Whether returning a copy would mend it, and lose nothing.
    can_copy: bool,
}

impl Graph<'_> {
    fn base_of_operand(&self, Use { op, index }: Use) -> Option<Value> {
        self.bases.get(&self.buffers.operand(op, index as usize)).copied()
    }

    fn unowned_returns(&self) -> Vec<UnownedReturn> {
        let exits = flow::exits(&self.buffers, self.function);
        let returns = exits.filter(|&exit| self.buffers.role(exit) == Some(Role::Returns));
        returns.flat_map(|op| self.unowned_operands(op)).collect()
    }

    fn unowned_operands(&self, op: Op) -> Vec<UnownedReturn> {
        let mut unowned = Vec::new();
        // What an earlier operand may hand to the caller, which can own it only once.
        let mut handed_over = FxHashSet::default();

        for (index, _) in (0..).zip(self.buffers.operands(op)).filter(|&(_, &value)| self.buffers.is_buffer(value)) {
            let operand = Use { op, index };
            let Some(base) = self.base_of_operand(operand) else {
                unowned.push(UnownedReturn { operand, can_copy: false });
                continue;
            };

            let kinds = self.nodes[&base].kinds;
            let sources = self.closure([base], |node| &node.sources);
            if kinds.is_lent || kinds.is_unknown || !handed_over.is_disjoint(&sources) {
                unowned.push(UnownedReturn { operand, can_copy: !kinds.is_tended && !kinds.is_unknown });
            } else {
                handed_over.extend(sources);
            }
        }
        unowned
    }

    /// The operands of returns that have to become copies. With `group`, only those that may be one of its buffers.
    pub fn copies(&self, group: Option<&FxHashSet<Value>>) -> Vec<Use> {
        let mendable = self.unowned_returns().into_iter().filter(|unowned| unowned.can_copy);
        let mut operands: Vec<Use> = mendable.map(|unowned| unowned.operand).collect();

        if let Some(group) = group {
            let reached = self.closure(group.iter().copied(), |node| &node.targets);
            operands.retain(|&operand| self.base_of_operand(operand).is_some_and(|base| reached.contains(&base)));
        }
        operands
    }

    pub(super) fn breaches(&self, will_copy: bool) -> Breaches {
        let buffers = self.buffers;

        let unmended = self.unowned_returns().into_iter().filter(|unowned| !(unowned.can_copy && will_copy));
        let unowned: Vec<Use> = unmended.map(|unowned| unowned.operand).collect();
        let returned =
            self.closure(unowned.iter().filter_map(|&operand| self.base_of_operand(operand)), |node| &node.sources);

        let mut breaches = Breaches::default();
        breaches.borrowed.extend(unowned.iter().map(|operand| operand.index as usize));

        let arguments = buffers.body(self.function, 0).map_or(&[][..], |entry| buffers.args(entry));
        for (position, argument) in arguments.iter().enumerate() {
            let fate = self.nodes.get(argument).map(|node| node.fate).unwrap_or_default();
            if returned.contains(argument) || fate.is_freed || fate.escape.is_some() {
                breaches.kept.insert(position);
            }
        }

        // A result that another may share, or that an op we do not know returns, is not the caller's alone.
        let is_shared = |operand: &Value| {
            !returned.is_empty()
                && !returned.is_disjoint(&self.closure(self.bases.get(operand).copied(), |node| &node.sources))
        };
        for exit in flow::exits(&buffers, self.function) {
            let is_return = buffers.role(exit) == Some(Role::Returns);
            for (position, operand) in buffers.operands(exit).iter().enumerate() {
                if !is_return || is_shared(operand) {
                    breaches.borrowed.insert(position);
                }
            }
        }

        breaches
    }
}
