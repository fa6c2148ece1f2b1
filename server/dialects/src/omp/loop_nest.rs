//! `omp.loop_nest (%i) : type = (%lower) to (%upper) inclusive step (%step) collapse(2) tiles(4) {…}`.

use crate::Registry;
use crate::support::regions;
use asm::{Parser, Printer, Result};
use ir::{Attr, Op, Type, join};
use ops::TypedOp;
use ops::omp::LoopNest;

pub fn register(registry: &mut Registry) {
    registry.syntax.op(LoopNest::NAME, parse, print);
}

fn parse(parser: &mut Parser) -> Result<()> {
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

fn print(printer: &mut Printer, op: Op) -> Option<()> {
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
