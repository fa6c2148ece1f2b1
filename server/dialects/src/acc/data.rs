//! The variables of data clauses.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Op};
use ods::Defined;
use ops::acc::Copyin;

/// The keywords before a variable that is a pointer, and before one that is not.
type Keywords = [&'static str; 2];

const HOST: Keywords = ["varPtr", "var"];
const DEVICE: Keywords = ["accPtr", "accVar"];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.directive("acc.Var", parse_host_variable, print_host_variable);
    syntax.directive("acc.AccVar", parse_device_variable, print_device_variable);
    syntax.directive("acc.VarPtrType", parse_variable_type, print_variable_type);
    syntax.directive("acc.RecipeSym", parse_recipe, print_recipe);
}

/// `varPtr(%value`, without the closing parenthesis.
fn parse_variable(parser: &mut Parser, parts: &mut Parts, group: &str, keywords: Keywords) -> Result<()> {
    let [pointer, plain] = keywords;
    parser.eat_any(&keywords).ok_or_else(|| parser.expected(&format!("`{pointer}` or `{plain}`")))?;

    parser.expect("(")?;
    parts.add_operands(group, &[parser.operand()?])
}

fn print_variable(printer: &mut Printer, op: Op, group: &str, [pointer, _]: Keywords) -> Option<()> {
    let variable = printer.ir.named(op, group)?;
    printer.text(format!("{pointer}({}", printer.value_name(variable)));
    Some(())
}

/// The directive for its type closes the parenthesis.
fn parse_host_variable(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group] = names(arguments);
    parse_variable(parser, parts, group, HOST)
}

fn print_host_variable(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [group] = names(arguments);
    print_variable(printer, op, group, HOST)
}

/// `accPtr(%value : type)`.
fn parse_device_variable(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group] = names(arguments);
    parse_variable(parser, parts, group, DEVICE)?;

    parts.set_type(group, parser.colon_type()?)?;
    parser.expect(")")
}

fn print_device_variable(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [group] = names(arguments);
    print_variable(printer, op, group, DEVICE)?;

    printer.text(format_args!(" : {})", printer.ir.named_type(op, group)?));
    Some(())
}

/// `type) varType(pointee)`. A memref implies the second part.
fn parse_variable_type(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [variable, pointee_attr] = names(arguments);
    let ty = parser.ty()?;
    parts.set_type(variable, ty)?;
    parser.expect(")")?;

    let pointee = if parser.eat("varType") {
        parser.within("()", Parser::ty)?
    } else if ty.is_memref() {
        ty.element()
    } else {
        // What another dialect's pointer points to is for that dialect to say.
        return Err(Error::Unsupported);
    };
    parser.set_attr(pointee_attr, Attr::of_type(pointee));
    Ok(())
}

fn print_variable_type(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [variable, pointee_attr] = names(arguments);
    let ty = printer.ir.named_type(op, variable)?;
    let pointee = printer.ir.attr(op, pointee_attr)?.as_type()?;

    printer.text(format_args!("{ty})"));
    if !ty.is_memref() || ty.element() != pointee {
        printer.text(format_args!(" varType({pointee})"));
    }
    Some(())
}

fn parse_recipe(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let symbol = parser.attr()?;
    parser.set_attr(Copyin::RECIPE, symbol);
    Ok(())
}

fn print_recipe(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    printer.text(printer.ir.attr(op, Copyin::RECIPE)?);
    Some(())
}
