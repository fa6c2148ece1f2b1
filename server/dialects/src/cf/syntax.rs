//! The cases of `cf.switch`.

use super::verify::successor_operands;
use crate::Registry;
use asm::{DirectiveArgument, Parser, Parts, Printer, Result};
use ir::{Attr, Code, Dense, Op, Type};
use ops::cf::Switch;

pub fn register(registry: &mut Registry) {
    registry.syntax.directive("cf.SwitchOpCases", parse_cases, print_cases);
    registry.syntax.plain_operands(Switch::NAME, Switch::DEFAULT_OPERANDS);
}

/// `default: ^block, 4: ^other(%a : A), …`
fn parse_cases(parser: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let flag = parts.ty(Switch::FLAG)?;
    if !flag.is_int() {
        let message = format!("the flag must be an integer, but has type `{flag}`");
        return Err(parser.op_error(Code::TypeConstraint, message));
    }

    parser.expect("default")?;
    parse_target(parser, parts, Switch::DEFAULT_OPERANDS)?;

    let mut values = Vec::new();
    let mut lengths = Vec::new();
    while parser.eat(",") {
        values.push(parser.integer()?);
        lengths.push(parse_target(parser, parts, Switch::CASE_OPERANDS)?);
    }

    if !values.is_empty() {
        let ty = Type::vector(&[values.len() as i64], &[], flag);
        parser.set_attr(Switch::CASE_VALUES, Attr::dense(Dense::from_ints(ty, &values)));
    }
    parser.set_attr(Switch::CASE_OPERAND_SEGMENTS, Attr::i32_array(&lengths));
    Ok(())
}

/// `: ^block(%a : A)`. Gives the number of operands.
fn parse_target(parser: &mut Parser, parts: &mut Parts, group: &str) -> Result<i64> {
    parser.expect(":")?;
    parser.successor()?;

    let (operands, types) =
        if parser.at("(") { parser.within("()", Parser::typed_operands)? } else { Default::default() };
    parts.add_operands(group, &operands)?;
    parts.add_types(group, &types)?;
    Ok(operands.len() as i64)
}

fn print_cases(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = printer.ir;
    let values = ir.attr(op, Switch::CASE_VALUES).map_or(Some(Vec::new()), Attr::to_ints)?;

    printer.text("  default: ");
    print_target(printer, op, 0)?;

    for successor in 1..ir.successors(op).len() {
        printer.text(",");
        printer.newline();
        printer.text(format_args!("  {}: ", values.get(successor - 1)?));
        print_target(printer, op, successor)?;
    }

    printer.newline();
    Some(())
}

fn print_target(printer: &mut Printer, op: Op, successor: usize) -> Option<()> {
    let ir = printer.ir;
    printer.block(*ir.successors(op).get(successor)?);

    let operands = &ir.operands(op)[successor_operands(ir, op, successor)?];
    if !operands.is_empty() {
        printer.text("(");
        printer.typed_values(operands);
        printer.text(")");
    }
    Some(())
}
