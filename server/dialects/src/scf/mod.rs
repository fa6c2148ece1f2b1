//! The `scf` dialect.

mod canonicalize;
mod counting;
mod execute;
mod flows;
mod ranges;
pub mod syntax;
mod verify;

use crate::Registry;
use ops::scf::{Forall, Parallel};

/// The attribute and the operands of the lower bounds, the upper bounds and the steps of an `scf.forall`.
pub(crate) const FORALL_BOUNDS: [(&str, &str); 3] = [
    (Forall::STATIC_LOWER_BOUND, Forall::DYNAMIC_LOWER_BOUND),
    (Forall::STATIC_UPPER_BOUND, Forall::DYNAMIC_UPPER_BOUND),
    (Forall::STATIC_STEP, Forall::DYNAMIC_STEP),
];

/// The same for an `scf.parallel`, which has only operands.
const PARALLEL_BOUNDS: [&str; 3] = [Parallel::LOWER_BOUND, Parallel::UPPER_BOUND, Parallel::STEP];

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    canonicalize::register(registry);
    flows::register(registry);
    execute::register(registry);
    ranges::register(registry);
    counting::register(registry);
}
