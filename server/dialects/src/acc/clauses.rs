//! The clauses that take operands, such as `async`, `wait` and `num_gangs`.

use super::devices::{default_to_empty, parse_after_keyword, parse_entries, print_after_keyword, with_devices};
use crate::Registry;
use crate::support::clauses::{one_for_each, parse_typed_operand, parse_typed_operands, typed_value};
use crate::support::directives::{Arguments, lists, names};
use asm::{Parser, Parts, Printer, Result};
use ir::{Attr, Op, Value, join};
use ods::{Defined, Ir};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.directive("acc.DeviceTypeOperands", parse_operands, print_operands);
    syntax.directive("acc.DeviceTypeOperandsWithKeywordOnly", parse_optional_operands, print_optional_operands);
    syntax.directive("acc.DeviceTypeOperandsWithSegment acc.NumGangs", parse_lists, print_lists);
    syntax.directive("acc.WaitClause", parse_wait, print_wait);
    syntax.directive("acc.OperandWithKeywordOnly acc.OperandsWithKeywordOnly", parse_plain, print_plain);
}

/// `%a : A [#device], …`.
fn parse_operands(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, _, devices] = names(arguments);
    parse_entries(parser, devices, |parser| parse_typed_operand(parser, parts, group))?;
    Ok(())
}

fn operand_entries(printer: &Printer, op: Op, arguments: Arguments) -> Option<Vec<String>> {
    let [group, _, devices] = names(arguments);
    let entries = printer.ir.group(op, group).iter().map(|&value| typed_value(printer, value)).collect();
    with_devices(printer.ir, op, devices, entries)
}

fn print_operands(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let entries = operand_entries(printer, op, arguments).filter(|entries| !entries.is_empty())?;
    printer.text(entries.join(", "));
    Some(())
}

fn parse_optional_operands(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [_, _, _, alone] = names(arguments);
    parse_after_keyword(parser, alone, |parser| parse_operands(parser, parts, arguments))
}

fn print_optional_operands(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [_, _, _, alone] = names(arguments);
    let entries = operand_entries(printer, op, arguments)?;
    print_after_keyword(printer, op, alone, &entries)
}

/// `{item, …} [#device], …`. The number of items in each pair of braces goes into the attribute `segments`.
/// `parse_item` is told whether its item is the first of them.
pub fn parse_braced_entries(
    parser: &mut Parser,
    devices: &str,
    segments: &str,
    mut parse_item: impl FnMut(&mut Parser, bool) -> Result<()>,
) -> Result<()> {
    let lengths = parse_entries(parser, devices, |parser| {
        let mut length = 0;
        parser.within("{}", |parser| {
            parser.separated(|parser| {
                length += 1;
                parse_item(parser, length == 1)
            })
        })?;
        Ok(length)
    })?;

    parser.set_attr(segments, Attr::i32_array(&lengths));
    Ok(())
}

/// The group's operands as `segments` divides them. `None` if that leaves any out.
pub fn segmented<'a>(ir: &'a Ir, op: Op, group: &str, segments: &str) -> Option<Vec<&'a [Value]>> {
    let lists = lists(ir, op, group, segments).unwrap_or_default();

    let count: usize = lists.iter().map(|list| list.len()).sum();
    let is_complete = count == ir.group(op, group).len() && lists.iter().all(|list| !list.is_empty());
    is_complete.then_some(lists)
}

fn braced(printer: &Printer, prefix: &str, values: &[Value]) -> String {
    format!("{{{prefix}{}}}", join(values.iter().map(|&value| typed_value(printer, value)), ", "))
}

/// `{%a : A, %b : B} [#device], …`.
fn parse_lists(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, _, devices, segments] = names(arguments);
    parse_braced_entries(parser, devices, segments, |parser, _| parse_typed_operand(parser, parts, group))
}

fn print_lists(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [group, _, devices, segments] = names(arguments);
    let lists = segmented(printer.ir, op, group, segments).filter(|lists| !lists.is_empty())?;

    let entries = lists.iter().map(|list| braced(printer, "", list)).collect();
    printer.text(with_devices(printer.ir, op, devices, entries)?.join(", "));
    Some(())
}

/// `({devnum: %device : A, %queue : B} [#device], …)`, where `devnum:` is optional.
fn parse_wait(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, _, devices, segments, has_numbers, alone] = names(arguments);

    parse_after_keyword(parser, alone, |parser| {
        let mut flags = Vec::new();
        parse_braced_entries(parser, devices, segments, |parser, is_first| {
            if is_first {
                flags.push(Attr::bool(parse_device_number_label(parser)?));
            }
            parse_typed_operand(parser, parts, group)
        })?;

        parser.set_attr(has_numbers, Attr::array(flags));
        default_to_empty(parser, alone);
        Ok(())
    })
}

fn parse_device_number_label(parser: &mut Parser) -> Result<bool> {
    let has_label = parser.eat("devnum");
    if has_label {
        parser.expect(":")?;
    }
    Ok(has_label)
}

fn print_wait(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ir = printer.ir;
    let [group, _, devices, segments, has_numbers, alone] = names(arguments);
    let lists = segmented(ir, op, group, segments)?;

    let mut entries = Vec::new();
    for (list, has_number) in lists.iter().zip(one_for_each(ir, op, has_numbers, lists.len())?) {
        let label = if has_number.as_bool()? { "devnum: " } else { "" };
        entries.push(braced(printer, label, list));
    }
    print_after_keyword(printer, op, alone, &with_devices(ir, op, devices, entries)?)
}

/// `(%a, %b : A, B)`, or nothing, which sets a unit attribute.
fn parse_plain(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, _, alone] = names(arguments);
    if parser.at("(") {
        return parser.within("()", |parser| parse_typed_operands(parser, parts, group));
    }

    parser.set_attr(alone, Attr::unit());
    Ok(())
}

fn print_plain(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [group, _, alone] = names(arguments);
    let values = printer.ir.group(op, group);
    if printer.ir.attr(op, alone).is_some() {
        return values.is_empty().then_some(());
    }

    printer.text("(");
    printer.typed_values(values);
    printer.text(")");
    Some(())
}
