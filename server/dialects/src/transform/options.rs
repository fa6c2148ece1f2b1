//! The options of a pass: `{"name" = value, …}`, where a value may be a handle.

use crate::Registry;
use crate::support::directives::Arguments;
use asm::{Parser, Parts, Printer, Result, TokenKind};
use ir::{Attr, AttrKind, Attrs, DialectItem, Name, Op, Quoted, Type, Value};
use ops::TypedOp;
use ops::transform::ApplyRegisteredPass;

/// Stands in the dictionary for the handle at its `index` among the op's dynamic options.
const PLACEHOLDER: &str = "transform.param_operand";

pub fn register(registry: &mut Registry) {
    registry.syntax.directive("transform.ApplyRegisteredPassOptions", parse_options, print_options);
}

fn parse_options(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let options = parser.list("{}", |parser| {
        let name = Name::new(&parser.keyword_or_string()?);
        parser.expect("=")?;
        Ok((name, parse_value(parser, parts)?))
    })?;

    parser.set_attr(ApplyRegisteredPass::OPTIONS, Attr::dictionary(options.into_iter().collect()));
    Ok(())
}

/// An attribute, a handle, or a list of them.
fn parse_value(parser: &mut Parser, parts: &mut Parts) -> Result<Attr> {
    if parser.at("[") {
        let items = parser.nested(|parser| parser.list("[]", |parser| parse_value(parser, parts)))?;
        return Ok(Attr::array(items));
    }
    if !parser.at_kind(TokenKind::Value) {
        return parser.attr();
    }

    let index = Attr::int(Type::i64(), parts.operands(ApplyRegisteredPass::DYNAMIC_OPTIONS).len() as i64);
    parts.add_operands(ApplyRegisteredPass::DYNAMIC_OPTIONS, &[parser.operand()?])?;

    let text = format!("index = {index}");
    Ok(Attr::dialect(DialectItem::bracketed(PLACEHOLDER, text, Attrs::from_iter([("index", index)]))))
}

fn print_options(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let apply = ApplyRegisteredPass::cast(ir, op)?;

    let mut entries = Vec::new();
    for (name, value) in apply.options(ir)?.as_dictionary()?.iter() {
        let value = value_text(printer, value, apply.dynamic_options(ir))?;
        entries.push(format!("{} = {value}", Quoted(name.as_bytes())));
    }

    printer.text(format_args!("{{{}}}", entries.join(", ")));
    Some(())
}

fn value_text(printer: &Printer, value: &Attr, handles: &[Value]) -> Option<String> {
    match value.kind() {
        AttrKind::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| value_text(printer, item, handles)).collect::<Option<_>>()?;
            Some(format!("[{}]", items.join(", ")))
        }
        AttrKind::Dialect(item, _) if item.name == PLACEHOLDER => {
            let index = item.params.get("index")?.as_i64()?;
            Some(printer.value_name(*handles.get(index as usize)?))
        }
        _ => Some(value.to_string()),
    }
}
