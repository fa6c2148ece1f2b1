//! Conversion casts that convert nothing.

use crate::support::rewriting::*;

pub fn register(registry: &mut Registry) {
    let (ops, cast) = (&mut registry.hooks.folders.ops, "builtin.unrealized_conversion_cast");
    ops.add(cast, |f, op| Some(Fold::values(f.operands(op), "the operands already have these types")));
    ops.add(cast, |f, op| {
        let inner = f.producer(op, 0, f.name(op)).filter(|&inner| f.results(inner) == f.operands(op))?;
        Some(Fold::values(f.operands(inner), "the casts undo each other"))
    });
}
