//! The `cf` dialect.

mod canonicalize;
pub mod edges;
mod syntax;
pub mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    edges::register(registry);
    canonicalize::register(registry);
}
