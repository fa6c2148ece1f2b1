//! The cases of `cf.switch`.

use super::verify::successor_operands;
use crate::prelude::*;
use asm::{DirectiveArgument, Parts};

pub fn register(registry: &mut Registry) {
    registry.syntax.directive("cf.SwitchOpCases", parse_cases, print_cases);
    registry.syntax.plain_operands("cf.switch", "defaultOperands");
}

/// `: ^block(%a : A)`. Gives the number of operands.
fn parse_target(p: &mut Parser, parts: &mut Parts, group: &str) -> Result<i64> {
    p.expect(":")?;
    p.successor()?;
    let (operands, types) = if p.at("(") { p.within("()", Parser::typed_operands)? } else { Default::default() };
    parts.add_operands(group, &operands)?;
    parts.add_types(group, &types).map(|()| operands.len() as i64)
}

fn parse_cases(p: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let flag = parts.ty("flag")?;
    if !flag.is_int() {
        return Err(p.op_error(Code::TypeConstraint, format!("the flag must be an integer, but has type `{flag}`")));
    }
    p.expect("default")?;
    parse_target(p, parts, "defaultOperands")?;
    let (mut values, mut sizes) = (Vec::new(), Vec::new());
    while p.eat(",") {
        values.push(p.integer()?);
        sizes.push(parse_target(p, parts, "caseOperands")?);
    }
    if !values.is_empty() {
        let ty = Type::vector(&[values.len() as i64], &[], flag);
        p.set_attr("case_values", Attr::dense(Dense::from_ints(ty, &values)));
    }
    p.set_attr("case_operand_segments", Attr::i32_array(&sizes));
    Ok(())
}

fn print_cases(p: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = p.ir;
    let values = ir.attr(op, "case_values").map_or(Some(Vec::new()), Attr::to_ints)?;
    for (index, &block) in ir.successors(op).iter().enumerate() {
        match index.checked_sub(1) {
            None => p.text("  default: "),
            Some(case) => {
                p.text(",");
                p.newline();
                p.text(format_args!("  {}: ", values.get(case)?));
            }
        }
        p.block(block);
        let operands = &ir.operands(op)[successor_operands(ir, op, index)?];
        if !operands.is_empty() {
            p.text("(");
            p.typed_values(operands);
            p.text(")");
        }
    }
    p.newline();
    Some(())
}
