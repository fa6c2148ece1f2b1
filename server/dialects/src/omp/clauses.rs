//! The clauses that give the region no argument. All ops that have a clause name its parts alike.

use super::cases::parse_bare_case;
use crate::Registry;
use crate::support::clauses::{one_for_each, parse_typed_operand, typed_value};
use crate::support::directives::{Arguments, names, parse_case, print_case, read_case};
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Op, Type, Value, join};
use ods::Defined;
use ops::omp::Wsloop;

/// The keyword of each bit of a synchronization hint, from the lowest.
const HINTS: [&str; 4] = ["uncontended", "contended", "nonspeculative", "speculative"];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.directive("omp.ClauseAttr", parse_case, print_case);
    syntax.directive("omp.AlignedClause", parse_alignments, print_alignments);
    syntax.directive("omp.AllocateAndAllocator", parse_allocations, print_allocations);
    syntax.directive("omp.Copyprivate", parse_copies, print_copies);
    syntax.directive("omp.DependVarList", parse_dependences, print_dependences);
    syntax.directive("omp.GrainsizeClause omp.NumTasksClause", parse_granularity, print_granularity);
    syntax.directive("omp.LinearClause", parse_linear, print_linear);
    syntax.directive("omp.OrderClause", parse_order, print_order);
    syntax.directive("omp.ScheduleClause", parse_schedule, print_schedule);
    syntax.directive("omp.SynchronizationHint", parse_hint, print_hint);
}

/// `%variable : type -> 32 : i64, …`.
fn parse_alignments(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, _, attr] = names(arguments);
    let alignments = parser.separated(|parser| {
        parse_typed_operand(parser, parts, group)?;
        parser.expect("->")?;
        parser.attr()
    })?;

    parser.set_attr(attr, Attr::array(alignments));
    Ok(())
}

/// For a clause whose arguments are its variables, their types, and an array with an attribute for each.
fn print_pairs(
    printer: &mut Printer,
    op: Op,
    arguments: Arguments,
    spell: impl Fn(&Printer, Value, &Attr) -> Option<String>,
) -> Option<()> {
    let [group, _, attr] = names(arguments);
    let variables = printer.ir.group(op, group);
    let attrs = one_for_each(printer.ir, op, attr, variables.len()).filter(|attrs| !attrs.is_empty())?;

    let entries = variables.iter().zip(attrs).map(|(&variable, attr)| spell(printer, variable, attr));
    let entries: Vec<String> = entries.collect::<Option<_>>()?;
    printer.text(entries.join(", "));
    Some(())
}

fn print_alignments(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    print_pairs(printer, op, arguments, |printer, variable, alignment| {
        Some(format!("{} -> {alignment}", typed_value(printer, variable)))
    })
}

/// `%variable -> @copy_function : type, …`.
fn parse_copies(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, _, attr] = names(arguments);
    let functions = parser.separated(|parser| {
        parts.add_operands(group, &[parser.operand()?])?;
        parser.expect("->")?;
        let function = parser.attr()?;
        parts.add_types(group, &[parser.colon_type()?])?;
        Ok(function)
    })?;

    parser.set_attr(attr, Attr::array(functions));
    Ok(())
}

fn print_copies(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    print_pairs(printer, op, arguments, |printer, variable, function| {
        Some(format!("{} -> {function} : {}", printer.value_name(variable), printer.ir.ty(variable)))
    })
}

/// `taskdependin -> %variable : type, …`.
fn parse_dependences(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, _, attr] = names(arguments);
    let kinds = parser.separated(|parser| {
        let kind = parse_bare_case(parser, "omp.clause_task_depend")?;
        parser.expect("->")?;
        parse_typed_operand(parser, parts, group)?;
        Ok(kind)
    })?;

    parser.set_attr(attr, Attr::array(kinds));
    Ok(())
}

fn print_dependences(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    print_pairs(printer, op, arguments, |printer, variable, kind| {
        Some(format!("{} -> {}", kind.as_enum()?, typed_value(printer, variable)))
    })
}

/// `strict, %size : type`, where the modifier is optional.
fn parse_granularity(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [modifier, group] = names(arguments);
    if !parser.at_operand() {
        read_case(parser, modifier)?;
        parser.expect(",")?;
    }
    parse_typed_operand(parser, parts, group)
}

fn print_granularity(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [modifier, group] = names(arguments);
    if let Some(modifier) = printer.ir.enum_keywords(op, modifier) {
        printer.text(format_args!("{modifier}, "));
    }

    printer.typed_values(&[printer.ir.named(op, group)?]);
    Some(())
}

/// `%variable = %step : type, …`, with the type of the variable.
fn parse_linear(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [variables, _, steps] = names(arguments);
    parser.separated(|parser| {
        parts.add_operands(variables, &[parser.operand()?])?;
        parser.expect("=")?;
        parts.add_operands(steps, &[parser.operand()?])?;
        parts.add_types(variables, &[parser.colon_type()?])
    })?;
    Ok(())
}

fn print_linear(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ir = printer.ir;
    let [variables, _, steps] = names(arguments).map(|name| ir.group(op, name));
    if variables.len() != steps.len() {
        return None;
    }

    printer.separated(variables.iter().zip(steps), |printer, (&variable, &step)| {
        let ty = ir.ty(variable);
        printer.text(format!("{} = {} : {ty}", printer.value_name(variable), printer.value_name(step)));
    });
    Some(())
}

/// `contended, speculative`, or `none`.
fn parse_hint(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let parse_bit = |parser: &mut Parser| {
        let bit = HINTS.iter().position(|hint| parser.eat(hint));
        bit.ok_or_else(|| parser.expected("a hint such as `contended` or `speculative`"))
    };
    let bits = if parser.eat("none") { Vec::new() } else { parser.separated(parse_bit)? };

    let [name] = names(arguments);
    parser.set_attr(name, Attr::int(Type::i64(), bits.iter().fold(0, |hint, bit| hint | 1 << bit)));
    Ok(())
}

fn print_hint(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [name] = names(arguments);
    let hint = printer.ir.int_attr(op, name).filter(|hint| hint >> HINTS.len() == 0)?;

    let keywords = HINTS.iter().enumerate().filter(|(bit, _)| hint >> bit & 1 == 1).map(|(_, keyword)| keyword);
    printer.text(if hint == 0 { "none".to_owned() } else { join(keywords, ", ") });
    Some(())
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
