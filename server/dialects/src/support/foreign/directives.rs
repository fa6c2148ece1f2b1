//! The `custom<…>` directives for symbols, names, attributes and regions that projects copy from each other.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::{index_list, regions};
use asm::{DirectiveArgument, Error, Parser, Parts, Result};
use ir::Attr;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.common_directive("SymbolVisibility", parse_visibility);
    syntax.common_directive("SymbolAlias", parse_symbol_alias);
    syntax.common_directive("ImplicitSSAName", parse_implicit_name);
    syntax.common_directive("TypeOrAttr TypedInitialValue", parse_type_or_value);
    syntax.common_directive("TypeAlias", parse_type_alias);
    syntax.common_directive("DynamicIndexList", index_list::parse_directive);
    syntax.common_directive("OptionalTypeMatch", parse_matching_type);
    syntax.common_directive("OptionalBinaryOpTypes", parse_one_or_two_types);
    syntax.common_directive("KeywordBool", parse_keyword_bool);
    syntax.common_directive("SingleBlockRegionNoBlockId", parse_region_with_arguments);
}

fn parse_visibility(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [attr] = names(arguments);
    if let Some(visibility) = parser.eat_any(&["public", "private", "nested"]) {
        parser.set_attr(attr, Attr::string(visibility));
    }
    Ok(())
}

/// `@target as("name")`. Without `as`, the symbol has its target's name.
pub fn read_symbol_alias(parser: &mut Parser, name_attr: &str, target_attr: &str) -> Result<()> {
    let target = parser.symbol_name()?;
    let name = if parser.eat("as") { parser.within("()", Parser::string)? } else { target.to_string() };

    parser.set_attr(target_attr, Attr::symbol(&target));
    parser.set_attr(name_attr, Attr::string(&name));
    Ok(())
}

fn parse_symbol_alias(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [name, target] = names(arguments);
    read_symbol_alias(parser, name, target)
}

/// Sets the attribute to the name of the op's result, unless the text has given it. A number is no name.
pub fn name_after_result(parser: &mut Parser, attr: &str) {
    if parser.attrs().get(attr).is_some() {
        return;
    }

    let name = parser.result_name().filter(|name| !name.starts_with(|first: char| first.is_ascii_digit()));
    parser.imply_attr(attr, Attr::string(name.map_or("", |name| name.as_str())));
}

/// `name "x"` or nothing. With `attr-dict` as its argument it is the dictionary, which may hold `name`.
pub fn parse_implicit_name(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let attr = match arguments {
        [DirectiveArgument::AttrDict] => parser.attr_dict().map(|()| "name")?,
        [DirectiveArgument::Part(_, attr)] => attr,
        _ => return Err(Error::Unsupported),
    };

    if parser.eat("name") {
        let name = parser.string()?;
        parser.set_attr(attr, Attr::string(&name));
    }
    name_after_result(parser, attr);
    Ok(())
}

/// `: T`, `= value` or `: T = value`.
fn parse_type_or_value(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [type_attr, value_attr] = names(arguments);

    let written = if parser.at("=") { None } else { Some(parser.colon_type()?) };
    let value = if parser.eat("=") { Some(parser.attr()?) } else { None };

    let ty = written.or_else(|| value.as_ref()?.ty()).ok_or(Error::Unsupported)?;
    parser.set_attr(type_attr, Attr::of_type(ty));
    if let Some(value) = value {
        parser.set_attr(value_attr, value);
    }
    Ok(())
}

/// `Encoding as Storage`, or one type for both.
fn parse_type_alias(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [encoding_attr, group] = names(arguments);

    let encoding = parser.ty()?;
    let storage = if parser.eat("as") { parser.ty()? } else { encoding };

    parser.set_attr(encoding_attr, Attr::of_type(encoding));
    parts.add_types(group, &[storage])
}

/// Reads nothing, and gives an optional operand the type of the first argument.
fn parse_matching_type(_: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [source, operand] = names(arguments);
    parts.set_type(operand, parts.ty(source)?)
}

/// `A, B`, or one type for both.
fn parse_one_or_two_types(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [left, right] = names(arguments);

    let first = parser.ty()?;
    let second = if parser.eat(",") { parser.ty()? } else { first };

    parts.add_types(left, &[first])?;
    parts.add_types(right, &[second])
}

/// The directive names the keyword for true, then that for false.
fn parse_keyword_bool(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [attr, DirectiveArgument::Text(yes), DirectiveArgument::Text(no)] = arguments else {
        return Err(Error::Unsupported);
    };
    let keyword = |literal: &'static str| literal.trim_matches(['\\', '"']);

    let is_true = parser.eat(keyword(yes));
    if !is_true {
        parser.expect(keyword(no))?;
    }
    parser.set_attr(attr.name(), Attr::bool(is_true));
    Ok(())
}

/// `(%a: A) -> (R) {…}`. The results only repeat what the terminator says.
pub fn read_region_with_arguments(parser: &mut Parser) -> Result<ir::Region> {
    let arguments = parser.list("()", Parser::argument)?;
    parser.optional_arrow_types()?;
    regions::parse_body(parser, &arguments)
}

/// The region is the directive's last argument.
pub fn parse_region_with_arguments(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let region = read_region_with_arguments(parser)?;
    parts.add_region(arguments.last().map_or("", DirectiveArgument::name), region)
}
