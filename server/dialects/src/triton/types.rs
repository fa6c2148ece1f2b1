//! Pointers, and the layouts of tensors.

use crate::Registry;
use asm::{Parser, Result};
use ir::{Attr, Attrs, DialectItem, Type};

/// The address space that a pointer's text may leave out.
const GLOBAL_MEMORY: i64 = 1;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.item("!tt.ptr", parse_pointer);

    syntax.item("#ttg.blocked", |parser| parse_layout(parser, "ttg.blocked"));
    syntax.item("#ttg.slice", |parser| parse_layout(parser, "ttg.slice"));
    syntax.item("#ttg.nvidia_mma", |parser| parse_layout(parser, "ttg.nvidia_mma"));
    syntax.item("#ttg.amd_mfma", |parser| parse_layout(parser, "ttg.amd_mfma"));
    syntax.item("#ttg.swizzled_shared", |parser| parse_layout(parser, "ttg.swizzled_shared"));
    syntax.item("#ttg.nvmma_shared", |parser| parse_layout(parser, "ttg.nvmma_shared"));
}

/// `<f32>` or `<f32, 3>`.
fn parse_pointer(parser: &mut Parser) -> Result<DialectItem> {
    let (pointee, space) = parser.within("<>", |parser| {
        let pointee = parser.ty()?;
        Ok((pointee, if parser.eat(",") { parser.integer()? } else { GLOBAL_MEMORY }))
    })?;

    let text = if space == GLOBAL_MEMORY { pointee.to_string() } else { format!("{pointee}, {space}") };
    let params = [("pointeeType", Attr::of_type(pointee)), ("addressSpace", Attr::int(Type::i64(), space))];
    Ok(DialectItem::bracketed("tt.ptr", text, Attrs::from_iter(params)))
}

/// `<{key = value, …}>`. Two layouts differ if a key that both have differs; one that is left out has a default.
fn parse_layout(parser: &mut Parser, name: &str) -> Result<DialectItem> {
    parser.loose_item(name, Parser::dictionary)
}
