//! The SPIR-V dialect.

mod memory;
mod structure;
mod types;
mod values;
mod wrapping;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    memory::register(registry);
    structure::register(registry);
    types::register(registry);
    values::register(registry);
    wrapping::register(registry);
}
