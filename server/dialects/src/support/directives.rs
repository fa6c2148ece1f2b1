//! Custom directives for the formats that we give to ops which have none.

use crate::prelude::*;
use crate::support::regions;
use asm::{Error, Parts};

pub type Arguments<'a> = &'a [asm::DirectiveArgument];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.directive("ArrowTypes", parse_arrow_types, print_arrow_types);
    syntax.directive("Keyword", parse_case, print_case);
    syntax.directive("Quoted", parse_case, print_quoted_case);
    syntax.directive("Symbol", parse_symbol, print_symbol);
    syntax.directive("SameTypes", parse_same_types, print_same_types);
    syntax.directive("SingleBlockRegion", parse_optional_block, print_optional_block);
}

/// The names of a directive's first arguments.
pub fn names<const N: usize>(arguments: Arguments) -> [&'static str; N] {
    std::array::from_fn(|index| arguments.get(index).map_or("", asm::DirectiveArgument::name))
}

/// An optional `-> T` or `-> (T, U)`.
fn parse_arrow_types(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    parts.add_types(arguments[0].name(), &p.optional_arrow_types()?)
}

fn print_arrow_types(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let types = p.ir.types(p.ir.group(op, arguments[0].name()));
    if !types.is_empty() {
        p.text(format_args!("-> {}", Type::results(&types)));
    }
    Some(())
}

/// Sets an enum attribute from its case, as a keyword or a string.
pub fn read_case(p: &mut Parser, name: &str) -> Result<()> {
    let def = p.op_def().and_then(|def| def.attr(name)).ok_or(Error::Unsupported)?;
    let value = match &def.form {
        ods::AttrForm::Item(item) => {
            let cases = p.dialects().item('#', item).and_then(ods::ItemDef::as_enum).ok_or(Error::Unsupported)?;
            let keywords = cases.keywords(p.enum_value(cases)?);
            keywords.and_then(|keywords| p.dialects().enum_attr(item, &keywords)).ok_or(Error::Unsupported)?
        }
        _ => p.attr_by_definition(def)?,
    };
    p.set_attr(name, value);
    Ok(())
}

fn parse_case(p: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    read_case(p, arguments[0].name())
}

fn print_case(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    p.ir.enum_keywords(op, arguments[0].name()).map(|case| p.text(case))
}

fn print_quoted_case(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    p.ir.enum_keywords(op, arguments[0].name()).map(|case| p.text(Quoted(case.as_bytes())))
}

/// `@name`, for a string attribute. It may be absent if the attribute is optional.
fn parse_symbol(p: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let name = arguments[0].name();
    if p.at_kind(asm::TokenKind::Symbol) || p.op_def().and_then(|def| def.attr(name)).is_none_or(|attr| !attr.optional)
    {
        p.symbol_name().map(|symbol| p.set_attr(name, Attr::string(&symbol)))?;
    }
    Ok(())
}

fn print_symbol(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    p.ir.attr(op, arguments[0].name()).and_then(Attr::as_str).into_iter().for_each(|name| p.text(Attr::symbol(name)));
    Some(())
}

/// One type for all the arguments.
fn parse_same_types(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let ty = p.ty()?;
    arguments.iter().try_for_each(|argument| parts.set_type(argument.name(), ty))
}

fn print_same_types(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ty = p.ir.named_type(op, arguments[0].name())?;
    let mut values = arguments.iter().flat_map(|argument| p.ir.group(op, argument.name()));
    values.all(|&value| p.ir.ty(value) == ty).then(|| p.text(ty))
}

/// A region of one block, which may be left out if it is empty.
fn parse_optional_block(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let region = if p.at("{") { regions::parse_body(p, &[])? } else { p.empty_region() };
    p.ensure_block(region);
    parts.add_region(arguments[0].name(), region)
}

fn print_optional_block(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    if p.ir.children(op).next().is_some() {
        p.region(p.ir.regions(op)[0], true, None);
    }
    Some(())
}

/// `^block(%a : A)`, whose operands join the named group. Gives their number.
pub fn parse_target(p: &mut Parser, parts: &mut Parts, group: &str) -> Result<i64> {
    p.successor()?;
    let (operands, types) = if p.at("(") { p.within("()", Parser::typed_operands)? } else { Default::default() };
    parts.add_operands(group, &operands)?;
    parts.add_types(group, &types).map(|()| types.len() as i64)
}

pub fn print_target(p: &mut Printer, block: Block, operands: &[Value]) {
    p.block(block);
    if !operands.is_empty() {
        p.text("(");
        p.typed_values(operands);
        p.text(")");
    }
}

/// The values of a group that is a list of lists, whose lengths the attribute `sizes` holds.
pub fn lists<'a>(ir: &'a Ir, op: Op, group: &str, sizes: &str) -> Option<Vec<&'a [Value]>> {
    let mut rest = ir.group(op, group);
    ir.attr(op, sizes)?.as_dense_array()?.iter().map(|&size| rest.split_off(..size as usize)).collect()
}
