//! The hand-written syntax of LLVM's instructions.

use super::types::{ARRAY, Member, member, struct_item};
use crate::Registry;
use crate::support::directives::{Arguments, case_values, lists, names, parse_target, print_target};
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Code, Op, Type};
use ops::TypedOp;
use ops::llvm::{
    Alloca, Cmpxchg, Extractvalue, Fcmp, Getelementptr, Icmp, Indirectbr, Landingpad, Shufflevector, Switch,
};

/// Among the constant indices of a `getelementptr`, stands for the next operand.
pub const DYNAMIC_INDEX: i64 = i32::MIN as i64;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.format(
        Alloca::NAME,
        "(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:` functional-type(operands, results)",
    );
    syntax.format([Icmp::NAME, Fcmp::NAME], "custom<Quoted>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)");
    syntax.op(Landingpad::NAME, parse_landing_pad, print_landing_pad);
    syntax.infer(Cmpxchg::NAME, infer_exchanged);
    syntax.plain_operands(Switch::NAME, Switch::CASE_OPERANDS);

    syntax.directive("llvm.GEPIndices", parse_indices, print_indices);
    syntax.directive("llvm.SwitchOpCases", parse_cases, print_cases);
    syntax.directive("llvm.IndirectBrOpSucessors", parse_targets, print_targets);

    // These stand for no text.
    syntax.directive("llvm.InsertExtractValueElementType", infer_member_type, |_, _, _| Some(()));
    syntax.directive("llvm.ShuffleType", infer_shuffled_type, |_, _, _| Some(()));
}

/// `cleanup (catch %a : A) (filter %b : B) : type`.
fn parse_landing_pad(parser: &mut Parser) -> Result<()> {
    if parser.eat("cleanup") {
        parser.set_attr(Landingpad::CLEANUP, Attr::unit());
    }

    while parser.eat("(") {
        parser.eat_any(&["catch", "filter"]).ok_or_else(|| parser.expected("`catch` or `filter`"))?;
        let (operands, types) = parser.typed_operands()?;
        parser.resolve_each(&operands, &types)?;
        parser.expect(")")?;
    }

    parser.attr_dict()?;
    let ty = parser.colon_type()?;
    parser.add_results(&[ty]);
    Ok(())
}

fn print_landing_pad(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let pad = Landingpad::cast(ir, op)?;
    if pad.cleanup(ir) {
        printer.text(" cleanup");
    }

    for &clause in pad.operands(ir) {
        let ty = ir.ty(clause);
        let keyword = if ty.is(ARRAY) { "filter" } else { "catch" };
        printer.text(format!(" ({keyword} {} : {ty})", printer.value_name(clause)));
    }

    printer.attr_dict(op, &[Landingpad::CLEANUP]);
    printer.text(format_args!(" : {}", pad.res_type(ir)));
    Some(())
}

/// The old value, and whether the exchange took place.
fn infer_exchanged(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let pair = struct_item("", &[parts.ty(Cmpxchg::VAL)?, Type::i1()]);
    parts.set_type(Cmpxchg::RES, pair.into_type())
}

/// `%i, 0, 2`.
fn parse_indices(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let indices = parser.separated(|parser| {
        if !parser.at_operand() {
            return parser.integer();
        }
        parts.add_operands(Getelementptr::DYNAMIC_INDICES, &[parser.operand()?])?;
        Ok(DYNAMIC_INDEX)
    })?;

    parser.set_attr(Getelementptr::RAW_CONSTANT_INDICES, Attr::i32_array(&indices));
    Ok(())
}

fn print_indices(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let pointer = Getelementptr::cast(ir, op)?;
    let mut values = pointer.dynamic_indices(ir).iter();

    let mut indices = Vec::new();
    for &index in pointer.raw_constant_indices(ir)? {
        indices.push(if index == DYNAMIC_INDEX { printer.value_name(*values.next()?) } else { index.to_string() });
    }

    printer.text(indices.join(", "));
    Some(())
}

fn infer_member_type(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [part, container] = names(arguments);
    let mut ty = parts.ty(container)?;

    for position in parser.attrs().get(Extractvalue::POSITION).and_then(Attr::to_ints).unwrap_or_default() {
        ty = match member(ty, position) {
            Member::Of(member) => member,
            Member::Absent => {
                return Err(parser.op_error(Code::ShapeMismatch, format!("`{ty}` has no member {position}")));
            }
            Member::Unknown => return Err(Error::Unsupported),
        };
    }
    parts.set_type(part, ty)
}

fn infer_shuffled_type(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let length = parser.attrs().get(Shufflevector::MASK).and_then(Attr::as_dense_array).map_or(0, <[i64]>::len);
    parts.set_type(Shufflevector::RES, parts.ty(Shufflevector::V1)?.with_dims(&[length as i64]))
}

/// `[1: ^one(%a : A), 2: ^two]`.
fn parse_cases(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let selector = parts.ty(Switch::VALUE)?;
    if !selector.is_int() {
        return Err(Error::Unsupported);
    }

    let mut values = Vec::new();
    let lengths = parser.list("[]", |parser| {
        values.push(parser.integer()?);
        parser.expect(":")?;
        parse_target(parser, parts, Switch::CASE_OPERANDS)
    })?;

    if !values.is_empty() {
        parser.set_attr(Switch::CASE_VALUES, case_values(selector, &values));
    }
    parser.set_attr(Switch::CASE_OPERAND_SEGMENTS, Attr::i32_array(&lengths));
    Ok(())
}

fn print_cases(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = printer.ir;
    let switch = Switch::cast(ir, op)?;
    let values = switch.case_values(ir).unwrap_or_default();
    let operands = lists(ir, op, Switch::CASE_OPERANDS, Switch::CASE_OPERAND_SEGMENTS)?;
    let targets = switch.case_destinations(ir).iter().zip(operands);

    printer.text("[");
    printer.separated(values.into_iter().zip(targets), |printer, (value, (&block, operands))| {
        printer.text(format_args!("{value}: "));
        print_target(printer, block, operands);
    });
    printer.text("]");
    Some(())
}

/// `[^one(%a : A), ^two]`.
fn parse_targets(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let lengths = parser.list("[]", |parser| parse_target(parser, parts, Indirectbr::SUCC_OPERANDS))?;
    parser.set_attr(Indirectbr::INDBR_OPERAND_SEGMENTS, Attr::i32_array(&lengths));
    Ok(())
}

fn print_targets(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let operands = lists(printer.ir, op, Indirectbr::SUCC_OPERANDS, Indirectbr::INDBR_OPERAND_SEGMENTS)?;
    let targets = printer.ir.successors(op).iter().zip(operands);

    printer.text("[");
    printer.separated(targets, |printer, (&block, operands)| print_target(printer, block, operands));
    printer.text("]");
    Some(())
}
