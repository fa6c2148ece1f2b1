//! Kernels, the memory that they are given, and the ops that run inside them.

use crate::Registry;
use crate::support::directives::{Arguments, read_case};
use crate::support::function;
use crate::support::newer::{BARRIER_SCOPE, FENCED_SPACES};
use asm::{Argument, Error, Parser, Parts, Printer, Result, TokenKind};
use ir::{Attr, Attrs, DialectItem, Op, Type, Value};
use ods::Defined;
use ops::gpu::{AllReduce, Barrier, Binary, Func, WarpExecuteOnLane0};

/// How many of the body's further arguments are workgroup memory. The rest are private.
pub const WORKGROUP_COUNT: &str = "workgroup_attributions";
/// Marks a function that can be launched.
const KERNEL: &str = "gpu.kernel";
const SCOPE_ENUM: &str = "gpu.barrier_scope";
const DEFAULT_HANDLER: &str = "gpu.select_object";

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op(Barrier::NAME, parse_barrier, print_barrier);
    syntax.op(Func::NAME, parse_function, print_function);
    syntax.format(
        WarpExecuteOnLane0::NAME,
        "`(` $laneid `)` `` `[` $warp_size `]` (`args` `(` $args^ `:` type($args) `)`)?
         custom<ArrowTypes>(type($results)) $warpRegion attr-dict",
    );
    syntax.directive("gpu.AllReduceOperation", parse_reduction, print_reduction);
    syntax.directive("gpu.OffloadingHandler", parse_handler, print_handler);
}

/// `workgroup(%a : A) private(%b : B)`, which become further arguments of the body.
pub fn parse_attributions(parser: &mut Parser, arguments: &mut Vec<Argument>) -> Result<()> {
    let workgroup = parse_attribution_list(parser, "workgroup", Func::WORKGROUP_ATTRIB_ATTRS)?;
    parser.set_attr(WORKGROUP_COUNT, Attr::int(Type::i64(), workgroup.len() as i64));

    arguments.extend(workgroup);
    arguments.extend(parse_attribution_list(parser, "private", Func::PRIVATE_ATTRIB_ATTRS)?);
    Ok(())
}

/// The dictionaries that follow the arguments go into the attribute `attr`.
fn parse_attribution_list(parser: &mut Parser, keyword: &str, attr: &str) -> Result<Vec<Argument>> {
    if !parser.eat(keyword) {
        return Ok(Vec::new());
    }

    let mut dictionaries = Vec::new();
    let arguments = parser.list("()", |parser| {
        let argument = parser.argument()?;
        dictionaries.push(function::optional_dictionary(parser)?);
        Ok(argument)
    })?;

    function::set_dictionaries(parser, attr, dictionaries);
    Ok(arguments)
}

pub fn print_attributions(printer: &mut Printer, op: Op, arguments: &[Value]) -> Option<()> {
    let workgroup_count = printer.ir.int_attr(op, WORKGROUP_COUNT).unwrap_or(0);
    let (workgroup, private) = arguments.split_at_checked(workgroup_count as usize)?;

    for (keyword, values) in [("workgroup", workgroup), ("private", private)] {
        if !values.is_empty() {
            printer.text(format_args!(" {keyword}("));
            printer.arguments(values);
            printer.text(")");
        }
    }
    Some(())
}

fn parse_function(parser: &mut Parser) -> Result<()> {
    function::parse_symbol(parser)?;
    let mut signature = function::parse_signature(parser, false)?;
    parser.set_attr(Func::FUNCTION_TYPE, Attr::of_type(Type::function(&signature.inputs, &signature.results)));

    parse_attributions(parser, &mut signature.arguments)?;
    if parser.eat("kernel") {
        parser.set_attr(KERNEL, Attr::unit());
    }

    parser.attr_dict_with_keyword()?;
    parser.region(&signature.arguments)?;
    Ok(())
}

fn print_function(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let (inputs, results) = function::signature(ir, op)?;
    let attributions = ir.args(ir.body(op, 0)?).get(inputs.len()..)?;

    printer.text(format_args!(" {}", Attr::symbol(&ir.symbol_name(op)?)));
    function::print_signature(printer, op, inputs, results, false);
    print_attributions(printer, op, attributions)?;
    if ir.attr(op, KERNEL).is_some() {
        printer.text(" kernel");
    }

    let name = ops::func::Func::SYM_NAME;
    let placed = [name, Func::FUNCTION_TYPE, Func::ARG_ATTRS, Func::RES_ATTRS, KERNEL, WORKGROUP_COUNT];
    printer.prefixed_attr_dict(" attributes", op, &placed);
    function::print_body(printer, op);
    Some(())
}

/// `memfence [#gpu.address_space<workgroup>] scope <subgroup> {attrs}`. MLIR 22 has only the dictionary.
fn parse_barrier(parser: &mut Parser) -> Result<()> {
    if parser.at("named") {
        parser.note_newer();
        return Err(Error::Unsupported);
    }

    if parser.eat("memfence") {
        let spaces = parser.list("[]", Parser::attr)?;
        parser.set_added_attr(FENCED_SPACES, Attr::array(spaces));
    }
    if parser.eat(BARRIER_SCOPE) {
        let scope = parser.attr_named(SCOPE_ENUM)?;
        parser.set_added_attr(BARRIER_SCOPE, scope);
    }
    parser.attr_dict()
}

fn print_barrier(printer: &mut Printer, op: Op) -> Option<()> {
    if !printer.is_newer {
        printer.attr_dict(op, &[]);
        return Some(());
    }

    if let Some(spaces) = printer.ir.attr(op, FENCED_SPACES) {
        printer.text(format_args!(" memfence {spaces}"));
    }
    if let Some(scope) = printer.ir.attr(op, BARRIER_SCOPE) {
        printer.text(format_args!(" {BARRIER_SCOPE} {}", scope.as_dialect()?.text.strip_prefix(SCOPE_ENUM)?));
    }
    printer.attr_dict(op, &[FENCED_SPACES, BARRIER_SCOPE]);
    Some(())
}

/// The kind of reduction, which an op with a body leaves out.
fn parse_reduction(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    if parser.at_kind(TokenKind::Word) { read_case(parser, AllReduce::OP) } else { Ok(()) }
}

fn print_reduction(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    printer.text(printer.ir.enum_keywords(op, AllReduce::OP).unwrap_or_default());
    Some(())
}

/// `<#handler>`, or nothing for the default.
fn parse_handler(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let handler = if parser.at("<") {
        parser.within("<>", Parser::attr)?
    } else {
        Attr::dialect(DialectItem::exact(DEFAULT_HANDLER, DEFAULT_HANDLER.into(), Attrs::default()))
    };

    parser.set_attr(Binary::OFFLOADING_HANDLER, handler);
    Ok(())
}

fn print_handler(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    if let Some(handler) = printer.ir.attr(op, Binary::OFFLOADING_HANDLER) {
        printer.text(format_args!("<{handler}>"));
    }
    Some(())
}
