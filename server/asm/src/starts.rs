//! Where each op starts. An edit moves one packed array, and a search scans it.

use ir::{Entity, Op, SideTable};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

/// So many searches with no change between them are worth sorting for.
const SCANS: u32 = 32;

/// An op that is erased or only implied starts at 0.
#[derive(Default)]
pub(crate) struct Starts {
    offsets: SideTable<Op, u32>,
    scans: AtomicU32,
    sorted: OnceLock<Vec<(u32, Op)>>,
}

/// A copy sorts its starts again when it needs to.
impl Clone for Starts {
    fn clone(&self) -> Starts {
        Starts { offsets: self.offsets.clone(), ..Starts::default() }
    }
}

impl std::ops::Index<Op> for Starts {
    type Output = u32;
    fn index(&self, op: Op) -> &u32 {
        &self.offsets[op]
    }
}

impl Starts {
    pub fn change(&mut self) -> &mut SideTable<Op, u32> {
        (self.scans, self.sorted) = Default::default();
        &mut self.offsets
    }

    pub fn all(&self) -> impl Iterator<Item = (u32, Op)> {
        self.offsets.values().iter().enumerate().map(|(index, &start)| (start, Op::from_index(index)))
    }

    /// The op that starts last before `offset`, unless that is at 0.
    pub fn last_before(&self, offset: u32) -> Option<Op> {
        if self.scans.fetch_add(1, Ordering::Relaxed) < SCANS {
            let starts = self.offsets.values();
            let last =
                starts.iter().map(|&start| if start < offset { start } else { 0 }).max().filter(|&last| last > 0)?;
            return starts.iter().position(|&start| start == last).map(Op::from_index);
        }
        let sorted = self.sorted.get_or_init(|| {
            let mut sorted: Vec<_> = self.all().filter(|&(start, _)| start > 0).collect();
            sorted.sort();
            sorted
        });
        sorted[..sorted.partition_point(|&(start, _)| start < offset)].last().map(|&(_, op)| op)
    }
}
