//! Kernels, the memory that they are given, and the ops that run inside them.

use crate::prelude::*;
use crate::support::directives::{Arguments, read_case};
use crate::support::function;
use asm::{Argument, Parts, TokenKind};

pub const WORKGROUP_COUNT: &str = "workgroup_attributions";

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op("gpu.func", parse_function, print_function);
    syntax.format(
        "gpu.warp_execute_on_lane_0",
        "`(` $laneid `)` `` `[` $warp_size `]` (`args` `(` $args^ `:` type($args) `)`)?
         custom<ArrowTypes>(type($results)) $warpRegion attr-dict",
    );
    syntax.directive("gpu.AllReduceOperation", parse_reduction, print_reduction);
    syntax.directive("gpu.OffloadingHandler", parse_handler, print_handler);
    registry.hooks.verifiers.ops.add("gpu.return", function::verify_return);
}

/// `workgroup(%a : A) private(%b : B)`, which become further arguments of the body.
pub fn parse_attributions(p: &mut Parser, arguments: &mut Vec<Argument>) -> Result<()> {
    for keyword in ["workgroup", "private"] {
        let mut dictionaries = Vec::new();
        let attribution = |p: &mut Parser| {
            arguments.push(p.argument()?);
            dictionaries.push(if p.at("{") { p.dictionary()? } else { Attrs::default() });
            Ok(())
        };
        let count = if p.eat(keyword) { p.list("()", attribution)?.len() } else { 0 };
        if keyword == "workgroup" {
            p.set_attr(WORKGROUP_COUNT, Attr::int(Type::i64(), count as i64));
        }
        if dictionaries.iter().any(|entries| !entries.is_empty()) {
            p.set_attr(&format!("{keyword}_attrib_attrs"), Attr::array(dictionaries.into_iter().map(Attr::dictionary)));
        }
    }
    Ok(())
}

pub fn print_attributions(p: &mut Printer, op: Op, arguments: &[Value]) -> Option<()> {
    let (workgroup, private) = arguments.split_at_checked(p.ir.int_attr(op, WORKGROUP_COUNT).unwrap_or(0) as usize)?;
    for (keyword, values) in [("workgroup", workgroup), ("private", private)] {
        if !values.is_empty() {
            p.text(format_args!(" {keyword}("));
            p.arguments(values);
            p.text(")");
        }
    }
    Some(())
}

fn parse_function(p: &mut Parser) -> Result<()> {
    function::parse_symbol(p)?;
    let mut signature = function::parse_signature(p, false)?;
    p.set_attr("function_type", Attr::of_type(Type::function(&signature.inputs, &signature.results)));
    parse_attributions(p, &mut signature.arguments)?;
    if p.eat("kernel") {
        p.set_attr("gpu.kernel", Attr::unit());
    }
    p.attr_dict_with_keyword()?;
    p.region(&signature.arguments).map(drop)
}

fn print_function(p: &mut Printer, op: Op) -> Option<()> {
    let (inputs, results) = function::signature(p.ir, op)?;
    p.text(format_args!(" {}", Attr::symbol(&p.ir.symbol_name(op)?)));
    function::print_signature(p, op, inputs, results, false);
    print_attributions(p, op, p.ir.args(p.ir.body(op, 0)?).get(inputs.len()..)?)?;
    p.text(if p.ir.attr(op, "gpu.kernel").is_some() { " kernel" } else { "" });
    let placed = ["sym_name", "function_type", "arg_attrs", "res_attrs", "gpu.kernel", WORKGROUP_COUNT];
    p.prefixed_attr_dict(" attributes", op, &placed);
    function::print_body(p, op);
    Some(())
}

fn parse_reduction(p: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    if p.at_kind(TokenKind::Word) { read_case(p, "op") } else { Ok(()) }
}

fn print_reduction(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    p.text(p.ir.enum_keywords(op, "op").unwrap_or_default());
    Some(())
}

fn parse_handler(p: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let default =
        || Attr::dialect(DialectItem::exact("gpu.select_object", "gpu.select_object".into(), Attrs::default()));
    let handler = if p.at("<") { p.within("<>", Parser::attr)? } else { default() };
    p.set_attr("offloadingHandler", handler);
    Ok(())
}

fn print_handler(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    p.ir.attr(op, "offloadingHandler").into_iter().for_each(|handler| p.text(format_args!("<{handler}>")));
    Some(())
}
