//! The SMT dialect.

use crate::prelude::*;
use asm::Error;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.format("smt.eq smt.distinct", "$inputs attr-dict `:` custom<SameTypes>(type($inputs))");
    syntax.infer("smt.array.broadcast", |_, parts| {
        parts.set_type("value", parts.ty("result")?.type_param("rangeType").ok_or(Error::Unsupported)?)
    });
    syntax.infer("smt.bv.constant", |p, parts| {
        parts.set_type("result", p.attrs().get("value").and_then(Attr::ty).ok_or(Error::Unsupported)?)
    });
}
