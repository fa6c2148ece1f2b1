//! The clauses of `acc.routine`, whose entries are attributes.

use super::devices::{
    any_device, default_to_empty, is_any_device, parse_after_keyword, parse_device, parse_entries, print_after_keyword,
    with_devices,
};
use crate::Registry;
use crate::support::clauses::listed;
use crate::support::directives::{Arguments, names};
use asm::{Parser, Parts, Printer, Result};
use ir::{Attr, Op, join};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.directive("acc.BindName", parse_bindings, print_bindings);
    syntax.directive("acc.RoutineGangClause", parse_gang, print_gang);
    syntax.directive("acc.DeviceTypeArrayAttr", parse_devices, print_devices);
}

/// `@symbol [#device], "name" [#device], …`. Symbols and strings go into separate attributes.
fn parse_bindings(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [symbols_attr, strings_attr, symbol_devices, string_devices] = names(arguments);

    let bindings = parser.separated(|parser| Ok((parser.attr()?, parse_device(parser)?)))?;
    let (symbols, strings): (Vec<_>, Vec<_>) = bindings.into_iter().partition(|(name, _)| name.as_symbol().is_some());

    for (bindings, names_attr, devices_attr) in
        [(symbols, symbols_attr, symbol_devices), (strings, strings_attr, string_devices)]
    {
        let (names, devices): (Vec<Attr>, Vec<Attr>) = bindings.into_iter().unzip();
        parser.set_attr(names_attr, Attr::array(names));
        parser.set_attr(devices_attr, Attr::array(devices));
    }
    Ok(())
}

fn print_bindings(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ir = printer.ir;
    let [symbols, strings, symbol_devices, string_devices] = names(arguments);

    let mut entries = Vec::new();
    for (names, devices) in [(symbols, symbol_devices), (strings, string_devices)] {
        let names = listed(ir, op, names).iter().map(Attr::to_string).collect();
        entries.extend(with_devices(ir, op, devices, names)?);
    }
    if entries.is_empty() {
        return None;
    }

    printer.text(entries.join(", "));
    Some(())
}

/// `(dim: 1 : i64 [#device], …)`.
fn parse_gang(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [alone, dims_attr, devices] = names(arguments);

    parse_after_keyword(parser, alone, |parser| {
        let dims = parse_entries(parser, devices, |parser| {
            parser.expect("dim")?;
            parser.expect(":")?;
            parser.attr()
        })?;

        parser.set_attr(dims_attr, Attr::array(dims));
        default_to_empty(parser, alone);
        Ok(())
    })
}

fn print_gang(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ir = printer.ir;
    let [alone, dims, devices] = names(arguments);

    let entries = listed(ir, op, dims).iter().map(|dim| format!("dim: {dim}")).collect();
    print_after_keyword(printer, op, alone, &with_devices(ir, op, devices, entries)?)
}

/// `([#device, …])`, or nothing for any device.
fn parse_devices(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let devices = if parser.at("(") {
        parser.within("()", |parser| parser.list("[]", Parser::attr))?
    } else {
        vec![any_device()?]
    };

    let [name] = names(arguments);
    parser.set_attr(name, Attr::array(devices));
    Ok(())
}

fn print_devices(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [name] = names(arguments);

    match listed(printer.ir, op, name) {
        [] => return None,
        [only] if is_any_device(only) => {}
        devices => printer.text(format_args!("([{}])", join(devices, ", "))),
    }
    Some(())
}
