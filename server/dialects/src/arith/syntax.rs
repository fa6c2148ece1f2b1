//! `arith.select`, and the names that constants are printed with.

use crate::Registry;
use asm::{DirectiveArgument, Parser, Parts, Printer, Result};
use ir::{Op, Type};
use ods::Ir;
use ops::arith::{Constant, Muli, Select};
use ops::{TypedOp, vector};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.format(Select::NAME, "$condition `,` $true_value `,` $false_value attr-dict `:` custom<SelectTypes>()");
    syntax.directive("arith.SelectTypes", parse_select_types, print_select_types);

    syntax.result_name(Constant::NAME, constant_name);
    syntax.result_name(Muli::NAME, scaled_constant_name);
}

/// `T`, or `C, T` if the condition is no `i1`.
fn parse_select_types(parser: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let first = parser.ty()?;
    if !parser.eat(",") {
        parts.set_type(Select::CONDITION, Type::i1())?;
        return parts.set_type(Select::RESULT, first);
    }

    let result = parser.ty()?;
    parts.set_type(Select::CONDITION, first)?;
    parts.set_type(Select::RESULT, result)
}

fn print_select_types(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = printer.ir;
    let select = Select::cast(ir, op)?;

    let condition = select.condition_type(ir);
    if condition != Type::i1() {
        printer.text(format_args!("{condition}, "));
    }
    printer.text(select.result_type(ir));
    Some(())
}

/// `%cst`, `%true`, `%c4` or `%c4_i32`.
fn constant_name(ir: &Ir, op: Op) -> Option<String> {
    let constant = Constant::cast(ir, op)?;
    let ty = constant.result_type(ir);

    Some(match constant.value(ir)?.as_int() {
        None => "cst".into(),
        Some(value) if value.width() == 1 => (!value.is_zero()).to_string(),
        Some(value) if ty.is_index() => format!("c{}", value.signed()),
        Some(value) => format!("c{}_{ty}", value.signed()),
    })
}

/// `%c4_vscale`, for the product of a constant and `vector.vscale`.
fn scaled_constant_name(ir: &Ir, op: Op) -> Option<String> {
    let factors = ir.operands(op);
    factors.iter().find_map(|&factor| vector::Vscale::defining(ir, factor))?;

    let constant = factors.iter().find_map(|&factor| Constant::defining(ir, factor))?;
    Some(format!("c{}_vscale", constant.value(ir)?.as_i64()?))
}
