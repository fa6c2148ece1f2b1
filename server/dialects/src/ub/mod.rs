//! The `ub` dialect.

pub(crate) mod execute;
pub mod fold;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    fold::register(registry);
    execute::register(registry);
}
