//! Registers, processes and the classes of the object model.

use super::modules::{parse_fields, parse_inner_symbol};
use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::foreign::directives::name_after_result;
use crate::support::{function, regions};
use asm::{Error, Parser, Parts, Result};
use ir::{Attr, Attrs, DialectItem, Type};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op_parser("seq.firreg", parse_register);
    syntax.directive_parser("sv.EventList", parse_events);
    syntax.op_parser("om.class", parse_class);
    syntax.op_parser("om.list_create", parse_list);

    // These read nothing, and leave an optional operand the type of its value.
    syntax.directive_parser("sv.ImplicitInitType seq.OptionalImmutableTypeMatch", |_, _, _| Ok(()));
    syntax.directive_parser(
        "om.FieldLocs",
        |parser, _, _| if parser.at("field_locs") { Err(Error::Unsupported) } else { Ok(()) },
    );
}

/// `%next clock %clock sym @s reset sync %reset, %value {attrs} : T`.
fn parse_register(parser: &mut Parser) -> Result<()> {
    let next = parser.operand()?;
    parser.expect("clock")?;
    let clock = parser.operand()?;
    parse_inner_symbol(parser)?;

    let mut reset = Vec::new();
    if parser.eat("reset") {
        if parser.eat("async") {
            parser.set_attr("isAsync", Attr::unit());
        } else {
            parser.expect("sync")?;
        }
        reset = parser.operands()?;
    }
    if parser.at("preset") {
        return Err(Error::Unsupported);
    }

    parser.attr_dict()?;
    name_after_result(parser, "name");
    let ty = parser.colon_type()?;

    parser.resolve_each(&[next, clock], &[ty, Type::dialect("seq.clock")])?;
    if !reset.is_empty() {
        parser.resolve_each(&reset, &[Type::i1(), ty])?;
    }
    parser.add_results(&[ty]);
    Ok(())
}

/// `posedge %clock, negedge %reset`.
fn parse_events(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    const EVENTS: [&str; 3] = ["posedge", "negedge", "edge"];
    let [attr, clocks] = names(arguments);

    let mut events = Vec::new();
    while let Some(event) = EVENTS.iter().position(|keyword| parser.eat(keyword)) {
        events.push(Attr::int(Type::i32(), event as i64));
        parts.add_operands(clocks, &[parser.operand()?])?;

        if !parser.eat(",") {
            break;
        }
    }

    parser.set_attr(attr, Attr::array(events));
    Ok(())
}

/// `@name(%parameter: T) -> (field: U) attributes {…} {…}`.
fn parse_class(parser: &mut Parser) -> Result<()> {
    function::parse_symbol(parser)?;

    let parameters = parser.list("()", Parser::argument)?;
    parser.set_attr(
        "formalParamNames",
        Attr::array(parameters.iter().map(|parameter| Attr::string(&parameter.name.name))),
    );

    let (names, types) = if parser.eat("->") { parse_fields(parser, "()")? } else { Default::default() };
    let by_name = names.iter().zip(types).filter_map(|(name, ty)| Some((name.as_str()?, Attr::of_type(ty))));
    parser.set_attr("fieldTypes", Attr::dictionary(by_name.collect()));
    parser.set_attr("fieldNames", Attr::array(names));

    parser.attr_dict_with_keyword()?;
    regions::parse_body(parser, &parameters).map(drop)
}

/// `%a, %b {attrs} : T`, which gives a container `name` of `T`.
pub fn parse_collection(parser: &mut Parser, name: &str) -> Result<()> {
    let elements = parser.operands()?;
    parser.attr_dict()?;
    let ty = parser.colon_type()?;

    let params = Attrs::from_iter([("elementType", Attr::of_type(ty))]);
    parser.resolve_all(&elements, ty);
    parser.add_results(&[DialectItem::bracketed(name, ty, params).into_type()]);
    Ok(())
}

fn parse_list(parser: &mut Parser) -> Result<()> {
    parse_collection(parser, "om.list")
}
