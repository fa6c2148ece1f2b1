//! The patterns of `arith`.

mod casts;
pub mod choices;
mod converted;
mod reassociate;
mod sums;

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;

    reassociate::register(patterns);
    sums::register(patterns);
    casts::register(patterns);
    choices::register(patterns);
    converted::register(patterns);
}
