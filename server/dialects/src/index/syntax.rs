//! The names that constants are printed with.

use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry.syntax.result_name("index.constant", |ir, op| Some(format!("idx{}", ir.int_attr(op, "value")?)));
    registry.syntax.result_name("index.bool.constant", |ir, op| Some(ir.attr(op, "value")?.as_bool()?.to_string()));
}
