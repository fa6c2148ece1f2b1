//! Handshaking functions, channels, pipelines and systolic arrays.

use super::aggregates::array;
use super::modules::parse_inner_name;
use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::{function, regions};
use asm::{Argument, Error, Operand, Parser, Parts, Result};
use ir::{Attr, Attrs, DialectItem, Type, limits};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op_parser("handshake.func", parse_handshake_function);
    syntax.op_parser("handshake.fork handshake.lazy_fork dc.fork", parse_fork);
    syntax.format("handshake.cond_br", "$conditionOperand `,` $dataOperand attr-dict `:` custom<SameTypes>(type($dataOperand), type($trueResult), type($falseResult))");
    syntax.format(
        "handshake.control_merge",
        "$dataOperands attr-dict `:` custom<SameTypes>(type($result), type($dataOperands)) `,` type($index)",
    );
    syntax.format("handshake.mux", "$selectOperand ` ` `[` $dataOperands `]` attr-dict `:` type($selectOperand) `,` custom<SameTypes>(type($result), type($dataOperands))");

    syntax.directive_parser("esi.WrapFIFOType", parse_channel_type);
    syntax.format("esi.wrap.vr", "$rawInput `,` $valid attr-dict `:` type($rawInput)");
    syntax.infer("esi.wrap.vr", |_, parts| infer_channel(parts, ""));
    syntax.infer("esi.wrap.vo", |_, parts| infer_channel(parts, ", ValidOnly"));

    syntax.op_parser("kanagawa.method", parse_method);
    syntax.op_parser("kanagawa.sblock", parse_static_block);
    syntax.op_parser("loopschedule.pipeline", parse_pipeline);
    syntax.op_parser("msft.systolic.array", parse_systolic_array);
}

/// Sets `function_type`, and keeps the arguments' names in `argNames`.
fn record_signature(parser: &mut Parser, signature: &function::Signature) {
    let ty = Type::function(&signature.inputs, &signature.results);
    parser.set_attr("function_type", Attr::of_type(ty));

    if parser.attrs().get("argNames").is_none() && signature.arguments.len() == signature.inputs.len() {
        let names = signature.arguments.iter().map(|argument| Attr::string(&argument.name.name));
        parser.set_attr("argNames", Attr::array(names));
    }
}

/// As `func.func`, with a `...` that means nothing. Its ports have names.
fn parse_handshake_function(parser: &mut Parser) -> Result<()> {
    function::parse_symbol(parser)?;
    let signature = function::parse_signature(parser, true)?;
    parser.attr_dict_with_keyword()?;
    record_signature(parser, &signature);

    for (attr, prefix, count) in
        [("argNames", "in", signature.inputs.len()), ("resNames", "out", signature.results.len())]
    {
        if parser.attrs().get(attr).is_none() {
            parser.set_attr(attr, Attr::array((0..count).map(|index| Attr::string(&format!("{prefix}{index}")))));
        }
    }
    function::parse_body(parser, &signature.arguments)
}

/// `[count] %value {attrs} : T`. A fork of `dc` takes only tokens, and has no type.
fn parse_fork(parser: &mut Parser) -> Result<()> {
    let count = parser.within("[]", Parser::integer)?;
    if !(1..=limits::RESULTS.into()).contains(&count) {
        return Err(Error::Unsupported);
    }

    let input = parser.operand()?;
    parser.attr_dict()?;
    let ty = if parser.op_name() == "dc.fork" { Type::dialect("dc.token") } else { parser.colon_type()? };

    parser.resolve(input, ty);
    parser.add_results(&vec![ty; count as usize]);
    Ok(())
}

/// The channel's type, which gives that of the data.
fn parse_channel_type(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [data, channel] = names(arguments);

    let ty = parser.ty()?;
    parts.set_type(data, ty.type_param("inner").unwrap_or(Type::unknown()))?;
    parts.set_type(channel, ty)
}

fn infer_channel(parts: &mut Parts, signalling: &str) -> Result<()> {
    let data = parts.ty("rawInput")?;

    let params = Attrs::from_iter([("inner", Attr::of_type(data))]);
    let channel = DialectItem::bracketed("esi.channel", format_args!("{data}{signalling}"), params);
    parts.set_type("chanOutput", DialectItem { exact: false, ..channel }.into_type())
}

/// `@name(%a: A) -> R attributes {…} {…}`, whose name is an inner symbol.
fn parse_method(parser: &mut Parser) -> Result<()> {
    parse_inner_name(parser)?;

    let signature = function::parse_signature(parser, false)?;
    parser.attr_dict_with_keyword()?;
    record_signature(parser, &signature);

    regions::parse_body(parser, &signature.arguments).map(drop)
}

/// `(%a : A = %operand) -> (R) attributes {…} {…}`.
fn parse_static_block(parser: &mut Parser) -> Result<()> {
    let arguments = parser.list("()", |parser| {
        let argument = parser.argument()?;
        parser.expect("=")?;
        let operand = parser.operand()?;
        parser.resolve(operand, argument.ty);
        Ok(argument)
    })?;

    regions::parse_results(parser)?;
    parser.attr_dict_with_keyword()?;
    regions::parse_body(parser, &arguments).map(drop)
}

/// `keyword = 4`.
fn parse_setting(parser: &mut Parser, keyword: &str, attr: &str) -> Result<()> {
    parser.expect(keyword)?;
    parser.expect("=")?;

    let value = parser.integer()?;
    parser.set_attr(attr, Attr::int(Type::i64(), value));
    Ok(())
}

/// `II = 1 trip_count = 4 iter_args(%a = %init) : (A) -> R {condition} do {stages}`. Both regions have the arguments.
fn parse_pipeline(parser: &mut Parser) -> Result<()> {
    parse_setting(parser, "II", "II")?;
    if parser.at("trip_count") {
        parse_setting(parser, "trip_count", "tripCount")?;
    }

    parser.expect("iter_args")?;
    let (names, inits) = parser.assignments()?;
    parser.expect(":")?;
    let (inputs, results) = parser.function_type()?;
    parser.resolve_each(&inits, inputs)?;
    parser.add_results(results);

    let arguments: Vec<Argument> = names.into_iter().zip(inputs).map(|(name, &ty)| Argument { name, ty }).collect();
    parser.region(&arguments)?;
    parser.expect("do")?;
    parser.region(&arguments).map(drop)
}

/// `[%inputs : 2 x T]`.
fn parse_edge(parser: &mut Parser) -> Result<(i64, Type)> {
    parser.within("[]", |parser| {
        let inputs = parser.operand()?;
        parser.expect(":")?;
        let size = parser.integer()?;
        parser.expect("x")?;
        let element = parser.ty()?;

        parser.resolve(inputs, array(size, element).into_type());
        Ok((size, element))
    })
}

/// `[%rows : 2 x A] [%columns : 3 x B] pe (%row, %column) -> (R) {…}`.
fn parse_systolic_array(parser: &mut Parser) -> Result<()> {
    let (rows, row_type) = parse_edge(parser)?;
    let (columns, column_type) = parse_edge(parser)?;

    parser.expect("pe")?;
    let names: Vec<Operand> = parser.list("()", Parser::argument_name)?;
    let ([row, column], [output]) = (&names[..], &parser.arrow_types()?[..]) else { return Err(Error::Unsupported) };
    parser.add_results(&[array(rows, array(columns, *output).into_type()).into_type()]);

    let arguments = [Argument { name: *row, ty: row_type }, Argument { name: *column, ty: column_type }];
    regions::parse_body(parser, &arguments).map(drop)
}
