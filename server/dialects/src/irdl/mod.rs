//! The dialect that defines dialects.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use asm::{Parser, Parts, Printer, Result};
use ir::{Attr, Attrs, DialectItem, Op};
use ods::Defined;

/// The variadicity that goes without saying.
const SINGLE: &str = "single";
/// The parameter of the variadicity array that holds its keywords.
const CASES: &str = "cases";

pub(crate) fn register(registry: &mut Registry) {
    registry.syntax.directive("irdl.NamedValueList irdl.NamedValueListWithVariadicity", parse_list, print_list);
}

/// `(name: optional %constraint, …)`.
fn parse_list(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group, keys_attr, variadicity_attr] = names(arguments);
    let mut keys = Vec::new();
    let mut variadicities = Vec::new();

    parser.list("()", |parser| {
        keys.push(Attr::string(parser.keyword()?));
        parser.expect(":")?;
        variadicities.push(parser.eat_any(&[SINGLE, "optional", "variadic"]).unwrap_or(SINGLE));
        parts.add_operands(group, &[parser.operand()?])
    })?;

    parser.set_attr(keys_attr, Attr::array(keys));
    if !variadicity_attr.is_empty() {
        parser.set_attr(variadicity_attr, variadicity_array(&variadicities));
    }
    Ok(())
}

fn variadicity_array(variadicities: &[&str]) -> Attr {
    let text = format!("irdl<variadicity_array[{}]>", variadicities.join(", "));
    let parameters = Attrs::from_iter([(CASES, Attr::array(variadicities.iter().map(|case| Attr::string(case))))]);

    // The same attribute in generic form is kept as text, and may be spaced otherwise.
    Attr::dialect(DialectItem { exact: false, ..DialectItem::exact("irdl.variadicity_array", text, parameters) })
}

fn print_list(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ir = printer.ir;
    let [group, keys_attr, variadicity_attr] = names(arguments);
    let keys = ir.attr(op, keys_attr)?.as_array()?;
    let variadicities = match ir.attr(op, variadicity_attr) {
        Some(array) => array.as_dialect()?.params.get(CASES)?.as_array()?,
        None => &[],
    };

    printer.text("(");
    printer.separated(keys.iter().zip(ir.group(op, group)).enumerate(), |printer, (index, (key, &value))| {
        printer.text(format_args!("{}: ", key.as_str().unwrap_or_default()));

        let variadicity = variadicities.get(index).and_then(Attr::as_str).unwrap_or(SINGLE);
        if variadicity != SINGLE {
            printer.text(format_args!("{variadicity} "));
        }
        printer.value(value);
    });
    printer.text(")");
    Some(())
}
