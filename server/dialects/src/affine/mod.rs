//! The `affine` dialect.

pub mod apply;
mod basis;
pub mod canonicalize;
pub mod fold;
mod linear;
pub mod ranges;
mod scope;
pub mod shapes;
pub mod syntax;
pub mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    syntax::register(registry);
    verify::register(registry);
    fold::register(registry);
    canonicalize::register(registry);
    shapes::register(registry);
}
