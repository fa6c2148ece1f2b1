//! Globals and functions of machine-learning programs.

use crate::Registry;
use crate::support::directives::Arguments;
use crate::support::function;
use asm::{Parser, Parts, Printer, Result};
use ir::{Attr, Op};
use ods::Defined;
use ops::TypedOp;
use ops::ml_program::{Func, Global, GlobalLoadGraph, Output, Return, Subgraph};

pub(crate) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op([Func::NAME, Subgraph::NAME], function::parse, function::print);
    syntax.directive("ml_program.SymbolVisibility", parse_visibility, print_visibility);
    syntax.directive("ml_program.TypedInitialValue", parse_initial_value, print_initial_value);
    syntax.directive("ml_program.TokenOrdering", parse_ordering, print_ordering);

    registry.hooks.verifiers.ops.add([Return::NAME, Output::NAME], function::verify_return);
}

fn parse_visibility(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let visibility = parser.eat_any(&["public", "private", "nested"]);
    let visibility = visibility.ok_or_else(|| parser.expected("`public`, `private` or `nested`"))?;

    parser.set_attr(Global::SYM_VISIBILITY, Attr::string(visibility));
    Ok(())
}

fn print_visibility(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    printer.text(Global::cast(printer.ir, op)?.sym_visibility(printer.ir)?);
    Some(())
}

/// `(value) : type`, where the value is optional.
fn parse_initial_value(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    if parser.at("(") {
        let value = parser.within("()", Parser::attr)?;
        parser.set_attr(Global::VALUE, value);
    }

    let ty = parser.colon_type()?;
    parser.set_attr(Global::TYPE, Attr::of_type(ty));
    Ok(())
}

fn print_initial_value(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let global = Global::cast(ir, op)?;

    if let Some(value) = global.value(ir) {
        printer.text(format_args!("({value})"));
    }
    printer.text(format_args!(" : {}", global.r#type(ir)?));
    Some(())
}

/// `ordering(%a, %b -> !ml_program.token)`, with `()` for no tokens.
fn parse_ordering(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    parser.expect("ordering")?;

    parser.within("()", |parser| {
        let tokens = if parser.at("(") { parser.operands_in("()")? } else { parser.operands()? };
        parts.add_operands(GlobalLoadGraph::CONSUME_TOKENS, &tokens)?;

        parser.expect("->")?;
        parts.set_type(GlobalLoadGraph::PRODUCE_TOKEN, parser.ty()?)
    })
}

fn print_ordering(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let consumed = match printer.ir.group(op, GlobalLoadGraph::CONSUME_TOKENS) {
        [] => "()".to_owned(),
        tokens => printer.value_list(tokens),
    };
    let produced = printer.ir.named_type(op, GlobalLoadGraph::PRODUCE_TOKEN)?;

    printer.text(format_args!(" ordering({consumed} -> {produced})"));
    Some(())
}
