//! The SPIR-V dialect.

mod memory;
mod structure;
mod types;
mod values;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    memory::register(registry);
    structure::register(registry);
    types::register(registry);
    values::register(registry);
}
