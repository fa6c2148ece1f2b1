//! The faults of one buffer's lifetime that are certain whenever the op at fault runs.

use super::{Buffers, Control, Origin, Step, Trace};
use crate::fold::literal;
use crate::verify::{Anchor, Finding, Watch};
use indexmap::IndexSet;
use ir::{Block, Code, Dominance, Op, SymbolIndex, Use, Value, limits};
use rustc_hash::FxHashSet;

/// It stays true until a user or the definition of one of `aliases` changes, or something in `watches`.
#[derive(Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    /// Whether nothing frees or keeps the buffer on any path.
    pub is_never_freed: bool,
    pub aliases: Vec<Value>,
    pub watches: Vec<Watch>,
}

struct Checker<'a> {
    b: Buffers<'a>,
    symbols: &'a SymbolIndex,
    dominance: &'a Dominance,
    is_valid: &'a dyn Fn(Op) -> bool,
    buffer: Value,
    verdict: Verdict,
}

impl Buffers<'_> {
    /// For a buffer that is no view. Nothing is found if an op on its way is not valid.
    pub fn check(
        &self,
        buffer: Value,
        symbols: &SymbolIndex,
        dominance: &Dominance,
        is_valid: &dyn Fn(Op) -> bool,
    ) -> Verdict {
        let mut checker = Checker { b: *self, symbols, dominance, is_valid, buffer, verdict: Verdict::default() };
        let trace = checker.trace(buffer);
        // Where a trace is cut off depends on the order of uses, which edits change, so only whole parts count.
        let are_valid =
            |steps: &[(Use, Step)]| steps.iter().map(|(used, _)| used.op).chain(self.defining_op(buffer)).all(is_valid);
        if are_valid(&trace.steps[..trace.certain]) {
            checker.check_uses(&trace.steps[..trace.certain]);
        }
        if trace.is_whole && are_valid(&trace.steps) {
            checker.check_leak(&trace);
        }
        checker.verdict
    }
}

impl Checker<'_> {
    fn trace(&mut self, value: Value) -> Trace {
        let trace = self.b.trace(value);
        self.verdict.aliases.extend(&trace.aliases);
        trace
    }

    fn report(&mut self, used: Use, code: Code, fault: &str, free: Option<Op>) {
        let message = format!("{} {fault}", self.b.spelt(self.b.operand(used.op, used.index as usize)));
        let mut finding = Finding::new(used.op, code, message).at(Anchor::Operand(used.index as usize));
        let is_new = matches!(self.b.origin_of(self.buffer), Origin::Heap | Origin::Stack);
        if let Some(owner) = self.b.owner(self.buffer) {
            let note = if is_new { "allocated here" } else { "defined here" };
            finding = finding.note(owner, Anchor::Definition(self.buffer), note);
        }
        self.verdict
            .findings
            .push(free.into_iter().fold(finding, |all, free| all.note(free, Anchor::Name, "freed here")));
    }

    /// The op, then each op around it that is within the region of the buffer's definition.
    fn way_out(&self, op: Op) -> Vec<Op> {
        let home = self.b.value_block(self.buffer).and_then(|block| self.b.block_op(block));
        self.b.ancestors(op).take_while(|&around| Some(around) != home).collect()
    }

    /// Whether the op around `inner` always runs its region, or never does. `None` if that is open.
    fn always_runs(&mut self, inner: Op) -> Option<bool> {
        let around = self.b.parent(inner).filter(|&around| self.b.control(around) == Some(Control::Chooses))?;
        let is_first = self.b.region_of(inner) == self.b.regions(around).first().copied();
        if self.b.regions(around).len() == 1 {
            return (self.b.block_of(inner) == self.b.body(around, 0)).then_some(true);
        }
        self.verdict.watches.push(Watch::Op(around));
        self.b.fixed_choice(around).map(|takes_first| takes_first == is_first)
    }

    fn may_run(&mut self, op: Op) -> bool {
        let way = self.way_out(op);
        way.iter().all(|&op| self.b.block_of(op).is_some_and(|block| self.dominance.is_reachable(&self.b, block)))
            && way.windows(2).all(|pair| self.always_runs(pair[0]) != Some(false))
    }

    /// Each free with the ops after which it has certainly happened: itself, and those around it that always run it.
    fn certain_frees(&mut self, frees: &[Op]) -> Vec<(Op, Op)> {
        let mut points: Vec<(Op, Op)> = frees.iter().map(|&free| (free, free)).collect();
        let (mut next, mut blocks) = (0, FxHashSet::default());
        while let Some(&(free, point)) = points.get(next) {
            next += 1;
            let Some(&around) = self.way_out(point).get(1) else { continue };
            let b = self.b;
            let is_new = blocks.insert(b.block_of(point));
            let is_in_each_region = b.control(around) == Some(Control::Chooses)
                && b.regions(around).iter().all(|&region| blocks.contains(&b.entry(region)));
            if is_new && (self.always_runs(point) == Some(true) || is_in_each_region) {
                points.push((free, around));
            }
        }
        points
    }

    fn precedes(&self, point: Op, op: Op) -> bool {
        let b = self.b;
        let peer = b.ancestors(op).find(|&around| b.region_of(around) == b.region_of(point));
        match (peer, b.block_of(point), peer.and_then(|peer| b.block_of(peer))) {
            (Some(peer), first, second) if first == second => b.is_before(point, peer),
            (_, Some(first), Some(second)) => self.dominance.block_dominates(&b, first, second),
            _ => false,
        }
    }

    /// A key that sorts the ops under the buffer's region as the text does.
    fn text_order(&self, op: Op) -> Vec<(Option<usize>, u64)> {
        let b = self.b;
        let block_number = |op| b.blocks_in(b.parent(op)?).position(|block| Some(block) == b.block_of(op));
        self.way_out(op).into_iter().rev().map(|op| (block_number(op), b.order(op))).collect()
    }

    /// Whether the op stands directly in a loop that runs it again, while the buffer stays the same.
    fn is_repeated(&mut self, op: Op) -> bool {
        let Some(&around) = self.way_out(op).get(1) else { return false };
        let Some(repeats) = self.b.hooks.buffers.repeats_certainly.get(&self.b, around).first() else { return false };

        self.verdict.watches.push(Watch::Op(around));
        (self.is_valid)(around) && repeats(&self.b, around) == Some(true)
    }

    fn check_uses(&mut self, steps: &[(Use, Step)]) {
        let origin = self.b.origin_of(self.buffer);

        let mut frees: Vec<Op> =
            steps.iter().filter(|(_, step)| *step == Step::Frees).map(|(used, _)| used.op).collect();
        if matches!(origin, Origin::Stack | Origin::Global) || frees.len() > limits::BUFFER_FREES {
            frees.clear();
        } else if frees.len() > 1 {
            frees.sort_by_cached_key(|&free| self.text_order(free));
        }

        let points = self.certain_frees(&frees);
        let repeated_frees: Vec<Op> =
            points.iter().filter(|&&(_, point)| self.is_repeated(point)).map(|&(free, _)| free).collect();

        for (used, step) in steps {
            let earlier_free = points.iter().find(|&&(_, point)| self.precedes(point, used.op)).map(|&(free, _)| free);
            let (code, fault) = match (step, origin, earlier_free) {
                (Step::Frees, Origin::Stack, _) => (Code::InvalidFree, "is on the stack, and cannot be freed"),
                (Step::Frees, Origin::Global, _) => (Code::InvalidFree, "is a global, and cannot be freed"),
                (Step::Returns, Origin::Stack, _) => {
                    (Code::ReturnedStack, "is on the stack, and is gone after the return")
                }
                (Step::Frees, _, Some(_)) => (Code::DoubleFree, "is freed twice"),
                (Step::Frees, _, None) if repeated_frees.contains(&used.op) => {
                    (Code::DoubleFree, "is freed again in the loop's next iteration")
                }
                (Step::Accesses | Step::Passes, _, Some(_)) => (Code::UseAfterFree, "is used after it is freed"),
                (Step::Returns, _, Some(_)) => (Code::UseAfterFree, "is returned after it is freed"),
                _ => continue,
            };

            if self.may_run(used.op) {
                self.report(*used, code, fault, earlier_free);
            }
        }
    }

    /// Whether no function that is given the buffer, directly or not, frees, keeps or returns it.
    fn is_only_lent(&mut self, trace: &Trace) -> Option<()> {
        let mut calls: IndexSet<Use> = IndexSet::new();
        let passed = |trace: &Trace| -> Vec<Use> {
            trace.steps.iter().filter(|(_, step)| *step == Step::Passes).map(|(used, _)| *used).collect()
        };
        calls.extend(passed(trace));
        let (mut parameters, mut next, mut work) = (FxHashSet::default(), 0, 0);
        while let Some(&Use { op, index }) = calls.get_index(next) {
            next += 1;
            let path = self.b.callee_path(op)?;
            self.verdict.watches.extend(path.iter().map(|&name| Watch::Symbol(name)));
            let Some(body) = self.b.body(self.symbols.resolve(&self.b, op, path)?, 0) else { continue };
            let parameter = *self.b.args(body).get(index as usize)?;
            if parameters.insert(parameter) {
                let inner = self.trace(parameter);
                (inner.is_whole && inner.steps.iter().all(|(used, _)| (self.is_valid)(used.op))).then_some(())?;
                work += inner.steps.len();
                (work <= limits::BUFFER_USES && !inner.steps.iter().any(|(_, step)| step.gives_up())).then_some(())?;
                calls.extend(passed(&inner));
            }
        }
        Some(())
    }

    /// Whether the call's result is on every path an allocation of the callee's, which it only returns.
    fn is_handed_over(&mut self, call: Op) -> Option<()> {
        let (b, path) = (self.b, self.b.callee_path(call)?);
        self.verdict.watches.extend(path.iter().map(|&name| Watch::Symbol(name)));
        let (callee, index) =
            (self.symbols.resolve(&b, call, path)?, b.results(call).iter().position(|&own| own == self.buffer)?);
        b.body(callee, 0)?;
        for exit in
            b.blocks_in(callee).filter_map(|block| b.last_op(block)).filter(|&last| b.successors(last).is_empty())
        {
            let returned = b.base(*b.operands(exit).get(index).filter(|_| b.role(exit) == Some(super::Role::Returns))?);
            let inner =
                (b.origin_of(returned) == Origin::Heap).then(|| self.trace(returned)).filter(|inner| inner.is_whole)?;
            let is_expected = |(used, step): &(Use, Step)| {
                (self.is_valid)(used.op) && (!step.gives_up() || *step == Step::Returns && used.index as usize == index)
            };
            inner.steps.iter().all(is_expected).then(|| self.is_only_lent(&inner))??;
        }
        Some(())
    }

    fn check_leak(&mut self, trace: &Trace) -> Option<()> {
        let buffers = self.b;
        let allocation = buffers.defining_op(self.buffer)?;
        match buffers.origin_of(self.buffer) {
            Origin::Heap => {}
            Origin::Call => self.is_handed_over(allocation)?,
            _ => return None,
        }

        let function = buffers.function_of(allocation)?;
        let mut between = buffers.ancestors(allocation).skip(1).take_while(|&around| around != function);
        if between.any(|around| buffers.control(around).is_none()) {
            return None;
        }

        let ends: Vec<Op> = trace.steps.iter().filter(|(_, step)| step.gives_up()).map(|(used, _)| used.op).collect();
        if ends.is_empty() {
            self.verdict.is_never_freed = self.is_only_lent(trace).is_some();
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
        self.is_only_lent(trace)?;

        let message = format!("{} is not freed {path}", buffers.spelt(self.buffer));
        let finding = Finding::new(allocation, Code::Leak, message).at(Anchor::Definition(self.buffer));
        self.verdict.findings.push(finding.note(place, Anchor::Name, note));
        Some(())
    }

    /// The op that holds all the `ends`, if it chooses between regions as the program runs, and one region has none.
    fn leaking_choice(&mut self, allocation: Op, trace: &Trace, ends: &[Op]) -> Option<Op> {
        let buffers = self.b;

        // Where the buffer merges with others, the condition may well say whether it is owned.
        let has_merges = trace.certain < trace.steps.len();
        let is_in_entry_block = buffers.block_of(allocation) == buffers.body(buffers.parent(allocation)?, 0);
        if has_merges || !is_in_entry_block {
            return None;
        }

        let choice = *self.way_out(*ends.first()?).last()?;
        if buffers.control(choice) != Some(Control::Chooses) || buffers.block_of(choice) != buffers.block_of(allocation)
        {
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

        self.verdict.watches.push(Watch::Op(choice));
        let is_open = buffers.operands(choice).iter().any(|&operand| literal(&buffers, operand).is_none());
        (is_open && (self.is_valid)(choice) && ending_regions.len() < buffers.regions(choice).len()).then_some(choice)
    }

    /// A return that comes after the allocation on every path to it, and after one of `ends` on none.
    fn leaking_exit(&mut self, allocation: Op, ends: &[Op]) -> Option<Op> {
        let (b, home) = (self.b, self.b.block_of(allocation)?);
        let ending: Vec<Block> = ends.iter().filter_map(|&end| b.block_of(*self.way_out(end).last()?)).collect();
        (!ending.contains(&home)).then_some(())?;
        let (after, ended) = (self.reached(&[home])?, self.reached(&ending)?);
        let exits = after.difference(&ended).filter(|&&block| b.block_successors(block).is_empty());
        let exits = exits.filter(|&&block| self.dominance.block_dominates(&b, home, block));
        let lasts: Vec<Op> = exits.filter_map(|&block| b.last_op(block)).collect();
        self.verdict.watches.extend(lasts.iter().map(|&last| Watch::Op(last)));
        lasts.into_iter().find(|&last| b.role(last) == Some(super::Role::Returns))
    }

    fn reached(&self, starts: &[Block]) -> Option<IndexSet<Block>> {
        let (mut blocks, mut next) = (IndexSet::from_iter(starts.iter().copied()), 0);
        while let Some(&block) = blocks.get_index(next) {
            next += 1;
            blocks.extend(self.b.block_successors(block));
            (blocks.len() <= limits::CHAIN_LENGTH).then_some(())?;
        }
        Some(blocks)
    }
}

impl Step {
    /// Whether the function may no longer answer for the buffer after this.
    pub fn gives_up(&self) -> bool {
        matches!(self, Step::Frees | Step::MayFree | Step::Returns | Step::Escapes(_))
    }
}
