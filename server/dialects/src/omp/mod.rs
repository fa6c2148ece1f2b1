//! OpenMP's parallel regions and loops, and their commoner clauses.

mod clauses;
mod loop_nest;
mod region;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    clauses::register(registry);
    loop_nest::register(registry);
    region::register(registry);
}
