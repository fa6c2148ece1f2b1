//! The `shape` dialect.

mod canonicalize;
mod execute;
mod extents;
mod fold;
mod shapes;
mod syntax;
mod verify;

use crate::Registry;

/// The names of the dialect's types.
const SHAPE_TYPE: &str = "shape.shape";
const SIZE_TYPE: &str = "shape.size";
const WITNESS_TYPE: &str = "shape.witness";

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    fold::register(registry);
    canonicalize::register(registry);
    shapes::register(registry);
    execute::register(registry);
}
