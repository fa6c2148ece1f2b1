//! What a run makes of poison and of code that must not be reached.

use super::fold::poison;
use crate::Registry;
use analysis::execution::{Stop, Terminator};
use ops::ub::Unreachable;

pub const UNREACHABLE: Terminator = Terminator::Branch(|_, _| Err(Stop::undefined("is reached")));

pub(super) fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;

    semantics.indefinite.insert(0, poison());
    semantics.terminators.add(Unreachable::NAME, UNREACHABLE);
}
