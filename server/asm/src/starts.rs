//! Where each op starts. Ops that were read together lie together, so an edit or a search passes over most groups.

use ir::{Entity, Op, SideTable};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

/// So many searches with no change between them are worth sorting for.
const SCANS: u32 = 256;
const GROUP_OPS: usize = 128;

/// No start of a group lies outside these, unless it is 0. They may be wider than need be.
#[derive(Clone, Copy)]
struct Bounds {
    lowest: u32,
    highest: u32,
}

impl Bounds {
    const EMPTY: Bounds = Bounds { lowest: u32::MAX, highest: 0 };
}

/// An op that is erased or only implied starts at 0.
#[derive(Default)]
pub(crate) struct Starts {
    offsets: SideTable<Op, u32>,
    groups: Vec<Bounds>,
    scans: AtomicU32,
    sorted: OnceLock<Vec<(u32, Op)>>,
}

/// A copy sorts its starts again when it needs to.
impl Clone for Starts {
    fn clone(&self) -> Starts {
        Starts { offsets: self.offsets.clone(), groups: self.groups.clone(), ..Starts::default() }
    }
}

impl std::ops::Index<Op> for Starts {
    type Output = u32;
    fn index(&self, op: Op) -> &u32 {
        &self.offsets[op]
    }
}

impl Starts {
    fn forget_order(&mut self) {
        *self.scans.get_mut() = 0;
        self.sorted.take();
    }

    pub fn reserve(&mut self, ops: usize) {
        self.offsets.reserve(ops);
    }

    pub fn set(&mut self, op: Op, start: u32) {
        self.forget_order();
        self.offsets[op] = start;

        let group = op.index() / GROUP_OPS;
        if self.groups.len() <= group {
            self.groups.resize(group + 1, Bounds::EMPTY);
        }
        if start > 0 {
            let bounds = &mut self.groups[group];
            *bounds = Bounds { lowest: bounds.lowest.min(start), highest: bounds.highest.max(start) };
        }
    }

    /// `moved` keeps the order of offsets, and leaves those up to `kept` as they are.
    pub fn shift(&mut self, kept: u32, moved: impl Fn(u32) -> u32) {
        self.forget_order();

        let groups = self.groups.iter_mut().zip(self.offsets.values_mut().chunks_mut(GROUP_OPS));
        for (bounds, starts) in groups.filter(|(bounds, _)| bounds.highest > kept) {
            *bounds = Bounds { lowest: moved(bounds.lowest), highest: moved(bounds.highest) };
            for start in starts {
                *start = moved(*start);
            }
        }
    }

    fn in_group(&self, group: usize) -> impl Iterator<Item = (u32, Op)> {
        let first = group * GROUP_OPS;
        let starts = self.offsets.values()[first..].iter().take(GROUP_OPS);

        starts.enumerate().map(move |(index, &start)| (start, Op::from_index(first + index)))
    }

    pub fn all(&self) -> impl Iterator<Item = (u32, Op)> {
        self.offsets.values().iter().enumerate().map(|(index, &start)| (start, Op::from_index(index)))
    }

    /// The ops that start in `range`, in no particular order.
    pub fn within(&self, range: Range<u32>) -> impl Iterator<Item = Op> {
        let Range { start, end } = range;
        let may_hold = move |bounds: Bounds| start == 0 || bounds.lowest < end && bounds.highest >= start;

        let groups = (0..self.groups.len()).filter(move |&group| may_hold(self.groups[group]));
        let starts = groups.flat_map(|group| self.in_group(group));
        starts.filter(move |(offset, _)| range.contains(offset)).map(|(_, op)| op)
    }

    /// The op that starts last before `offset`, unless that is at 0.
    pub fn last_before(&self, offset: u32) -> Option<Op> {
        if self.scans.fetch_add(1, Ordering::Relaxed) < SCANS {
            return self.scan_for_last_before(offset);
        }

        let sorted = self.sorted.get_or_init(|| {
            let mut sorted: Vec<_> = self.all().filter(|&(start, _)| start > 0).collect();
            sorted.sort();
            sorted
        });
        sorted[..sorted.partition_point(|&(start, _)| start < offset)].last().map(|&(_, op)| op)
    }

    fn scan_for_last_before(&self, offset: u32) -> Option<Op> {
        let mut last = (1, None);

        // From the end, a group near the offset comes soon, and rules out those before it.
        for (group, bounds) in self.groups.iter().enumerate().rev() {
            if bounds.lowest < offset && bounds.highest >= last.0 {
                let earlier = self.in_group(group).filter(|&(start, _)| start < offset);
                last = earlier.map(|(start, op)| (start, Some(op))).fold(last, Ord::max);
            }
        }
        last.1
    }
}

#[cfg(test)]
mod tests {
    use super::{GROUP_OPS, Starts};
    use ir::{Entity, Op};

    #[test]
    fn searches_by_group_find_what_a_search_of_all_ops_finds() {
        let mut starts = Starts::default();
        for index in 0..5 * GROUP_OPS {
            let start = match index % 150 {
                7 => 0,
                9 => 3 * index as u32 % 1000 * 10 + 1,
                _ => 10 * index as u32,
            };
            starts.set(Op::from_index(index), start);
        }
        starts.shift(2000, |offset| if offset > 2000 { offset + 333 } else { offset });

        for offset in (0..11_000).step_by(7) {
            let last = starts.all().filter(|&(start, _)| 0 < start && start < offset).max();
            assert_eq!(starts.scan_for_last_before(offset), last.map(|(_, op)| op));

            let range = offset..offset + 50;
            let within = starts.all().filter(|(start, _)| range.contains(start)).map(|(_, op)| op);
            assert!(starts.within(range.clone()).eq(within));
        }
    }
}
