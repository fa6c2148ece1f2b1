//! The OpenMP dialect.

mod cases;
mod clauses;
mod loops;
mod mapping;
mod region;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    clauses::register(registry);
    loops::register(registry);
    mapping::register(registry);
    region::register(registry);
}
