use crate::prelude::*;
use crate::support::view::rules;

pub fn register(registry: &mut Registry) {
    rules!(registry, "index.casts index.castu" => crate::arith::verify::index_cast);
}
