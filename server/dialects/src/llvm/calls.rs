//! The syntax of calls, and of the operand bundles that they may carry.

use crate::Registry;
use crate::support::directives::{Arguments, lists, names};
use crate::support::function;
use asm::{Parser, Parts, Printer, Result};
use ir::{Attr, Op, Value};
use ods::{Defined, Ir};
use ops::llvm::{Call, CallIntrinsic, Invoke};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    let call = "custom<Keywords>($CConv, $TailCallKind) custom<Callee>($callee) (`vararg` `(` $var_callee_type^ `)`)?";
    syntax.format(Call::NAME, with_signature(call, Call::CALLEE_OPERANDS, Call::RESULT));

    let invoke = "custom<Keywords>($CConv) custom<Callee>($callee)
        `to` $normalDest (`(` $normalDestOperands^ `:` type($normalDestOperands) `)`)?
        `unwind` $unwindDest (`(` $unwindDestOperands^ `:` type($unwindDestOperands) `)`)?
        (`vararg` `(` $var_callee_type^ `)`)?";
    syntax.format(Invoke::NAME, with_signature(invoke, Invoke::CALLEE_OPERANDS, Invoke::RESULT));

    let intrinsic = "$intrin `(` $args `)`";
    syntax.format(CallIntrinsic::NAME, with_signature(intrinsic, CallIntrinsic::ARGS, CallIntrinsic::RESULTS));

    syntax.directive("llvm.Callee", parse_callee, print_callee);
    syntax.directive("llvm.CallTypes", parse_types, print_types);
    syntax.directive("llvm.OpBundles", parse_bundles, print_bundles);
}

/// The format of a call that starts with `head`. It is leaked, since the registry lasts as long as the process.
fn with_signature(head: &str, operands: &str, result: &str) -> &'static str {
    let format = format!(
        "{head} (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? attr-dict
         `:` custom<CallTypes>(type(${operands}), type(${result}), $arg_attrs, $res_attrs)"
    );
    format.leak()
}

/// `@f(%a)` or `%pointer(%a)`.
fn parse_callee(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    if parser.at_operand() {
        parts.add_operands(Call::CALLEE_OPERANDS, &[parser.operand()?])?;
    } else {
        let name = parser.symbol_name()?;
        parser.set_attr(Call::CALLEE, Attr::symbol(&name));
    }

    parts.add_operands(Call::CALLEE_OPERANDS, &parser.operands_in("()")?)
}

/// The pointer that is called, if any, and the arguments.
fn split_callee<'a>(ir: &'a Ir, op: Op, group: &str) -> Option<(Option<Value>, &'a [Value])> {
    let operands = ir.group(op, group);
    if group == CallIntrinsic::ARGS || ir.attr(op, Call::CALLEE).is_some() {
        return Some((None, operands));
    }

    let (&pointer, arguments) = operands.split_first()?;
    Some((Some(pointer), arguments))
}

fn print_callee(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let (pointer, arguments) = split_callee(printer.ir, op, Call::CALLEE_OPERANDS)?;
    let callee = match pointer {
        Some(pointer) => printer.value_name(pointer),
        None => printer.ir.attr(op, Call::CALLEE)?.to_string(),
    };

    printer.text(format!("{callee}({})", printer.value_list(arguments)));
    Some(())
}

/// `(A {attrs}) -> R`, after the type of the pointer if the call is indirect.
fn parse_types(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [operands, result] = names(arguments);
    if !parser.at("(") {
        parts.add_types(operands, &[parser.ty()?])?;
        parser.expect(",")?;
    }

    let signature = function::parse_signature(parser, false)?;
    parts.add_types(operands, &signature.inputs)?;
    parts.add_types(result, &signature.results)
}

fn print_types(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ir = printer.ir;
    let [operands] = names(arguments);
    let (pointer, arguments) = split_callee(ir, op, operands)?;
    if let Some(pointer) = pointer {
        printer.text(format_args!("{}, ", ir.ty(pointer)));
    }

    let results = ir.result_types(op);
    function::print_signature(printer, op, &ir.types(arguments), &results, false);
    printer.text(if results.is_empty() { " -> ()" } else { "" });
    Some(())
}

/// `["tag"(%a : A), …]`.
fn parse_bundles(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    if !parser.at("[") {
        return Ok(());
    }

    let mut tags = Vec::new();
    let mut lengths = Vec::new();
    parser.list("[]", |parser| {
        tags.push(Attr::string(&parser.string()?));
        let (operands, types) = parser.within("()", Parser::typed_operands)?;
        lengths.push(types.len() as i64);

        parts.add_operands(Call::OP_BUNDLE_OPERANDS, &operands)?;
        parts.add_types(Call::OP_BUNDLE_OPERANDS, &types)
    })?;

    if !tags.is_empty() {
        parser.set_attr(Call::OP_BUNDLE_TAGS, Attr::array(tags));
        parser.set_attr(Call::OP_BUNDLE_SIZES, Attr::i32_array(&lengths));
    }
    Ok(())
}

fn print_bundles(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let tags = printer.ir.attr(op, Call::OP_BUNDLE_TAGS)?.as_array()?;
    let bundles = lists(printer.ir, op, Call::OP_BUNDLE_OPERANDS, Call::OP_BUNDLE_SIZES)?;

    printer.text("[");
    printer.separated(tags.iter().zip(bundles), |printer, (tag, values)| {
        printer.text(format_args!("{tag}("));
        printer.typed_values(values);
        printer.text(")");
    });
    printer.text("]");
    Some(())
}
