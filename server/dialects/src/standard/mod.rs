//! The `std` dialect of 2020, and the older spellings of the dialects that were split off it.

pub mod names;
pub mod syntax;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    names::register(registry);
    syntax::register(registry);
}
