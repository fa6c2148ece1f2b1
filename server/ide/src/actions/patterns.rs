//! Applies one pattern to one op.

use super::{Offers, dropping_constants};
use ir::Op;
use transforms::Pattern;

const ID: &str = "pattern";

pub fn offer(offers: &mut Offers, op: Op, scope: Op) -> Option<()> {
    if op == scope {
        return None;
    }

    let ir = offers.view.ir();
    let rewrites = &pipelines::registry().rewrites;

    // Only a trial tells whether a canonicalization applies. An assist is meant for nearly every op of its name.
    let canonical = if offers.is_small(scope) { rewrites.patterns.get(ir, op) } else { &[] };
    for (index, pattern) in rewrites.assists.get(ir, op).iter().chain(canonical).enumerate() {
        offer_one(offers, op, scope, index, pattern);
    }
    Some(())
}

/// `index` counts among the op's assists, and on through its patterns.
pub fn offer_one(offers: &mut Offers, op: Op, scope: Op, index: usize, pattern: &Pattern) {
    let view = offers.view;
    let id = format!("{ID}/{index}@{}", view.range(view.unit().span(op)).start);

    offers.rewrite(id, pattern.title.into(), scope, |view| {
        view.rewrite(scope, |rewriter, copies| {
            let op = copies.ops[&op];
            dropping_constants(rewriter, op, |rewriter| pattern.apply(rewriter, op));
        })
    });
}
