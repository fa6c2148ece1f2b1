//! The `std` dialect of 2020, and the older spellings of the dialects that were split off it.

mod buffers;
mod control;
mod names;
mod values;

use crate::Registry;
use asm::{Month, OlderForm, Parser, Printer, Result};
use ir::{Op, Type};

pub(crate) fn register(registry: &mut Registry) {
    names::register(registry);

    let older = &mut registry.syntax.older;
    control::register(older);
    buffers::register(older);
    values::register(older);
}

/// A form that is read and printed as today's is.
fn form(name: &'static str, today: &'static str, until: Month) -> OlderForm {
    OlderForm { name, today, until, ..OlderForm::default() }
}

fn with_own_syntax(
    form: OlderForm,
    parse: fn(&mut Parser) -> Result<()>,
    print: fn(&mut Printer, Op) -> Option<()>,
) -> OlderForm {
    let change = if form.name == form.today { "its text now says more about its types" } else { "" };
    OlderForm { parse: Some(parse), print: Some(print), change, ..form }
}

/// `%a, %b {…} : type`
fn print_with_type(printer: &mut Printer, op: Op, elided: &[&str], ty: Type) -> Option<()> {
    printer.text(format!(" {}", printer.value_list(printer.ir.operands(op))));
    printer.attr_dict(op, elided);
    printer.text(format_args!(" : {ty}"));
    Some(())
}
