//! The patterns of `func`.

use crate::support::rewriting::*;

pub fn register(registry: &mut Registry) {
    registry.rewrites.patterns.add("func.call_indirect", "Call the function directly", |r, op| {
        let mut attrs = kept_attrs(r, op, &["arg_attrs", "res_attrs"]);
        attrs.push(("callee", r.attr(r.producer(op, 0, "func.constant")?, "value")?.clone()));
        r.replace_by(op, "func.call", &r.operands(op)[1..].to_vec(), &attrs);
        Some(())
    });
}
