//! Sizes and dims, each of which may be a number or a handle.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::index_list::{self, Mixed};
use asm::{DirectiveArgument, Parser, Parts, Printer, Result};
use ir::{Attr, DYNAMIC, Op, Type};
use ods::Defined;
use ops::TypedOp;
use ops::transform::StructuredSplit;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.format(
        StructuredSplit::NAME,
        "$target `after` custom<ChunkSize>($static_chunk_sizes) attr-dict
         `:` custom<SameTypes>(type($target), type($split_list)) (`,` type($dynamic_chunk_sizes)^)?",
    );
    syntax.directive("transform.ChunkSize", parse_chunk_size, print_chunk_size);
    syntax.directive("transform.DynamicIndexList", parse_sizes, print_sizes);
    syntax.directive("transform.PackedOrDynamicIndexList", parse_packed_sizes, print_packed_sizes);
    syntax.directive("transform.TransformMatchDims", parse_dims, print_dims);
}

/// A number, or `DYNAMIC` for an operand, which joins `group`.
fn parse_size(parser: &mut Parser, parts: &mut Parts, group: &str) -> Result<i64> {
    if !parser.at_operand() {
        return parser.integer();
    }

    parts.add_operands(group, &[parser.operand()?])?;
    Ok(DYNAMIC)
}

fn parse_chunk_size(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let size = parse_size(parser, parts, StructuredSplit::DYNAMIC_CHUNK_SIZES)?;
    parser.set_attr(StructuredSplit::STATIC_CHUNK_SIZES, Attr::int(Type::i64(), size));
    Ok(())
}

fn print_chunk_size(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let split = StructuredSplit::cast(ir, op)?;

    match split.dynamic_chunk_sizes(ir) {
        Some(size) => printer.value(size),
        None => printer.text(split.static_chunk_sizes(ir)?),
    }
    Some(())
}

/// With a third argument, a size in brackets is scalable.
fn parse_sizes(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [values, numbers, DirectiveArgument::Part(_, scalable_attr)] = arguments else {
        return index_list::parse_directive(parser, parts, arguments);
    };

    let mut scalable = Vec::new();
    let sizes = parser.list("[]", |parser| {
        let is_scalable = parser.at("[");
        scalable.push(is_scalable);

        let mut size = |parser: &mut Parser| parse_size(parser, parts, values.name());
        if is_scalable { parser.within("[]", size) } else { size(parser) }
    })?;

    parser.set_attr(numbers.name(), Attr::i64_array(&sizes));
    parser.set_attr(scalable_attr, Attr::bool_array(&scalable));
    Ok(())
}

fn print_sizes(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [values, numbers, scalable_attr] = names(arguments);
    let sizes = index_list::mixed(printer.ir, op, numbers, values)?;
    let scalable = printer.ir.ints_attr(op, scalable_attr).unwrap_or_default();

    printer.text("[");
    printer.separated(sizes.into_iter().enumerate(), |printer, (index, size)| match size {
        _ if scalable.get(index) == Some(&1) => index_list::print(printer, "[]", &[size]),
        Mixed::Static(number) => printer.text(number),
        Mixed::Dynamic(value) => printer.value(value),
    });
    printer.text("]");
    Some(())
}

/// `*(%packed)`, or a list.
fn parse_packed_sizes(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    if !parser.eat("*") {
        return parse_sizes(parser, parts, &arguments[1..]);
    }

    let [packed, _, numbers] = names(arguments);
    parser.set_attr(numbers, Attr::i64_array(&[]));
    parts.add_operands(packed, &[parser.within("()", Parser::operand)?])
}

fn print_packed_sizes(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [packed] = names(arguments);

    match printer.ir.named(op, packed) {
        Some(handle) => printer.text(format!("*({})", printer.value_name(handle))),
        None => print_sizes(printer, op, &arguments[1..])?,
    }
    Some(())
}

/// `all`, `except(1, 2)` or `1, 2`.
fn parse_dims(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [list_attr, inverted_attr, all_attr] = names(arguments);

    let dims = if parser.eat("all") {
        parser.set_attr(all_attr, Attr::unit());
        Vec::new()
    } else if parser.eat("except") {
        parser.set_attr(inverted_attr, Attr::unit());
        parser.list("()", Parser::integer)?
    } else {
        parser.separated(Parser::integer)?
    };

    parser.set_attr(list_attr, Attr::i64_array(&dims));
    Ok(())
}

fn print_dims(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [list, inverted, all] = names(arguments).map(|name| printer.ir.attr(op, name));
    let dims = list?.dense_array_elements();

    if all.is_some() {
        printer.text("all");
    } else if inverted.is_some() {
        printer.text(format_args!("except({dims})"));
    } else {
        printer.text(dims);
    }
    Some(())
}
