//! What other projects' dialects have in common. It is chosen by an op's definition, and never by its name, so it also
//! serves projects that we have not seen.

pub mod directives;
pub mod shaped;
pub mod shapes;
mod verify;

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    directives::register(registry);
    shaped::register(registry);
    shapes::register(registry);
    verify::register(registry);
}
