//! Functions, partitions, and the tokens and barriers of tensor memory.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::{function, regions};
use asm::{Parser, Parts, Result, TokenKind};
use ir::{Attr, Type};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op("tt.func", function::parse, function::print);
    syntax.format("ttg.barrier", "$addrSpace attr-dict");
    syntax.op_parser("nvws.warp_group", parse_warp_group);
    syntax.directive_parser("ttng.Token", parse_token);
    syntax.directive_parser("ttng.BarriersAndPreds", parse_barriers);
    syntax.directive_parser("ttg.Offsets", parse_offsets);
}

/// `attributes {…} partition0 num_warps(4) {…} partition1 …`.
fn parse_warp_group(parser: &mut Parser) -> Result<()> {
    parser.attr_dict_with_keyword()?;

    let mut warp_counts = Vec::new();
    while parser.eat(&format!("partition{}", warp_counts.len())) {
        parser.expect("num_warps")?;
        warp_counts.push(parser.within("()", Parser::integer)?);
        regions::parse_body(parser, &[])?;
    }

    parser.set_attr("numWarps", Attr::i32_array(&warp_counts));
    Ok(())
}

/// An optional `[%dependency]` or `[]`. With either, the op gives a token.
fn parse_token(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [dependency, result] = names(arguments);
    if !parser.at("[") {
        return Ok(());
    }

    let token = Type::dialect("ttg.async.token");
    parts.add_operands(dependency, &parser.operands_in("[]")?)?;
    parts.set_type(dependency, token)?;
    parts.set_type(result, token)
}

/// Any number of `, %barrier[%predicate]`.
fn parse_barriers(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [barriers, predicates] = names(arguments);

    while parser.at(",") && parser.peek().kind == TokenKind::Value {
        parser.bump();
        parts.add_operands(barriers, &[parser.operand()?])?;
        parts.add_operands(predicates, &[parser.within("[]", Parser::operand)?])?;
    }
    Ok(())
}

fn parse_offsets(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let [attr] = names(arguments);

    let offsets = parser.separated(Parser::integer)?;
    parser.set_attr(attr, Attr::i32_array(&offsets));
    Ok(())
}
