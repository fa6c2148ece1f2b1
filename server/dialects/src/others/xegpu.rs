//! The XeGPU dialect.

use crate::prelude::*;
use crate::shared::index_list;

pub fn register(registry: &mut Registry) {
    registry.syntax.directive(
        "xegpu.OptionalDynamicIndexList",
        |p, parts, arguments| if p.at("[") { index_list::parse_directive(p, parts, arguments) } else { Ok(()) },
        |p, op, arguments| p.ir.attr(op, arguments[1].name()).map_or(Some(()), |_| index_list::print_directive(p, op, arguments)),
    );
}
