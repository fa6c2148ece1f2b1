//! The `cf` dialect.

mod canonicalize;
pub mod edges;
pub(crate) mod execute;
mod syntax;
pub mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    edges::register(registry);
    canonicalize::register(registry);
    execute::register(registry);
}
