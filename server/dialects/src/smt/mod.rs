//! The SMT dialect.

use crate::prelude::*;
use asm::Error;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.format("smt.eq smt.distinct", "$inputs attr-dict `:` custom<SameTypes>(type($inputs))");
    syntax.infer("smt.array.broadcast", |_, parts| parts.set_type("value", part(parts.ty("result")?, "rangeType")?));
    syntax.infer("smt.array.select smt.array.store", |p, parts| {
        let (array, element) = (parts.ty("array")?, if p.op_name() == "smt.array.store" { "value" } else { "result" });
        parts.set_type("index", part(array, "domainType")?)?;
        parts.set_type(element, part(array, "rangeType")?)
    });
    syntax.infer("smt.bv.constant", |p, parts| {
        parts.set_type("result", p.attrs().get("value").and_then(Attr::ty).ok_or(Error::Unsupported)?)
    });
}

fn part(ty: Type, name: &str) -> Result<Type> {
    ty.type_param(name).ok_or(Error::Unsupported)
}
