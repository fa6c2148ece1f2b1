//! The hand-written syntax of structured control flow.

use crate::prelude::*;
use crate::support::index_list::{self, Mixed};
use crate::support::regions::{self, Carried};
use asm::{DirectiveArgument, Parts};

/// The attribute and the operands of each of the lists that bound an `scf.forall`.
pub const FORALL_BOUNDS: [(&str, &str); 3] = [
    ("staticLowerBound", "dynamicLowerBound"),
    ("staticUpperBound", "dynamicUpperBound"),
    ("staticStep", "dynamicStep"),
];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op("scf.execute_region", parse_execute_region, print_execute_region);
    syntax.op("scf.for", parse_for, print_for);
    syntax.op("scf.forall", parse_forall, print_forall);
    syntax.op("scf.forall.in_parallel", parse_in_parallel, print_in_parallel);
    syntax.op("scf.if", parse_if, print_if);
    syntax.op("scf.parallel", parse_parallel, print_parallel);
    syntax.op("scf.while", parse_while, print_while);
    syntax.directive("scf.SwitchCases", parse_cases, print_cases);
}

fn parse_execute_region(p: &mut Parser) -> Result<()> {
    regions::parse_results(p)?;
    if p.eat("no_inline") {
        p.set_attr("no_inline", Attr::unit());
    }
    p.region(&[])?;
    p.attr_dict()
}

fn print_execute_region(p: &mut Printer, op: Op) -> Option<()> {
    p.optional_arrow_types(&p.ir.result_types(op));
    p.text(if p.ir.attr(op, "no_inline").is_some() { " no_inline " } else { " " });
    p.region(*p.ir.regions(op).first()?, false, None);
    p.attr_dict(op, &["no_inline"]);
    Some(())
}

fn parse_for(p: &mut Parser) -> Result<()> {
    if p.eat("unsigned") {
        p.set_attr("unsignedCmp", Attr::unit());
    }
    let counter = p.argument_name()?;
    let mut bounds = Vec::new();
    for keyword in ["=", "to", "step"] {
        p.expect(keyword)?;
        bounds.push(p.operand()?);
    }
    let carried = Carried::parse(p, "iter_args")?;
    let ty = if p.at(":") { p.colon_type()? } else { Type::index() };
    p.resolve_all(&bounds, ty);
    let arguments = [regions::arguments(&[counter], ty), carried.resolve(p)?].concat();
    regions::parse_body(p, &arguments)?;
    p.attr_dict()
}

pub fn print_for(p: &mut Printer, op: Op) -> Option<()> {
    let (&counter, arguments) = p.ir.args(p.ir.body(op, 0)?).split_first()?;
    let (bounds, inits) = p.ir.operands(op).split_first_chunk::<3>()?;
    let [lower, upper, step] = bounds.map(|bound| p.value_name(bound));
    let sign = if p.ir.attr(op, "unsignedCmp").is_some() { " unsigned" } else { "" };
    p.text(format!("{sign} {} = {lower} to {upper} step {step}", p.value_name(counter)));
    Carried::print(p, "iter_args", arguments, inits);
    if !p.ir.ty(counter).is_index() {
        p.text(format_args!(" : {}", p.ir.ty(counter)));
    }
    regions::print_body(p, op, 0)?;
    p.attr_dict(op, &["unsignedCmp"]);
    Some(())
}

fn parse_forall(p: &mut Parser) -> Result<()> {
    let counters = p.list("()", Parser::argument_name)?;
    let normalized = p.at("in");
    let mut sizes = Vec::new();
    let keywords = if normalized { ["", "in", ""] } else { ["=", "to", "step"] };
    for ((keyword, (name, _)), implied) in keywords.into_iter().zip(FORALL_BOUNDS).zip([0, 0, 1]) {
        let (operands, list) = match keyword {
            "" => (Vec::new(), Attr::i64_array(&vec![implied; counters.len()])),
            _ => p.expect(keyword).and_then(|()| index_list::parse(p, "()"))?,
        };
        p.resolve_all(&operands, Type::index());
        p.set_attr(name, list);
        sizes.push(operands.len());
    }
    let shared = Carried::parse(p, "shared_outs")?.resolve(p)?;
    sizes.push(shared.len());
    p.set_operand_segments(&sizes);
    let region = p.region(&[regions::arguments(&counters, Type::index()), shared].concat())?;
    let block = p.ensure_block(region);
    let written = p.ir().last_op(block);
    p.ensure_terminator(region, "scf.forall.in_parallel");
    if let Some(implied) = p.ir().last_op(block).filter(|&last| Some(last) != written) {
        let combiner = p.ir().new_region();
        p.ir().add_region(implied, combiner);
        p.ensure_block(combiner);
    }
    p.attr_dict()
}

fn print_forall(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let [lower, upper, step] = FORALL_BOUNDS.map(|(numbers, values)| index_list::mixed(ir, op, numbers, values));
    let (lower, upper, step) = (lower?, upper?, step?);
    let body = ir.body(op, 0)?;
    let (counters, shared) = ir.args(body).split_at_checked(upper.len())?;
    p.text(format!(" ({})", p.value_list(counters)));
    let all = |list: &[Mixed], number| list.iter().all(|&entry| entry == Mixed::Static(number));
    let lists = match all(&lower, 0) && all(&step, 1) {
        true => vec![(" in ", upper)],
        false => vec![(" = ", lower), (" to ", upper), (" step ", step)],
    };
    for (keyword, list) in lists {
        p.text(keyword);
        index_list::print(p, "()", &list);
    }
    Carried::print(p, "shared_outs", shared, ir.group(op, "outputs"));
    p.text(" ");
    let is_empty = shared.is_empty() && ir.children(ir.last_op(body)?).next().is_none();
    p.region(ir.regions(op)[0], false, is_empty.then_some("scf.forall.in_parallel"));
    p.attr_dict(op, &FORALL_BOUNDS.map(|(numbers, _)| numbers));
    Some(())
}

fn parse_in_parallel(p: &mut Parser) -> Result<()> {
    let region = p.region(&[])?;
    p.ensure_block(region);
    p.attr_dict()
}

fn print_in_parallel(p: &mut Printer, op: Op) -> Option<()> {
    regions::print_body(p, op, 0)?;
    p.attr_dict(op, &[]);
    Some(())
}

pub fn parse_if(p: &mut Parser) -> Result<()> {
    let condition = p.operand()?;
    p.resolve(condition, Type::i1());
    regions::parse_branches(p)
}

pub fn print_if(p: &mut Printer, op: Op) -> Option<()> {
    p.text(format!(" {}", p.value_list(p.ir.operands(op))));
    regions::print_branches(p, op, &[])
}

fn parse_parallel(p: &mut Parser) -> Result<()> {
    let counters = p.list("()", Parser::argument_name)?;
    for keyword in ["=", "to", "step"] {
        p.expect(keyword)?;
        let start = p.offset();
        let bounds = p.operands_in("()")?;
        if bounds.len() != counters.len() {
            let message = format!("expected {}, found {}", counted(counters.len(), "value"), bounds.len());
            return Err(p.error_from(start, Code::Arity, message));
        }
        p.resolve_all(&bounds, Type::index());
    }
    let inits = if p.eat("init") { p.operands_in("()")? } else { Vec::new() };
    let types = regions::parse_results(p)?;
    p.resolve_each(&inits, &types)?;
    p.set_operand_segments(&[counters.len(), counters.len(), counters.len(), inits.len()]);
    regions::parse_body(p, &regions::arguments(&counters, Type::index()))?;
    p.attr_dict()
}

fn print_parallel(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let [lower, upper, step, inits] =
        ["lowerBound", "upperBound", "step", "initVals"].map(|name| p.value_list(ir.group(op, name)));
    p.text(format!(" ({}) = ({lower}) to ({upper}) step ({step})", p.value_list(ir.args(ir.body(op, 0)?))));
    if !inits.is_empty() {
        p.text(format_args!(" init ({inits})"));
    }
    p.optional_arrow_types(&ir.result_types(op));
    p.text(" ");
    p.region(ir.regions(op)[0], false, None);
    p.attr_dict(op, &[]);
    Some(())
}

pub fn parse_while(p: &mut Parser) -> Result<()> {
    let (names, inits) = if p.at("(") { p.assignments()? } else { Default::default() };
    p.expect(":")?;
    let (inputs, results) = p.function_type()?;
    p.add_results(results);
    let arguments = Carried { names, inits, types: inputs.to_vec() }.resolve(p)?;
    p.region(&arguments)?;
    p.expect("do")?;
    p.region(&[])?;
    p.attr_dict_with_keyword()
}

pub fn print_while(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let &[before, after] = ir.regions(op) else { return None };
    if !ir.operands(op).is_empty() {
        p.text(" ");
        p.assignments(ir.args(ir.entry(before)?), ir.operands(op));
    }
    p.text(format_args!(" : {} ", Type::function(&ir.operand_types(op), &ir.result_types(op))));
    p.region(before, false, None);
    p.text(" do ");
    p.region(after, true, None);
    p.prefixed_attr_dict(" attributes", op, &[]);
    Some(())
}

pub fn parse_cases(p: &mut Parser, parts: &mut Parts, _: &[DirectiveArgument]) -> Result<()> {
    let mut cases = Vec::new();
    while p.eat("case") {
        cases.push(p.integer()?);
        parts.add_region("caseRegions", regions::parse_body(p, &[])?)?;
    }
    p.set_attr("cases", Attr::i64_array(&cases));
    Ok(())
}

pub fn print_cases(p: &mut Printer, op: Op, _: &[DirectiveArgument]) -> Option<()> {
    for (case, &region) in p.ir.ints_attr(op, "cases")?.into_iter().zip(p.ir.regions(op).get(1..)?) {
        p.newline();
        p.text(format_args!("case {case} "));
        p.region(region, false, None);
    }
    Some(())
}
