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
        let old: OpSet = splice.old.iter().flat_map(|&root| self.unit.ir.walk(root)).collect();
        let around: Vec<Op> = self.unit.ir.ancestors(splice.old[0]).skip(1).collect();

        let suspect_dims = self.facts.before_splice(&self.unit.ir, &old);
        let maybe_unused = self.advice_before_splice(&old);
        self.lifetimes.before_splice(&self.unit.ir, &old);
        let woken = self.checks.before_splice(&self.unit, &old);

        let changes = self.unit.splice(splice);

        let verified = self.checks.after_splice(&self.unit, changes, &around, woken);
        let resized: Vec<Value> = self.facts_after_splice(suspect_dims, &verified);
        self.advice_after_splice(maybe_unused, &verified, &resized);
        self.check_lifetimes(&Vec::from_iter(verified));

        // No analysis holds a handle to an old op any more, so their slots can be used again.
        self.unit.ir.recycle();
    }
}
