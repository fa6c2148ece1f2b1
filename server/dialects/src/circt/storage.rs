//! The ports of memories, and the parts of signals.

use super::aggregates::{element, field_type};
use crate::Registry;
use asm::{Error, Parser, Parts, Result};
use ir::{Attr, Attrs, DialectItem, Type, limits};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.format("seq.read", "$memory `[` $addresses `]` (`rden` $rdEn^)? attr-dict `:` qualified(type($memory))");
    syntax.infer("seq.read", |_, parts| parts.set_type("readData", stored(parts)?));
    syntax
        .format("seq.write", "$memory `[` $addresses `]` $inData `wren` $wrEn attr-dict `:` qualified(type($memory))");
    syntax.infer("seq.write", |_, parts| parts.set_type("inData", stored(parts)?));

    syntax.infer("seq.firmem.read_port", |_, parts| parts.set_type("data", word(parts)?));
    syntax.infer("seq.firmem.read_write_port", |_, parts| parts.set_type("readData", word(parts)?));

    syntax.infer("llhd.sig.array_get", |_, parts| parts.set_type("result", signal(element(carried(parts)?))));
    syntax.infer("llhd.sig.struct_extract", infer_field_signal);
}

fn stored(parts: &Parts) -> Result<Type> {
    Ok(parts.ty("memory")?.type_param("elementType").unwrap_or(Type::unknown()))
}

fn word(parts: &Parts) -> Result<Type> {
    let width = parts.ty("memory")?.param("width").and_then(Attr::as_i64).and_then(|width| u32::try_from(width).ok());
    Ok(width.filter(|width| (1..=limits::INTEGER_WIDTH).contains(width)).map_or(Type::unknown(), Type::int))
}

/// The type of the values on the op's input signal.
fn carried(parts: &Parts) -> Result<Type> {
    Ok(parts.ty("input")?.type_param("nestedType").unwrap_or(Type::unknown()))
}

fn signal(value: Type) -> Type {
    if value.is_unknown() {
        return value;
    }
    DialectItem::bracketed("llhd.ref", value, Attrs::from_iter([("nestedType", Attr::of_type(value))])).into_type()
}

fn infer_field_signal(parser: &mut Parser, parts: &mut Parts) -> Result<()> {
    let name = parser.attrs().get("field").and_then(Attr::as_str).ok_or(Error::Unsupported)?;

    let field = field_type(carried(parts)?, name).map_or(Type::unknown(), |(_, ty)| ty);
    parts.set_type("result", signal(field))
}
