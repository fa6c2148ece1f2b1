//! The `tensor` dialect.

mod canonicalize;
pub(crate) mod destinations;
pub(crate) mod dims;
pub(crate) mod execute;
pub(crate) mod fold;
pub(crate) mod padding;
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
