//! `affine.for`.

use super::{parse_inputs, print_inputs};
use crate::affine::bounds::{FOR_BOUNDS, ForBound};
use crate::support::regions::{self, Carried};
use asm::{Parser, Printer, Result, Syntax};
use ir::{AffineExpr, AffineMap, Attr, Code, Op, Type};
use ods::Defined;
use ops::TypedOp;
use ops::affine::For;

pub fn register(syntax: &mut Syntax) {
    syntax.op(For::NAME, parse_for, print_for);
}

/// `%i = 0 to min #map(%n) step 2 iter_args(%a = %init) -> (A) {…}`
fn parse_for(parser: &mut Parser) -> Result<()> {
    let counter = parser.argument_name()?;
    parser.trailing_location()?;

    let mut segment_sizes = Vec::new();
    for bound in &FOR_BOUNDS {
        segment_sizes.push(parse_bound(parser, bound)?);
    }
    parse_step(parser)?;

    let carried = Carried::parse(parser, "iter_args")?.resolve(parser)?;
    segment_sizes.push(carried.len());
    parser.set_operand_segments(&segment_sizes);

    let mut arguments = regions::arguments(&[counter], Type::index());
    arguments.extend(carried);
    regions::parse_body(parser, &arguments)?;
    parser.attr_dict()
}

/// Gives the number of the bound's operands.
fn parse_bound(parser: &mut Parser, bound: &ForBound) -> Result<usize> {
    parser.expect(bound.keyword)?;

    let start = parser.offset();
    let extreme = bound.extreme.keyword();
    let has_extreme = parser.eat(extreme);
    let map = parse_bound_map(parser, start)?;
    if map.results.len() > 1 && !has_extreme {
        return Err(parser.error_from(start, Code::Syntax, format!("a bound with several results needs `{extreme}`")));
    }

    let operand_count = map.inputs();
    parser.set_attr(bound.map, Attr::map(map));
    Ok(operand_count)
}

/// `%n`, `4` or `#map(%dims)[%symbols]`. An error spans the text from `start`.
fn parse_bound_map(parser: &mut Parser, start: u32) -> Result<AffineMap> {
    if parser.at_operand() {
        let operand = parser.operand()?;
        parser.resolve(operand, Type::index());
        return Ok(AffineMap::new(0, 1, [AffineExpr::Symbol(0)]));
    }

    let attr = parser.attr_of(Some(Type::index()))?;
    if let Some(number) = attr.as_i64() {
        return Ok(AffineMap::new(0, 0, [AffineExpr::Constant(number)]));
    }

    let Some(map) = attr.as_map() else {
        return Err(parser.error_from(start, Code::Syntax, "a bound is a value, an integer or an affine map"));
    };
    parse_inputs(parser, map)?;
    Ok(map.clone())
}

fn parse_step(parser: &mut Parser) -> Result<()> {
    let start = parser.offset();
    let step = if parser.eat("step") { parser.attr_of(Some(Type::index()))? } else { Attr::index(1) };
    if step.as_i64().is_some_and(|step| step < 0) {
        return Err(parser.error_from(start, Code::InvalidAttribute, "the step cannot be negative"));
    }

    parser.set_attr(For::STEP, step);
    Ok(())
}

fn print_for(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let for_loop = For::cast(ir, op)?;
    let (&counter, arguments) = ir.args(ir.entry(for_loop.region(ir))?).split_first()?;

    printer.text(" ");
    printer.value(counter);
    for bound in &FOR_BOUNDS {
        print_bound(printer, op, bound)?;
    }

    let step = for_loop.step(ir)?;
    if step != 1 {
        printer.text(format_args!(" step {step}"));
    }

    Carried::print(printer, "iter_args", arguments, for_loop.inits(ir));
    regions::print_body(printer, op, 0)?;
    printer.attr_dict(op, &[For::LOWER_BOUND_MAP, For::UPPER_BOUND_MAP, For::STEP]);
    Some(())
}

fn print_bound(printer: &mut Printer, op: Op, bound: &ForBound) -> Option<()> {
    let ir = printer.ir;
    let attr = ir.attr(op, bound.map)?;
    let map = attr.as_map()?;
    let operands = ir.group(op, bound.operands);

    printer.text(format_args!(" {} ", bound.keyword));
    match (map.results.as_slice(), map.dims, map.symbols) {
        ([AffineExpr::Constant(number)], 0, 0) => printer.text(number),
        ([AffineExpr::Symbol(_)], 0, 1) => printer.values(operands),
        (results, ..) => {
            if results.len() != 1 {
                printer.text(format_args!("{} ", bound.extreme.keyword()));
            }
            printer.text(attr);
            print_inputs(printer, map, operands)?;
        }
    }
    Some(())
}
