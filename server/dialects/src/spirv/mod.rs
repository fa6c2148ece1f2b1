//! The SPIR-V dialect.

mod structure;
mod types;
mod values;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    structure::register(registry);
    types::register(registry);
    values::register(registry);
}
