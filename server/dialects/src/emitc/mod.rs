//! The EmitC dialect.

use crate::Registry;
use crate::scf::syntax as scf;
use crate::support::directives::Arguments;
use crate::support::{function, regions};
use asm::{Argument, Error, Parser, Parts, Printer, Result};
use ir::{Attr, Attrs, DialectItem, Op, Type};
use ops::emitc::{AddressOf, Call, Dereference, Do, Expression, For, Func, Global, If, Include, Return};

/// The parameter of `!emitc.array` that holds the tensor type of its initial value.
const CONTENTS: &str = "contents";

/// A type that holds one other, and the name of that parameter.
type Wrapper = (&'static str, &'static str);

const LVALUE: Wrapper = ("emitc.lvalue", "valueType");
const POINTER: Wrapper = ("emitc.ptr", "pointee");

pub(crate) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.item("!emitc.array", |parser| parser.within("<>", parse_array_type));

    syntax.op(Func::NAME, function::parse, function::print);
    syntax.op(For::NAME, parse_for, scf::print_for);
    syntax.op(If::NAME, scf::parse_if, scf::print_if);
    // The body names its arguments as the operands are named, which we have no way to print.
    syntax.op(Expression::NAME, parse_expression, |_, _| None);

    syntax.format(Do::NAME, "$bodyRegion `while` $conditionRegion attr-dict-with-keyword");
    syntax.format(Include::NAME, "(`<` $is_standard_include^ $include `>`):($include)?");

    syntax.infer(AddressOf::NAME, |_, parts| {
        parts.set_type(AddressOf::RESULT, rewrapped(parts.ty(AddressOf::REFERENCE)?, LVALUE, POINTER)?)
    });
    syntax.infer(Dereference::NAME, |_, parts| {
        parts.set_type(Dereference::RESULT, rewrapped(parts.ty(Dereference::POINTER)?, POINTER, LVALUE)?)
    });

    let initialized = "emitc.EmitCGlobalOpTypeAndInitialValue emitc.EmitCFieldOpTypeAndInitialValue";
    syntax.directive(initialized, parse_initialized, print_initialized);
    syntax.directive("emitc.SwitchCases", scf::parse_cases, scf::print_cases);

    let verifiers = &mut registry.hooks.verifiers.ops;
    verifiers.add(Call::NAME, |verifier, op| function::verify_call(verifier, op, Func::NAME));
    verifiers.add(Return::NAME, function::verify_return);
}

fn rewrapped(ty: Type, (_, old_parameter): Wrapper, (name, parameter): Wrapper) -> Result<Type> {
    let inner = ty.type_param(old_parameter).ok_or(Error::Unsupported)?;
    Ok(DialectItem::bracketed(name, inner, Attrs::from_iter([(parameter, Attr::of_type(inner))])).into_type())
}

fn parse_array_type(parser: &mut Parser) -> Result<DialectItem> {
    let contents = Type::tensor(&parser.dims()?, parser.ty()?);

    let tensor = contents.to_string();
    let between_brackets = &tensor["tensor<".len()..tensor.len() - ">".len()];
    let parameters = Attrs::from_iter([(CONTENTS, Attr::of_type(contents))]);
    Ok(DialectItem::bracketed("emitc.array", between_brackets, parameters))
}

/// `%i = %lower to %upper step %step : type {…}`.
fn parse_for(parser: &mut Parser) -> Result<()> {
    let name = parser.argument_name()?;

    let mut bounds = Vec::new();
    for keyword in ["=", "to", "step"] {
        parser.expect(keyword)?;
        bounds.push(parser.operand()?);
    }

    let ty = if parser.at(":") { parser.colon_type()? } else { Type::index() };
    parser.resolve_all(&bounds, ty);

    regions::parse_body(parser, &[Argument { name, ty }])?;
    parser.attr_dict()
}

/// `%a, %b noinline : (A, B) -> R {…}`.
fn parse_expression(parser: &mut Parser) -> Result<()> {
    let operands = parser.operands()?;
    if parser.eat("noinline") {
        parser.set_attr(Expression::DO_NOT_INLINE, Attr::unit());
    }

    // Until MLIR 22 the body used outer values, and only the result's type was given.
    let (inputs, results) = parser.colon_type()?.as_function().ok_or(Error::Unsupported)?;
    parser.resolve_each(&operands, inputs)?;
    parser.add_results(results);

    let arguments: Vec<_> = operands.into_iter().zip(inputs).map(|(name, &ty)| Argument { name, ty }).collect();
    parser.region(&arguments)?;
    Ok(())
}

/// `type = value`, where the value is optional and leaves out its type.
fn parse_initialized(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let ty = parser.ty()?;
    parser.set_attr(Global::TYPE, Attr::of_type(ty));

    if parser.eat("=") {
        let value = parser.attr_of(Some(ty.type_param(CONTENTS).unwrap_or(ty)))?;
        parser.set_attr(Global::INITIAL_VALUE, value);
    }
    Ok(())
}

fn print_initialized(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    printer.text(printer.ir.attr(op, Global::TYPE)?);

    if let Some(value) = printer.ir.attr(op, Global::INITIAL_VALUE) {
        printer.text(format_args!(" = {}", value.untyped()));
    }
    Some(())
}
