//! The hand-written syntax of structured ops.

mod body;
mod generic;
mod named;
mod operands;
mod primitive;

use crate::Registry;
use ops::linalg::{Pack, Unpack};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    generic::register(syntax);
    named::register(syntax);
    primitive::register(syntax);
    syntax.result_name(Pack::NAME, |_, _| Some("pack".into()));
    syntax.result_name(Unpack::NAME, |_, _| Some("unpack".into()));
}
