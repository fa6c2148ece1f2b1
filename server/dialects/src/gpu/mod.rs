//! The GPU dialect.

pub mod kernels;
pub mod launches;
pub mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    kernels::register(registry);
    launches::register(registry);
    verify::register(registry);
}
