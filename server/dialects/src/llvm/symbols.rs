//! The syntax of functions, globals and aliases.

use super::keywords;
use super::types::{Signature, VOID, string_type};
use crate::Registry;
use crate::support::directives::Arguments;
use crate::support::function;
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Code, Op};
use ops::TypedOp;
use ops::llvm::{Func, MlirAlias, MlirGlobal};

const FUNCTION_KEYWORDS: [&str; 4] = [Func::LINKAGE, Func::VISIBILITY_, Func::UNNAMED_ADDR, Func::CCONV];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op(Func::NAME, parse_function, print_function);
    syntax.ends_with_body(Func::NAME);
    syntax.format(
        MlirGlobal::NAME,
        "custom<Keywords>($linkage, $visibility_, $unnamed_addr, $thread_local_, $constant) custom<Symbol>($sym_name)
         `` `(` ($value^)? `)` (`comdat` `(` $comdat^ `)`)? attr-dict custom<GlobalType>($global_type)
         custom<Initializer>($initializer)",
    );
    syntax.format(
        MlirAlias::NAME,
        "custom<Keywords>($linkage, $visibility_, $thread_local_, $unnamed_addr) custom<Symbol>($sym_name) attr-dict
         `:` $alias_type $initializer",
    );

    syntax.directive("llvm.GlobalType", parse_global_type, print_global_type);
    syntax.directive("llvm.Initializer", parse_initializer, print_initializer);
}

fn parse_function(parser: &mut Parser) -> Result<()> {
    keywords::parse(parser, &FUNCTION_KEYWORDS);
    let name = parser.symbol_name()?;
    parser.set_attr(Func::SYM_NAME, Attr::string(&name));

    let function::Signature { arguments, inputs, mut results, variadic } = function::parse_signature(parser, true)?;
    if results.len() > 1 {
        let message = format!("an LLVM function has at most one result, not {}", results.len());
        return Err(parser.op_error(Code::Arity, message));
    }
    results.retain(|ty| !ty.is(VOID));
    let ty = Signature { inputs, results, variadic }.item().into_type();
    parser.set_attr(Func::FUNCTION_TYPE, Attr::of_type(ty));

    if parser.eat("vscale_range") {
        let [low, high] = parser.list("()", Parser::integer)?[..] else { return Err(Error::Unsupported) };
        let bounds = format!("minRange = {low} : i32, maxRange = {high} : i32");
        parser.set_attr(Func::VSCALE_RANGE, keywords::bracketed_attr("llvm.vscale_range", &bounds));
    }
    if parser.eat("comdat") {
        let selector = parser.within("()", Parser::attr)?;
        parser.set_attr(Func::COMDAT, selector);
    }

    parser.attr_dict_with_keyword()?;
    function::parse_body(parser, &arguments)
}

fn print_function(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let Signature { inputs, results, variadic } = Signature::of_function(ir, op)?;

    let keywords = keywords::text(ir, op, &FUNCTION_KEYWORDS)?;
    if !keywords.is_empty() {
        printer.text(format_args!(" {keywords}"));
    }
    printer.text(format_args!(" {}", Attr::symbol(&ir.symbol_name(op)?)));
    function::print_signature(printer, op, &inputs, &results, variadic);

    let in_signature = [Func::SYM_NAME, Func::FUNCTION_TYPE, Func::ARG_ATTRS, Func::RES_ATTRS];
    printer.prefixed_attr_dict(" attributes", op, &[in_signature, FUNCTION_KEYWORDS].concat());
    function::print_body(printer, op);
    Some(())
}

/// A string's type goes without saying.
fn parse_global_type(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let ty = match parser.attrs().get(MlirGlobal::VALUE).and_then(string_type) {
        Some(implied) if !parser.at(":") => implied,
        _ => parser.colon_type()?,
    };

    parser.set_attr(MlirGlobal::GLOBAL_TYPE, Attr::of_type(ty));
    Ok(())
}

fn print_global_type(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ty = MlirGlobal::cast(printer.ir, op)?.global_type(printer.ir)?;
    printer.text(format_args!(": {ty}"));
    Some(())
}

/// Unlike a region in a declarative format, it gets no implied block or terminator, so `{}` is no initializer at all.
fn parse_initializer(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    if !parser.at("{") {
        return Ok(());
    }

    let region = parser.region(&[])?;
    parts.add_region("initializer", region)
}

fn print_initializer(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    if printer.ir.body(op, 0).is_some() {
        printer.region(printer.ir.regions(op)[0], true, None);
    }
    Some(())
}
