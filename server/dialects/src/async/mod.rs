//! The async dialect.

use crate::prelude::*;
use crate::support::directives::Arguments;
use crate::support::{function, regions};
use asm::{Argument, Parts};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.item("!async.value", |p| {
        let ty = p.within("<>", Parser::ty)?;
        Ok(DialectItem::bracketed("async.value", ty, Attrs::from_iter([("type", Attr::of_type(ty))])))
    });
    syntax.op("async.func", function::parse, function::print);
    registry.hooks.verifiers.ops.add("async.call", |v, op| function::verify_call(v, op, "async.func"));
    syntax.op("async.execute", parse_execute, print_execute);
    syntax.directive("async.AwaitResultType", parse_awaited, |p, op, _| {
        p.ir.named_type(op, "operand").map(|ty| p.text(ty))
    });
}

fn parse_awaited(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let ty = p.ty()?;
    parts.set_type("operand", ty)?;
    parts.add_types("result", ty.type_param("type").as_slice())
}

fn parse_execute(p: &mut Parser) -> Result<()> {
    let token = Type::dialect("async.token");
    let dependencies = if p.at("[") { p.operands_in("[]")? } else { Vec::new() };
    p.resolve_all(&dependencies, token);
    let unwrapped = |p: &mut Parser| {
        let operand = p.operand()?;
        p.expect("as")?;
        let Argument { name, ty } = p.argument()?;
        p.resolve(operand, ty);
        Ok(Argument { name, ty: ty.type_param("type").unwrap_or(Type::unknown()) })
    };
    let arguments = if p.at("(") { p.list("()", unwrapped)? } else { Vec::new() };
    p.set_operand_segments(&[dependencies.len(), arguments.len()]);
    p.add_results(&[token]);
    regions::parse_results(p)?;
    p.attr_dict_with_keyword()?;
    regions::parse_body(p, &arguments).map(drop)
}

fn print_execute(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let (dependencies, operands) = (ir.group(op, "dependencies"), ir.group(op, "bodyOperands"));
    if !dependencies.is_empty() {
        p.text(format!(" [{}]", p.value_list(dependencies)));
    }
    if !operands.is_empty() {
        let pairs = operands.iter().zip(ir.args(ir.body(op, 0)?));
        let pairs = pairs
            .map(|(&outer, &inner)| format!("{} as {}: {}", p.value_name(outer), p.value_name(inner), ir.ty(outer)));
        p.text(format!(" ({})", join(pairs, ", ")));
    }
    p.optional_arrow_types(ir.result_types(op).get(1..)?);
    p.prefixed_attr_dict(" attributes", op, &[]);
    p.text(" ");
    p.region(ir.regions(op)[0], false, None);
    Some(())
}
