//! Shardy's dialects: `sdy` and `mpmd`.

mod attributes;
mod fragments;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    attributes::register(registry);
    fragments::register(registry);
}
