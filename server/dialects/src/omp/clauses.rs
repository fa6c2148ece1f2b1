//! The clauses that give the region no argument. Every op names their parts as `omp.wsloop` does.

use crate::Registry;
use crate::support::directives::{Arguments, parse_case, print_case, read_case};
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Op, join};
use ods::Defined;
use ops::omp::Wsloop;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.directive("omp.ClauseAttr", parse_case, print_case);
    syntax.directive("omp.AllocateAndAllocator", parse_allocations, print_allocations);
    syntax.directive("omp.OrderClause", parse_order, print_order);
    syntax.directive("omp.ScheduleClause", parse_schedule, print_schedule);
}

fn parse_typed_operand(parser: &mut Parser, parts: &mut Parts, group: &str) -> Result<()> {
    parts.add_operands(group, &[parser.operand()?])?;
    parts.add_types(group, &[parser.colon_type()?])
}

/// `%allocator : A -> %variable : V, …`.
fn parse_allocations(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    parser.separated(|parser| {
        parse_typed_operand(parser, parts, Wsloop::ALLOCATOR_VARS)?;
        parser.expect("->")?;
        parse_typed_operand(parser, parts, Wsloop::ALLOCATE_VARS)
    })?;
    Ok(())
}

fn print_allocations(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let allocators = printer.ir.group(op, Wsloop::ALLOCATOR_VARS);
    let variables = printer.ir.group(op, Wsloop::ALLOCATE_VARS);

    printer.separated(allocators.iter().zip(variables), |printer, (&allocator, &variable)| {
        printer.typed_values(&[allocator]);
        printer.text(" -> ");
        printer.typed_values(&[variable]);
    });
    Some(())
}

/// `modifier:kind`, or the kind alone.
fn parse_order(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    if parser.peek().text == ":" {
        read_case(parser, Wsloop::ORDER_MOD)?;
        parser.bump();
    }
    read_case(parser, Wsloop::ORDER)
}

fn print_order(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let cases = [Wsloop::ORDER_MOD, Wsloop::ORDER].into_iter().filter_map(|name| ir.enum_keywords(op, name));

    printer.text(join(cases, ":"));
    Some(())
}

/// `kind = %chunk : type, modifier, simd`, of which only the kind is required.
fn parse_schedule(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    read_case(parser, Wsloop::SCHEDULE_KIND)?;
    if parser.eat("=") {
        parse_typed_operand(parser, parts, Wsloop::SCHEDULE_CHUNK)?;
    }

    while parser.eat(",") {
        if !parser.eat("simd") {
            read_case(parser, Wsloop::SCHEDULE_MOD)?;
            continue;
        }

        parser.set_attr(Wsloop::SCHEDULE_SIMD, Attr::unit());
        if parser.attrs().get(Wsloop::SCHEDULE_MOD).is_none() {
            let none = ods::built_in().enum_attr("omp.sched_mod", "none").ok_or(Error::Unsupported)?;
            parser.set_attr(Wsloop::SCHEDULE_MOD, none);
        }
    }
    Ok(())
}

fn print_schedule(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    printer.text(ir.enum_keywords(op, Wsloop::SCHEDULE_KIND)?);

    if let Some(chunk) = ir.named(op, Wsloop::SCHEDULE_CHUNK) {
        printer.text(" = ");
        printer.typed_values(&[chunk]);
    }
    if let Some(modifier) = ir.enum_keywords(op, Wsloop::SCHEDULE_MOD) {
        printer.text(format_args!(", {modifier}"));
    }
    if ir.attr(op, Wsloop::SCHEDULE_SIMD).is_some() {
        printer.text(", simd");
    }
    Some(())
}
