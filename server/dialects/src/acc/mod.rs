//! The OpenACC dialect.

mod clauses;
mod data;
mod devices;
mod loops;
mod routine;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    clauses::register(registry);
    data::register(registry);
    loops::register(registry);
    routine::register(registry);
}
