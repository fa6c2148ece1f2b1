//! The dimension numbers, windows and precisions of `dot`, `dot_general` and `convolution`.

use super::list_attr;
use crate::hlo::records::{self, Record, SIDES, Side};
use crate::prelude::*;
use asm::{DirectiveArgument, Parts, Syntax};

/// The keys of a window, in the order of the directive's attributes.
const WINDOW_KEYS: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

pub fn register(syntax: &mut Syntax) {
    syntax.directive("stablehlo.Precisions", parse_precisions, print_precisions);
    syntax.directive("stablehlo.DotDims", parse_dot_dims, print_dot_dims);
    syntax.directive("stablehlo.Window mhlo.Window", parse_window, print_window);
    syntax.directive(
        "stablehlo.ConvolutionDims mhlo.ConvolutionDims",
        |p, _, arguments| {
            let dialect = p.op_name().split('.').next().unwrap_or_default();
            let numbers = records::convolution(dialect, parse_convolution_dims(p)?);
            p.set_attr(arguments[0].name(), Attr::dialect(numbers));
            Ok(())
        },
        |p, op, arguments| {
            p.text(records::convolution_letters(Record::of(p.ir, op, arguments[0].name())?)?);
            Some(())
        },
    );
    syntax.item("#stablehlo.conv", |p| Ok(records::convolution("stablehlo", p.within("<>", parse_convolution_dims)?)));
    syntax.item("#mhlo.conv", |p| Ok(records::convolution("mhlo", p.within("<>", parse_convolution_dims)?)));
}

fn key(p: &mut Parser, name: &str) -> Result<()> {
    p.expect(name).and_then(|()| p.expect("="))
}

fn parse_precisions(p: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let has_algorithm = arguments.len() > 1;
    if p.at(",") && !(has_algorithm && p.peek().text == "algorithm") {
        p.bump();
        key(p, "precision")?;
        let cases = p.list("[]", |p| p.attr_named("stablehlo.precision"))?;
        p.set_attr("precision_config", Attr::array(cases));
    }
    if has_algorithm && p.eat(",") {
        key(p, "algorithm")?;
        p.attr_named("stablehlo.dot_algorithm").map(|algorithm| p.set_attr("algorithm", algorithm))?;
    }
    Ok(())
}

fn print_precisions(p: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    if let Some(cases) = p.ir.attr(op, "precision_config") {
        let cases: Vec<&str> = cases.as_array()?.iter().map(Attr::as_enum).collect::<Option<_>>()?;
        p.text(format_args!(", precision = [{}]", cases.join(", ")));
    }
    if let Some(algorithm) = p.ir.attr(op, "algorithm") {
        p.text(format_args!(", algorithm = {}", algorithm.as_dialect()?.text.strip_prefix("stablehlo.dot_algorithm")?));
    }
    Some(())
}

/// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`.
fn parse_dot_dims(p: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let mut fields = Attrs::default();
    let mut pair = |p: &mut Parser, role: &str| {
        key(p, &format!("{role}_dims"))?;
        fields.set(format!("lhs_{role}_dimensions").as_str(), Attr::int_list(&p.list("[]", Parser::integer)?));
        p.expect("x")?;
        p.list("[]", Parser::integer)
            .map(|dims| fields.set(format!("rhs_{role}_dimensions").as_str(), Attr::int_list(&dims)))
    };
    if p.at("batching_dims") {
        pair(p, "batching").and_then(|()| p.expect(","))?;
    }
    pair(p, "contracting")?;
    p.set_attr(arguments[0].name(), records::record("stablehlo.dot", fields).ok_or(asm::Error::Unsupported)?);
    Ok(())
}

fn print_dot_dims(p: &mut Printer, op: Op, arguments: &[DirectiveArgument]) -> Option<()> {
    let numbers = Record::of(p.ir, op, arguments[0].name())?;
    for (role, end) in [("batching", ", "), ("contracting", "")] {
        let [lhs, rhs] = ["lhs", "rhs"].map(|side| join(numbers.list(&format!("{side}_{role}_dimensions")), ", "));
        if end.is_empty() || !lhs.is_empty() || !rhs.is_empty() {
            p.text(format_args!("{role}_dims = [{lhs}] x [{rhs}]{end}"));
        }
    }
    Some(())
}

fn parse_convolution_dims(p: &mut Parser) -> Result<Attrs> {
    let mut fields = Attrs::default();
    if p.eat("raw") {
        while !p.at(">") {
            let side =
                SIDES.iter().find(|side| p.at(side.spatial) || side.lettered.iter().any(|(_, field)| p.at(field)));
            let side = side
                .filter(|_| fields.get(p.token().text).is_none())
                .ok_or_else(|| p.expected("the name of a dimension number"))?;
            let name = p.bump().text;
            p.expect("=")?;
            let value = if name == side.spatial {
                Attr::int_list(&p.list("[]", Parser::integer)?)
            } else {
                Attr::int(Type::i64(), p.integer()?)
            };
            fields.set(name, value);
            if !p.eat(",") {
                break;
            }
        }
        return Ok(fields);
    }
    for (side, before) in SIDES.iter().zip([None, Some("x"), Some("->")]) {
        before.map_or(Ok(()), |token| p.expect(token))?;
        parse_side(p, side, &mut fields)?;
    }
    Ok(fields)
}

/// `[b, 0, 1, f]`. A `?` is a dim without a role.
fn parse_side(p: &mut Parser, side: &Side, fields: &mut Attrs) -> Result<()> {
    let (start, [(first, _), (second, _)]) = (p.offset(), side.lettered);
    let roles = p.list("[]", |p| match p.eat_any(&[first, second, "?"]) {
        Some(letter) => Ok(letter.to_owned()),
        None if p.at_kind(asm::TokenKind::Integer) => p.integer().map(|number| number.to_string()),
        None => Err(p.expected(&format!("`{first}`, `{second}` or a number"))),
    })?;
    let places: rustc_hash::FxHashMap<&str, i64> = roles.iter().map(String::as_str).zip(0..).collect();
    let place = |role: &str| {
        places
            .get(role)
            .copied()
            .ok_or_else(|| p.error_from(start, Code::InvalidAttribute, format!("`{role}` is missing")))
    };
    for (letter, field) in side.lettered {
        fields.set(field, Attr::int(Type::i64(), place(letter)?));
    }
    let count = roles.iter().filter(|role| *role != "?").count() - 2;
    let spatial = (0..count).map(|number| place(&number.to_string())).collect::<Result<Vec<_>>>()?;
    fields.set(side.spatial, Attr::int_list(&spatial));
    Ok(())
}

fn parse_window(p: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let entry = |p: &mut Parser| {
        let index = WINDOW_KEYS
            .iter()
            .position(|key| p.at(key))
            .filter(|&index| p.attrs().get(arguments[index].name()).is_none());
        let index = index
            .ok_or_else(|| p.expected("`stride`, `pad`, `lhs_dilate`, `rhs_dilate` or `reverse`, each at most once"))?;
        key(p, WINDOW_KEYS[index])?;
        let value = match WINDOW_KEYS[index] {
            "pad" => {
                let pairs = p.list("[]", |p| {
                    p.within("[]", |p| Ok([p.integer()?, p.expect(",").and_then(|()| p.integer())?]))
                })?;
                Attr::dense(Dense::from_ints(Type::tensor(&[pairs.len() as i64, 2], Type::i64()), pairs.as_flattened()))
            }
            "reverse" => {
                let flags = p.list("[]", |p| {
                    p.eat_any(&["true", "false"]).map_or_else(|| Ok(p.integer()? != 0), |flag| Ok(flag == "true"))
                })?;
                let elements = flags.iter().map(|&flag| Scalar::Int(Int::from_bool(flag)));
                let dense = || Attr::dense(Dense::new(Type::tensor(&[flags.len() as i64], Type::i1()), elements));
                if p.op_name().starts_with("mhlo.") { dense() } else { Attr::bool_array(&flags) }
            }
            _ => p.list("[]", Parser::integer).map(|numbers| list_attr(p, &numbers))?,
        };
        p.set_attr(arguments[index].name(), value);
        Ok(())
    };
    p.expect("{")?;
    while !p.at("}") {
        entry(p)?;
        if !p.eat(",") {
            break;
        }
    }
    p.expect("}")
}

fn print_window(p: &mut Printer, op: Op, arguments: &[DirectiveArgument]) -> Option<()> {
    let entry = |(key, value): (&str, &Attr)| {
        let numbers = value.to_ints()?;
        let items = match key {
            "pad" => join(numbers.chunks(2).map(|pair| format!("[{}]", join(pair, ", "))), ", "),
            "reverse" => join(numbers.iter().map(|&flag| flag != 0), ", "),
            _ => join(numbers, ", "),
        };
        Some(format!("{key} = [{items}]"))
    };
    let present = WINDOW_KEYS
        .into_iter()
        .zip(arguments)
        .filter_map(|(key, argument)| Some((key, p.ir.attr(op, argument.name())?)));
    let entries: Vec<String> = present.map(entry).collect::<Option<_>>()?;
    p.text(format_args!("{{{}}}", entries.join(", ")));
    Some(())
}
