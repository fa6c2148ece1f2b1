//! The hand-written syntax of affine ops: maps applied to operands, and conditionals.

pub mod access;
pub mod loops;

use crate::prelude::*;
use crate::support::regions;

pub fn register(registry: &mut Registry) {
    registry.syntax.op("affine.apply affine.min affine.max", parse_apply, print_apply);
    registry.syntax.op("affine.if", parse_if, print_if);
    access::register(registry);
    loops::register(registry);
}

/// `(%dims)[%symbols]`, appended to the op's operands. Gives the numbers of both.
fn parse_lists(p: &mut Parser) -> Result<(usize, usize)> {
    let dims = p.operands_in("()")?;
    let symbols = if p.at("[") { p.operands_in("[]")? } else { Vec::new() };
    p.resolve_all(&dims, Type::index());
    p.resolve_all(&symbols, Type::index());
    Ok((dims.len(), symbols.len()))
}

/// As `parse_lists`, for exactly the inputs of `map`.
fn parse_inputs(p: &mut Parser, map: &AffineMap) -> Result<()> {
    let start = p.offset();
    let (dims, symbols) = parse_lists(p)?;
    if (dims, symbols) == (map.dims, map.symbols) {
        return Ok(());
    }
    let (wanted_dims, wanted_symbols) = (counted(map.dims, "dim"), counted(map.symbols, "symbol"));
    let message = format!("expected {wanted_dims} and {wanted_symbols}, found {dims} and {symbols}");
    Err(p.error_from(start, Code::Arity, message))
}

fn print_inputs(p: &mut Printer, map: &AffineMap, operands: &[Value]) -> Option<()> {
    let (dims, symbols) = operands.split_at_checked(map.dims)?;
    p.text(format!("({})", p.value_list(dims)));
    if !symbols.is_empty() {
        p.text(format!("[{}]", p.value_list(symbols)));
    }
    Some(())
}

fn parse_apply(p: &mut Parser) -> Result<()> {
    let start = p.offset();
    let attr = p.attr()?;
    let map = attr.as_map().ok_or_else(|| p.error_from(start, Code::InvalidAttribute, "expected an affine map"))?;
    // Only `affine.apply` insists that dims and symbols are told apart.
    if p.op_name() == "affine.apply" {
        parse_inputs(p, map)?;
        p.add_results(&vec![Type::index(); map.results.len()]);
    } else {
        parse_lists(p)?;
        p.add_results(&[Type::index()]);
    }
    p.set_attr("map", attr);
    p.attr_dict()
}

fn print_apply(p: &mut Printer, op: Op) -> Option<()> {
    let map = p.ir.attr(op, "map")?;
    p.text(format_args!(" {map}"));
    print_inputs(p, map.as_map()?, p.ir.operands(op))?;
    p.attr_dict(op, &["map"]);
    Some(())
}

fn parse_if(p: &mut Parser) -> Result<()> {
    let start = p.offset();
    let attr = p.attr()?;
    let set = attr.as_set().ok_or_else(|| p.error_from(start, Code::InvalidAttribute, "expected an integer set"))?;
    parse_inputs(p, &set.map)?;
    p.set_attr("condition", attr);
    regions::parse_branches(p)
}

fn print_if(p: &mut Printer, op: Op) -> Option<()> {
    let condition = p.ir.attr(op, "condition")?;
    p.text(format_args!(" {condition}"));
    print_inputs(p, &condition.as_set()?.map, p.ir.operands(op))?;
    regions::print_branches(p, op, &["condition"])
}
