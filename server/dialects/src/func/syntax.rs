use crate::prelude::*;
use crate::support::function;

pub fn register(registry: &mut Registry) {
    registry.syntax.always_prefixed(ops::func::Func::NAME);
    registry.syntax.op("func.func", function::parse, function::print);
}
