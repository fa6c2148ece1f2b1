//! The short forms in which HLO's ops state the types of their operands and results.

use crate::hlo::types::members;
use crate::support::rewriting::ensure;
use asm::{DirectiveArgument, Parser, Parts, Printer, Result, Syntax};
use ir::{Attr, Code, Op, Type};
use ods::{Ir, TypedOp};
use ops::chlo::Scan;
use ops::stablehlo::Select;

pub fn register(syntax: &mut Syntax) {
    syntax.directive("stablehlo.Types mhlo.Types", parse_common_type, print_common_type);
    syntax.directive("stablehlo.ComplexTypes mhlo.ComplexTypes", parse_complex_type, print_complex_type);
    syntax.directive("stablehlo.SelectTypes mhlo.SelectTypes", parse_select_types, print_select_types);
    syntax.directive("stablehlo.TupleTypes mhlo.TupleTypes", parse_tuple_type, print_tuple_type);
    syntax.directive("stablehlo.PairwiseTypes mhlo.PairwiseTypes", parse_pairwise_types, print_pairwise_types);
    syntax.directive("chlo.ScanTypes", parse_scan_types, print_scan_types);
}

/// The long form, `(tensor<…>, …) -> tensor<…>`.
fn parse_signature(parser: &mut Parser, parts: &mut Parts) -> Result<()> {
    let (operands, results) = parser.function_type()?;
    parts.set_all_types(operands, results);
    Ok(())
}

pub fn signature(ir: &Ir, op: Op) -> Type {
    Type::function(&ir.operand_types(op), &ir.result_types(op))
}

/// Only the result's type if each operand's is `implied`, and otherwise the signature.
fn shortest_type(ir: &Ir, op: Op, implied: Type) -> Type {
    let is_implied = ir.operand_types(op).iter().all(|&ty| ty == implied);
    if is_implied { ir.result_type(op) } else { signature(ir, op) }
}

/// One type for the result and all operands.
fn parse_common_type(parser: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    if parser.at("(") {
        return parse_signature(parser, parts);
    }

    let ty = parser.ty()?;
    parts.set_all_types(&vec![ty; parts.operand_count()], &[ty]);
    Ok(())
}

fn print_common_type(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = printer.ir;
    printer.text(shortest_type(ir, op, ir.result_type(op)));
    Some(())
}

/// The type of the complex result, whose parts the operands are.
fn parse_complex_type(parser: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    if parser.at("(") {
        return parse_signature(parser, parts);
    }

    let ty = parser.ty()?;
    let (true, Some(part)) = (ty.is_tensor(), ty.element().complex_element()) else {
        return Err(
            parser.op_error(Code::TypeConstraint, format!("expected a tensor of complex numbers, found `{ty}`"))
        );
    };

    parts.set_all_types(&vec![ty.with_element(part); parts.operand_count()], &[ty]);
    Ok(())
}

fn print_complex_type(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = printer.ir;
    let ty = ir.result_type(op);
    let part = ty.with_element(ty.element().complex_element()?);

    printer.text(shortest_type(ir, op, part));
    Some(())
}

/// The type of the condition, and then that of the choices and the result.
fn parse_select_types(parser: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    if parser.at("(") {
        return parse_signature(parser, parts);
    }

    let condition = parser.ty()?;
    parser.expect(",")?;
    let ty = parser.ty()?;

    parts.set_all_types(&[condition, ty, ty], &[ty]);
    Ok(())
}

fn print_select_types(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = printer.ir;
    let select = Select::cast(ir, op)?;
    let ty = select.result_type(ir);

    if select.on_true_type(ir) == ty && select.on_false_type(ir) == ty {
        printer.text(format_args!("{}, {ty}", select.pred_type(ir)));
    } else {
        printer.text(signature(ir, op));
    }
    Some(())
}

/// The type of the tuple, whose members the operands are.
fn parse_tuple_type(parser: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let ty = parser.type_where("a tuple type", |ty| members(ty).is_some())?;
    parts.set_all_types(members(ty).unwrap_or_default(), &[ty]);
    Ok(())
}

fn print_tuple_type(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ty = printer.ir.result_type(op);
    ensure(members(ty)? == printer.ir.operand_types(op).as_slice())?;

    printer.text(ty);
    Some(())
}

/// One type for each operand and its result.
fn parse_pairwise_types(parser: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let types = parser.types()?;
    parts.set_all_types(&types, &types);
    Ok(())
}

fn print_pairwise_types(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = printer.ir;
    ensure(ir.operand_types(op) == ir.result_types(op))?;

    printer.text(printer.type_list(ir.results(op)));
    Some(())
}

/// A signature whose last results carry on the inits.
fn parse_scan_types(parser: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let (operands, results) = parser.function_type()?;
    parts.set_all_types(operands, results);

    let carry_count = parts.operands(Scan::INITS).len().min(results.len());
    let output_count = results.len() - carry_count;
    parser.set_attr(ods::RESULT_SEGMENTS, Attr::i32_array(&[output_count as i64, carry_count as i64]));
    Ok(())
}

fn print_scan_types(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    printer.text(signature(printer.ir, op));
    Some(())
}
