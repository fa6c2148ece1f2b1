//! Calls, and the operand bundles that they may carry.

use crate::prelude::*;
use crate::support::directives::{Arguments, lists, names};
use crate::support::function;
use asm::Parts;

macro_rules! with_signature {
    ($head:literal, $operands:literal, $result:literal) => {
        concat!(
            $head,
            " (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? attr-dict",
            " `:` custom<CallTypes>(type($",
            $operands,
            "), type($",
            $result,
            "), $arg_attrs, $res_attrs)"
        )
    };
}

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.format(
        "llvm.call",
        with_signature!(
            "custom<Keywords>($CConv, $TailCallKind) custom<Callee>($callee) (`vararg` `(` $var_callee_type^ `)`)?",
            "callee_operands",
            "result"
        ),
    );
    syntax.format(
        "llvm.invoke",
        with_signature!(
            "custom<Keywords>($CConv) custom<Callee>($callee)
         `to` $normalDest (`(` $normalDestOperands^ `:` type($normalDestOperands) `)`)?
         `unwind` $unwindDest (`(` $unwindDestOperands^ `:` type($unwindDestOperands) `)`)?
         (`vararg` `(` $var_callee_type^ `)`)?",
            "callee_operands",
            "result"
        ),
    );
    syntax.format("llvm.call_intrinsic", with_signature!("$intrin `(` $args `)`", "args", "results"));
    syntax.directive("llvm.Callee", parse_callee, print_callee);
    syntax.directive("llvm.CallTypes", parse_types, print_types);
    syntax.directive("llvm.OpBundles", parse_bundles, print_bundles);
}

/// `@f(%a)` or `%pointer(%a)`.
fn parse_callee(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    if p.at_operand() {
        parts.add_operands("callee_operands", &[p.operand()?])?;
    } else {
        p.symbol_name().map(|name| p.set_attr("callee", Attr::symbol(&name)))?;
    }
    parts.add_operands("callee_operands", &p.operands_in("()")?)
}

/// The pointer that is called, if any, and the arguments.
fn split_callee<'a>(ir: &'a Ir, op: Op, group: &str) -> Option<(&'a [Value], &'a [Value])> {
    ir.group(op, group).split_at_checked(usize::from(group != "args" && ir.attr(op, "callee").is_none()))
}

fn print_callee(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let (pointer, arguments) = split_callee(p.ir, op, "callee_operands")?;
    let callee = p.ir.attr(op, "callee").map_or(p.value_list(pointer), Attr::to_string);
    p.text(format!("{callee}({})", p.value_list(arguments)));
    Some(())
}

fn parse_types(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [operands, result] = names(arguments);
    if !p.at("(") {
        parts.add_types(operands, &[p.ty()?])?;
        p.expect(",")?;
    }
    let signature = function::parse_signature(p, false)?;
    parts.add_types(operands, &signature.inputs)?;
    parts.add_types(result, &signature.results)
}

fn print_types(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let (ir, results) = (p.ir, p.ir.result_types(op));
    let (pointer, arguments) = split_callee(ir, op, arguments[0].name())?;
    pointer.iter().for_each(|&pointer| p.text(format_args!("{}, ", ir.ty(pointer))));
    function::print_signature(p, op, &ir.types(arguments), &results, false);
    p.text(if results.is_empty() { " -> ()" } else { "" });
    Some(())
}

/// `["tag"(%a : A), …]`.
fn parse_bundles(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let bundle = |p: &mut Parser| {
        let tag = Attr::string(&p.string()?);
        let (operands, types) = p.within("()", Parser::typed_operands)?;
        parts.add_operands("op_bundle_operands", &operands)?;
        parts.add_types("op_bundle_operands", &types).map(|()| (tag, types.len() as i64))
    };
    let (tags, sizes): (Vec<_>, Vec<_>) =
        if p.at("[") { p.list("[]", bundle)? } else { Vec::new() }.into_iter().unzip();
    if !tags.is_empty() {
        p.set_attr("op_bundle_tags", Attr::array(tags));
        p.set_attr("op_bundle_sizes", Attr::i32_array(&sizes));
    }
    Ok(())
}

fn print_bundles(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let tags = p.ir.attr(op, "op_bundle_tags")?.as_array()?;
    p.text("[");
    p.separated(tags.iter().zip(lists(p.ir, op, "op_bundle_operands", "op_bundle_sizes")?), |p, (tag, values)| {
        p.text(format_args!("{tag}("));
        p.typed_values(values);
        p.text(")");
    });
    p.text("]");
    Some(())
}
