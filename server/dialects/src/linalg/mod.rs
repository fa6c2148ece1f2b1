//! The `linalg` dialect.

pub mod canonicalize;
pub mod effects;
pub mod fold;
mod named;
mod packing;
pub mod shapes;
pub mod structured;
pub mod syntax;
pub mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    effects::register(registry);
    fold::register(registry);
    canonicalize::register(registry);
    shapes::register(registry);
}
