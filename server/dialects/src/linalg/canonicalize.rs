//! The patterns of `linalg`.

mod build;
mod fill;
mod movement;
mod packing;
mod structured;

use crate::Registry;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;

    structured::register(patterns);
    movement::register(patterns);
    fill::register(patterns);
    packing::register(patterns);
}
