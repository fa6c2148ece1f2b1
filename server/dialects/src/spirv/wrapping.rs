//! `spirv.SpecConstantOperation`, whose text wraps the one op that computes it.

use crate::Registry;
use crate::support::view::View;
use analysis::require;
use analysis::verify::Check;
use asm::{Error, Parser, Printer, Result};
use ir::{Code, Op, Position};
use ops::spirv::{MlirYield, SpecConstantOperation};

pub fn register(registry: &mut Registry) {
    registry.syntax.op(SpecConstantOperation::NAME, parse, print);
    registry.verifier(SpecConstantOperation::NAME, verify);
}

/// `wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32`. The text only implies the yield.
fn parse(parser: &mut Parser) -> Result<()> {
    parser.expect("wraps")?;
    let wrapped = parser.wrapped_op()?;

    let ir = parser.ir();
    let &[result] = ir.results(wrapped) else {
        return Err(parser.op_error(Code::Arity, "the wrapped op must have one result"));
    };
    let ty = ir.ty(result);

    let terminator = ir.create(ods::build(MlirYield::NAME, &[&[result]], &[], &[]));
    ir.insert(terminator, Position::After(wrapped));

    parser.add_results(&[ty]);

    // A rewrite keeps only a location that ends the op's text.
    if parser.at("loc") {
        parser.trailing_location()?;
        return if parser.at("{") { Err(Error::Unsupported) } else { Ok(()) };
    }
    parser.attr_dict()
}

fn print(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let [wrapped, terminator] = ir.children(op).collect::<Vec<_>>()[..] else { return None };

    let is_implied = ir.is(terminator, MlirYield::NAME)
        && ir.operands(terminator) == ir.results(wrapped)
        && ir.attrs(terminator).is_empty()
        && ir.result_types(op) == ir.result_types(wrapped);
    if !is_implied || !ir.regions(wrapped).is_empty() {
        return None;
    }

    printer.text(" wraps ");
    printer.generic_form(wrapped);
    printer.attr_dict(op, &[]);
    Some(())
}

fn verify(view: View) -> Check {
    let count = view.ir().children(view.op).count();
    require!(count == 2, view.op, Region, "the body must hold one op and its yield");
    Ok(())
}
