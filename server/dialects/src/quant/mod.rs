//! The `quant` dialect.

mod execute;
mod fold;
pub mod syntax;
mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    fold::register(registry);
    execute::register(registry);
}
