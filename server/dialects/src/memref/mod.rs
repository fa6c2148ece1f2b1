//! The `memref` dialect.

mod canonicalize;
mod dma;
mod execute;
pub(crate) mod fold;
mod shapes;
pub(crate) mod syntax;
pub(crate) mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    fold::register(registry);
    canonicalize::register(registry);
    shapes::register(registry);
    execute::register(registry);
}
