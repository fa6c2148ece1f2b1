//! Directives that any dialect's formats may use.

use crate::Registry;
use crate::support::{directives, index_list};

pub fn register(registry: &mut Registry) {
    directives::register(registry);
    registry.syntax.ends_with_body(ops::builtin::Module::NAME);
    registry.syntax.directive("DynamicIndexList", index_list::parse_directive, index_list::print_directive);
}
