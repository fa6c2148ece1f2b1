//! The LLVM dialect.

pub mod calls;
pub mod instructions;
pub mod rules;
pub mod symbols;
pub mod types;
pub mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    types::register(registry);
    rules::register(registry);
    symbols::register(registry);
    calls::register(registry);
    instructions::register(registry);
    verify::register(registry);
}
