//! Conversions between a tensor and a buffer that undo each other.

use crate::support::rewriting::*;

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.folders.ops;
    ops.add("bufferization.to_buffer", |f, op| {
        Some(Fold::value(
            source_of(f, f.operand(op, 0), "bufferization.to_tensor")?,
            "the tensor comes from this buffer",
        ))
    });
    ops.add("bufferization.to_tensor", |f, op| {
        // Any op between the two might write to the buffer.
        let earlier =
            f.defined_by(f.operand(op, 0), "bufferization.to_buffer").filter(|&earlier| f.next(earlier) == Some(op))?;
        Some(Fold::value(f.operand(earlier, 0), "the buffer comes from this tensor"))
    });
}
