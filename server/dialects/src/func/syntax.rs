use crate::prelude::*;
use crate::shared::function;

pub fn register(registry: &mut Registry) {
    registry.syntax.op("func.func", function::parse, function::print);
}
