//! The `math` dialect.

pub mod fold;
mod functions;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    fold::register(registry);
}
