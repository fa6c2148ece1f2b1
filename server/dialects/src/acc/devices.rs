//! Most clauses say for which type of device each of their entries holds.

use crate::support::clauses::{listed, one_for_each};
use asm::{Error, Parser, Printer, Result};
use ir::{Attr, Op, join};
use ods::Ir;

/// The type of an entry that names none.
const ANY_DEVICE: &str = "none";

pub fn any_device() -> Result<Attr> {
    ods::built_in().enum_attr("acc.device_type", ANY_DEVICE).ok_or(Error::Unsupported)
}

pub fn is_any_device(device: &Attr) -> bool {
    device.as_enum() == Some(ANY_DEVICE)
}

/// An optional `[#device]`.
pub fn parse_device(parser: &mut Parser) -> Result<Attr> {
    if parser.at("[") { parser.within("[]", Parser::attr) } else { any_device() }
}

/// `entry [#device], …`. The devices go into the attribute `devices`.
pub fn parse_entries<T>(
    parser: &mut Parser,
    devices: &str,
    mut parse_entry: impl FnMut(&mut Parser) -> Result<T>,
) -> Result<Vec<T>> {
    let pairs = parser.separated(|parser| Ok((parse_entry(parser)?, parse_device(parser)?)))?;
    let (entries, types): (Vec<T>, Vec<Attr>) = pairs.into_iter().unzip();

    parser.set_attr(devices, Attr::array(types));
    Ok(entries)
}

/// Each entry, followed by its device in the attribute `devices`.
pub fn with_devices(ir: &Ir, op: Op, devices: &str, entries: Vec<String>) -> Option<Vec<String>> {
    let devices = one_for_each(ir, op, devices, entries.len())?;

    let with_device =
        |(entry, device): (String, &Attr)| if is_any_device(device) { entry } else { format!("{entry} [{device}]") };
    Some(entries.into_iter().zip(devices).map(with_device).collect())
}

/// `([#device, …], entries)`, after a keyword that also means something alone. The attribute `alone` gets the devices
/// for which it stands alone: those in the brackets, or any device if no parentheses follow.
pub fn parse_after_keyword(
    parser: &mut Parser,
    alone: &str,
    parse_entries: impl FnOnce(&mut Parser) -> Result<()>,
) -> Result<()> {
    if !parser.eat("(") {
        parser.set_attr(alone, Attr::array([any_device()?]));
        return Ok(());
    }

    let has_devices = parser.at("[");
    if has_devices {
        let devices = parser.list("[]", Parser::attr)?;
        parser.set_attr(alone, Attr::array(devices));
    }
    if !has_devices || parser.eat(",") {
        parse_entries(parser)?;
    }
    parser.expect(")")
}

pub fn print_after_keyword(printer: &mut Printer, op: Op, alone: &str, entries: &[String]) -> Option<()> {
    let devices = listed(printer.ir, op, alone);

    match (devices, entries) {
        ([only], []) if is_any_device(only) => {}
        // MLIR cannot read a list of devices that no entry follows.
        (_, []) => return None,
        ([], _) => printer.text(format_args!("({})", entries.join(", "))),
        _ => printer.text(format_args!("([{}], {})", join(devices, ", "), entries.join(", "))),
    }
    Some(())
}

/// Where MLIR's parser leaves an empty list in the place of none.
pub fn default_to_empty(parser: &mut Parser, name: &str) {
    if parser.attrs().get(name).is_none() {
        parser.set_attr(name, Attr::array([]));
    }
}
