//! The LLVM dialect.

mod aggregates;
mod calls;
mod evaluate;
mod execute;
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
    evaluate::register(registry);
    aggregates::register(registry);
    execute::register(registry);
}
