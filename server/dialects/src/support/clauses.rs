//! The parts that the clauses of OpenACC and OpenMP are made of.

use asm::{Parser, Parts, Printer, Result};
use ir::{Attr, Op, Value};
use ods::Ir;

/// `%value : type`, which joins the named group.
pub fn parse_typed_operand(parser: &mut Parser, parts: &mut Parts, group: &str) -> Result<()> {
    parts.add_operands(group, &[parser.operand()?])?;
    parts.add_types(group, &[parser.colon_type()?])
}

/// `%a, %b : A, B`, which join the named group.
pub fn parse_typed_operands(parser: &mut Parser, parts: &mut Parts, group: &str) -> Result<()> {
    let (operands, types) = parser.typed_operands()?;
    parts.add_operands(group, &operands)?;
    parts.add_types(group, &types)
}

/// `%value : type`.
pub fn typed_value(printer: &Printer, value: Value) -> String {
    format!("{} : {}", printer.value_name(value), printer.ir.ty(value))
}

/// The items of an array attribute, or none if the op lacks it.
pub fn listed<'a>(ir: &'a Ir, op: Op, name: &str) -> &'a [Attr] {
    ir.attr(op, name).and_then(Attr::as_array).unwrap_or_default()
}

/// The items of an array attribute that says something about each of `count` things.
pub fn one_for_each<'a>(ir: &'a Ir, op: Op, name: &str, count: usize) -> Option<&'a [Attr]> {
    Some(listed(ir, op, name)).filter(|items| items.len() == count)
}
