//! Globals and functions of machine-learning programs.

use crate::prelude::*;
use crate::support::directives::Arguments;
use crate::support::function;
use asm::Parts;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op("ml_program.func ml_program.subgraph", function::parse, function::print);
    syntax.directive("ml_program.SymbolVisibility", parse_visibility, |p, op, _| {
        p.ir.attr(op, "sym_visibility")?.as_str().map(|word| p.text(word))
    });
    syntax.directive("ml_program.TypedInitialValue", parse_value, print_value);
    syntax.directive("ml_program.TokenOrdering", parse_ordering, print_ordering);
    registry.hooks.verifiers.ops.add("ml_program.return ml_program.output", function::verify_return);
}

fn parse_visibility(p: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let visibility =
        p.eat_any(&["public", "private", "nested"]).ok_or_else(|| p.expected("`public`, `private` or `nested`"))?;
    p.set_attr("sym_visibility", Attr::string(visibility));
    Ok(())
}

fn parse_value(p: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    if p.at("(") {
        p.within("()", Parser::attr).map(|value| p.set_attr("value", value))?;
    }
    p.colon_type().map(|ty| p.set_attr("type", Attr::of_type(ty)))
}

fn print_value(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    p.ir.attr(op, "value").into_iter().for_each(|value| p.text(format_args!("({value})")));
    p.ir.attr(op, "type").map(|ty| p.text(format_args!(" : {ty}")))
}

/// `ordering(%a, %b -> !ml_program.token)`.
fn parse_ordering(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    p.expect("ordering")?;
    p.within("()", |p| {
        parts.add_operands("consumeTokens", &if p.at("(") { p.operands_in("()")? } else { p.operands()? })?;
        p.expect("->")?;
        parts.set_type("produceToken", p.ty()?)
    })
}

fn print_ordering(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let (tokens, ty) = (p.value_list(p.ir.group(op, "consumeTokens")), p.ir.named_type(op, "produceToken")?);
    p.text(format_args!(" ordering({} -> {ty})", if tokens.is_empty() { "()" } else { &tokens }));
    Some(())
}
