//! HLO's hand-written syntax: constants, lists of numbers and bounds here, and the rest in the modules below.

mod convolution;
mod products;
mod regions;
mod types;

use super::{MHLO, STABLEHLO};
use crate::Registry;
use crate::support::view::shape_text;
use asm::{DirectiveArgument, Parser, Parts, Printer, Result};
use ir::{Attr, Attrs, Code, DYNAMIC, Dense, DialectItem, Op, Type, join};
use ods::{Ir, TypedOp};
use ops::chlo;
use ops::stablehlo::{Constant, ReducePrecision};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op([Constant::NAMES, chlo::Constant::NAMES], parse_constant, print_constant);
    syntax.result_name(Constant::NAME, name_constant);

    syntax.directive("stablehlo.List", parse_list, print_list);
    syntax.directive("stablehlo.Ranges", parse_ranges, print_ranges);
    syntax.directive("stablehlo.FloatFormat mhlo.FloatFormat", parse_float_format, print_float_format);
    syntax.directive("stablehlo.Symbol mhlo.Symbol", parse_symbol, print_symbol);

    syntax.item("#stablehlo.bounds", |parser| Ok(bounds(STABLEHLO, &parser.list("<>", parse_bound)?)));
    syntax.item("#stablehlo.type_extensions", |parser| parse_type_extensions(parser, STABLEHLO));
    syntax.item("#mhlo.type_extensions", |parser| parse_type_extensions(parser, MHLO));

    types::register(syntax);
    products::register(syntax);
    convolution::register(syntax);
    regions::register(syntax);
}

/// The dialect of the op that is being read.
fn own_dialect(parser: &Parser) -> &'static str {
    parser.op_name().split('.').next().unwrap_or_default()
}

/// `key =`
fn expect_key(parser: &mut Parser, key: &str) -> Result<()> {
    parser.expect(key)?;
    parser.expect("=")
}

/// `[0, 2]`
fn parse_integers(parser: &mut Parser) -> Result<Vec<i64>> {
    parser.list("[]", Parser::integer)
}

/// `[0, 2]`, as the op's dialect stores it.
fn parse_list_attr(parser: &mut Parser) -> Result<Attr> {
    let numbers = parse_integers(parser)?;
    if own_dialect(parser) != MHLO {
        return Ok(Attr::i64_array(&numbers));
    }

    let ty = Type::tensor(&[numbers.len() as i64], Type::i64());
    Ok(Attr::dense(Dense::from_ints(ty, &numbers)))
}

/// `{…} dense<1> : tensor<i32>`
fn parse_constant(parser: &mut Parser) -> Result<()> {
    if parser.at("(") {
        return parse_constant_with_signature(parser);
    }
    parser.attr_dict()?;

    let start = parser.offset();
    let value = parser.attr()?;
    let Some(ty) = value.ty() else {
        return Err(parser.error_from(start, Code::InvalidAttribute, "a constant needs a value with a type"));
    };

    parser.add_results(&[ty]);
    parser.set_attr(Constant::VALUE, value);
    Ok(())
}

/// `() <{value = …}> {…} : () -> tensor<…>`, for a result whose type is not that of the value.
fn parse_constant_with_signature(parser: &mut Parser) -> Result<()> {
    parser.expect("(")?;
    parser.expect(")")?;
    if parser.at("<") {
        *parser.attrs() = parser.within("<>", Parser::dictionary)?;
    }
    parser.attr_dict()?;

    parser.expect(":")?;
    let (_, results) = parser.function_type()?;
    parser.add_results(results);
    Ok(())
}

fn print_constant(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let value = ir.attr(op, Constant::VALUE).filter(|value| value.ty() == Some(ir.result_type(op)))?;

    printer.attr_dict(op, &[Constant::VALUE]);
    printer.text(format_args!(" {value}"));
    Some(())
}

fn name_constant(ir: &Ir, op: Op) -> Option<String> {
    let name = if ir.result_type(op).element().is_int() { "c" } else { "cst" };
    Some(name.into())
}

/// `[0, 2]` or `array<i64: 0, 2>`
fn parse_list(parser: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let list = if parser.at("array") { parser.attr()? } else { Attr::i64_array(&parse_integers(parser)?) };
    parser.set_attr(arguments[0].name(), list);
    Ok(())
}

fn print_list(printer: &mut Printer, op: Op, arguments: &[DirectiveArgument]) -> Option<()> {
    let numbers = printer.ir.attr(op, arguments[0].name())?.as_dense_array()?;
    printer.text(format_args!("[{}]", join(numbers, ", ")));
    Some(())
}

/// `[0:4, 1:7:2]`. The arguments name the lists of starts, limits and strides.
fn parse_ranges(parser: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let ranges = parser.list("[]", parse_range)?;

    for (part, argument) in arguments.iter().enumerate() {
        let numbers: Vec<i64> = ranges.iter().map(|range| range[part]).collect();
        parser.set_attr(argument.name(), Attr::i64_array(&numbers));
    }
    Ok(())
}

fn parse_range(parser: &mut Parser) -> Result<[i64; 3]> {
    let start = parser.integer()?;
    parser.expect(":")?;
    let limit = parser.integer()?;
    let stride = if parser.eat(":") { parser.integer()? } else { 1 };

    Ok([start, limit, stride])
}

fn print_ranges(printer: &mut Printer, op: Op, arguments: &[DirectiveArgument]) -> Option<()> {
    let ir = printer.ir;
    let [starts, limits, strides] = [0, 1, 2].map(|part| ir.attr(op, arguments[part].name())?.as_dense_array());

    let ranges = starts?.iter().zip(limits?).zip(strides?).map(|((start, limit), stride)| match stride {
        1 => format!("{start}:{limit}"),
        _ => format!("{start}:{limit}:{stride}"),
    });
    printer.text(format_args!("[{}]", join(ranges, ", ")));
    Some(())
}

/// `e8m10`
fn parse_float_format(parser: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let widths = float_widths(parser.token().text).ok_or_else(|| parser.expected("a format such as `e8m10`"))?;
    parser.bump();

    for (argument, width) in arguments.iter().zip(widths) {
        parser.set_attr(argument.name(), Attr::int(Type::int(32), width.into()));
    }
    Ok(())
}

/// The bits of the exponent and of the mantissa.
fn float_widths(format: &str) -> Option<[i32; 2]> {
    let (exponent, mantissa) = format.strip_prefix('e')?.split_once('m')?;
    Some([exponent.parse().ok()?, mantissa.parse().ok()?])
}

fn print_float_format(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = printer.ir;
    let reduce = ReducePrecision::cast(ir, op)?;

    printer.text(format_args!("e{}m{}", reduce.exponent_bits(ir)?, reduce.mantissa_bits(ir)?));
    Some(())
}

/// `@name`, which is stored as a string.
fn parse_symbol(parser: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let name = parser.symbol_name()?;
    parser.set_attr(arguments[0].name(), Attr::string(&name));
    Ok(())
}

fn print_symbol(printer: &mut Printer, op: Op, arguments: &[DirectiveArgument]) -> Option<()> {
    let name = printer.ir.attr(op, arguments[0].name())?.as_str()?;
    printer.text(Attr::symbol(name));
    Some(())
}

fn parse_bound(parser: &mut Parser) -> Result<i64> {
    if parser.eat("?") { Ok(DYNAMIC) } else { parser.integer() }
}

/// `<bounds = [?, 8]>`
fn parse_type_extensions(parser: &mut Parser, dialect: &str) -> Result<DialectItem> {
    parser.within("<>", |parser| {
        expect_key(parser, "bounds")?;
        Ok(bounds(dialect, &parser.list("[]", parse_bound)?))
    })
}

/// In the spelling that every release reads.
fn bounds(dialect: &str, sizes: &[i64]) -> DialectItem {
    let body = format!("bounds = {}", shape_text(sizes));
    let params = Attrs::from_iter([("bounds", Attr::i64_array(sizes))]);
    DialectItem::bracketed(&format!("{dialect}.type_extensions"), body, params)
}
