//! The `linalg` dialect.

mod canonicalize;
mod effects;
mod execute;
mod fold;
mod formula;
mod named;
mod operands;
mod packing;
mod shapes;
pub(crate) mod structured;
mod syntax;
mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    effects::register(registry);
    fold::register(registry);
    canonicalize::register(registry);
    shapes::register(registry);
    execute::register(registry);
}
