//! The shard dialect: grids of devices, and how tensors are split over their axes.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use asm::{Parser, Parts, Printer, Result};
use ir::{Attr, Attrs, DYNAMIC, DialectItem, Op, join};

pub(crate) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.directive("shard.DimensionList", parse_shape, print_shape);
    syntax.item("#shard.axisarray", parse_axes);
}

/// `2x?`, or `[]` for no dims.
fn parse_shape(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let dims = if parser.eat("[") { parser.expect("]").map(|()| Vec::new())? } else { parser.separated_dims()? };

    let [name] = names(arguments);
    parser.set_attr(name, Attr::i64_array(&dims));
    Ok(())
}

fn print_shape(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [name] = names(arguments);
    let dims = printer.ir.attr(op, name)?.as_dense_array()?;

    let spell = |&dim: &i64| if dim == DYNAMIC { "?".to_owned() } else { dim.to_string() };
    printer.text(if dims.is_empty() { "[]".to_owned() } else { join(dims.iter().map(spell), "x") });
    Some(())
}

/// `[[0, 1], []]`: for each dim of a tensor, the axes of the grid that it is split over.
fn parse_axes(parser: &mut Parser) -> Result<DialectItem> {
    let lists = parser.list("[]", |parser| parser.list("[]", Parser::integer))?;
    let axes = Attr::array(lists.iter().map(|list| Attr::int_list(list)));

    let text = format!("shard<axisarray{axes}>");
    Ok(DialectItem::exact("shard.axisarray", text, Attrs::from_iter([("axes", axes)])))
}
