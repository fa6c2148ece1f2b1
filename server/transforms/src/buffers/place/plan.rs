//! Where each buffer of a function is freed or handed on.

use analysis::buffers::ports::Sender;
use indexmap::IndexMap;
use ir::{Position, Region, Value};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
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
    pub(super) lenders: FxHashMap<Value, Lenders>,
}

/// The values that may own a buffer's memory.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Lenders {
    pub owners: BTreeSet<Value>,
    /// Whether the memory may be some that we do not free.
    pub is_foreign: bool,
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
