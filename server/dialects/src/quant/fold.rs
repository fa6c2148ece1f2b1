//! Casts of `quant` that undo each other.

use crate::support::rewriting::*;

pub fn register(registry: &mut Registry) {
    // Quantizing rounds, so `dcast(qcast(x))` is not `x` and stays.
    registry.hooks.folders.ops.add("quant.qcast quant.scast", |f, op| {
        let inverse = if f.is(op, "quant.qcast") { "quant.dcast" } else { "quant.scast" };
        Some(Fold::value(source_of(f, f.operand(op, 0), inverse)?, "the casts undo each other"))
    });
}
