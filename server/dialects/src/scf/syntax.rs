//! The hand-written syntax of structured control flow. Other dialects spell their loops and conditionals alike, so the
//! public functions go by the positions of operands and regions.

mod parallel;

use crate::Registry;
use crate::support::regions::{self, Carried};
use asm::{DirectiveArgument, Parser, Parts, Printer, Result};
use ir::{Attr, Op, Type};
use ops::TypedOp;
use ops::scf::{ExecuteRegion, For, If, IndexSwitch, While};

/// What stands before the lower bound, the upper bound and the step of a loop.
const BOUND_KEYWORDS: [&str; 3] = ["=", "to", "step"];

pub(super) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.op(ExecuteRegion::NAME, parse_execute_region, print_execute_region);
    syntax.op(For::NAME, parse_for, print_for);
    syntax.op(If::NAME, parse_if, print_if);
    syntax.op(While::NAME, parse_while, print_while);
    syntax.directive("scf.SwitchCases", parse_cases, print_cases);

    parallel::register(syntax);
}

/// `-> types no_inline {…}`
fn parse_execute_region(parser: &mut Parser) -> Result<()> {
    regions::parse_results(parser)?;
    if parser.eat("no_inline") {
        parser.set_attr(ExecuteRegion::NO_INLINE, Attr::unit());
    }

    parser.region(&[])?;
    parser.attr_dict()
}

fn print_execute_region(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let execute = ExecuteRegion::cast(ir, op)?;

    printer.optional_arrow_types(&ir.result_types(op));
    if execute.no_inline(ir) {
        printer.text(" no_inline");
    }

    printer.text(" ");
    printer.region(execute.region(ir), false, None);
    printer.attr_dict(op, &[ExecuteRegion::NO_INLINE]);
    Some(())
}

/// `unsigned %i = %lower to %upper step %step iter_args(%a = %init) -> (A) : type {…}`
fn parse_for(parser: &mut Parser) -> Result<()> {
    if parser.eat("unsigned") {
        parser.set_attr(For::UNSIGNED_CMP, Attr::unit());
    }

    let counter = parser.argument_name()?;
    let mut bounds = Vec::new();
    for keyword in BOUND_KEYWORDS {
        parser.expect(keyword)?;
        bounds.push(parser.operand()?);
    }

    let carried = Carried::parse(parser, "iter_args")?;
    let ty = if parser.at(":") { parser.colon_type()? } else { Type::index() };
    parser.resolve_all(&bounds, ty);

    let mut arguments = regions::arguments(&[counter], ty);
    arguments.extend(carried.resolve(parser)?);
    regions::parse_body(parser, &arguments)?;
    parser.attr_dict()
}

pub fn print_for(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let (&counter, arguments) = ir.args(ir.body(op, 0)?).split_first()?;
    let (bounds, inits) = ir.operands(op).split_first_chunk()?;

    if ir.attr(op, For::UNSIGNED_CMP).is_some() {
        printer.text(" unsigned");
    }
    let [lower, upper, step] = bounds.map(|bound| printer.value_name(bound));
    printer.text(format!(" {} = {lower} to {upper} step {step}", printer.value_name(counter)));

    Carried::print(printer, "iter_args", arguments, inits);
    if !ir.ty(counter).is_index() {
        printer.text(format_args!(" : {}", ir.ty(counter)));
    }

    regions::print_body(printer, op, 0)?;
    printer.attr_dict(op, &[For::UNSIGNED_CMP]);
    Some(())
}

/// `%condition -> (types) {…} else {…}`
pub fn parse_if(parser: &mut Parser) -> Result<()> {
    let condition = parser.operand()?;
    parser.resolve(condition, Type::i1());
    regions::parse_branches(parser)
}

pub fn print_if(printer: &mut Printer, op: Op) -> Option<()> {
    printer.text(format!(" {}", printer.value_list(printer.ir.operands(op))));
    regions::print_branches(printer, op, &[])
}

/// `(%a = %init) : (A) -> B {…} do {…} attributes {…}`
pub fn parse_while(parser: &mut Parser) -> Result<()> {
    let (names, inits) = if parser.at("(") { parser.assignments()? } else { Default::default() };
    parser.expect(":")?;
    let (inputs, results) = parser.function_type()?;
    parser.add_results(results);

    let arguments = Carried { names, inits, types: inputs.to_vec() }.resolve(parser)?;
    parser.region(&arguments)?;
    parser.expect("do")?;
    parser.region(&[])?;
    parser.attr_dict_with_keyword()
}

pub fn print_while(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let &[before, after] = ir.regions(op) else { return None };

    if !ir.operands(op).is_empty() {
        printer.text(" ");
        printer.assignments(ir.args(ir.entry(before)?), ir.operands(op));
    }
    printer.text(format_args!(" : {} ", Type::function(&ir.operand_types(op), &ir.result_types(op))));

    printer.region(before, false, None);
    printer.text(" do ");
    printer.region(after, true, None);
    printer.prefixed_attr_dict(" attributes", op, &[]);
    Some(())
}

/// `case 2 {…} case 5 {…}`
pub fn parse_cases(parser: &mut Parser, parts: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let [_, case_regions] = arguments else { return Err(asm::Error::Unsupported) };

    let mut cases = Vec::new();
    while parser.eat("case") {
        cases.push(parser.integer()?);
        parts.add_region(case_regions.name(), regions::parse_body(parser, &[])?)?;
    }

    parser.set_attr(IndexSwitch::CASES, Attr::i64_array(&cases));
    Ok(())
}

pub fn print_cases(printer: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    let ir = printer.ir;
    let (_default, case_regions) = ir.regions(op).split_first()?;

    for (case, &region) in ir.ints_attr(op, IndexSwitch::CASES)?.into_iter().zip(case_regions) {
        printer.newline();
        printer.text(format_args!("case {case} "));
        printer.region(region, false, None);
    }
    Some(())
}
