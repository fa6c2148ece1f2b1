//! Applies one pattern to one op.

use super::{Offers, dropping_constants};
use ir::Op;
use transforms::Pattern;

pub fn offer(offers: &mut Offers, op: Op, scope: Op) -> Option<()> {
    let (ir, rewrites) = (offers.view.ir(), &pipelines::registry().rewrites);
    // Only a trial tells whether a canonicalization applies. An assist is meant for nearly every op of its name.
    let canonical = if offers.is_small(scope) { rewrites.patterns.get(ir, op) } else { &[] };
    for pattern in rewrites.assists.get(ir, op).iter().chain(canonical).filter(|_| op != scope) {
        offer_one(offers, op, scope, pattern);
    }
    Some(())
}

pub fn offer_one(offers: &mut Offers, op: Op, scope: Op, pattern: &Pattern) {
    offers.rewrite(pattern.title.into(), scope, |view| {
        view.rewrite(scope, |r, copies| dropping_constants(r, copies.ops[&op], |r| pattern.apply(r, copies.ops[&op])))
    });
}
