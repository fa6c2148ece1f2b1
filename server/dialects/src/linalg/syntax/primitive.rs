//! `linalg.map`, `reduce`, `transpose` and `broadcast`, whose results follow from their inits.

use super::body::{self, Body};
use super::operands::{parse_operands, print_operands};
use crate::linalg::formula::Formula;
use crate::linalg::operands::argument_type;
use crate::support::rewriting::ensure;
use asm::{Argument, Parser, Printer, Result, Syntax};
use ir::{Attrs, Code, Op, Type, Value, join};
use ods::{Defined, Ir, OpState};
use ops::linalg::{Broadcast, Map, Reduce, Transpose};

/// The attribute that each op writes as `name = [0, 1]`.
const DIM_LISTS: [(&str, &str); 3] = [
    (Reduce::NAME, Reduce::DIMENSIONS),
    (Transpose::NAME, Transpose::PERMUTATION),
    (Broadcast::NAME, Broadcast::DIMENSIONS),
];

pub fn register(syntax: &mut Syntax) {
    syntax.op([Map::NAME, Reduce::NAME], parse_computation, print_computation);
    syntax.op([Transpose::NAME, Broadcast::NAME], parse_movement, print_movement);

    syntax.result_name(Map::NAME, |_, _| Some("mapped".into()));
    syntax.result_name(Reduce::NAME, |_, _| Some("reduced".into()));
    syntax.result_name(Transpose::NAME, |_, _| Some("transposed".into()));
    syntax.result_name(Broadcast::NAME, |_, _| Some("broadcasted".into()));
}

fn dim_list(op_name: &str) -> Option<&'static str> {
    DIM_LISTS.into_iter().find(|(own, _)| *own == op_name).map(|(_, list)| list)
}

/// `ins(…) outs(…) dimensions = [0] {attrs}`
fn parse_header(parser: &mut Parser) -> Result<()> {
    let mut result_types = parse_operands(parser)?.inits;
    result_types.retain(|ty| ty.is_tensor() && !ty.is_unranked());
    parser.add_results(&result_types);

    if let Some(list) = dim_list(parser.op_name()) {
        parser.expect(list)?;
        parser.expect("=")?;
        let dims = parser.bracketed_dense_array(Type::i64())?;
        parser.set_attr(list, dims);
    }

    parser.attr_dict()
}

fn print_header(printer: &mut Printer, op: Op) -> Option<()> {
    print_operands(printer, op)?;

    let list = dim_list(printer.ir.name(op));
    if let Some(list) = list {
        printer.text(format_args!(" {list} = [{}]", join(printer.ir.ints_attr(op, list)?, ", ")));
    }

    printer.attr_dict(op, list.as_slice());
    Some(())
}

fn parse_movement(parser: &mut Parser) -> Result<()> {
    parse_header(parser)?;
    body::build(parser, Formula::Identity)
}

fn print_movement(printer: &mut Printer, op: Op) -> Option<()> {
    ensure(body::can_be_implied(printer.ir, op))?;
    print_header(printer, op)
}

/// `{ arith.addf } header`, or `header (%a: f32, %b: f32) { body }`
fn parse_computation(parser: &mut Parser) -> Result<()> {
    if !parser.at("{") {
        parse_header(parser)?;
        let arguments = parser.list("()", parse_argument)?;
        parser.region(&arguments)?;
        return Ok(());
    }

    let mut payload = parser.within("{}", parse_payload)?;
    parse_header(parser)?;

    let Some(&output) = parser.operand_types().last() else {
        return Err(parser.op_error(Code::Arity, "expected an output"));
    };
    let name = parser.op_name();
    let mut body = Body::new(parser);
    payload.operands = payload_operands(name, &body.arguments()).into();
    payload.result_types.push(argument_type(output));

    let result = body.append(payload);
    body.finish(result);
    Ok(())
}

/// MLIR reads attributes on an argument, and drops them.
fn parse_argument(parser: &mut Parser) -> Result<Argument> {
    let argument = parser.argument()?;
    if parser.at("{") {
        parser.dictionary()?;
    }
    Ok(argument)
}

/// `name {attrs}`: the one op of the body, still without operands and results.
fn parse_payload(parser: &mut Parser) -> Result<OpState> {
    let mut payload = OpState::new(ods::built_in().op_kind(parser.keyword()?));
    payload.attrs = if parser.at("{") { parser.dictionary()? } else { Attrs::default() };
    Ok(payload)
}

/// A map's payload takes the inputs, and a reduction's takes the init before them.
fn payload_operands(op_name: &str, arguments: &[Value]) -> Vec<Value> {
    let Some((&init, inputs)) = arguments.split_last() else { return Vec::new() };
    if op_name == Map::NAME { inputs.to_vec() } else { [&[init], inputs].concat() }
}

/// The op that the whole body comes down to, if it can be written as `{ name }`.
fn payload_of(ir: &Ir, op: Op) -> Option<Op> {
    let body = ir.body(op, 0)?;
    let payload = ir.first_op(body)?;
    let terminator = ir.last_op(body)?;
    ensure(ir.next(payload) == Some(terminator) && ir.attrs(terminator).is_empty())?;

    ensure(ir.def(payload).is_some() && ir.regions(payload).is_empty())?;
    ensure(ir.results(payload).len() == 1 && ir.results(payload) == ir.operands(terminator))?;

    let operands = ir.operands(payload);
    ensure(!operands.is_empty() && operands == payload_operands(ir.name(op), ir.args(body)))?;
    Some(payload)
}

fn print_computation(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;

    if let Some(payload) = payload_of(ir, op) {
        printer.text(format_args!(" {{ {}", ir.name(payload)));
        printer.attr_dict(payload, &[]);
        printer.text(" }");
        return print_header(printer, op);
    }

    print_header(printer, op)?;
    let region = *ir.regions(op).first()?;
    let arguments = ir.args(ir.entry(region)?);

    let outer_indent = printer.indent.len();
    printer.indent.push_str(printer.indent_step);
    printer.newline();

    printer.text("(");
    printer.arguments(arguments);
    printer.text(") ");
    printer.region(region, false, None);

    printer.indent.truncate(outer_indent);
    Some(())
}
