//! The `func` dialect.

mod canonicalize;
mod execute;
mod shapes;
mod syntax;
mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    canonicalize::register(registry);
    shapes::register(registry);
    execute::register(registry);
}
