//! Triton's dialects: `tt`, `ttg`, `ttng` and those of its back ends.

mod syntax;
mod types;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    types::register(registry);
}
