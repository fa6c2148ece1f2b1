//! `ins(…) outs(…)`, which all structured ops have.

use asm::{Parser, Printer, Result};
use ir::{Op, Type};
use ods::Defined;

pub struct OperandTypes {
    pub inputs: Vec<Type>,
    pub inits: Vec<Type>,
}

/// `<{properties}> {attrs} ins(…) outs(…)`
pub fn parse_operands(parser: &mut Parser) -> Result<OperandTypes> {
    if parser.at("<") {
        for (name, value) in parser.within("<>", Parser::dictionary)?.iter() {
            parser.set_attr(&name, value.clone());
        }
    }
    parser.attr_dict()?;

    let inputs = parse_group(parser, "ins")?;
    let inits = parse_group(parser, "outs")?;
    if parser.op_def().is_some_and(|definition| definition.is_property(ods::OPERAND_SEGMENTS)) {
        parser.set_operand_segments(&[inputs.len(), inits.len()]);
    }
    Ok(OperandTypes { inputs, inits })
}

/// An optional `keyword(%a, %b : A, B)`.
fn parse_group(parser: &mut Parser, keyword: &str) -> Result<Vec<Type>> {
    if !parser.eat(keyword) {
        return Ok(Vec::new());
    }

    let (operands, types) = parser.within("()", Parser::typed_operands)?;
    parser.resolve_each(&operands, &types)?;
    Ok(types)
}

pub fn print_operands(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;

    for (keyword, range) in ["ins", "outs"].into_iter().zip(ir.operand_ranges(op)?) {
        if !range.is_empty() {
            printer.text(format_args!(" {keyword}("));
            printer.typed_values(&ir.operands(op)[range]);
            printer.text(")");
        }
    }
    Some(())
}
