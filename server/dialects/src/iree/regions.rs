//! The regions of dispatches, exports and parallel loops, whose arguments the op's own text names.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use crate::support::foreign::directives::{parse_region_with_arguments, read_region_with_arguments};
use crate::support::foreign::shaped::ShapedTypes;
use crate::support::regions;
use asm::{Argument, Error, Operand, Parser, Parts, Result};
use ir::{Attr, Type};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.directive_parser("flow.DispatchWorkgroupBody", parse_region_with_arguments);
    syntax.directive_parser("hal.ExportConditionRegion hal.WorkgroupCountRegion", parse_region_with_arguments);
    syntax.directive_parser("flow.WorkgroupCountRegion stream.WorkgroupCountRegion", parse_count_region);
    syntax.directive_parser("flow.DispatchWorkgroupsCountRegion", parse_count_region);
    syntax.op_parser("flow.dispatch.region", parse_dispatch_region);

    syntax.directive_parser("pcf.ParallelExecutionBody", parse_parallel_body);
    // Reading the body has counted its indices.
    syntax.directive_parser("pcf.InferNumIndexArgs", |_, _, _| Ok(()));
}

/// An optional `workgroups(%x: index) -> (index, index, index) {…}`, or the same after `count`.
fn parse_count_region(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    match parser.eat_any(&["workgroups", "count"]) {
        Some(_) => parse_region_with_arguments(parser, parts, arguments),
        None => Ok(()),
    }
}

/// `[%workload] -> (T{%n}) attributes {…} {…} count(…) -> (…) {…}`.
fn parse_dispatch_region(parser: &mut Parser) -> Result<()> {
    let workload = if parser.at("[") { parser.operands_in("[]")? } else { Vec::new() };

    let mut results = ShapedTypes::default();
    if parser.eat("->") {
        parser.list("()", |parser| results.read(parser))?;
    }
    parser.attr_dict_with_keyword()?;

    parser.resolve_all(&results.dims, Type::index());
    parser.resolve_all(&workload, Type::index());
    parser.set_operand_segments(&[results.dims.len(), workload.len()]);
    parser.add_results(&results.types);

    regions::parse_body(parser, &[])?;
    if parser.eat("count") {
        read_region_with_arguments(parser)?;
    } else {
        parser.empty_region();
    }
    Ok(())
}

/// `%reference`, or `%reference = %init` if its result is tied.
fn parse_reference(parser: &mut Parser) -> Result<(Operand, Option<Operand>)> {
    let name = parser.argument_name()?;
    Ok((name, if parser.eat("=") { Some(parser.operand()?) } else { None }))
}

/// `-> (%leading: L) execute(%a = %init, %b)[%id: index] : (A, B) -> (R, S{%n}) {…}`.
fn parse_parallel_body(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [inits, _, sizes, result_group, ties_attr, region_name, leading_attr] = names(arguments);

    let leading = if parser.eat("->") { parser.list("()", Parser::argument)? } else { Vec::new() };
    parser.expect("execute")?;
    let references = if parser.at("(") { parser.list("()", parse_reference)? } else { Vec::new() };
    let indices = parser.list("[]", Parser::argument)?;

    let mut reference_types = Vec::new();
    let mut results = ShapedTypes::default();
    if !references.is_empty() {
        parser.expect(":")?;
        reference_types = parser.list("()", Parser::ty)?;
        parser.expect("->")?;

        // A tied result takes its dims from its init.
        let mut inits = references.iter().map(|(_, init)| init);
        parser.list("()", |parser| match inits.next() {
            Some(Some(_)) => parser.ty().map(|ty| results.types.push(ty)),
            _ => results.read(parser),
        })?;
    }
    if reference_types.len() != references.len() || results.types.len() != references.len() {
        return Err(Error::Unsupported);
    }

    for (&(_, init), &ty) in references.iter().zip(&results.types) {
        if let Some(init) = init {
            parts.add_operands(inits, &[init])?;
            parts.add_types(inits, &[ty])?;
        }
    }
    results.store(parts, result_group, sizes)?;

    parser.set_attr(ties_attr, Attr::array(references.iter().map(|(_, init)| Attr::bool(init.is_some()))));
    if !leading_attr.is_empty() {
        parser.set_attr(leading_attr, Attr::int(Type::i64(), leading.len() as i64));
        parser.set_attr("num_index_args", Attr::int(Type::i64(), indices.len() as i64));
    }

    let references = references.iter().zip(reference_types).map(|(&(name, _), ty)| Argument { name, ty });
    let arguments: Vec<Argument> = leading.into_iter().chain(references).chain(indices).collect();
    parts.add_region(region_name, regions::parse_body(parser, &arguments)?)
}
