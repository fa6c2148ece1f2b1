//! The hand-written syntax of LLVM's instructions.

use super::types::{member, struct_item};
use crate::prelude::*;
use crate::support::directives::{Arguments, lists, names, parse_target, print_target};
use asm::{Error, Parts};

/// Among the constant indices of a `getelementptr`, stands for the next operand.
pub const DYNAMIC_INDEX: i64 = i32::MIN as i64;

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.format(
        "llvm.alloca",
        "(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:` functional-type(operands, results)",
    );
    syntax.format("llvm.icmp llvm.fcmp", "custom<Quoted>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)");
    syntax.op("llvm.landingpad", parse_landing_pad, print_landing_pad);
    syntax.directive("llvm.GEPIndices", parse_indices, print_indices);
    syntax.directive("llvm.InsertExtractValueElementType", member_type, |_, _, _| Some(()));
    syntax.directive("llvm.ShuffleType", shuffled_type, |_, _, _| Some(()));
    syntax.directive("llvm.IndirectBrOpSucessors", parse_targets, print_targets);
    syntax.infer("llvm.cmpxchg", |_, parts| {
        parts.set_type("res", struct_item("", &[parts.ty("val")?, Type::i1()]).into_type())
    });
    syntax.directive("llvm.SwitchOpCases", parse_cases, print_cases);
    syntax.plain_operands("llvm.switch", "caseOperands");
}

fn parse_landing_pad(p: &mut Parser) -> Result<()> {
    if p.eat("cleanup") {
        p.set_attr("cleanup", Attr::unit());
    }
    while p.eat("(") {
        p.eat_any(&["catch", "filter"]).ok_or_else(|| p.expected("`catch` or `filter`"))?;
        let (operands, types) = p.typed_operands()?;
        p.resolve_each(&operands, &types)?;
        p.expect(")")?;
    }
    p.attr_dict()?;
    p.colon_type().map(|ty| p.add_results(&[ty]))
}

fn print_landing_pad(p: &mut Printer, op: Op) -> Option<()> {
    p.text(if p.ir.attr(op, "cleanup").is_some() { " cleanup" } else { "" });
    for &clause in p.ir.operands(op) {
        let (ty, name) = (p.ir.ty(clause), p.value_name(clause));
        p.text(format_args!(" ({} {name} : {ty})", if ty.is("llvm.array") { "filter" } else { "catch" }));
    }
    p.attr_dict(op, &["cleanup"]);
    p.text(format!(" : {}", p.type_list(p.ir.results(op))));
    Some(())
}

fn parse_indices(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let indices = p.separated(|p| match p.at_operand() {
        true => parts.add_operands("dynamicIndices", &[p.operand()?]).map(|()| DYNAMIC_INDEX),
        false => p.integer(),
    })?;
    p.set_attr("rawConstantIndices", Attr::i32_array(&indices));
    Ok(())
}

fn print_indices(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let mut values = p.ir.group(op, "dynamicIndices").iter();
    let spell = |index: i64| {
        if index == DYNAMIC_INDEX { values.next().map(|&value| p.value_name(value)) } else { Some(index.to_string()) }
    };
    let indices: Vec<String> =
        p.ir.ints_attr(op, "rawConstantIndices")?.into_iter().map(spell).collect::<Option<_>>()?;
    p.text(indices.join(", "));
    Some(())
}

fn member_type(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [part, container] = names(arguments);
    let mut ty = parts.ty(container)?;
    for position in p.attrs().get("position").and_then(Attr::to_ints).unwrap_or_default() {
        let complaint = || p.op_error(Code::ShapeMismatch, format!("`{ty}` has no member {position}"));
        ty = member(ty, position).ok_or(Error::Unsupported)?.ok_or_else(complaint)?;
    }
    parts.set_type(part, ty)
}

fn shuffled_type(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let length = p.attrs().get("mask").and_then(Attr::as_dense_array).map_or(0, <[i64]>::len);
    parts.set_type("res", parts.ty("v1")?.with_dims(&[length as i64]))
}

fn parse_cases(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let flag = Some(parts.ty("value")?).filter(|ty| ty.is_int()).ok_or(Error::Unsupported)?;
    let cases =
        p.list("[]", |p| Ok((p.integer()?, p.expect(":").and_then(|()| parse_target(p, parts, "caseOperands"))?)))?;
    let (values, sizes): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    if !values.is_empty() {
        let ty = Type::vector(&[values.len() as i64], &[], flag);
        p.set_attr("case_values", Attr::dense(Dense::from_ints(ty, &values)));
    }
    p.set_attr("case_operand_segments", Attr::i32_array(&sizes));
    Ok(())
}

fn print_cases(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let targets = p.ir.successors(op).iter().skip(1).zip(lists(p.ir, op, "caseOperands", "case_operand_segments")?);
    p.text("[");
    p.separated(
        p.ir.ints_attr(op, "case_values").unwrap_or_default().into_iter().zip(targets),
        |p, (value, (&block, operands))| {
            p.text(format_args!("{value}: "));
            print_target(p, block, operands);
        },
    );
    p.text("]");
    Some(())
}

fn parse_targets(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let sizes = p.list("[]", |p| parse_target(p, parts, "succOperands"))?;
    p.set_attr("indbr_operand_segments", Attr::i32_array(&sizes));
    Ok(())
}

fn print_targets(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let targets = p.ir.successors(op).iter().zip(lists(p.ir, op, "succOperands", "indbr_operand_segments")?);
    p.text("[");
    p.separated(targets, |p, (&block, operands)| print_target(p, block, operands));
    p.text("]");
    Some(())
}
