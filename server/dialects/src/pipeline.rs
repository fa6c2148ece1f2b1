//! The passes that are no one dialect's.

use crate::Registry;
use passes::rewrite;

pub fn register(registry: &mut Registry) {
    let passes = &mut registry.hooks.passes;
    passes.add("fold", "Fold ops, and drop the constants left unused", rewrite::fold_all);
    passes.add("canonicalize", "Fold, apply the canonicalization patterns and remove dead code", rewrite::canonicalize);
    passes.add("cse", "Reuse the results of equal ops, and remove dead ops", passes::cse::eliminate);
}
