//! HEIR's dialects, of which `secret` and `mod_arith` have hand-written syntax.

mod syntax;
mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
}
