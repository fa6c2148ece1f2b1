//! The patterns of `scf`, and what several of them need.

mod branches;
mod carried;
mod forall;
mod loops;
mod merge_ifs;
mod parallel;
mod regions;
mod whiles;

use crate::Registry;
use crate::support::rewriting::{ensure, has_flags};
use analysis::fold::Folder;
use ir::{Block, Op, Position, Region, Value};
use num_bigint::BigInt;
use num_integer::Integer;
use ods::Ir;
use ops::{TypedOp, arith};
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;

    branches::register(patterns);
    regions::register(patterns);
    loops::register(patterns);
    parallel::register(patterns);
    forall::register(patterns);
    whiles::register(patterns);
    carried::register(patterns);
}

/// The terminator of the region's entry block.
fn terminator(ir: &Ir, region: Region) -> Option<Op> {
    ir.last_op(ir.entry(region)?)
}

/// Whether the region holds at most a terminator.
fn does_nothing(ir: &Ir, region: Region) -> bool {
    ir.entry(region).is_none_or(|block| ir.first_op(block) == ir.last_op(block))
}

/// Moves all of a block's ops but its terminator to `position`.
fn move_body(rewriter: &mut Rewriter, block: Block, position: Position) {
    rewriter.position = position;

    while let Some(op) = rewriter.first_op(block)
        && rewriter.next(op).is_some()
    {
        rewriter.place(op);
    }
}

/// How often a loop runs, as far as that lets it be simplified.
#[derive(Clone, Copy, PartialEq)]
enum Trips {
    Zero,
    One,
    Several,
}

impl Trips {
    /// `distance` is the upper bound less the lower. `None` if the loop is entered and its step may not be positive.
    fn over(distance: BigInt, step: Option<BigInt>) -> Option<Trips> {
        if distance <= BigInt::ZERO {
            return Some(Trips::Zero);
        }

        let step = step?;
        ensure(step > BigInt::ZERO)?;
        Some(if distance.div_ceil(&step) == 1.into() { Trips::One } else { Trips::Several })
    }
}

/// The operands that say which values a counter takes.
#[derive(Clone, Copy)]
struct Bounds {
    lower: Value,
    upper: Value,
    step: Value,
    is_unsigned: bool,
}

impl Bounds {
    fn trips(self, folder: &Folder) -> Option<Trips> {
        Trips::over(self.distance(folder)?, self.number(folder, self.step))
    }

    /// `upper - lower`, without wrapping.
    fn distance(self, folder: &Folder) -> Option<BigInt> {
        if self.lower == self.upper {
            return Some(BigInt::ZERO);
        }
        if let Some(lower) = self.number(folder, self.lower)
            && let Some(upper) = self.number(folder, self.upper)
        {
            return Some(upper - lower);
        }

        let sum = arith::Addi::defining(folder, self.upper)?;
        let no_wrap = if self.is_unsigned { "nuw" } else { "nsw" };
        ensure(has_flags(folder, sum.op, arith::Addi::OVERFLOW_FLAGS, &[no_wrap]))?;

        match [sum.lhs(folder), sum.rhs(folder)] {
            [start, added] | [added, start] if start == self.lower => self.number(folder, added),
            _ => None,
        }
    }

    fn number(self, folder: &Folder, value: Value) -> Option<BigInt> {
        let int = folder.int(value)?;
        Some(if self.is_unsigned { int.unsigned() } else { int.signed() })
    }
}
