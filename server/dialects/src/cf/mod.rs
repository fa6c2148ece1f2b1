//! The `cf` dialect.

mod canonicalize;
pub mod edges;
pub(crate) mod execute;
pub mod ranges;
mod syntax;
pub mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    edges::register(registry);
    ranges::register(registry);
    canonicalize::register(registry);
    execute::register(registry);
}
