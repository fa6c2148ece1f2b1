//! The `vector` dialect.

mod canonicalize;
mod combining;
mod dims;
mod effects;
mod evaluate;
pub(crate) mod execute;
mod fold;
mod position;
mod syntax;
mod transfer;
mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    effects::register(registry);
    fold::register(registry);
    evaluate::register(registry);
    canonicalize::register(registry);
    execute::register(registry);
}
