//! The patterns of `arith`.

mod casts;
pub mod choices;
mod sums;

use crate::Registry;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    sums::register(patterns);
    casts::register(patterns);
    choices::register(patterns);
}
