//! `secret.generic`, and constants of a modular type.

use crate::Registry;
use crate::support::{function, regions};
use asm::{Error, Parser, Result, TokenKind};
use ir::{Attr, Attrs, Type};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op_parser("secret.generic", parse_generic);
    syntax.format("secret.yield", "$values attr-dict (`:` type($values)^)?");
    syntax.op_parser("mod_arith.constant", parse_modular_constant);
}

/// `(%a: A {attrs}) attrs = {…} {…} -> (R {attrs})`.
fn parse_generic(parser: &mut Parser) -> Result<()> {
    let dictionaries = parser.list("()", |parser| {
        let operand = parser.operand()?;
        let ty = parser.colon_type()?;
        parser.resolve(operand, ty);
        function::optional_dictionary(parser)
    })?;
    set_dictionaries(parser, "__argattrs", dictionaries)?;

    if parser.eat("attrs") {
        parser.expect("=")?;
        parser.attr_dict()?;
    }
    regions::parse_body(parser, &[])?;

    if !parser.eat("->") {
        return Ok(());
    }
    let result = |parser: &mut Parser| Ok((parser.ty()?, function::optional_dictionary(parser)?));
    let results = if parser.at("(") { parser.list("()", result)? } else { vec![(parser.ty()?, Attrs::default())] };

    let (types, dictionaries): (Vec<Type>, Vec<Attrs>) = results.into_iter().unzip();
    parser.add_results(&types);
    set_dictionaries(parser, "__resattrs", dictionaries)
}

/// HEIR drops the empty ones, so with some empty it is not clear which value has which.
fn set_dictionaries(parser: &mut Parser, name: &str, dictionaries: Vec<Attrs>) -> Result<()> {
    if dictionaries.iter().any(Attrs::is_empty) && !dictionaries.iter().all(Attrs::is_empty) {
        return Err(Error::Unsupported);
    }

    function::set_dictionaries(parser, name, dictionaries);
    Ok(())
}

/// `3 : !mod_arith.int<17 : i8>`, or dense elements. The value has the type of the modulus, which comes after it.
fn parse_modular_constant(parser: &mut Parser) -> Result<()> {
    let value_start = parser.offset();
    while !parser.at(":") {
        if parser.is_outdented() || parser.bump().kind == TokenKind::End {
            return Err(Error::Unsupported);
        }
    }

    let ty = parser.colon_type()?;
    let storage = ty.element().param("modulus").and_then(Attr::ty).ok_or(Error::Unsupported)?;

    parser.seek(value_start);
    let value = parser.attr_of(Some(ty.with_element(storage))).map_err(Error::doubted)?;
    parser.set_attr("value", value);

    parser.colon_type()?;
    parser.add_results(&[ty]);
    Ok(())
}
