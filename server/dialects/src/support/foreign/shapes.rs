//! The forms that most hand-written parsers have. The reader takes the first that explains all of an op's text and
//! gives it all the parts of its definition. If none does, the op stays text.

use crate::Registry;
use crate::support::function;
use crate::support::regions::{self, Carried};
use asm::{Argument, Error, Parser, Result, TokenKind};
use ir::{Attr, Type};
use ods::{Arity, Element, OpDef};
use std::sync::LazyLock;

/// A header is given up past so many open brackets, since they are then most likely not closed at all.
const HEADER_DEPTH: usize = 32;

const CALL_FORMAT: &str = "`(` operands `)` attr-dict `:` functional-type(operands, results)";

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.shape(is_function_like, parse_function);
    syntax.shape(is_module_like, parse_module);
    syntax.shape(is_counted_loop, parse_counted_loop);
    syntax.shape(is_conditional, parse_conditional);
    syntax.shape(is_constant, parse_constant);
    syntax.shape(|op| is_plain(op) && op.attr("callee").is_some(), parse_call);

    syntax.shape_format(is_plain, "operands attr-dict `:` functional-type(operands, results)");
    syntax.shape_format(is_plain, CALL_FORMAT);
    syntax.shape_format(is_plain, "operands attr-dict `:` type(operands) `->` type(results)");
    syntax.shape_format(is_plain, "operands attr-dict `:` type(operands) `to` type(results)");
    syntax.shape_format(has_only_result_types, "operands attr-dict `:` type(results)");
    syntax.shape_format(has_only_operand_types, "operands attr-dict `:` type(operands)");
    syntax.shape_format(is_plain, "operands attr-dict");
}

fn is_plain(op: &OpDef) -> bool {
    op.regions.is_empty() && op.successors.is_empty()
}

/// Whether a lone list of types can only be that of the results.
fn has_only_result_types(op: &OpDef) -> bool {
    let are_operands_implied = op.has_trait("SameOperandsAndResultType") || op.operands.is_empty();
    is_plain(op) && !op.results.is_empty() && are_operands_implied
}

/// Whether a lone list of types can only be that of the operands.
fn has_only_operand_types(op: &OpDef) -> bool {
    let are_results_implied = op.results.iter().all(|result| result.fixed.is_some());
    let least_operands = op.operands.iter().filter(|operand| operand.arity == Arity::One).count();

    is_plain(op) && (are_results_implied || least_operands > op.results.len())
}

fn parse_call(parser: &mut Parser) -> Result<()> {
    static FORMAT: LazyLock<Vec<Element>> =
        LazyLock::new(|| ods::parse_format(CALL_FORMAT, &|_| None).unwrap_or_default());

    if !parser.at_kind(TokenKind::Symbol) {
        return Err(Error::Unsupported);
    }
    let callee = parser.attr()?;
    parser.set_attr("callee", callee);

    parser.by_format(&FORMAT)
}

fn is_constant(op: &OpDef) -> bool {
    is_plain(op) && op.operands.is_empty() && op.results.len() == 1 && op.attr("value").is_some()
}

/// `{attrs} value {attrs}`. The result has the value's type, unless it can have only one.
pub fn parse_constant(parser: &mut Parser) -> Result<()> {
    let definition = parser.op_def().ok_or(Error::Unsupported)?;
    let attr = definition.attr("value").ok_or(Error::Unsupported)?;

    parser.attr_dict()?;
    let value = parser.attr_by_definition(attr)?;
    parser.attr_dict()?;

    let ty = parser.fixed_type_of(&definition.results[0]).or(value.ty()).ok_or(Error::Unsupported)?;
    parser.add_results(&[ty]);
    parser.set_attr("value", value);
    Ok(())
}

fn is_module_like(op: &OpDef) -> bool {
    op.operands.is_empty() && op.results.is_empty() && op.regions.len() == 1
}

fn is_function_like(op: &OpDef) -> bool {
    is_module_like(op) && op.attr("function_type").is_some()
}

fn parse_optional_symbol(parser: &mut Parser) -> Result<()> {
    let has_symbol =
        parser.at_kind(TokenKind::Symbol) || ["public", "private", "nested"].contains(&parser.token().text);
    if has_symbol { function::parse_symbol(parser) } else { Ok(()) }
}

/// As `func.func`, but the name and the signature may be missing.
fn parse_function(parser: &mut Parser) -> Result<()> {
    parse_optional_symbol(parser)?;

    let signature = if parser.at("(") { function::parse_signature(parser, false)? } else { Default::default() };
    parser.set_attr("function_type", Attr::of_type(Type::function(&signature.inputs, &signature.results)));
    parser.attr_dict_with_keyword()?;

    if parser.at_region() {
        regions::parse_body(parser, &signature.arguments)?;
    } else {
        parser.empty_region();
    }
    Ok(())
}

/// `private @name(%a: A) attributes {…} {…}`, where all but the region is optional.
fn parse_module(parser: &mut Parser) -> Result<()> {
    parse_optional_symbol(parser)?;

    let header_start = parser.offset();
    let arguments = match parse_plain_header(parser) {
        Ok(arguments) if parser.at_region() => arguments,
        _ => {
            // The op has no operands, so each `%a: A` is an argument. The rest of its header stays text.
            parser.seek(header_start);
            let arguments = arguments_in_header(parser)?;
            parser.region(&arguments)?;
            return Err(Error::Unsupported);
        }
    };

    let region = regions::parse_body(parser, &arguments)?;
    if parser.op_def().is_some_and(|op| op.has_trait("SingleBlock")) {
        parser.ensure_block(region);
    }
    Ok(())
}

fn parse_plain_header(parser: &mut Parser) -> Result<Vec<Argument>> {
    let arguments = if parser.at("(") { parser.list("()", Parser::argument)? } else { Vec::new() };
    parser.attr_dict_with_keyword()?;
    Ok(arguments)
}

/// Passes the text up to the op's region.
fn arguments_in_header(parser: &mut Parser) -> Result<Vec<Argument>> {
    let mut arguments = Vec::new();
    let mut depth = 0;
    let mut previous = "";

    while depth > 0 || previous == "attributes" || !parser.at_region() {
        let is_next_op = parser.is_outdented() && !parser.at_kind(TokenKind::Punctuation);
        if is_next_op || parser.at_kind(TokenKind::End) || depth > HEADER_DEPTH {
            return Err(Error::Unsupported);
        }

        if parser.at_operand() {
            arguments.push(parser.argument()?);
            continue;
        }

        previous = parser.bump().text;
        match previous {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1).ok_or(Error::Unsupported)?,
            _ => {}
        }
    }
    Ok(arguments)
}

fn is_counted_loop(op: &OpDef) -> bool {
    let arities: Vec<Arity> = op.operands.iter().map(|operand| operand.arity).collect();
    op.regions.len() == 1
        && matches!(
            arities[..],
            [Arity::One, Arity::One, Arity::One] | [Arity::One, Arity::One, Arity::One, Arity::Many]
        )
}

/// `%i = %lower to %upper step %step iter_args(%a = %init) -> (A) : T {…} {attrs}`.
fn parse_counted_loop(parser: &mut Parser) -> Result<()> {
    let counter = parser.argument_name()?;

    let mut bounds = Vec::new();
    for keyword in ["=", "to", "step"] {
        parser.expect(keyword)?;
        bounds.push(parser.operand()?);
    }
    let carried = Carried::parse(parser, "iter_args")?;

    let lower = parser.op_def().map(|op| &op.operands[0]).ok_or(Error::Unsupported)?;
    let ty = if parser.at(":") { parser.colon_type()? } else { parser.fixed_type_of(lower).unwrap_or(Type::unknown()) };
    parser.resolve_all(&bounds, ty);

    let mut arguments = vec![Argument { name: counter, ty }];
    arguments.extend(carried.resolve(parser)?);
    if !parser.at_region() {
        return Err(Error::Unsupported);
    }

    regions::parse_body(parser, &arguments)?;
    parser.attr_dict()
}

fn is_conditional(op: &OpDef) -> bool {
    op.regions.len() == 2 && matches!(&op.operands[..], [condition] if condition.arity == Arity::One)
}

/// `%condition -> (types) {…} else {…} {attrs}`.
fn parse_conditional(parser: &mut Parser) -> Result<()> {
    let group = parser.op_def().map(|op| &op.operands[0]).ok_or(Error::Unsupported)?;

    let condition = parser.operand()?;
    let ty = parser.fixed_type_of(group).unwrap_or(Type::unknown());
    parser.resolve(condition, ty);

    if !parser.at("->") && !parser.at_region() {
        return Err(Error::Unsupported);
    }
    regions::parse_branches(parser)
}
