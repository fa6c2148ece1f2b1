//! Allocations that are never freed, or not on some path.

use super::Checker;
use crate::buffers::{Control, Origin, Role, Step, Trace};
use crate::flow;
use crate::fold::literal;
use crate::verify::{Anchor, Finding, Watch};
use indexmap::IndexSet;
use ir::{Block, Code, Op, Use, limits};
use rustc_hash::FxHashSet;

impl Checker<'_> {
    pub(super) fn check_leak(&mut self, trace: &Trace) -> Option<()> {
        let buffers = self.buffers;
        let allocation = buffers.defining_op(self.buffer)?;
        match buffers.origin_of(self.buffer) {
            Origin::Heap => {}
            Origin::Call => self.ensure_handed_over(allocation)?,
            _ => return None,
        }

        let function = buffers.function_of(allocation)?;
        let mut between = buffers.ancestors(allocation).skip(1).take_while(|&around| around != function);
        if between.any(|around| buffers.control(around).is_none()) {
            return None;
        }

        let ends: Vec<Op> = trace.uses_where(Step::gives_up).map(|used| used.op).collect();
        if ends.is_empty() {
            self.lifetime.is_never_freed = self.ensure_only_lent(trace).is_some();
            return Some(());
        }

        // Further in, the conditions around the allocation may decide which path follows it.
        if buffers.parent(allocation) != Some(function) {
            return None;
        }

        let (place, path, note) = match self.leaking_exit(allocation, &ends) {
            Some(exit) => (exit, "on the way to one return".to_owned(), "lost here"),
            None => {
                let choice = self.leaking_choice(allocation, trace, &ends)?;
                (choice, format!("in one branch of `{}`", buffers.name(choice)), "only some branches free it")
            }
        };
        self.ensure_only_lent(trace)?;

        let message = format!("{} is not freed {path}", buffers.spelt(self.buffer));
        let finding = Finding::new(allocation, Code::Leak, message).at(Anchor::Definition(self.buffer));
        self.lifetime.findings.push(finding.note(place, Anchor::Name, note));
        Some(())
    }

    fn watched_callee(&mut self, call: Op) -> Option<Op> {
        let path = self.buffers.ir.callee_path(call)?;
        self.lifetime.watches.extend(path.iter().map(|&name| Watch::Symbol(name)));
        self.symbols.resolve(&self.buffers, call, path)
    }

    /// Gives up unless no function that is given the buffer, directly or not, frees, keeps or returns it.
    fn ensure_only_lent(&mut self, trace: &Trace) -> Option<()> {
        let is_argument = |step: &Step| *step == Step::Passes;

        let mut arguments: IndexSet<Use> = trace.uses_where(is_argument).collect();
        let mut visited = 0;
        let mut parameters = FxHashSet::default();
        let mut step_count = 0;

        while let Some(&Use { op: call, index }) = arguments.get_index(visited) {
            visited += 1;

            // A function that is only declared is taken to borrow.
            let callee = self.watched_callee(call)?;
            let Some(entry) = self.buffers.body(callee, 0) else { continue };
            let parameter = *self.buffers.args(entry).get(index as usize)?;
            if !parameters.insert(parameter) {
                continue;
            }

            let in_callee = self.trace(parameter);
            step_count += in_callee.steps.len();
            let is_followed =
                in_callee.is_whole && self.are_valid(&in_callee.steps) && step_count <= limits::BUFFER_USES;
            if !is_followed || in_callee.has_step(Step::gives_up) {
                return None;
            }

            arguments.extend(in_callee.uses_where(is_argument));
        }
        Some(())
    }

    /// Gives up unless the call's result is on every path an allocation of the callee's, which it only returns.
    fn ensure_handed_over(&mut self, call: Op) -> Option<()> {
        let buffers = self.buffers;
        let callee = self.watched_callee(call).filter(|&callee| buffers.body(callee, 0).is_some())?;
        let index = buffers.results(call).iter().position(|&result| result == self.buffer)?;

        for exit in flow::exits(&buffers, callee) {
            if buffers.role(exit) != Some(Role::Returns) {
                return None;
            }
            let returned = buffers.base(*buffers.operands(exit).get(index)?);
            if buffers.origin_of(returned) != Origin::Heap {
                return None;
            }

            let in_callee = self.trace(returned);
            let is_expected = |(used, step): &(Use, Step)| {
                !step.gives_up() || (*step == Step::Returns && used.index as usize == index)
            };
            if !in_callee.is_whole || !self.are_valid(&in_callee.steps) || !in_callee.steps.iter().all(is_expected) {
                return None;
            }

            self.ensure_only_lent(&in_callee)?;
        }
        Some(())
    }

    /// The op that holds all the `ends`, if it chooses between regions as the program runs, and one region has none.
    fn leaking_choice(&mut self, allocation: Op, trace: &Trace, ends: &[Op]) -> Option<Op> {
        let buffers = self.buffers;

        // Where the buffer merges with others, the condition may well say whether it is owned.
        let has_merges = trace.certain < trace.steps.len();
        let is_in_entry_block = buffers.block_of(allocation) == buffers.body(buffers.parent(allocation)?, 0);
        if has_merges || !is_in_entry_block {
            return None;
        }

        let choice = *self.way_out(*ends.first()?).last()?;
        let is_beside_allocation = buffers.block_of(choice) == buffers.block_of(allocation);
        if buffers.control(choice) != Some(Control::Chooses) || !is_beside_allocation {
            return None;
        }

        let mut ending_regions = FxHashSet::default();
        for &end in ends {
            let &[.., inner, outermost] = &self.way_out(end)[..] else { return None };
            if outermost != choice {
                return None;
            }
            ending_regions.insert(buffers.region_of(inner));
        }

        self.watch(choice);
        let is_open = buffers.operands(choice).iter().any(|&operand| literal(&buffers, operand).is_none());
        (is_open && (self.is_valid)(choice) && ending_regions.len() < buffers.regions(choice).len()).then_some(choice)
    }

    /// A return that comes after the allocation on every path to it, and after one of `ends` on none.
    fn leaking_exit(&mut self, allocation: Op, ends: &[Op]) -> Option<Op> {
        let buffers = self.buffers;
        let home = buffers.block_of(allocation)?;

        let ending: Vec<Block> = ends.iter().filter_map(|&end| buffers.block_of(*self.way_out(end).last()?)).collect();
        if ending.contains(&home) {
            return None;
        }

        let after_allocation = self.reached_from(&[home])?;
        let after_an_end = self.reached_from(&ending)?;

        let mut exits = Vec::new();
        for &block in after_allocation.difference(&after_an_end) {
            if buffers.block_successors(block).is_empty() && self.dominance.block_dominates(&buffers, home, block) {
                exits.extend(buffers.last_op(block));
            }
        }

        self.lifetime.watches.extend(exits.iter().copied().map(Watch::Op));
        exits.into_iter().find(|&exit| buffers.role(exit) == Some(Role::Returns))
    }

    /// `None` if there are too many.
    fn reached_from(&self, starts: &[Block]) -> Option<IndexSet<Block>> {
        let mut blocks: IndexSet<Block> = starts.iter().copied().collect();
        let mut visited = 0;

        while let Some(&block) = blocks.get_index(visited) {
            visited += 1;
            blocks.extend(self.buffers.block_successors(block));
            if blocks.len() > limits::CHAIN_LENGTH {
                return None;
            }
        }
        Some(blocks)
    }
}
