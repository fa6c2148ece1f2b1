//! The SPIR-V dialect.

pub mod structure;
pub mod values;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    structure::register(registry);
    values::register(registry);
}
