//! The hand-written syntax of affine ops: maps applied to operands, and conditionals.

mod access;
mod loops;
mod parallel;

use crate::Registry;
use crate::support::regions;
use asm::{Parser, Printer, Result};
use ir::{AffineMap, Code, Op, Type, Value, counted};
use ops::affine::{Apply, If, Max, Min};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op(Apply::NAME, parse_apply, print_applied_map);
    syntax.op([Min::NAME, Max::NAME], parse_min_or_max, print_applied_map);
    syntax.op(If::NAME, parse_if, print_if);

    access::register(syntax);
    loops::register(syntax);
    parallel::register(syntax);
}

/// `(%dims)[%symbols]`, appended to the op's operands. Gives the numbers of both.
fn parse_dims_and_symbols(parser: &mut Parser) -> Result<(usize, usize)> {
    let dims = parser.operands_in("()")?;
    let symbols = if parser.at("[") { parser.operands_in("[]")? } else { Vec::new() };

    parser.resolve_all(&dims, Type::index());
    parser.resolve_all(&symbols, Type::index());
    Ok((dims.len(), symbols.len()))
}

/// The same, for exactly the inputs of `map`.
fn parse_inputs(parser: &mut Parser, map: &AffineMap) -> Result<()> {
    let start = parser.offset();
    let (dims, symbols) = parse_dims_and_symbols(parser)?;
    if dims == map.dims && symbols == map.symbols {
        return Ok(());
    }

    let wanted = format!("{} and {}", counted(map.dims, "dim"), counted(map.symbols, "symbol"));
    Err(parser.error_from(start, Code::Arity, format!("expected {wanted}, found {dims} and {symbols}")))
}

fn print_inputs(printer: &mut Printer, map: &AffineMap, operands: &[Value]) -> Option<()> {
    let (dims, symbols) = operands.split_at_checked(map.dims)?;

    printer.text(format!("({})", printer.value_list(dims)));
    if !symbols.is_empty() {
        printer.text(format!("[{}]", printer.value_list(symbols)));
    }
    Some(())
}

/// Sets the op's `map`, and gives it.
fn parse_map(parser: &mut Parser) -> Result<AffineMap> {
    let start = parser.offset();
    let attr = parser.attr()?;
    let Some(map) = attr.as_map().cloned() else {
        return Err(parser.error_from(start, Code::InvalidAttribute, "expected an affine map"));
    };

    parser.set_attr(Apply::MAP, attr);
    Ok(map)
}

/// `#map(%dims)[%symbols]`
fn parse_apply(parser: &mut Parser) -> Result<()> {
    let map = parse_map(parser)?;
    parse_inputs(parser, &map)?;

    parser.add_results(&vec![Type::index(); map.results.len()]);
    parser.attr_dict()
}

/// Unlike `affine.apply`, these do not insist that dims and symbols are told apart.
fn parse_min_or_max(parser: &mut Parser) -> Result<()> {
    parse_map(parser)?;
    parse_dims_and_symbols(parser)?;

    parser.add_results(&[Type::index()]);
    parser.attr_dict()
}

fn print_applied_map(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let map = ir.attr(op, Apply::MAP)?;

    printer.text(format_args!(" {map}"));
    print_inputs(printer, map.as_map()?, ir.operands(op))?;
    printer.attr_dict(op, &[Apply::MAP]);
    Some(())
}

/// `#set(%dims)[%symbols] -> (types) {…} else {…}`
fn parse_if(parser: &mut Parser) -> Result<()> {
    let start = parser.offset();
    let condition = parser.attr()?;
    let Some(set) = condition.as_set() else {
        return Err(parser.error_from(start, Code::InvalidAttribute, "expected an integer set"));
    };

    parse_inputs(parser, &set.map)?;
    parser.set_attr(If::CONDITION, condition);
    regions::parse_branches(parser)
}

fn print_if(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let condition = ir.attr(op, If::CONDITION)?;

    printer.text(format_args!(" {condition}"));
    print_inputs(printer, &condition.as_set()?.map, ir.operands(op))?;
    regions::print_branches(printer, op, &[If::CONDITION])
}
