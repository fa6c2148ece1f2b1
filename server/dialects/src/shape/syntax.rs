//! The hand-written syntax of shape computations.

use crate::prelude::*;
use crate::support::{function, regions};
use asm::{DirectiveArgument, Parts};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op("shape.assuming", parse_assuming, print_assuming);
    syntax.op("shape.func", function::parse, function::print);
    syntax.op("shape.reduce", parse_reduce, print_reduce);
    syntax.format("shape.const_shape", "attr-dict custom<Extents>($shape) `:` type($result)");
    syntax.format("shape.function_library", "$sym_name attr-dict-with-keyword $body `mapping` $mapping");
    syntax.directive("shape.Extents", parse_extents, print_extents);
    syntax.result_name("shape.const_size", |ir, op| Some(format!("c{}", ir.int_attr(op, "value")?)));
}

fn parse_assuming(p: &mut Parser) -> Result<()> {
    let witness = p.operand()?;
    p.resolve(witness, Type::dialect("shape.witness"));
    regions::parse_results(p)?;
    regions::parse_body(p, &[])?;
    p.attr_dict()
}

fn print_assuming(p: &mut Printer, op: Op) -> Option<()> {
    p.text(format!(" {}", p.value_list(p.ir.operands(op))));
    regions::print_branches(p, op, &[])
}

fn parse_reduce(p: &mut Parser) -> Result<()> {
    let operands = p.operands_in("()")?;
    let shape = p.colon_type()?;
    let types = [vec![shape], regions::parse_results(p)?].concat();
    p.resolve_each(&operands, &types)?;
    p.region(&[])?;
    p.attr_dict()
}

fn print_reduce(p: &mut Printer, op: Op) -> Option<()> {
    p.text(format!("({}) : {}", p.value_list(p.ir.operands(op)), p.ir.named_type(op, "shape")?));
    p.optional_arrow_types(&p.ir.result_types(op));
    p.text(" ");
    p.region(*p.ir.regions(op).first()?, true, None);
    p.attr_dict(op, &[]);
    Some(())
}

fn parse_extents(p: &mut Parser, _: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let extents = p.list("[]", Parser::integer)?;
    let ty = Type::tensor(&[extents.len() as i64], Type::index());
    p.set_attr("shape", Attr::dense(Dense::from_ints(ty, &extents)));
    Ok(())
}

fn print_extents(p: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    p.text(format!("[{}]", join(p.ir.ints_attr(op, "shape")?, ", ")));
    Some(())
}
