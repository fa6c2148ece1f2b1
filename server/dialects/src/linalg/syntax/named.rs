//! Named ops, such as `linalg.matmul ins(…) outs(…) -> T`.

use super::body;
use super::operands::{OperandTypes, parse_operands, print_operands};
use crate::linalg::named;
use crate::linalg::structured::{listed_maps, maps_attr};
use crate::support::rewriting::ensure;
use asm::{Error, Parser, Printer, Result, Syntax};
use ir::{Attr, Code, Op, counted};
use ops::linalg::{Contract, Elementwise};

/// MLIR caches a named op's maps in this attribute, which shows in its generic form.
const CACHED_MAPS: &str = "linalg.memoized_indexing_maps";

const MAPS: &str = Contract::INDEXING_MAPS;

pub fn register(syntax: &mut Syntax) {
    syntax.op(&named::names()[..], parse, print);
}

/// `kind = … indexing_maps = […] {attrs} ins(…) outs(…) {attrs} -> types`, where few ops have the first two.
fn parse(parser: &mut Parser) -> Result<()> {
    let name = parser.op_name();
    let may_have_maps = parser.op_def().is_some_and(|definition| definition.attr(MAPS).is_some());

    if name == Elementwise::NAME {
        parse_kind(parser)?;
    }
    if name == Contract::NAME || may_have_maps && parser.at(MAPS) {
        parse_assignment(parser, MAPS, "a list of affine maps", |maps| listed_maps(maps).is_some())?;
    }

    let OperandTypes { inputs, inits } = parse_operands(parser)?;
    parser.attr_dict()?;
    let result_types = parser.optional_arrow_types()?;
    parser.add_results(&result_types);

    let formula = named::formula(name, parser.attrs()).ok_or(Error::Unsupported)?;
    if inputs.len() != formula.input_count() || inits.len() != 1 {
        let wanted = counted(formula.input_count(), "input");
        let message = format!("`{name}` takes {wanted} and 1 output, not {} and {}", inputs.len(), inits.len());
        return Err(parser.op_error(Code::Arity, message));
    }

    if may_have_maps
        && parser.attrs().get(MAPS).is_none()
        && let Some(maps) = named::default_maps(name, parser.attrs(), &inits)
    {
        parser.set_attr(MAPS, Attr::array(maps.into_iter().map(Attr::map)));
    }

    body::build(parser, formula)
}

/// `kind = #linalg.elementwise_kind<add>`, of which only `<add>` is left after MLIR 22.
fn parse_kind(parser: &mut Parser) -> Result<()> {
    if !parser.at("<") {
        return parse_assignment(parser, Elementwise::KIND, "an `#linalg.elementwise_kind`", is_elementwise_kind);
    }

    parser.note_newer();
    let kind = parser.attr_named("linalg.elementwise_kind")?;
    parser.set_attr(Elementwise::KIND, kind);
    Ok(())
}

fn is_elementwise_kind(attr: &Attr) -> bool {
    attr.as_dialect().is_some_and(|item| item.name == "linalg.elementwise_kind")
}

/// `name = attribute`
fn parse_assignment(parser: &mut Parser, name: &str, what: &str, fits: fn(&Attr) -> bool) -> Result<()> {
    parser.expect(name)?;
    parser.expect("=")?;

    let start = parser.offset();
    let value = parser.attr()?;
    if !fits(&value) {
        return Err(parser.error_from(start, Code::InvalidAttribute, format!("`{name}` must be {what}")));
    }

    parser.set_attr(name, value);
    Ok(())
}

fn print(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    ensure(body::can_be_implied(ir, op))?;

    let mut elided = vec![CACHED_MAPS];
    if ir.is(op, Elementwise::NAME) {
        let kind = ir.attr(op, Elementwise::KIND)?;
        printer.text(if printer.is_newer { format!(" <{}>", kind.as_enum()?) } else { format!(" kind={kind}") });
        elided.push(Elementwise::KIND);
    }

    if let Some(maps) = maps_attr(ir, op) {
        if listed_maps(maps) != named::default_maps(ir.name(op), ir.attrs(op), &ir.operand_types(op)) {
            printer.text(format_args!(" indexing_maps = {maps}"));
        }
        elided.push(MAPS);
    }

    printer.attr_dict(op, &elided);
    print_operands(printer, op)?;
    printer.optional_arrow_types(&ir.result_types(op));
    Some(())
}
