//! The dimension numbers and the window of a convolution.

use super::{expect_key, own_dialect, parse_integers, parse_list_attr};
use crate::hlo::records::{self, Record, SIDES, Side};
use crate::hlo::{MHLO, STABLEHLO};
use asm::{DirectiveArgument, Parser, Parts, Printer, Result, Syntax, TokenKind};
use ir::{Attr, Attrs, Code, Dense, DialectItem, Int, Op, Scalar, Type, join};
use rustc_hash::FxHashMap;

/// The keys of a window, in the order of the directive's attributes.
const WINDOW_KEYS: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

/// Stands in a layout for a dim without a role.
const NO_ROLE: &str = "?";

pub fn register(syntax: &mut Syntax) {
    syntax.directive("stablehlo.ConvolutionDims mhlo.ConvolutionDims", parse_bare_numbers, print_bare_numbers);
    syntax.directive("stablehlo.Window mhlo.Window", parse_window, print_window);

    syntax.item("#stablehlo.conv", |parser| parse_numbers_item(parser, STABLEHLO));
    syntax.item("#mhlo.conv", |parser| parse_numbers_item(parser, MHLO));
}

fn parse_bare_numbers(parser: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let numbers = records::convolution(own_dialect(parser), parse_numbers(parser)?);
    parser.set_attr(arguments[0].name(), Attr::dialect(numbers));
    Ok(())
}

fn print_bare_numbers(printer: &mut Printer, op: Op, arguments: &[DirectiveArgument]) -> Option<()> {
    let numbers = Record::of(printer.ir, op, arguments[0].name())?;
    printer.text(records::convolution_letters(numbers)?);
    Some(())
}

fn parse_numbers_item(parser: &mut Parser, dialect: &str) -> Result<DialectItem> {
    let fields = parser.within("<>", parse_numbers)?;
    Ok(records::convolution(dialect, fields))
}

/// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`, or `raw` and the fields.
fn parse_numbers(parser: &mut Parser) -> Result<Attrs> {
    let mut fields = Attrs::default();

    if parser.eat("raw") {
        parse_entries(parser, ">", |parser| parse_field(parser, &mut fields))?;
        return Ok(fields);
    }

    let [input, kernel, output] = &SIDES;
    parse_layout(parser, input, &mut fields)?;
    parser.expect("x")?;
    parse_layout(parser, kernel, &mut fields)?;
    parser.expect("->")?;
    parse_layout(parser, output, &mut fields)?;
    Ok(fields)
}

/// Entries up to the token `end`, which is left unread. A comma may follow the last.
fn parse_entries(parser: &mut Parser, end: &str, mut entry: impl FnMut(&mut Parser) -> Result<()>) -> Result<()> {
    while !parser.at(end) {
        entry(parser)?;
        if !parser.eat(",") {
            break;
        }
    }
    Ok(())
}

/// `input_batch_dimension = 0` or `input_spatial_dimensions = [1, 2]`
fn parse_field(parser: &mut Parser, fields: &mut Attrs) -> Result<()> {
    let name = parser.token().text;
    let is_list = SIDES.iter().any(|side| side.spatial == name);
    let is_number = SIDES.iter().flat_map(|side| side.lettered).any(|(_, field)| field == name);
    if !(is_list || is_number) || fields.get(name).is_some() {
        return Err(parser.expected("the name of a dimension number"));
    }

    expect_key(parser, name)?;
    let value =
        if is_list { Attr::int_list(&parse_integers(parser)?) } else { Attr::int(Type::i64(), parser.integer()?) };
    fields.set(name, value);
    Ok(())
}

/// `[b, 0, 1, f]`, which gives each dim its role.
fn parse_layout(parser: &mut Parser, side: &Side, fields: &mut Attrs) -> Result<()> {
    let start = parser.offset();
    let roles = parser.list("[]", |parser| parse_role(parser, side))?;

    let dims: FxHashMap<&str, i64> = roles.iter().map(String::as_str).zip(0..).collect();
    let dim_with = |role: &str| match dims.get(role) {
        Some(&dim) => Ok(dim),
        None => Err(parser.error_from(start, Code::InvalidAttribute, format!("`{role}` is missing"))),
    };

    for (letter, field) in side.lettered {
        fields.set(field, Attr::int(Type::i64(), dim_with(letter)?));
    }

    let spatial_count = roles.iter().filter(|role| *role != NO_ROLE).count() - side.lettered.len();
    let spatial: Vec<i64> = (0..spatial_count).map(|axis| dim_with(&axis.to_string())).collect::<Result<_>>()?;
    fields.set(side.spatial, Attr::int_list(&spatial));
    Ok(())
}

/// One of the side's letters, or the number of a spatial axis.
fn parse_role(parser: &mut Parser, side: &Side) -> Result<String> {
    if parser.at_kind(TokenKind::Integer) {
        return Ok(parser.integer()?.to_string());
    }

    let [(first, _), (second, _)] = side.lettered;
    match parser.eat_any(&[first, second, NO_ROLE]) {
        Some(letter) => Ok(letter.to_owned()),
        None => Err(parser.expected(&format!("`{first}`, `{second}` or a number"))),
    }
}

/// `{stride = [2, 2], pad = [[0, 1], [0, 1]]}`
fn parse_window(parser: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    parser.expect("{")?;
    parse_entries(parser, "}", |parser| parse_window_entry(parser, arguments))?;
    parser.expect("}")
}

fn parse_window_entry(parser: &mut Parser, arguments: &[DirectiveArgument]) -> Result<()> {
    let entry = WINDOW_KEYS.into_iter().zip(arguments).find(|(key, _)| parser.at(key));
    let Some((key, argument)) = entry.filter(|(_, argument)| parser.attrs().get(argument.name()).is_none()) else {
        return Err(parser.expected("`stride`, `pad`, `lhs_dilate`, `rhs_dilate` or `reverse`, each at most once"));
    };

    expect_key(parser, key)?;
    let value = match key {
        "pad" => parse_padding(parser)?,
        "reverse" => parse_reversal(parser)?,
        _ => parse_list_attr(parser)?,
    };
    parser.set_attr(argument.name(), value);
    Ok(())
}

/// `[[0, 1], [0, 1]]`
fn parse_padding(parser: &mut Parser) -> Result<Attr> {
    let low_and_high = |parser: &mut Parser| {
        let low = parser.integer()?;
        parser.expect(",")?;
        Ok([low, parser.integer()?])
    };
    let pairs = parser.list("[]", |parser| parser.within("[]", low_and_high))?;

    let ty = Type::tensor(&[pairs.len() as i64, 2], Type::i64());
    Ok(Attr::dense(Dense::from_ints(ty, pairs.as_flattened())))
}

/// `[false, true]` or `[0, 1]`
fn parse_reversal(parser: &mut Parser) -> Result<Attr> {
    let flags = parser.list("[]", |parser| match parser.eat_any(&["true", "false"]) {
        Some(keyword) => Ok(keyword == "true"),
        None => Ok(parser.integer()? != 0),
    })?;
    if own_dialect(parser) != MHLO {
        return Ok(Attr::bool_array(&flags));
    }

    let ty = Type::tensor(&[flags.len() as i64], Type::i1());
    let elements = flags.iter().map(|&flag| Scalar::Int(Int::from_bool(flag)));
    Ok(Attr::dense(Dense::new(ty, elements)))
}

fn print_window(printer: &mut Printer, op: Op, arguments: &[DirectiveArgument]) -> Option<()> {
    let mut entries = Vec::new();

    for (key, argument) in WINDOW_KEYS.into_iter().zip(arguments) {
        let Some(value) = printer.ir.attr(op, argument.name()) else { continue };
        let numbers = value.to_ints()?;

        let items = match key {
            "pad" => join(numbers.chunks(2).map(|pair| format!("[{}]", join(pair, ", "))), ", "),
            "reverse" => join(numbers.iter().map(|&flag| flag != 0), ", "),
            _ => join(numbers, ", "),
        };
        entries.push(format!("{key} = [{items}]"));
    }

    printer.text(format_args!("{{{}}}", entries.join(", ")));
    Some(())
}
