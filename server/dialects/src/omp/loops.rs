//! Loops, and the transformations that name them by their handles.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::regions;
use asm::{Parser, Parts, Printer, Result};
use ir::{Attr, Op, Type, join};
use ods::Defined;
use ops::TypedOp;
use ops::omp::{CanonicalLoop, LoopNest, UnrollHeuristic};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op(LoopNest::NAME, parse_nest, print_nest);
    syntax.format(CanonicalLoop::NAME, "(`(` $cli^ `)`)? custom<CountedBody>($region) attr-dict");
    syntax.directive("omp.CountedBody", parse_counted_body, print_counted_body);

    syntax.format(UnrollHeuristic::NAME, "`(` $applyee `)` (`->` `(` `)`)? attr-dict");
    syntax.directive("omp.LoopTransformClis", parse_handles, print_handles);
}

/// `(%i) : type = (%lower) to (%upper) inclusive step (%step) collapse(2) tiles(4) {…}`.
fn parse_nest(parser: &mut Parser) -> Result<()> {
    let counters = parser.list("()", Parser::argument_name)?;
    let ty = parser.colon_type()?;

    let types = vec![ty; counters.len()];
    parse_bounds(parser, "=", &types)?;
    parse_bounds(parser, "to", &types)?;
    if parser.eat("inclusive") {
        parser.set_attr(LoopNest::LOOP_INCLUSIVE, Attr::unit());
    }
    parse_bounds(parser, "step", &types)?;

    if parser.eat("collapse")
        && let count @ 2.. = parser.within("()", Parser::integer)?
    {
        parser.set_attr(LoopNest::COLLAPSE_NUM_LOOPS, Attr::int(Type::i64(), count));
    }
    if parser.eat("tiles") {
        let sizes = parser.list("()", Parser::integer)?;
        parser.set_attr(LoopNest::TILE_SIZES, Attr::i64_array(&sizes));
    }

    parser.region(&regions::arguments(&counters, ty))?;
    parser.attr_dict()
}

fn parse_bounds(parser: &mut Parser, keyword: &str, types: &[Type]) -> Result<()> {
    parser.expect(keyword)?;
    let bounds = parser.operands_in("()")?;
    parser.resolve_each(&bounds, types)
}

fn print_nest(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let nest = LoopNest::cast(ir, op)?;

    let counters = ir.args(ir.body(op, 0)?);
    let ty = ir.ty(*counters.first()?);
    let names = printer.value_list(counters);
    let lower = printer.value_list(nest.loop_lower_bounds(ir));
    let upper = printer.value_list(nest.loop_upper_bounds(ir));
    let steps = printer.value_list(nest.loop_steps(ir));
    let inclusive = if nest.loop_inclusive(ir) { " inclusive" } else { "" };
    printer.text(format_args!(" ({names}) : {ty} = ({lower}) to ({upper}){inclusive} step ({steps}) "));

    if let Some(count @ 2..) = nest.collapse_num_loops(ir) {
        printer.text(format_args!("collapse({count}) "));
    }
    if let Some(sizes) = nest.tile_sizes(ir) {
        printer.text(format_args!("tiles({}) ", join(sizes, ", ")));
    }

    printer.region(nest.region(ir), false, None);
    printer.attr_dict(op, &[LoopNest::LOOP_INCLUSIVE, LoopNest::COLLAPSE_NUM_LOOPS, LoopNest::TILE_SIZES]);
    Some(())
}

/// `%i : type in range(%count) {…}`.
fn parse_counted_body(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let counter = parser.argument()?;

    parser.expect("in")?;
    parser.expect("range")?;
    parts.add_operands(CanonicalLoop::TRIP_COUNT, &[parser.within("()", Parser::operand)?])?;
    parts.set_type(CanonicalLoop::TRIP_COUNT, counter.ty)?;

    let [region] = names(arguments);
    parts.add_region(region, parser.region(&[counter])?)
}

fn print_counted_body(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let counted = CanonicalLoop::cast(ir, op)?;
    let &[counter] = ir.args(ir.body(op, 0)?) else { return None };
    if ir.ty(counter) != counted.trip_count_type(ir) {
        return None;
    }

    printer.typed_values(&[counter]);
    printer.text(format!(" in range({}) ", printer.value_name(counted.trip_count(ir))));
    printer.region(counted.region(ir), false, None);
    Some(())
}

/// `(%generated, …) <- (%transformed, …)`, where the first list is optional.
fn parse_handles(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [generated, transformed] = names(arguments);
    if parser.at("(") {
        parts.add_operands(generated, &parser.operands_in("()")?)?;
    }

    parser.expect("<")?;
    parser.expect("-")?;
    parts.add_operands(transformed, &parser.operands_in("()")?)
}

fn print_handles(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [generated, transformed] = names(arguments).map(|name| printer.value_list(printer.ir.group(op, name)));

    if !generated.is_empty() {
        printer.text(format_args!("({generated}) "));
    }
    printer.text(format_args!("<- ({transformed})"));
    Some(())
}
