//! The ops of `mpmd` that hold a part of a program.

use super::attributes::read_shardings;
use crate::Registry;
use asm::{Parser, Result};
use ir::{Attr, Attrs, DialectItem, Type};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op_parser("mpmd.fragment", |parser| parse_placement(parser).and_then(|()| parse_computation(parser)));
    syntax.op_parser("mpmd.named_computation", parse_named_computation);
    syntax.op_parser("mpmd.for", parse_loop);
}

/// `"name"`, or `"name"(transposes)`.
fn parse_origin(parser: &mut Parser) -> Result<Attr> {
    let name = Attr::string(&parser.string()?);
    let transposes = if parser.at("(") { parser.within("()", Parser::integer)? } else { 0 };

    let text = if transposes == 0 { name.to_string() } else { format!("{name}({transposes})") };
    Ok(Attr::dialect(DialectItem::bracketed("mpmd.user_origin", text, Attrs::default())))
}

/// `<mesh="m", origin=[…], stage=0, in_shardings=[…], out_shardings=[…]>`.
fn parse_placement(parser: &mut Parser) -> Result<()> {
    let parse_entry = |parser: &mut Parser| {
        let key = parser.eat_any(&["mesh", "origin", "stage", "in_shardings", "out_shardings"]);
        let key = key.ok_or_else(|| parser.expected("`mesh`, `origin`, `stage` or shardings"))?;
        parser.expect("=")?;

        let (attr, value) = match key {
            "mesh" => ("mesh_name", Attr::string(&parser.string()?)),
            "origin" => (key, Attr::array(parser.list("[]", parse_origin)?)),
            "stage" => ("stage_id", Attr::int(Type::i64(), parser.integer()?)),
            _ => (key, read_shardings(parser)?),
        };
        parser.set_attr(attr, value);
        Ok(())
    };
    parser.list("<>", parse_entry).map(drop)
}

/// `(%a) {attrs} (%argument: T) {…}`. Gives the operands.
fn parse_operands_and_body(parser: &mut Parser) -> Result<Vec<asm::Operand>> {
    let operands = parser.operands_in("()")?;
    parser.attr_dict()?;

    let arguments = parser.list("()", Parser::argument)?;
    parser.region(&arguments)?;
    parser.expect(":")?;
    Ok(operands)
}

fn parse_computation(parser: &mut Parser) -> Result<()> {
    let operands = parse_operands_and_body(parser)?;

    let (inputs, results) = parser.function_type()?;
    parser.add_results(results);
    parser.resolve_each(&operands, inputs)
}

fn parse_named_computation(parser: &mut Parser) -> Result<()> {
    let origin = parser.within("<>", parse_origin)?;
    parser.set_attr("origin", origin);
    parse_computation(parser)
}

/// Its operands and results have one list of types.
fn parse_loop(parser: &mut Parser) -> Result<()> {
    let operands = parse_operands_and_body(parser)?;

    let types = parser.types()?;
    parser.add_results(&types);
    parser.resolve_each(&operands, &types)
}
