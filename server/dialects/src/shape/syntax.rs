//! The hand-written syntax of shape computations.

use super::WITNESS_TYPE;
use super::extents::extent_tensor;
use crate::Registry;
use crate::support::{function, regions};
use asm::{DirectiveArgument, Parser, Parts, Printer, Result};
use ir::{Op, Type, join};
use ods::Ir;
use ops::TypedOp;
use ops::shape::{Assuming, ConstShape, ConstSize, Func, FunctionLibrary, Reduce};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op(Assuming::NAME, parse_assuming, print_assuming);
    syntax.op(Func::NAME, function::parse, function::print);
    syntax.op(Reduce::NAME, parse_reduce, print_reduce);

    syntax.format(ConstShape::NAME, "attr-dict custom<Extents>($shape) `:` type($result)");
    syntax.format(FunctionLibrary::NAME, "$sym_name attr-dict-with-keyword $body `mapping` $mapping");
    syntax.directive("shape.Extents", parse_extents, print_extents);
    syntax.result_name(ConstSize::NAME, size_name);
}

/// `%witness -> (types) {…}`
fn parse_assuming(parser: &mut Parser) -> Result<()> {
    let witness = parser.operand()?;
    parser.resolve(witness, Type::dialect(WITNESS_TYPE));

    regions::parse_results(parser)?;
    regions::parse_body(parser, &[])?;
    parser.attr_dict()
}

fn print_assuming(printer: &mut Printer, op: Op) -> Option<()> {
    let witness = Assuming::cast(printer.ir, op)?.witness(printer.ir);

    printer.text(" ");
    printer.value(witness);
    regions::print_branches(printer, op, &[])
}

/// `(%shape, %init) : S -> A {…}`
fn parse_reduce(parser: &mut Parser) -> Result<()> {
    let operands = parser.operands_in("()")?;
    let mut types = vec![parser.colon_type()?];
    types.extend(regions::parse_results(parser)?);
    parser.resolve_each(&operands, &types)?;

    parser.region(&[])?;
    parser.attr_dict()
}

fn print_reduce(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let reduce = Reduce::cast(ir, op)?;

    printer.text(format!("({}) : {}", printer.value_list(ir.operands(op)), reduce.shape_type(ir)));
    printer.optional_arrow_types(&ir.result_types(op));

    printer.text(" ");
    printer.region(reduce.region(ir), true, None);
    printer.attr_dict(op, &[]);
    Some(())
}

/// `[2, 3]`
fn parse_extents(parser: &mut Parser, _: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let extents = parser.list("[]", Parser::integer)?;
    parser.set_attr(ConstShape::SHAPE, extent_tensor(&extents));
    Ok(())
}

fn print_extents(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let extents = ConstShape::cast(printer.ir, op)?.shape(printer.ir)?;
    printer.text(format_args!("[{}]", join(extents, ", ")));
    Some(())
}

fn size_name(ir: &Ir, op: Op) -> Option<String> {
    Some(format!("c{}", ConstSize::cast(ir, op)?.value(ir)?))
}
