//! The rules of modules and of casts that stand in for a conversion.

use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.verifiers.ops;
    ops.add("builtin.module", module);
    ops.add("builtin.unrealized_conversion_cast", |v, op| {
        require!(!v.results(op).is_empty(), op, Arity, "a cast needs at least one result");
        Ok(())
    });
}

fn module(v: &Verifier, op: Op) -> Check {
    for (name, _) in v.attrs(op).iter() {
        let fits = name.contains('.') || name == "sym_name" || name == "sym_visibility";
        require!(fits, op => Anchor::Attr(name.as_str()), InvalidAttribute, "`{name}` needs a dialect's prefix here");
    }
    Ok(())
}
