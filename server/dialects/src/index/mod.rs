//! The `index` dialect.

mod canonicalize;
mod compare;
mod fold;
mod syntax;
mod verify;

use crate::Registry;

/// The width of an index is the target's, so a fold must give the same for the narrow and for the wide one.
const NARROW: u32 = 32;
const WIDE: u32 = 64;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    fold::register(registry);
    compare::register(registry);
    canonicalize::register(registry);
}
