//! Puts newly parsed ops in the place of old ones, and brings each analysis up to date.
//!
//! Each analysis has a step before the splice, while the old ops can still be asked, and a step after it. The later
//! steps run in the order in which they read each other:
//!
//! 1. Verification reads only the IR.
//! 2. Folded values and dims skip the ops that fail verification.
//! 3. Advice rests on dims, uses and the bounds of loops.
//! 4. Lifetimes skip the ops that fail verification.

use super::Chunk;
use asm::Splice;
use ir::{Op, Value};
use rustc_hash::FxHashSet;

pub(super) type OpSet = FxHashSet<Op>;

impl Chunk {
    pub(super) fn splice(&mut self, splice: Splice) {
        let ir = &self.unit.ir;
        let around: Vec<Op> = ir.block_op(splice.block).into_iter().flat_map(|owner| ir.ancestors(owner)).collect();

        // An op with a new header counts as old and as new, but the ops in it do not.
        let reheaded = splice.header.as_ref().map(|header| header.op);
        let old: OpSet = splice.old.iter().flat_map(|&root| ir.walk(root)).chain(reheaded).collect();
        let dropped_arguments = splice.header.as_ref().map_or(&[][..], |header| &header.dropped_arguments);

        let suspect_dims = self.facts.before_splice(&self.unit.ir, &old);
        let maybe_unused = self.advice_before_splice(&old);
        self.lifetimes.before_splice(&self.unit.ir, &old, dropped_arguments);
        let woken = self.checks.before_splice(&self.unit, &old);

        let changes = self.unit.splice(splice);

        let verified = self.checks.after_splice(&self.unit, changes, &around, woken);
        let resized: Vec<Value> = self.facts_after_splice(suspect_dims, &verified);
        self.advice_after_splice(maybe_unused, &verified, &resized);
        let lifetimes = std::mem::take(&mut self.lifetimes);
        self.lifetimes = self.with_lifetimes_of(&Vec::from_iter(verified), lifetimes);

        // No analysis holds a handle to an old op any more, so their slots can be used again.
        self.unit.ir.recycle();
    }
}
