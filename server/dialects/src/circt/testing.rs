//! The tests, sequences and sets of the random test generator, `rtg`.

use super::statements::parse_collection;
use crate::Registry;
use crate::support::{function, regions};
use asm::{Argument, Parser, Result};
use ir::{Attr, Attrs, DialectItem, Identifier, join};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op_parser("rtg.test", parse_test);
    syntax.op_parser("rtg.sequence", parse_sequence);
    syntax.op_parser("rtg.set_create", |parser| parse_collection(parser, "rtg.set"));
    syntax.op_parser("rtg.array_create", |parser| parse_collection(parser, "rtg.array"));
}

/// A type whose own parser may spell it otherwise.
fn loose_type(name: &str, body: String) -> Attr {
    let item = DialectItem { exact: false, ..DialectItem::bracketed(name, body, Attrs::default()) };
    Attr::of_type(item.into_type())
}

fn parse_body(parser: &mut Parser, arguments: &[Argument]) -> Result<()> {
    parser.attr_dict_with_keyword()?;

    let region = regions::parse_body(parser, arguments)?;
    parser.ensure_block(region);
    Ok(())
}

/// `@name(entry = %a: T) template "name" target @target attributes {…} {…}`.
fn parse_test(parser: &mut Parser) -> Result<()> {
    let name = parser.symbol_name()?;
    parser.set_attr("sym_name", Attr::string(&name));

    let entries = parser.list("()", |parser| {
        let entry = parser.keyword_or_string()?;
        parser.expect("=")?;
        Ok((entry, parser.argument()?))
    })?;
    let fields = entries.iter().map(|(entry, argument)| format!("{}: {}", Identifier(entry), argument.ty));
    parser.set_attr("targetType", loose_type("rtg.dict", join(fields, ", ")));

    let template = if parser.eat("template") { parser.string()? } else { name.to_string() };
    parser.set_attr("templateName", Attr::string(&template));

    if parser.eat("target") {
        let target = parser.symbol_name()?;
        parser.set_attr("target", Attr::string(&target));
    }

    let arguments: Vec<Argument> = entries.into_iter().map(|(_, argument)| argument).collect();
    parse_body(parser, &arguments)
}

/// `@name(%a: T) attributes {…} {…}`.
fn parse_sequence(parser: &mut Parser) -> Result<()> {
    function::parse_symbol(parser)?;

    let arguments = parser.list("()", Parser::argument)?;
    let ty = match arguments.is_empty() {
        true => Attr::of_type(ir::Type::dialect("rtg.sequence")),
        false => loose_type("rtg.sequence", join(arguments.iter().map(|argument| argument.ty), ", ")),
    };
    parser.set_attr("sequenceType", ty);

    parse_body(parser, &arguments)
}
