//! The data clauses of OpenACC.

use crate::prelude::*;
use crate::support::directives::{Arguments, names};
use asm::{Error, Parts};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.directive(
        "acc.Var",
        |p, parts, arguments| parse_variable(p, parts, arguments, ["varPtr", "var"]),
        |p, op, arguments| print_variable(p, op, arguments, "var"),
    );
    syntax.directive("acc.AccVar", parse_device_variable, print_device_variable);
    syntax.directive("acc.VarPtrType", parse_variable_type, print_variable_type);
    syntax.directive(
        "acc.RecipeSym",
        |p, _, _| p.attr().map(|symbol| p.set_attr("recipe", symbol)),
        |p, op, _| p.ir.attr(op, "recipe").map(|symbol| p.text(symbol)),
    );
}

/// `varPtr(%value`. What closes the parenthesis is another directive.
fn parse_variable(
    p: &mut Parser,
    parts: &mut Parts,
    arguments: Arguments,
    [pointer, plain]: [&'static str; 2],
) -> Result<()> {
    p.eat_any(&[pointer, plain]).ok_or_else(|| p.expected(&format!("`{pointer}` or `{plain}`")))?;
    p.expect("(")?;
    parts.add_operands(arguments[0].name(), &[p.operand()?])
}

fn print_variable(p: &mut Printer, op: Op, arguments: Arguments, prefix: &str) -> Option<()> {
    p.ir.named(op, arguments[0].name()).map(|value| p.text(format!("{prefix}Ptr({}", p.value_name(value))))
}

fn parse_device_variable(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    parse_variable(p, parts, arguments, ["accPtr", "accVar"])?;
    parts.set_type(arguments[0].name(), p.colon_type()?)?;
    p.expect(")")
}

fn print_device_variable(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    print_variable(p, op, arguments, "acc")?;
    p.ir.named_type(op, arguments[0].name()).map(|ty| p.text(format_args!(" : {ty})")))
}

fn parse_variable_type(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let ([variable, pointee], ty) = (names(arguments), p.ty()?);
    parts.set_type(variable, ty)?;
    p.expect(")")?;
    // What another dialect's pointer points to is for that dialect to say.
    let implied = Some(ty.element()).filter(|_| ty.is_memref()).ok_or(Error::Unsupported);
    let stated = if p.eat("varType") { p.within("()", Parser::ty)? } else { implied? };
    p.set_attr(pointee, Attr::of_type(stated));
    Ok(())
}

fn print_variable_type(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [variable, pointee] = names(arguments);
    let (ty, stated) = (p.ir.named_type(op, variable)?, p.ir.attr(op, pointee)?.as_type()?);
    p.text(if ty.is_memref() && ty.element() == stated {
        format!("{ty})")
    } else {
        format!("{ty}) varType({stated})")
    });
    Some(())
}
