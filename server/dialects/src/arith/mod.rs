//! The `arith` dialect.

pub mod canonicalize;
pub mod fold;
mod shapes;
mod syntax;
pub mod verify;
mod warnings;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    fold::register(registry);
    canonicalize::register(registry);
    shapes::register(registry);
    warnings::register(registry);
}
