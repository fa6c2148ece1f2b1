//! The `math` dialect.

pub mod fold;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    fold::register(registry);
}
