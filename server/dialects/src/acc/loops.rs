//! The clauses that only `acc.loop` has, and its counters.

use super::clauses::{parse_braced_entries, segmented};
use super::devices::{default_to_empty, parse_after_keyword, print_after_keyword, with_devices};
use crate::Registry;
use crate::support::clauses::{one_for_each, parse_typed_operand, parse_typed_operands, typed_value};
use crate::support::directives::{Arguments, names};
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Code, Op, counted};
use ods::Defined;
use ops::acc::Loop;

/// The keyword of each kind of argument of a gang, and its case in `#acc.gang_arg_type`.
const GANG_ARGUMENTS: [(&str, &str); 3] = [("num", "Num"), ("dim", "Dim"), ("static", "Static")];

/// Each list of bounds, and what stands before it.
const BOUNDS: [(&str, &str); 3] = [("=", Loop::LOWERBOUND), ("to", Loop::UPPERBOUND), ("step", Loop::STEP)];

/// The cases of `#acc.combined_constructs` are the keywords with this at their end.
const COMBINED_SUFFIX: &str = "_loop";

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.directive("acc.CombinedConstructsLoop", parse_combined, print_combined);
    syntax.directive("acc.GangClause", parse_gang, print_gang);
    syntax.directive("acc.LoopControl", parse_control, print_control);
}

fn parse_combined(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let case = format!("{}{COMBINED_SUFFIX}", parser.token().text);
    let construct = ods::built_in().enum_attr("acc.combined_constructs", &case);
    let construct = construct.ok_or_else(|| parser.expected("`kernels`, `parallel` or `serial`"))?;
    parser.bump();

    parser.set_attr(Loop::COMBINED, construct);
    Ok(())
}

fn print_combined(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    printer.text(printer.ir.enum_keywords(op, Loop::COMBINED)?.strip_suffix(COMBINED_SUFFIX)?);
    Some(())
}

/// `({num=%a : A, static=%b : B} [#device], …)`.
fn parse_gang(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, _, kinds_attr, devices, segments, alone] = names(arguments);
    let has_parentheses = parser.at("(");

    let mut kinds = Vec::new();
    parse_after_keyword(parser, alone, |parser| {
        parse_braced_entries(parser, devices, segments, |parser, _| {
            kinds.push(parse_gang_kind(parser)?);
            parse_typed_operand(parser, parts, group)
        })
    })?;
    if !has_parentheses {
        return Ok(());
    }

    if kinds.is_empty() {
        parser.set_attr(segments, Attr::i32_array(&[]));
    }
    parser.set_attr(kinds_attr, Attr::array(kinds));
    default_to_empty(parser, devices);
    default_to_empty(parser, alone);
    Ok(())
}

/// `num=`, `dim=` or `static=`.
fn parse_gang_kind(parser: &mut Parser) -> Result<Attr> {
    let kind = GANG_ARGUMENTS.iter().find(|(keyword, _)| parser.eat(keyword));
    let (_, case) = kind.ok_or_else(|| parser.expected("`num`, `dim` or `static`"))?;

    parser.expect("=")?;
    ods::built_in().enum_attr("acc.gang_arg_type", case).ok_or(Error::Unsupported)
}

fn print_gang(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ir = printer.ir;
    let [group, _, kinds_attr, devices, segments, alone] = names(arguments);
    let mut kinds = one_for_each(ir, op, kinds_attr, ir.group(op, group).len())?.iter();

    let mut entries = Vec::new();
    for list in segmented(ir, op, group, segments)? {
        let mut items = Vec::new();
        for (&value, kind) in list.iter().zip(&mut kinds) {
            let (keyword, _) = GANG_ARGUMENTS.iter().find(|(_, case)| kind.as_enum() == Some(case))?;
            items.push(format!("{keyword}={}", typed_value(printer, value)));
        }
        entries.push(format!("{{{}}}", items.join(", ")));
    }
    print_after_keyword(printer, op, alone, &with_devices(ir, op, devices, entries)?)
}

/// `control(%i : A) = (%lower : A) to (%upper : A) step (%step : A) {…}`, or only the body.
fn parse_control(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let mut counters = Vec::new();
    if parser.eat("control") {
        counters = parser.list("()", Parser::argument)?;

        for (keyword, group) in BOUNDS {
            parser.expect(keyword)?;
            let start = parser.offset();
            parser.within("()", |parser| parse_typed_operands(parser, parts, group))?;

            if parts.operands(group).len() != counters.len() {
                let message = format!("expected {}, one for each counter", counted(counters.len(), "value"));
                return Err(parser.error_from(start, Code::Arity, message));
            }
        }
    }

    let [region] = names(arguments);
    parts.add_region(region, parser.region(&counters)?)
}

fn print_control(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let counters = ir.args(ir.body(op, 0)?);
    if BOUNDS.iter().any(|(_, group)| ir.group(op, group).len() != counters.len()) {
        return None;
    }

    if !counters.is_empty() {
        printer.text("control(");
        printer.separated(counters, |printer, &counter| printer.typed_values(&[counter]));
        printer.text(") ");

        for (keyword, group) in BOUNDS {
            printer.text(format_args!("{keyword} ("));
            printer.typed_values(ir.group(op, group));
            printer.text(") ");
        }
    }

    printer.region(ir.regions(op)[0], false, None);
    Some(())
}
