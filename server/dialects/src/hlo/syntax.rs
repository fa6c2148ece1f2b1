//! The directives in HLO's formats, constants and bounds.

mod products;
mod regions;

use super::in_both;
use crate::prelude::*;
use asm::{DirectiveArgument, Parts};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    let constants = in_both("constant") + "chlo.constant";
    syntax.op(&constants, parse_constant, print_constant);
    syntax.result_name("stablehlo.constant", |ir, op| {
        Some(if ir.result_type(op).element().is_int() { "c" } else { "cst" }.into())
    });
    syntax.directive(
        "stablehlo.Types mhlo.Types",
        |p, parts, _| parse_types(p, parts, |_, ty| Ok((ty, ty))),
        |p, op, _| print_types(p, op, p.ir.result_type(op)),
    );
    syntax.directive(
        "stablehlo.ComplexTypes mhlo.ComplexTypes",
        |p, parts, _| parse_types(p, parts, parse_complex),
        |p, op, _| {
            let ty = p.ir.result_type(op);
            print_types(p, op, ty.with_element(ty.element().complex_element()?))
        },
    );
    syntax.directive("stablehlo.SelectTypes mhlo.SelectTypes", parse_select_types, print_select_types);
    syntax.directive("stablehlo.TupleTypes mhlo.TupleTypes", parse_tuple_types, |p, op, _| {
        (super::verify::members(p.ir.result_type(op))? == &p.ir.operand_types(op)[..])
            .then(|| p.text(p.ir.result_type(op)))
    });
    syntax.directive("stablehlo.PairwiseTypes mhlo.PairwiseTypes", parse_pairwise_types, |p, op, _| {
        (p.ir.operand_types(op) == p.ir.result_types(op)).then(|| p.text(p.type_list(p.ir.results(op))))
    });
    syntax.directive("chlo.ScanTypes", parse_scan_types, |p, op, _| {
        p.text(Type::function(&p.ir.operand_types(op), &p.ir.result_types(op)));
        Some(())
    });
    syntax.directive("stablehlo.List", parse_list, |p, op, arguments| {
        p.text(format_args!("[{}]", join(p.ir.attr(op, arguments[0].name())?.as_dense_array()?, ", ")));
        Some(())
    });
    syntax.directive("stablehlo.Ranges", parse_ranges, print_ranges);
    syntax.directive("stablehlo.FloatFormat mhlo.FloatFormat", parse_float_format, |p, op, _| {
        p.text(format_args!("e{}m{}", p.ir.int_attr(op, "exponent_bits")?, p.ir.int_attr(op, "mantissa_bits")?));
        Some(())
    });
    syntax.directive(
        "stablehlo.Symbol mhlo.Symbol",
        |p, _, arguments| p.symbol_name().map(|name| p.set_attr(arguments[0].name(), Attr::string(&name))),
        |p, op, arguments| {
            p.text(Attr::symbol(p.ir.attr(op, arguments[0].name())?.as_str()?));
            Some(())
        },
    );
    syntax.item("#stablehlo.bounds", |p| p.list("<>", parse_bound).map(|list| bounds("stablehlo", &list)));
    syntax.item("#stablehlo.type_extensions", |p| parse_extensions(p, "stablehlo"));
    syntax.item("#mhlo.type_extensions", |p| parse_extensions(p, "mhlo"));
    products::register(syntax);
    regions::register(syntax);
}

fn parse_constant(p: &mut Parser) -> Result<()> {
    if p.eat("(") {
        p.expect(")")?;
        if p.at("<") {
            *p.attrs() = p.within("<>", Parser::dictionary)?;
        }
        p.attr_dict()?;
        p.expect(":")?;
        return p.function_type().map(|(_, results)| p.add_results(results));
    }
    p.attr_dict()?;
    let (start, value) = (p.offset(), p.attr()?);
    let ty = value
        .ty()
        .ok_or_else(|| p.error_from(start, Code::InvalidAttribute, "a constant needs a value with a type"))?;
    p.add_results(&[ty]);
    p.set_attr("value", value);
    Ok(())
}

fn print_constant(p: &mut Printer, op: Op) -> Option<()> {
    let value = p.ir.attr(op, "value").filter(|value| value.ty() == Some(p.ir.result_type(op)))?;
    p.attr_dict(op, &["value"]);
    p.text(format_args!(" {value}"));
    Some(())
}

/// A function type, or one type from which `short` derives that of each operand and that of the result.
fn parse_types(p: &mut Parser, parts: &mut Parts, short: fn(&Parser, Type) -> Result<(Type, Type)>) -> Result<()> {
    if p.at("(") {
        let (inputs, results) = p.function_type()?;
        parts.set_all_types(inputs, results);
    } else {
        let (input, result) = p.ty().and_then(|ty| short(p, ty))?;
        parts.set_all_types(&vec![input; parts.operand_count()], &[result]);
    }
    Ok(())
}

fn parse_complex(p: &Parser, ty: Type) -> Result<(Type, Type)> {
    let part = ty.element().complex_element().filter(|_| ty.is_tensor());
    let complaint = || p.op_error(Code::TypeConstraint, format!("expected a tensor of complex numbers, found `{ty}`"));
    Ok((ty.with_element(part.ok_or_else(complaint)?), ty))
}

/// Only the result's type, if each operand's is `implied`.
fn print_types(p: &mut Printer, op: Op, implied: Type) -> Option<()> {
    let inputs = p.ir.operand_types(op);
    let is_short = inputs.iter().all(|&ty| ty == implied);
    p.text(if is_short { p.ir.result_type(op) } else { Type::function(&inputs, &p.ir.result_types(op)) });
    Some(())
}

fn parse_select_types(p: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    if p.at("(") {
        return p.function_type().map(|(inputs, results)| parts.set_all_types(inputs, results));
    }
    let (condition, ty) = (p.ty()?, p.expect(",").and_then(|()| p.ty())?);
    parts.set_all_types(&[condition, ty, ty], &[ty]);
    Ok(())
}

fn print_select_types(p: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let (inputs, ty) = (p.ir.operand_types(op), p.ir.result_type(op));
    match inputs[1..] == [ty, ty] {
        true => p.text(format_args!("{}, {ty}", inputs[0])),
        false => p.text(Type::function(&inputs, &[ty])),
    }
    Some(())
}

fn parse_tuple_types(p: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let ty = p.type_where("a tuple type", |ty| super::verify::members(ty).is_some())?;
    parts.set_all_types(super::verify::members(ty).unwrap_or_default(), &[ty]);
    Ok(())
}

fn parse_pairwise_types(p: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    p.types().map(|types| parts.set_all_types(&types, &types))
}

/// The last results carry on the inits.
fn parse_scan_types(p: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let (inputs, results) = p.function_type()?;
    let carries = parts.operands("inits").len().min(results.len());
    p.set_attr(ods::RESULT_SEGMENTS, Attr::i32_array(&[(results.len() - carries) as i64, carries as i64]));
    parts.set_all_types(inputs, results);
    Ok(())
}

/// A list of numbers as the op's dialect stores it.
fn list_attr(p: &Parser, numbers: &[i64]) -> Attr {
    match p.op_name().starts_with("mhlo.") {
        true => Attr::dense(Dense::from_ints(Type::tensor(&[numbers.len() as i64], Type::i64()), numbers)),
        false => Attr::i64_array(numbers),
    }
}

fn parse_list(p: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let list = if p.at("array") { p.attr()? } else { Attr::i64_array(&p.list("[]", Parser::integer)?) };
    p.set_attr(arguments[0].name(), list);
    Ok(())
}

/// `[start:limit:stride, …]`.
fn parse_ranges(p: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let range = |p: &mut Parser| {
        Ok([p.integer()?, p.expect(":").and_then(|()| p.integer())?, if p.eat(":") { p.integer()? } else { 1 }])
    };
    let ranges = p.list("[]", range)?;
    for (index, argument) in arguments.iter().enumerate() {
        p.set_attr(argument.name(), Attr::i64_array(&ranges.iter().map(|range| range[index]).collect::<Vec<_>>()));
    }
    Ok(())
}

fn print_ranges(p: &mut Printer, op: Op, arguments: &[DirectiveArgument]) -> Option<()> {
    let list = |index: usize| p.ir.attr(op, arguments[index].name())?.as_dense_array();
    let range = |((start, limit), &stride)| {
        if stride == 1 { format!("{start}:{limit}") } else { format!("{start}:{limit}:{stride}") }
    };
    let ranges = join(list(0)?.iter().zip(list(1)?).zip(list(2)?).map(range), ", ");
    p.text(format_args!("[{ranges}]"));
    Some(())
}

fn parse_float_format(p: &mut Parser, _: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let sides = p.token().text.strip_prefix('e').and_then(|rest| rest.split_once('m'));
    let bits = sides.and_then(|(exponent, mantissa)| Some([exponent.parse::<i32>().ok()?, mantissa.parse().ok()?]));
    for (argument, bits) in arguments.iter().zip(bits.ok_or_else(|| p.expected("a format such as `e8m10`"))?) {
        p.set_attr(argument.name(), Attr::int(Type::int(32), bits.into()));
    }
    p.bump();
    Ok(())
}

fn parse_bound(p: &mut Parser) -> Result<i64> {
    if p.eat("?") { Ok(DYNAMIC) } else { p.integer() }
}

fn parse_extensions(p: &mut Parser, dialect: &str) -> Result<DialectItem> {
    p.within("<>", |p| {
        p.expect("bounds").and_then(|()| p.expect("="))?;
        p.list("[]", parse_bound).map(|list| bounds(dialect, &list))
    })
}

/// In the spelling that every release reads.
fn bounds(dialect: &str, list: &[i64]) -> DialectItem {
    let sizes = join(list.iter().map(|&size| if size == DYNAMIC { "?".into() } else { size.to_string() }), ", ");
    let params = Attrs::from_iter([("bounds", Attr::i64_array(list))]);
    DialectItem::bracketed(&format!("{dialect}.type_extensions"), format_args!("bounds = [{sizes}]"), params)
}
