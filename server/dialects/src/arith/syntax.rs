//! `arith.select`, and the names that constants are printed with.

use crate::prelude::*;
use asm::{DirectiveArgument, Parts};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.format("arith.select", "$condition `,` $true_value `,` $false_value attr-dict `:` custom<SelectTypes>()");
    syntax.directive("arith.SelectTypes", parse_select_types, print_select_types);
    syntax.result_name("arith.constant", constant_name);
    syntax.result_name("arith.muli", scaled_constant_name);
}

fn parse_select_types(p: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let first = p.ty()?;
    let (condition, result) = if p.eat(",") { (first, p.ty()?) } else { (Type::i1(), first) };
    parts.set_type("condition", condition)?;
    parts.set_type("result", result)
}

fn print_select_types(p: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let condition = Some(p.ir.named_type(op, "condition")?).filter(|&ty| ty != Type::i1());
    p.text(join(condition.into_iter().chain(p.ir.result_types(op)), ", "));
    Some(())
}

fn constant_name(ir: &Ir, op: Op) -> Option<String> {
    let ty = ir.result_type(op);
    Some(match ir.attr(op, "value")?.as_int() {
        None => "cst".into(),
        Some(value) if value.width() == 1 => (!value.is_zero()).to_string(),
        Some(value) if ty.is_index() => format!("c{}", value.signed()),
        Some(value) => format!("c{}_{ty}", value.signed()),
    })
}

fn scaled_constant_name(ir: &Ir, op: Op) -> Option<String> {
    let operand = |name| ir.operands(op).iter().find_map(|&value| ir.defined_by(value, name));
    operand("vector.vscale")?;
    Some(format!("c{}_vscale", ir.int_attr(operand("arith.constant")?, "value")?))
}
