//! `func.func`, which is written as every function-like op is.

use crate::Registry;
use crate::support::function;
use ops::func::Func;

pub fn register(registry: &mut Registry) {
    registry.syntax.always_prefixed(Func::NAME);
    registry.syntax.op(Func::NAME, function::parse, function::print);
    registry.syntax.ends_with_body(Func::NAME);
}
