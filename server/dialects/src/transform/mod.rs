//! The transform dialect and its extensions.

use crate::prelude::*;
use crate::support::directives::{Arguments, names};
use crate::support::function;
use crate::support::index_list::{self, Mixed};
use asm::{DirectiveArgument, Parts, TokenKind};

pub fn register(registry: &mut Registry) {
    registry.syntax.without_default_dialect(ops::transform::Foreach::NAME);
    let syntax = &mut registry.syntax;
    syntax.op("transform.named_sequence", function::parse, function::print);
    syntax.format(
        "transform.structured.split",
        "$target `after` custom<ChunkSize>($static_chunk_sizes) attr-dict `:` custom<SameTypes>(type($target), type($split_list))
         (`,` type($dynamic_chunk_sizes)^)?",
    );
    syntax.directive("transform.ChunkSize", parse_chunk_size, print_chunk_size);
    syntax.directive("transform.DynamicIndexList", parse_sizes, print_sizes);
    syntax.directive("transform.PackedOrDynamicIndexList", parse_packed_sizes, print_packed_sizes);
    syntax.directive(
        "transform.SemiFunctionType transform.MultitileSizesTypes transform.ContinuousTileSizeTypes",
        parse_handle_types,
        print_handle_types,
    );
    syntax.directive("transform.SequenceOpOperands", parse_roots, print_roots);
    syntax.directive("transform.ForeachMatchSymbols", parse_matchers, print_matchers);
    syntax.directive("transform.TransformMatchDims", parse_dims, print_dims);
    syntax.directive("transform.ApplyRegisteredPassOptions", parse_options, print_options);
}

fn parse_chunk_size(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let size = if p.at_operand() {
        parts.add_operands("dynamic_chunk_sizes", &[p.operand()?]).map(|()| DYNAMIC)?
    } else {
        p.integer()?
    };
    p.set_attr("static_chunk_sizes", Attr::int(Type::i64(), size));
    Ok(())
}

fn print_chunk_size(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    match p.ir.named(op, "dynamic_chunk_sizes") {
        Some(size) => p.value(size),
        None => p.text(p.ir.int_attr(op, "static_chunk_sizes")?),
    }
    Some(())
}

/// With a third argument, a size in brackets is scalable.
fn parse_sizes(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [values, numbers, DirectiveArgument::Part(_, flags)] = arguments else {
        return index_list::parse_directive(p, parts, arguments);
    };
    let mut size = |p: &mut Parser| match p.at_operand() {
        true => parts.add_operands(values.name(), &[p.operand()?]).map(|()| DYNAMIC),
        false => p.integer(),
    };
    let sizes =
        p.list("[]", |p| if p.at("[") { Ok((p.within("[]", &mut size)?, true)) } else { Ok((size(p)?, false)) })?;
    let (sizes, scalable): (Vec<_>, Vec<_>) = sizes.into_iter().unzip();
    p.set_attr(numbers.name(), Attr::i64_array(&sizes));
    p.set_attr(flags, Attr::bool_array(&scalable));
    Ok(())
}

fn print_sizes(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [values, numbers, flags] = names(arguments);
    let scalable = p.ir.ints_attr(op, flags).unwrap_or_default();
    p.text("[");
    p.separated(index_list::mixed(p.ir, op, numbers, values)?.into_iter().enumerate(), |p, (index, size)| match size {
        _ if scalable.get(index) == Some(&1) => index_list::print(p, "[]", &[size]),
        Mixed::Static(number) => p.text(number),
        Mixed::Dynamic(value) => p.value(value),
    });
    p.text("]");
    Some(())
}

/// `*(%packed)`, or a list.
fn parse_packed_sizes(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    if !p.eat("*") {
        return parse_sizes(p, parts, &arguments[1..]);
    }
    let [packed, _, numbers] = names(arguments);
    p.set_attr(numbers, Attr::i64_array(&[]));
    parts.add_operands(packed, &[p.within("()", Parser::operand)?])
}

fn print_packed_sizes(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    match p.ir.named(op, arguments[0].name()) {
        Some(packed) => p.text(format!("*({})", p.value_name(packed))),
        None => print_sizes(p, op, &arguments[1..])?,
    }
    Some(())
}

/// `(T) -> R`, or `T` alone. Each further argument that names a result gets what follows the arrow.
fn parse_handle_types(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let (inputs, results) =
        if p.at("(") { p.function_type().map(|(a, b)| (a.to_vec(), b))? } else { (vec![p.ty()?], &[][..]) };
    parts.add_types(arguments[0].name(), &inputs)?;
    let mut targets = arguments[1..].iter().filter(|argument| matches!(argument, DirectiveArgument::Types(..)));
    targets.try_for_each(|target| parts.add_types(target.name(), results))
}

fn print_handle_types(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [input, results] = names(arguments).map(|name| p.ir.types(p.ir.group(op, name)));
    p.text(if results.is_empty() { *input.first()? } else { Type::function(&input, &results) });
    Some(())
}

fn parse_roots(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let operands = p.operands()?;
    let Some((root, extra)) = operands.split_at_checked(1) else { return Ok(()) };
    p.expect(":")?;
    let types = if p.at("(") { p.within("()", Parser::types)? } else { p.types()? };
    parts.add_operands("root", root)?;
    parts.add_operands("extra_bindings", extra)?;
    parts.add_types("root", &types[..1])?;
    parts.add_types("extra_bindings", &types[1..])
}

fn print_roots(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    p.typed_values(p.ir.operands(op));
    Some(())
}

fn parse_matchers(p: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let symbol = |p: &mut Parser| p.symbol_name().map(|name| Attr::symbol(&name));
    let pairs = p.separated(|p| Ok((symbol(p)?, p.expect("->").and_then(|()| symbol(p))?)))?;
    let (matchers, actions): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    p.set_attr("matchers", Attr::array(matchers));
    p.set_attr("actions", Attr::array(actions));
    Ok(())
}

fn print_matchers(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let pairs = p.ir.attr(op, "matchers")?.as_array()?.iter().zip(p.ir.attr(op, "actions")?.as_array()?);
    p.separated(pairs, |p, (matcher, action)| p.text(format_args!("{matcher} -> {action}")));
    Some(())
}

/// `all`, `except(1, 2)` or `1, 2`.
fn parse_dims(p: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [list, inverted, all] = names(arguments);
    let (dims, flag) = match p.eat_any(&["all", "except"]) {
        Some("all") => (Vec::new(), Some(all)),
        Some(_) => (p.list("()", Parser::integer)?, Some(inverted)),
        None => (p.separated(Parser::integer)?, None),
    };
    flag.into_iter().for_each(|flag| p.set_attr(flag, Attr::unit()));
    p.set_attr(list, Attr::i64_array(&dims));
    Ok(())
}

fn print_dims(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [list, inverted, all] = names(arguments).map(|name| p.ir.attr(op, name));
    let dims = list?.dense_array_elements();
    p.text(if all.is_some() {
        "all".into()
    } else if inverted.is_some() {
        format!("except({dims})")
    } else {
        dims
    });
    Some(())
}

/// An attribute, an operand, or a list of them. An operand is stored as its position.
fn option_value(p: &mut Parser, parts: &mut Parts) -> Result<Attr> {
    if p.at("[") {
        return p.nested(|p| p.list("[]", |p| option_value(p, parts))).map(Attr::array);
    }
    if !p.at_kind(TokenKind::Value) {
        return p.attr();
    }
    let index = Attr::int(Type::i64(), parts.operands("dynamic_options").len() as i64);
    parts.add_operands("dynamic_options", &[p.operand()?])?;
    let text = format!("index = {index}");
    Ok(Attr::dialect(DialectItem::bracketed("transform.param_operand", text, Attrs::from_iter([("index", index)]))))
}

fn parse_options(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let options = p.list("{}", |p| {
        Ok((Name::new(&p.keyword_or_string()?), p.expect("=").and_then(|()| option_value(p, parts))?))
    })?;
    p.set_attr("options", Attr::dictionary(options.into_iter().collect()));
    Ok(())
}

fn option_text(p: &Printer, op: Op, value: &Attr) -> Option<String> {
    Some(match value.kind() {
        AttrKind::Array(items) => {
            format!("[{}]", items.iter().map(|item| option_text(p, op, item)).collect::<Option<Vec<_>>>()?.join(", "))
        }
        AttrKind::Dialect(item, _) if item.name == "transform.param_operand" => {
            p.value_name(*p.ir.group(op, "dynamic_options").get(item.params.get("index")?.as_i64()? as usize)?)
        }
        _ => value.to_string(),
    })
}

fn print_options(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let entry =
        |(key, value): (Name, &Attr)| Some(format!("{} = {}", Quoted(key.as_bytes()), option_text(p, op, value)?));
    let entries: Vec<String> = p.ir.attr(op, "options")?.as_dictionary()?.iter().map(entry).collect::<Option<_>>()?;
    p.text(format_args!("{{{}}}", entries.join(", ")));
    Some(())
}
