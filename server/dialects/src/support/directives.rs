//! Custom directives for the formats that we give to ops which have none.

use super::regions;
use crate::Registry;
use asm::{DirectiveArgument, Error, Parser, Parts, Printer, Result, TokenKind};
use ir::{Attr, Block, Dense, Op, Quoted, Type, Value};
use ods::{AttrForm, Defined, Ir, ItemDef};

pub type Arguments<'a> = &'a [DirectiveArgument];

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
    std::array::from_fn(|index| arguments.get(index).map_or("", DirectiveArgument::name))
}

/// An optional `-> T` or `-> (T, U)`.
fn parse_arrow_types(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group] = names(arguments);
    parts.add_types(group, &parser.optional_arrow_types()?)
}

fn print_arrow_types(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [group] = names(arguments);
    let types = printer.ir.types(printer.ir.group(op, group));

    if !types.is_empty() {
        printer.text(format_args!("-> {}", Type::results(&types)));
    }
    Some(())
}

/// Sets an enum attribute from its case, as a keyword or a string.
pub fn read_case(parser: &mut Parser, name: &str) -> Result<()> {
    let definition = parser.op_def().and_then(|op| op.attr(name)).ok_or(Error::Unsupported)?;

    let value = match &definition.form {
        AttrForm::Item(item) => parse_case_of_item(parser, item)?,
        _ => parser.attr_by_definition(definition)?,
    };
    parser.set_attr(name, value);
    Ok(())
}

/// For an enum that is a dialect attribute of its own.
fn parse_case_of_item(parser: &mut Parser, item: &str) -> Result<Attr> {
    let cases = parser.dialects().item('#', item).and_then(ItemDef::as_enum).ok_or(Error::Unsupported)?;
    let keywords = cases.keywords(parser.enum_value(cases)?).ok_or(Error::Unsupported)?;
    parser.dialects().enum_attr(item, &keywords).ok_or(Error::Unsupported)
}

pub fn parse_case(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [name] = names(arguments);
    read_case(parser, name)
}

pub fn print_case(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [name] = names(arguments);
    printer.text(printer.ir.enum_keywords(op, name)?);
    Some(())
}

fn print_quoted_case(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [name] = names(arguments);
    let case = printer.ir.enum_keywords(op, name)?;

    printer.text(Quoted(case.as_bytes()));
    Some(())
}

/// `@name`, for a string attribute. It may be absent if the attribute is optional.
fn parse_symbol(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [name] = names(arguments);
    let is_optional = parser.op_def().and_then(|op| op.attr(name)).is_some_and(|attr| attr.optional);
    if is_optional && !parser.at_kind(TokenKind::Symbol) {
        return Ok(());
    }

    let symbol = parser.symbol_name()?;
    parser.set_attr(name, Attr::string(&symbol));
    Ok(())
}

fn print_symbol(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [name] = names(arguments);
    if let Some(symbol) = printer.ir.attr(op, name).and_then(Attr::as_str) {
        printer.text(Attr::symbol(symbol));
    }
    Some(())
}

/// One type for all the arguments.
fn parse_same_types(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let ty = parser.ty()?;
    arguments.iter().try_for_each(|argument| parts.set_type(argument.name(), ty))
}

fn print_same_types(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ir = printer.ir;
    let [first] = names(arguments);
    let ty = ir.named_type(op, first)?;

    let mut values = arguments.iter().flat_map(|argument| ir.group(op, argument.name()));
    if values.any(|&value| ir.ty(value) != ty) {
        return None;
    }

    printer.text(ty);
    Some(())
}

/// A region of one block, which may be left out if it is empty.
fn parse_optional_block(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let region = if parser.at("{") { regions::parse_body(parser, &[])? } else { parser.empty_region() };
    parser.ensure_block(region);

    let [name] = names(arguments);
    parts.add_region(name, region)
}

fn print_optional_block(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    if printer.ir.children(op).next().is_some() {
        printer.region(printer.ir.regions(op)[0], true, None);
    }
    Some(())
}

/// `^block(%a : A)`, whose operands join the named group. Gives their number.
pub fn parse_target(parser: &mut Parser, parts: &mut Parts, group: &str) -> Result<i64> {
    parser.successor()?;
    let (operands, types) =
        if parser.at("(") { parser.within("()", Parser::typed_operands)? } else { Default::default() };

    parts.add_operands(group, &operands)?;
    parts.add_types(group, &types)?;
    Ok(types.len() as i64)
}

pub fn print_target(printer: &mut Printer, block: Block, operands: &[Value]) {
    printer.block(block);

    if !operands.is_empty() {
        printer.text("(");
        printer.typed_values(operands);
        printer.text(")");
    }
}

/// The values of a group that is a list of lists, whose lengths the attribute `sizes` holds.
pub fn lists<'a>(ir: &'a Ir, op: Op, group: &str, sizes: &str) -> Option<Vec<&'a [Value]>> {
    let lengths = ir.attr(op, sizes)?.as_dense_array()?;

    let mut rest = ir.group(op, group);
    lengths.iter().map(|&length| rest.split_off(..length as usize)).collect()
}

/// The numbers of a switch's cases, as its attribute holds them.
pub fn case_values(selector: Type, values: &[i64]) -> Attr {
    let ty = Type::vector(&[values.len() as i64], &[], selector);
    Attr::dense(Dense::from_ints(ty, values))
}
