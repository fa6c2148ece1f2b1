//! SPIR-V's pointers and composite types. Of the latter we read only as much as it takes to know their members.

use crate::Registry;
use asm::{Parser, Result};
use ir::{Attr, Attrs, DialectItem, Type};

pub const POINTER: &str = "spirv.ptr";

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.item("!spirv.ptr", |parser| parser.within("<>", parse_pointer));
    syntax.item("!spirv.struct", |parser| parser.loose_item("spirv.struct", parse_members));
    syntax.item("!spirv.array", |parser| parser.loose_item("spirv.array", parse_element));
    syntax.item("!spirv.rtarray", |parser| parser.loose_item("spirv.rtarray", parse_element));
    syntax.item("!spirv.matrix", |parser| parser.loose_item("spirv.matrix", parse_element));
    syntax.item("!spirv.coopmatrix", |parser| parser.loose_item("spirv.coopmatrix", parse_element));
    syntax.item("!spirv.sampled_image", |parser| parser.loose_item("spirv.sampled_image", parse_element));
}

pub fn pointer_item(pointee: Type, class: &str) -> DialectItem {
    let parameters = Attrs::from_iter([("pointee", Attr::of_type(pointee)), ("class", Attr::string(class))]);
    DialectItem::bracketed(POINTER, format!("{pointee}, {class}"), parameters)
}

pub fn pointee(pointer: Type) -> Option<Type> {
    pointer.type_param("pointee")
}

pub fn storage_class(pointer: Type) -> Option<&'static str> {
    pointer.param("class")?.as_str()
}

pub fn member(ty: Type, index: i64) -> Option<Type> {
    match ty.param("members") {
        Some(members) => members.as_array()?.get(index as usize)?.as_type(),
        None if ty.is_vector() => Some(ty.element()),
        None => ty.type_param("element"),
    }
}

/// `pointee, Class`.
fn parse_pointer(parser: &mut Parser) -> Result<DialectItem> {
    let pointee = parser.ty()?;
    parser.expect(",")?;
    Ok(pointer_item(pointee, parser.keyword()?))
}

/// `4 x element`, where the sizes are optional.
fn parse_element(parser: &mut Parser) -> Result<Attrs> {
    parser.dims()?;
    Ok(Attrs::from_iter([("element", Attr::of_type(parser.ty()?))]))
}

/// `name, (A [offset], B)`, where the name is optional.
fn parse_members(parser: &mut Parser) -> Result<Attrs> {
    if !parser.at("(") {
        parser.keyword()?;
        parser.expect(",")?;
    }

    let members = parser.list("()", |parser| {
        let member = parser.ty()?;
        skip_decorations(parser);
        Ok(Attr::of_type(member))
    })?;
    Ok(Attrs::from_iter([("members", Attr::array(members))]))
}

fn skip_decorations(parser: &mut Parser) {
    if parser.eat("[") {
        // The token at the end of the text is empty.
        while !matches!(parser.bump().text, "]" | "") {}
    }
}
