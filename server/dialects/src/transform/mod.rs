//! The transform dialect and its extensions.

mod handles;
mod options;
mod sizes;

use crate::Registry;
use crate::support::function;
use ops::transform::{Foreach, NamedSequence};

pub(crate) fn register(registry: &mut Registry) {
    registry.syntax.without_default_dialect(Foreach::NAME);
    registry.syntax.op(NamedSequence::NAME, function::parse, function::print);

    handles::register(registry);
    options::register(registry);
    sizes::register(registry);
}
