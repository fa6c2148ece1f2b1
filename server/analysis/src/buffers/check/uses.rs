//! Uses after a free, second frees, and frees or returns of what is not on the heap.

use super::Checker;
use crate::buffers::{Control, Origin, Step};
use crate::verify::{Anchor, Finding};
use ir::{Code, Op, Use, limits};
use rustc_hash::FxHashSet;

/// An op after which a free has certainly happened: the free itself, or one around it that always runs it.
#[derive(Clone, Copy)]
struct FreedAfter {
    point: Op,
    free: Op,
}

impl Checker<'_> {
    pub(super) fn check_uses(&mut self, steps: &[(Use, Step)]) {
        let origin = self.buffers.origin_of(self.buffer);
        let frees = self.frees_in_order(steps, origin);
        let points = self.certain_frees(&frees);
        let repeated_frees: Vec<Op> =
            points.iter().filter(|freed| self.is_repeated(freed.point)).map(|freed| freed.free).collect();

        for (used, step) in steps {
            let earlier_free = points.iter().find(|freed| self.precedes(freed.point, used.op)).map(|freed| freed.free);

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

    /// In text order, so that the free which a message blames does not depend on earlier edits.
    fn frees_in_order(&self, steps: &[(Use, Step)], origin: Origin) -> Vec<Op> {
        let mut frees: Vec<Op> =
            steps.iter().filter(|(_, step)| *step == Step::Frees).map(|(used, _)| used.op).collect();

        // A free of what is not on the heap is a fault in itself, and ends nothing.
        if matches!(origin, Origin::Stack | Origin::Global) || frees.len() > limits::BUFFER_FREES {
            return Vec::new();
        }

        frees.sort_by_cached_key(|&free| self.text_order(free));
        frees
    }

    /// A key that sorts the ops under the buffer's region as the text does.
    fn text_order(&self, op: Op) -> Vec<(Option<usize>, u64)> {
        let ir = self.buffers.ir;
        let block_number = |op| ir.blocks_in(ir.parent(op)?).position(|block| Some(block) == ir.block_of(op));
        self.way_out(op).into_iter().rev().map(|op| (block_number(op), ir.order(op))).collect()
    }

    fn certain_frees(&mut self, frees: &[Op]) -> Vec<FreedAfter> {
        let buffers = self.buffers;
        let mut points: Vec<FreedAfter> = frees.iter().map(|&free| FreedAfter { point: free, free }).collect();
        let mut visited = 0;
        let mut freeing_blocks = FxHashSet::default();

        while let Some(&FreedAfter { point, free }) = points.get(visited) {
            visited += 1;
            let Some(&around) = self.way_out(point).get(1) else { continue };
            if !freeing_blocks.insert(buffers.block_of(point)) {
                continue;
            }

            let is_in_each_region = buffers.control(around) == Some(Control::Chooses)
                && buffers.regions(around).iter().all(|&region| freeing_blocks.contains(&buffers.entry(region)));
            if self.always_runs(point) == Some(true) || is_in_each_region {
                points.push(FreedAfter { point: around, free });
            }
        }
        points
    }

    /// Whether the op around `inner` always runs its region, or never does. `None` if that is open.
    fn always_runs(&mut self, inner: Op) -> Option<bool> {
        let buffers = self.buffers;
        let around = buffers.parent(inner).filter(|&around| buffers.control(around) == Some(Control::Chooses))?;

        if buffers.regions(around).len() == 1 {
            let is_in_entry = buffers.block_of(inner) == buffers.body(around, 0);
            return is_in_entry.then_some(true);
        }

        self.watch(around);
        let is_in_first = buffers.region_of(inner) == buffers.regions(around).first().copied();
        buffers.fixed_choice(around).map(|takes_first| takes_first == is_in_first)
    }

    fn may_run(&mut self, op: Op) -> bool {
        let ir = self.buffers.ir;
        let way = self.way_out(op);

        let is_reachable = |&op: &Op| ir.block_of(op).is_some_and(|block| self.dominance.is_reachable(ir, block));
        way.iter().all(is_reachable) && way.windows(2).all(|pair| self.always_runs(pair[0]) != Some(false))
    }

    /// Whether `point` has run whenever `op` runs.
    fn precedes(&self, point: Op, op: Op) -> bool {
        let ir = self.buffers.ir;
        let Some(peer) = ir.ancestors(op).find(|&around| ir.region_of(around) == ir.region_of(point)) else {
            return false;
        };

        match (ir.block_of(point), ir.block_of(peer)) {
            (first, second) if first == second => ir.is_before(point, peer),
            (Some(first), Some(second)) => self.dominance.block_dominates(ir, first, second),
            _ => false,
        }
    }

    /// Whether the op stands directly in a loop that runs it again, while the buffer stays the same.
    fn is_repeated(&mut self, op: Op) -> bool {
        let buffers = self.buffers;
        let Some(&around) = self.way_out(op).get(1) else { return false };
        let Some(repeats) = buffers.hooks.buffers.repeats_certainly.get(&buffers, around).first() else { return false };

        self.watch(around);
        (self.is_valid)(around) && repeats(&buffers, around) == Some(true)
    }

    fn report(&mut self, used: Use, code: Code, fault: &str, free: Option<Op>) {
        let buffers = self.buffers;
        let index = used.index as usize;

        let message = format!("{} {fault}", buffers.spelt(buffers.operand(used.op, index)));
        let mut finding = Finding::new(used.op, code, message).at(Anchor::Operand(index));

        if let Some(owner) = buffers.owner(self.buffer) {
            let is_allocation = matches!(buffers.origin_of(self.buffer), Origin::Heap | Origin::Stack);
            let note = if is_allocation { "allocated here" } else { "defined here" };
            finding = finding.note(owner, Anchor::Definition(self.buffer), note);
        }
        if let Some(free) = free {
            finding = finding.note(free, Anchor::Name, "freed here");
        }

        self.lifetime.findings.push(finding);
    }
}
