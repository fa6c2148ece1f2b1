//! The EmitC dialect.

use crate::prelude::*;
use crate::scf::syntax as scf;
use crate::support::directives::Arguments;
use crate::support::{function, regions};
use asm::{Argument, Error, Parts};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.item("!emitc.array", |p| p.within("<>", array));
    syntax.op("emitc.func", function::parse, function::print);
    syntax.op("emitc.for", parse_for, scf::print_for);
    syntax.op("emitc.if", scf::parse_if, scf::print_if);
    syntax.format("emitc.do", "$bodyRegion `while` $conditionRegion attr-dict-with-keyword");
    syntax.format("emitc.include", "(`<` $is_standard_include^ $include `>`):($include)?");
    syntax.directive("emitc.SwitchCases", scf::parse_cases, scf::print_cases);
    syntax.directive(
        "emitc.EmitCGlobalOpTypeAndInitialValue emitc.EmitCFieldOpTypeAndInitialValue",
        parse_initialized,
        print_initialized,
    );
    syntax.op("emitc.expression", parse_expression, |_, _| None);
    registry.hooks.verifiers.ops.add("emitc.call", |v, op| function::verify_call(v, op, "emitc.func"));
    registry.hooks.verifiers.ops.add("emitc.return", function::verify_return);
}

fn array(p: &mut Parser) -> Result<DialectItem> {
    let contents = Type::tensor(&p.dims()?, p.ty()?);
    let text = contents.to_string();
    let params = Attrs::from_iter([("contents", Attr::of_type(contents))]);
    Ok(DialectItem::bracketed("emitc.array", &text["tensor<".len()..text.len() - 1], params))
}

fn parse_for(p: &mut Parser) -> Result<()> {
    let name = p.argument_name()?;
    let bounds = ["=", "to", "step"].into_iter().map(|keyword| p.expect(keyword).and_then(|()| p.operand()));
    let bounds = bounds.collect::<Result<Vec<_>>>()?;
    let ty = if p.at(":") { p.colon_type()? } else { Type::index() };
    p.resolve_all(&bounds, ty);
    regions::parse_body(p, &[Argument { name, ty }])?;
    p.attr_dict()
}

/// The body names its arguments as the operands are named, which we have no way to print.
fn parse_expression(p: &mut Parser) -> Result<()> {
    let operands = p.operands()?;
    if p.eat("noinline") {
        p.set_attr("do_not_inline", Attr::unit());
    }
    // Until MLIR 22 the body used outer values, and only the result's type was given.
    let (inputs, results) = p.colon_type()?.as_function().ok_or(Error::Unsupported)?;
    p.resolve_each(&operands, inputs)?;
    p.add_results(results);
    p.region(&operands.into_iter().zip(inputs).map(|(name, &ty)| Argument { name, ty }).collect::<Vec<_>>()).map(drop)
}

fn parse_initialized(p: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let ty = p.ty()?;
    p.set_attr("type", Attr::of_type(ty));
    if p.eat("=") {
        p.attr_of(ty.type_param("contents").or(Some(ty))).map(|value| p.set_attr("initial_value", value))?;
    }
    Ok(())
}

fn print_initialized(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    p.text(p.ir.attr(op, "type")?);
    p.ir.attr(op, "initial_value").into_iter().for_each(|value| p.text(format_args!(" = {}", value.untyped())));
    Some(())
}
