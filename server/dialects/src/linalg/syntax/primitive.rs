//! `linalg.map`, `reduce`, `transpose` and `broadcast`, whose results follow from their inits.

use super::body::{self, Body};
use super::{parse_operands, print_operands};
use crate::linalg::structured;
use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    let names = "linalg.map linalg.reduce linalg.transpose linalg.broadcast";
    registry.syntax.op(names, parse, print);
    registry.syntax.result_name(names, |ir, op| {
        let name = match ir.name(op) {
            "linalg.map" => "mapped",
            "linalg.reduce" => "reduced",
            "linalg.transpose" => "transposed",
            _ => "broadcasted",
        };
        Some(name.to_owned())
    });
}

fn list_name(op_name: &str) -> Option<&'static str> {
    match op_name {
        "linalg.map" => None,
        "linalg.transpose" => Some("permutation"),
        _ => Some("dimensions"),
    }
}

fn only_moves(op_name: &str) -> bool {
    matches!(op_name, "linalg.transpose" | "linalg.broadcast")
}

/// The operands of the one op in a body that is written as `{ name }`.
fn payload_operands(op_name: &str, arguments: &[Value]) -> Option<Vec<Value>> {
    let (&init, inputs) = arguments.split_last()?;
    Some(if op_name == "linalg.map" { inputs.to_vec() } else { [&[init], inputs].concat() })
}

fn parse(p: &mut Parser) -> Result<()> {
    let name = p.op_name();
    let short_body = |p: &mut Parser| {
        let name = p.keyword()?.to_owned();
        Ok((name, if p.at("{") { p.dictionary()? } else { Attrs::default() }))
    };
    let payload = if p.at("{") && !only_moves(name) { Some(p.within("{}", short_body)?) } else { None };
    let (_, inits) = parse_operands(p)?;
    let results: Vec<Type> = inits.iter().copied().filter(|ty| ty.is_tensor() && !ty.is_unranked()).collect();
    p.add_results(&results);
    if let Some(list) = list_name(name) {
        p.expect(list)?;
        p.expect("=")?;
        p.bracketed_dense_array(Type::i64()).map(|numbers| p.set_attr(list, numbers))?;
    }
    p.attr_dict()?;
    if only_moves(name) {
        return body::build(p, "0");
    }
    let Some((payload, attrs)) = payload else {
        let arguments = p.list("()", |p| {
            let argument = p.argument()?;
            if p.at("{") { p.dictionary().map(|_| argument) } else { Ok(argument) }
        })?;
        return p.region(&arguments).map(drop);
    };
    let Some(&output) = p.operand_types().last() else { return Err(p.op_error(Code::Arity, "expected an output")) };
    let mut body = Body::new(p);
    let operands = payload_operands(name, &body.arguments()).unwrap_or_default();
    let result = body.with_attrs(&payload, &operands, structured::element(output), attrs);
    body.finish(result);
    Ok(())
}

/// The op that the whole body comes down to, if it can be written as `{ name }`.
fn payload(ir: &Ir, op: Op) -> Option<Op> {
    let body = ir.body(op, 0)?;
    let (first, last) = (ir.first_op(body)?, ir.last_op(body)?);
    let is_alone =
        ir.next(first) == Some(last) && ir.results(first) == ir.operands(last) && ir.regions(first).is_empty();
    let is_plain = ir.results(first).len() == 1 && ir.attrs(last).is_empty() && ir.def(first).is_some();
    let takes_arguments = ir.operands(first) == payload_operands(ir.name(op), ir.args(body))?;
    (is_alone && is_plain && takes_arguments && !ir.operands(first).is_empty()).then_some(first)
}

fn print(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let name = ir.name(op);
    if only_moves(name) && !super::can_imply_body(ir, op) {
        return None;
    }

    let payload = payload(ir, op);
    if let Some(payload) = payload {
        p.text(format_args!(" {{ {}", ir.name(payload)));
        p.attr_dict(payload, &[]);
        p.text(" }");
    }
    print_operands(p, op)?;
    if let Some(list) = list_name(name) {
        p.text(format_args!(" {list} = [{}]", join(ir.ints_attr(op, list)?, ", ")));
    }
    p.attr_dict(op, list_name(name).as_slice());
    if payload.is_none() && !only_moves(name) {
        p.indent.push_str(p.indent_step);
        p.newline();
        p.text("(");
        p.arguments(ir.args(ir.body(op, 0)?));
        p.text(") ");
        p.region(ir.regions(op)[0], false, None);
        p.indent.truncate(p.indent.len() - p.indent_step.len());
    }
    Some(())
}
