//! IREE's dialects: `util`, `flow`, `stream`, `hal`, `vm` and those of its code generator.

mod functions;
mod regions;
mod resources;
mod types;
mod values;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    functions::register(registry);
    regions::register(registry);
    resources::register(registry);
    types::register(registry);
    values::register(registry);
}
