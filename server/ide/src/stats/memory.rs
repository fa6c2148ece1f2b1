//! The most bytes that are live at once, if the ops run in the order of the text and none is fused.
//!
//! Arguments live throughout. A tensor lives until its last use, and a buffer until it is freed, or if it never is,
//! until the last use of any view of it. Constants and globals are parameters, and are not counted here.

use super::tally::{Counter, Gap, Tally, Tensor, is_constant, is_tensor_or_buffer, rank};
use analysis::buffers::Role;
use analysis::shapes::Size;
use dialects::support::cost::{holds_no_elements, only_retypes};
use dialects::support::sizes::tied_init;
use ir::{Op, Value};
use ods::Ir;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

const LISTED_TENSORS: usize = 5;

#[derive(Default)]
pub struct Memory {
    pub argument_bytes: Size,
    pub peak_bytes: Size,
    pub peak_op: Option<Op>,
    pub largest: Vec<Tensor>,
    pub live_at_peak: Vec<Tensor>,
}

/// Bytes that are live from one op through another, by their positions in the text.
struct Interval {
    first: usize,
    last: usize,
    bytes: Size,
    /// What they are: one tensor, or for a call the largest of those at the callee's peak.
    tensors: Vec<Tensor>,
    /// For a call: where the callee reaches its peak.
    inner_op: Option<Op>,
}

fn largest_of(tensors: impl Iterator<Item = Tensor>) -> Vec<Tensor> {
    let mut tensors: Vec<Tensor> = tensors.collect();
    tensors.sort_by_cached_key(|tensor| Reverse(rank(&tensor.bytes)));

    let mut seen = FxHashSet::default();
    tensors.into_iter().filter(|tensor| seen.insert(tensor.value)).take(LISTED_TENSORS).collect()
}

struct Timeline<'a> {
    ir: &'a Ir,
    ops: Vec<Op>,
    /// The position of each op, and of the last op in it.
    extents: FxHashMap<Op, (usize, usize)>,
    intervals: Vec<Interval>,
    /// The interval of each value that has storage or is a view of it.
    storage: FxHashMap<Value, usize>,
    /// The tensors of the functions that are called, and the constants.
    others: Vec<Tensor>,
}

impl<'a> Timeline<'a> {
    fn new(ir: &'a Ir, function: Op) -> Timeline<'a> {
        let ops: Vec<Op> = ir.walk(function).collect();

        let mut extents: FxHashMap<Op, (usize, usize)> = FxHashMap::default();
        for (position, &op) in ops.iter().enumerate().rev() {
            let last_child = ir.blocks_in(op).rev().find_map(|block| ir.last_op(block));
            extents.insert(op, (position, last_child.map_or(position, |child| extents[&child].1)));
        }
        Timeline { ir, ops, extents, intervals: Vec::new(), storage: FxHashMap::default(), others: Vec::new() }
    }

    /// A use within a loop keeps the value alive until the loop ends.
    fn last_use(&self, value: Value, definition: Op) -> usize {
        let region = self.ir.region_of(definition);
        let peer_of = |user: Op| self.ir.ancestors(user).find(|&around| self.ir.region_of(around) == region);

        let ends = self.ir.users(value).filter_map(peer_of).filter_map(|peer| Some(self.extents.get(&peer)?.1));
        ends.fold(self.extents[&definition].1, usize::max)
    }

    fn add(&mut self, tensor: Tensor, first: usize, last: usize) {
        self.storage.insert(tensor.value, self.intervals.len());
        self.intervals.push(Interval {
            first,
            last,
            bytes: tensor.bytes.clone(),
            tensors: vec![tensor],
            inner_op: None,
        });
    }

    /// Makes the storage of the op's operands last as long as the result, which may be any of it.
    fn add_view(&mut self, result: Value, op: Op) {
        let last = self.last_use(result, op);

        for operand in self.ir.operands(op) {
            if let Some(&index) = self.storage.get(operand) {
                self.intervals[index].last = self.intervals[index].last.max(last);
                self.storage.insert(result, index);
            }
        }
    }

    fn add_result(&mut self, counter: &Counter, result: Value, op: Op, tally: &mut Tally) {
        let ir = self.ir;
        let role = db::buffers(ir).role(op);
        let is_new_buffer = matches!(role, Some(Role::Allocates | Role::AllocatesOnStack | Role::Calls));

        if holds_no_elements(ir, op) || role == Some(Role::NamesGlobal) {
            return;
        }
        if ir.ty(result).is_memref() && !is_new_buffer || only_retypes(ir, op) {
            return self.add_view(result, op);
        }

        let Some(bytes) = counter.bytes(result) else { return tally.leave_out(Gap::Bytes, op) };
        let tensor = Tensor { value: result, bytes };
        let reads_global =
            ir.operands(op).is_empty() && ir.attrs(op).iter().any(|(_, attr)| attr.as_symbol().is_some());
        if is_constant(ir, op) || reads_global && ir.callee_path(op).is_none() {
            return self.others.push(tensor);
        }

        // The result takes over the storage of an init that nothing else needs.
        let (position, end) = self.extents[&op];
        if let Some(&init) = tied_init(ir, result).and_then(|init| self.storage.get(&init))
            && self.intervals[init].last == end
            && self.intervals[init].first > 0
        {
            self.intervals[init].last = position - 1;
        }
        self.add(tensor, position, self.last_use(result, op));
    }

    /// Adds what the callee needs besides its arguments. That takes in its results, so those start after the call.
    fn add_call(&mut self, counter: &Counter, call: Op, tally: &mut Tally) {
        let Some((callee, inner)) = counter.counted_callee(call) else { return };
        let inner = &inner.memory;

        let translated = |tensors: &[Tensor]| -> Vec<Tensor> {
            let own = tensors.iter().filter(|tensor| self.ir.defining_op(tensor.value).is_some());
            own.filter_map(|tensor| Some(Tensor { bytes: counter.at_call(&tensor.bytes, call, callee)?, ..*tensor }))
                .collect()
        };
        let tensors = translated(&inner.live_at_peak);
        self.others.extend(translated(&inner.largest));

        let needed = inner.peak_bytes.minus(&inner.argument_bytes);
        let Some(bytes) = needed.and_then(|needed| counter.at_call(&needed, call, callee)) else {
            return tally.leave_out(Gap::Bytes, call);
        };

        let (position, _) = self.extents[&call];
        for result in self.ir.results(call) {
            if let Some(&index) = self.storage.get(result) {
                self.intervals[index].first = position + 1;
            }
        }
        self.intervals.push(Interval { first: position, last: position, bytes, tensors, inner_op: inner.peak_op });
    }

    /// The position at which most is live, and how much. `None` if the sum grows too large to write down.
    fn peak(&self) -> Option<(usize, Size)> {
        let lasting = self.intervals.iter().filter(|interval| interval.first <= interval.last);
        let ends = lasting.clone().map(|interval| (interval.last + 1, false, &interval.bytes));
        let mut events: Vec<_> = lasting.map(|interval| (interval.first, true, &interval.bytes)).chain(ends).collect();
        events.sort_by_key(|&(position, is_start, _)| (position, is_start));

        let mut live = Size::default();
        let mut peak = (0, Size::default());
        let mut peak_rank = 0;
        for (position, is_start, bytes) in events {
            live = if is_start { live.plus(bytes)? } else { live.minus(bytes)? };

            if is_start && rank(&live) > peak_rank {
                peak_rank = rank(&live);
                peak = (position, live.clone());
            }
        }
        Some(peak)
    }
}

impl Memory {
    /// The functions that it calls have been counted.
    pub fn of(counter: &Counter, function: Op, tally: &mut Tally) -> Memory {
        let ir: &Ir = counter.shapes;
        let mut timeline = Timeline::new(ir, function);
        let has_storage = |value: &&Value| is_tensor_or_buffer(ir.ty(**value));

        for &value in ir.body(function, 0).map_or(&[][..], |entry| ir.args(entry)).iter().filter(has_storage) {
            match counter.bytes(value) {
                Some(bytes) => timeline.add(Tensor { value, bytes }, 0, timeline.ops.len()),
                None => tally.leave_out(Gap::Bytes, function),
            }
        }
        let argument_bytes = Size::sum(timeline.intervals.iter().map(|interval| &interval.bytes));

        for op in ir.walk(function).skip(1) {
            for &result in ir.results(op).iter().filter(has_storage) {
                timeline.add_result(counter, result, op, tally);
            }
            if ir.results(op).iter().any(|&result| ir.ty(result).is_unknown()) {
                tally.leave_out(Gap::Bytes, op);
            }
            timeline.add_call(counter, op, tally);
        }

        let tensors = timeline.intervals.iter().flat_map(|interval| &interval.tensors);
        let largest = largest_of(tensors.chain(&timeline.others).cloned());
        let Some((argument_bytes, (position, peak_bytes))) = argument_bytes.zip(timeline.peak()) else {
            tally.leave_out(Gap::Peak, function);
            return Memory { largest, ..Memory::default() };
        };

        let live = timeline.intervals.iter().filter(|interval| (interval.first..=interval.last).contains(&position));
        Memory {
            argument_bytes,
            peak_bytes,
            peak_op: live.clone().find_map(|interval| interval.inner_op).or(timeline.ops.get(position).copied()),
            largest,
            live_at_peak: largest_of(live.flat_map(|interval| &interval.tensors).cloned()),
        }
    }
}
