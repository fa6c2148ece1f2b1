//! The GPU dialect.

mod kernels;
mod launches;
mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    kernels::register(registry);
    launches::register(registry);
    verify::register(registry);
}
