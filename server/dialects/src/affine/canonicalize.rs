//! The patterns of `affine`. Every op's maps take in the constants and the `affine.apply`s among their operands.

mod indices;
mod maps;
mod regions;

use crate::Registry;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;

    maps::register(patterns);
    regions::register(patterns);
    indices::register(patterns);
}
