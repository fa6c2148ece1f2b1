//! WebAssembly in SSA form. A function's arguments are references to locals, and its type has the values in them.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::function;
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Attrs, Code, DialectItem, Op, Type};
use ops::wasmssa::{Func, Global, ImportGlobal, Local, LocalGet, LocalTee};

const LOCAL: &str = "wasmssa.local";
const ELEMENT: &str = "elementType";

pub(crate) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op(Func::NAME, parse_function, print_function);
    syntax.format(Global::NAME, "(`exported` $exported^)? $sym_name $type (`mutable` $isMutable^)? `:` $initializer");
    syntax
        .format(ImportGlobal::NAME, "$importName `from` $moduleName `as` $sym_name (`mutable` $isMutable^)? `:` $type");
    syntax.directive("wasmssa.ElseRegion", parse_else, print_else);

    syntax.infer(Local::NAME, infer_local);
    syntax.infer([LocalGet::NAME, LocalTee::NAME], infer_content);
}

fn local_of(element: Type) -> Type {
    let parameters = Attrs::from_iter([(ELEMENT, Attr::of_type(element))]);
    DialectItem::exact(LOCAL, format!("wasmssa<local ref to {element}>"), parameters).into_type()
}

fn infer_local(parser: &mut Parser, parts: &mut Parts) -> Result<()> {
    let element = parser.attrs().get(Local::TYPE).and_then(Attr::as_type).ok_or(Error::Unsupported)?;
    parts.set_type(Local::RESULT, local_of(element))
}

fn infer_content(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let element = parts.ty(LocalGet::LOCAL_VAR)?.type_param(ELEMENT).ok_or(Error::Unsupported)?;
    parts.set_type(LocalGet::RESULT, element)
}

/// `exported @name(%a: !wasmssa<local ref to i32>) -> i32 attributes {…} {…}`.
fn parse_function(parser: &mut Parser) -> Result<()> {
    if parser.eat("exported") {
        parser.set_attr(Func::EXPORTED, Attr::unit());
    }
    function::parse_symbol(parser)?;

    let start = parser.offset();
    let signature = function::parse_signature(parser, false)?;
    let inputs: Option<Vec<Type>> = signature.inputs.iter().map(|local| local.type_param(ELEMENT)).collect();
    let complaint = || parser.error_from(start, Code::InvalidType, format!("each argument must be a `!{LOCAL}`"));
    let ty = Type::function(&inputs.ok_or_else(complaint)?, &signature.results);
    parser.set_attr(Func::FUNCTION_TYPE, Attr::of_type(ty));

    parser.attr_dict_with_keyword()?;
    function::parse_body(parser, &signature.arguments)
}

fn print_function(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let (inputs, results) = ir.attr(op, Func::FUNCTION_TYPE)?.as_type()?.as_function()?;
    let locals: Vec<Type> = inputs.iter().copied().map(local_of).collect();

    if ir.attr(op, Func::EXPORTED).is_some() {
        printer.text(" exported");
    }
    function::print_symbol(printer, op)?;
    function::print_signature(printer, op, &locals, results, false);

    let placed = [function::SIGNATURE_ATTRS, &[Func::FUNCTION_TYPE, Func::EXPORTED]].concat();
    printer.prefixed_attr_dict(" attributes", op, &placed);
    function::print_body(printer, op);
    Some(())
}

/// An optional `else {…}`.
fn parse_else(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [name] = names(arguments);
    if parser.eat("else") { parts.add_region(name, parser.region(&[])?) } else { Ok(()) }
}

fn print_else(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    if printer.ir.body(op, 1).is_some() {
        printer.text("else ");
        printer.region(printer.ir.regions(op)[1], true, None);
    }
    Some(())
}
