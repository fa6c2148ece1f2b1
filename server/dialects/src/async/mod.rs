//! The async dialect.

use crate::Registry;
use crate::support::directives::Arguments;
use crate::support::{function, regions};
use asm::{Argument, Parser, Parts, Printer, Result};
use ir::{Attr, Attrs, DialectItem, Op, Type, Value, join};
use ops::TypedOp;
use ops::r#async::{Await, Call, Execute, Func};

/// The parameter of `!async.value` that holds the type of what it will give.
const PAYLOAD: &str = "type";

pub(crate) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.item("!async.value", parse_value_type);
    syntax.op(Func::NAME, function::parse, function::print);
    syntax.op(Execute::NAME, parse_execute, print_execute);
    syntax.directive("async.AwaitResultType", parse_awaited_type, print_awaited_type);

    registry.hooks.verifiers.ops.add(Call::NAME, |verifier, op| function::verify_call(verifier, op, Func::NAME));
}

fn parse_value_type(parser: &mut Parser) -> Result<DialectItem> {
    let payload = parser.within("<>", Parser::ty)?;
    let parameters = Attrs::from_iter([(PAYLOAD, Attr::of_type(payload))]);
    Ok(DialectItem::bracketed("async.value", payload, parameters))
}

/// Awaiting a token gives no result.
fn parse_awaited_type(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let ty = parser.ty()?;
    parts.set_type(Await::OPERAND, ty)?;
    parts.add_types(Await::RESULT, ty.type_param(PAYLOAD).as_slice())
}

fn print_awaited_type(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    printer.text(Await::cast(printer.ir, op)?.operand_type(printer.ir));
    Some(())
}

/// `[%token] (%value as %payload: !async.value<T>) -> results attributes {…} {…}`.
fn parse_execute(parser: &mut Parser) -> Result<()> {
    let token = Type::dialect("async.token");

    let dependencies = if parser.at("[") { parser.operands_in("[]")? } else { Vec::new() };
    parser.resolve_all(&dependencies, token);
    let arguments = if parser.at("(") { parser.list("()", parse_unwrapped)? } else { Vec::new() };
    parser.set_operand_segments(&[dependencies.len(), arguments.len()]);

    parser.add_results(&[token]);
    regions::parse_results(parser)?;

    parser.attr_dict_with_keyword()?;
    regions::parse_body(parser, &arguments)?;
    Ok(())
}

/// The type that is written is the operand's. The body's argument has that of its payload.
fn parse_unwrapped(parser: &mut Parser) -> Result<Argument> {
    let operand = parser.operand()?;
    parser.expect("as")?;
    let Argument { name, ty } = parser.argument()?;

    parser.resolve(operand, ty);
    Ok(Argument { name, ty: ty.type_param(PAYLOAD).unwrap_or(Type::unknown()) })
}

fn print_execute(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let execute = Execute::cast(ir, op)?;

    let dependencies = execute.dependencies(ir);
    if !dependencies.is_empty() {
        printer.text(format!(" [{}]", printer.value_list(dependencies)));
    }

    let operands = execute.body_operands(ir);
    if !operands.is_empty() {
        let unwrapped = |(&outer, &inner): (&Value, &Value)| {
            format!("{} as {}: {}", printer.value_name(outer), printer.value_name(inner), ir.ty(outer))
        };
        let list = join(operands.iter().zip(ir.args(ir.body(op, 0)?)).map(unwrapped), ", ");
        printer.text(format_args!(" ({list})"));
    }

    printer.optional_arrow_types(&ir.types(execute.body_results(ir)));
    printer.prefixed_attr_dict(" attributes", op, &[]);
    printer.text(" ");
    printer.region(execute.body_region(ir), false, None);
    Some(())
}
