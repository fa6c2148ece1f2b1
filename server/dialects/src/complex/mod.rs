//! The `complex` dialect.

mod canonicalize;
pub(crate) mod evaluate;
pub mod fold;
mod functions;
mod number;
mod syntax;
mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    fold::register(registry);
    evaluate::register(registry);
    canonicalize::register(registry);
}
