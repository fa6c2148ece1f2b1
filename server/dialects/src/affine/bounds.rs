//! The parts of a loop that make up its lower and its upper bounds.

use ir::AffineMap;
use ods::Ir;
use ops::affine::{For, Parallel};

/// Which of a map's results counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Extreme {
    Max,
    Min,
}

impl Extreme {
    pub fn keyword(self) -> &'static str {
        match self {
            Extreme::Max => "max",
            Extreme::Min => "min",
        }
    }
}

pub struct ForBound {
    /// What stands before it in the text.
    pub keyword: &'static str,
    pub map: &'static str,
    pub operands: &'static str,
    pub extreme: Extreme,
}

pub const FOR_BOUNDS: [ForBound; 2] = [
    ForBound { keyword: "=", map: For::LOWER_BOUND_MAP, operands: For::LOWER_BOUND_OPERANDS, extreme: Extreme::Max },
    ForBound { keyword: "to", map: For::UPPER_BOUND_MAP, operands: For::UPPER_BOUND_OPERANDS, extreme: Extreme::Min },
];

/// One map holds the bounds of all dims. The operands of the upper map follow those of the lower.
pub struct ParallelBound {
    pub keyword: &'static str,
    pub map: &'static str,
    /// The attribute that says how many of the map's results belong to each dim.
    pub groups: &'static str,
    pub extreme: Extreme,
}

pub const PARALLEL_BOUNDS: [ParallelBound; 2] = [
    ParallelBound {
        keyword: "=",
        map: Parallel::LOWER_BOUNDS_MAP,
        groups: Parallel::LOWER_BOUNDS_GROUPS,
        extreme: Extreme::Max,
    },
    ParallelBound {
        keyword: "to",
        map: Parallel::UPPER_BOUNDS_MAP,
        groups: Parallel::UPPER_BOUNDS_GROUPS,
        extreme: Extreme::Min,
    },
];

pub fn constant_lower_bound(ir: &Ir, for_loop: For) -> Option<i64> {
    only_constant(for_loop.lower_bound_map(ir)?)
}

pub fn constant_upper_bound(ir: &Ir, for_loop: For) -> Option<i64> {
    only_constant(for_loop.upper_bound_map(ir)?)
}

fn only_constant(map: &AffineMap) -> Option<i64> {
    let [only] = &map.results[..] else { return None };
    only.as_constant()
}
