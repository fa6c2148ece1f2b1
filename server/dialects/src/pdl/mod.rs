//! The pattern dialects, `pdl` and `pdl_interp`.

use crate::prelude::*;
use crate::support::directives::{Arguments, names};
use crate::support::function;
use asm::Parts;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.item("!pdl.range", |p| p.within("<>", Parser::keyword).map(range_item));
    syntax.without_dictionary("pdl.operation pdl_interp.create_operation");
    syntax.op("pdl_interp.func", function::parse, function::print);
    syntax.op("pdl_interp.foreach", parse_foreach, print_foreach);
    syntax.directive(
        "OperationOpAttributes CreateOperationOpAttributes AttributesOp",
        parse_named_values,
        print_named_values,
    );
    syntax.infer("pdl_interp.extract", |_, parts| parts.set_type("range", range_of(parts.ty("result")?)));
    syntax.infer("pdl_interp.get_value_type", |_, parts| {
        let value = Type::dialect("pdl.value");
        parts.set_type("value", if parts.ty("result")?.is("pdl.range") { range_of(value) } else { value })
    });
    syntax.directive("RangeType", parse_range_type, print_range_type);
    syntax.directive("pdl.ResultsValueType", parse_results_type, print_results_type);
    syntax.directive("pdl_interp.CreateOperationOpResults", parse_created_types, print_created_types);
}

fn range_item(element: &str) -> DialectItem {
    DialectItem::bracketed("pdl.range", element, Attrs::default())
}

/// The range of such values; a range itself.
fn range_of(ty: Type) -> Type {
    let element = ty.as_dialect().and_then(|item| item.name.as_str().strip_prefix("pdl."));
    element.filter(|&element| element != "range").map_or(ty, |element| range_item(element).into_type())
}

/// `{"name" = %value, …}`.
fn parse_named_values(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [values, keys] = names(arguments);
    let entry = |p: &mut Parser| {
        let key = Attr::string(&p.string()?);
        p.expect("=")?;
        parts.add_operands(values, &[p.operand()?]).map(|()| key)
    };
    let all = if p.at("{") { p.list("{}", entry)? } else { Vec::new() };
    p.set_attr(keys, Attr::array(all));
    Ok(())
}

fn print_named_values(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [values, keys] = names(arguments);
    let entries = p.ir.attr(op, keys)?.as_array()?.iter().zip(p.ir.group(op, values));
    let entries = join(entries.map(|(key, &value)| format!("{key} = {}", p.value_name(value))), ", ");
    if !entries.is_empty() {
        p.text(format_args!("{{{entries}}}"));
    }
    Some(())
}

fn parse_range_type(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    parts.set_type("result", parts.ty("arguments").map(range_of).or_else(|_| p.colon_type())?)
}

fn print_range_type(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    if p.ir.operands(op).is_empty() {
        p.text(format_args!(": {}", p.ir.named_type(op, "result")?));
    }
    Some(())
}

fn parse_results_type(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    parts.set_type("val", if p.eat("->") { p.ty()? } else { range_item("value").into_type() })
}

fn print_results_type(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    if p.ir.attr(op, "index").is_some() {
        p.text(format_args!("-> {}", p.ir.named_type(op, "val")?));
    }
    Some(())
}

fn parse_created_types(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    if !p.eat("->") {
        return Ok(());
    }
    if p.at("<") {
        return p.within("<>", |p| p.expect("inferred")).map(|()| p.set_attr("inferredResultTypes", Attr::unit()));
    }
    let (operands, types) = p.within("()", Parser::typed_operands)?;
    parts.add_operands("inputResultTypes", &operands)?;
    parts.add_types("inputResultTypes", &types)
}

fn print_created_types(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    match p.ir.group(op, "inputResultTypes") {
        _ if p.ir.attr(op, "inferredResultTypes").is_some() => p.text("-> <inferred>"),
        [] => {}
        types => p.text(format!("-> ({} : {})", p.value_list(types), p.type_list(types))),
    }
    Some(())
}

fn parse_foreach(p: &mut Parser) -> Result<()> {
    let item = p.argument()?;
    p.expect("in")?;
    p.operand().map(|range| p.resolve(range, range_of(item.ty)))?;
    p.region(&[item])?;
    p.attr_dict()?;
    p.expect("->")?;
    p.successor()
}

fn print_foreach(p: &mut Printer, op: Op) -> Option<()> {
    p.text(" ");
    p.typed_values(p.ir.args(p.ir.body(op, 0)?));
    p.text(format!(" in {} ", p.value_list(p.ir.operands(op))));
    p.region(p.ir.regions(op)[0], false, None);
    p.attr_dict(op, &[]);
    p.text(" -> ");
    p.ir.successors(op).first().map(|&next| p.block(next))
}
