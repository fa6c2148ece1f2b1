//! The LLVM dialect.

mod calls;
mod instructions;
mod keywords;
mod rules;
mod symbols;
mod types;
mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    types::register(registry);
    rules::register(registry);
    keywords::register(registry);
    symbols::register(registry);
    calls::register(registry);
    instructions::register(registry);
    verify::register(registry);
}
