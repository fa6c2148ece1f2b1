//! Directives that any dialect's formats may use.

use crate::prelude::*;
use crate::support::index_list;

pub fn register(registry: &mut Registry) {
    crate::support::directives::register(registry);
    registry.syntax.directive("DynamicIndexList", index_list::parse_directive, index_list::print_directive);
}
