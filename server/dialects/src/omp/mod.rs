//! OpenMP's parallel regions and loops, and their commoner clauses.

use crate::prelude::*;
use crate::support::directives::{Arguments, names, read_case};
use crate::support::regions;
use asm::{Argument, Error, Parts};

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op("omp.loop_nest", parse_loop_nest, print_loop_nest);
    syntax.directive(
        "omp.ClauseAttr",
        |p, _, arguments| read_case(p, arguments[0].name()),
        |p, op, arguments| p.ir.enum_keywords(op, arguments[0].name()).map(|case| p.text(case)),
    );
    syntax.directive("omp.AllocateAndAllocator", parse_allocations, print_allocations);
    syntax.directive("omp.OrderClause", parse_order, print_order);
    syntax.directive("omp.ScheduleClause", parse_schedule, print_schedule);
    syntax.directive(
        "omp.PrivateRegion omp.PrivateReductionRegion omp.InReductionPrivateRegion
         omp.InReductionPrivateReductionRegion omp.TaskReductionRegion",
        parse_region,
        print_region,
    );
}

fn add_typed_operand(p: &mut Parser, parts: &mut Parts, group: &str) -> Result<()> {
    parts.add_operands(group, &[p.operand()?])?;
    parts.add_types(group, &[p.colon_type()?])
}

fn typed(p: &Printer, value: Value) -> String {
    format!("{} : {}", p.value_name(value), p.ir.ty(value))
}

fn parse_allocations(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    let allocation = |p: &mut Parser| {
        add_typed_operand(p, parts, "allocator_vars")?;
        p.expect("->")?;
        add_typed_operand(p, parts, "allocate_vars")
    };
    p.separated(allocation).map(drop)
}

fn print_allocations(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let pairs = p.ir.group(op, "allocator_vars").iter().zip(p.ir.group(op, "allocate_vars"));
    p.separated(pairs, |p, (&allocator, &value)| p.text(format!("{} -> {}", typed(p, allocator), typed(p, value))));
    Some(())
}

fn parse_order(p: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    if p.peek().text == ":" {
        read_case(p, "order_mod")?;
        p.bump();
    }
    read_case(p, "order")
}

fn print_order(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let cases = ["order_mod", "order"].into_iter().filter_map(|name| p.ir.enum_keywords(op, name));
    p.text(join(cases, ":"));
    Some(())
}

fn parse_schedule(p: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    read_case(p, "schedule_kind")?;
    if p.eat("=") {
        add_typed_operand(p, parts, "schedule_chunk")?;
    }
    while p.eat(",") {
        if p.eat("simd") {
            p.set_attr("schedule_simd", Attr::unit());
            let modifier =
                p.attrs().remove("schedule_mod").or_else(|| ods::built_in().enum_attr("omp.sched_mod", "none"));
            p.set_attr("schedule_mod", modifier.ok_or(Error::Unsupported)?);
        } else {
            read_case(p, "schedule_mod")?;
        }
    }
    Ok(())
}

fn print_schedule(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let ir = p.ir;
    p.text(ir.enum_keywords(op, "schedule_kind")?);
    ir.named(op, "schedule_chunk").into_iter().for_each(|chunk| p.text(format!(" = {}", typed(p, chunk))));
    ir.enum_keywords(op, "schedule_mod").into_iter().for_each(|modifier| p.text(format_args!(", {modifier}")));
    p.text(if ir.attr(op, "schedule_simd").is_some() { ", simd" } else { "" });
    Some(())
}

/// The clauses that give the region its arguments, in their order. Each has parts `CLAUSE_vars` and `CLAUSE_syms`.
fn clauses(arguments: Arguments) -> impl Iterator<Item = &'static str> {
    let has = move |clause: &&str| arguments.iter().any(|part| part.name().strip_suffix("_vars") == Some(clause));
    ["in_reduction", "private", "reduction", "task_reduction"].into_iter().filter(has)
}

/// `(byref @symbol %outer -> %inner, … : types)`.
fn parse_clause(p: &mut Parser, parts: &mut Parts, clause: &str) -> Result<Vec<Argument>> {
    p.expect("(")?;
    if p.eat("mod") {
        p.expect(":")?;
        read_case(p, "reduction_mod")?;
        p.expect(",")?;
    }
    let (mut by_reference, mut symbols, mut operands) = (Vec::new(), Vec::new(), Vec::new());
    let names = p.separated(|p| {
        by_reference.push(p.eat("byref"));
        symbols.push(p.attr()?);
        operands.push(p.operand()?);
        p.expect("->").and_then(|()| p.argument_name())
    })?;
    let types = p.expect(":").and_then(|()| p.types())?;
    p.expect(")")?;
    p.check_type_count(&operands, types.len())?;
    parts.add_operands(&format!("{clause}_vars"), &operands)?;
    parts.add_types(&format!("{clause}_vars"), &types)?;
    p.set_attr(&format!("{clause}_syms"), Attr::array(symbols));
    if clause != "private" {
        p.set_attr(&format!("{clause}_byref"), Attr::bool_array(&by_reference));
    } else if p.eat("private_barrier") {
        p.set_attr("private_needs_barrier", Attr::unit());
    }
    Ok(names.into_iter().zip(types).map(|(name, ty)| Argument { name, ty }).collect())
}

fn parse_region(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let mut declared = Vec::new();
    for clause in clauses(arguments) {
        if p.eat(clause) {
            declared.extend(parse_clause(p, parts, clause)?);
        }
    }
    let [region] = names(arguments);
    parts.add_region(region, p.region(&declared)?)
}

fn print_region(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ir = p.ir;
    let mut inner = ir.args(ir.body(op, 0)?);
    for clause in clauses(arguments) {
        let outer = ir.group(op, &format!("{clause}_vars"));
        if outer.is_empty() {
            continue;
        }
        let (own, symbols) = (inner.split_off(..outer.len())?, ir.attr(op, &format!("{clause}_syms"))?.as_array()?);
        let by_reference = ir.ints_attr(op, &format!("{clause}_byref")).unwrap_or_default();
        let modifier = ir.enum_keywords(op, "reduction_mod").filter(|_| clause == "reduction");
        p.text(format_args!("{clause}({}", modifier.map_or(String::new(), |modifier| format!("mod: {modifier}, "))));
        p.separated(symbols.iter().zip(outer.iter().zip(own)).enumerate(), |p, (index, (symbol, (&outer, &inner)))| {
            p.text(if by_reference.get(index).is_some_and(|&flag| flag != 0) { "byref " } else { "" });
            p.text(format!("{symbol} {} -> {}", p.value_name(outer), p.value_name(inner)));
        });
        let has_barrier = clause == "private" && ir.attr(op, "private_needs_barrier").is_some();
        p.text(format!(" : {}) {}", p.type_list(outer), if has_barrier { "private_barrier " } else { "" }));
    }
    inner.is_empty().then(|| p.region(ir.regions(op)[0], false, None))
}

fn parse_loop_nest(p: &mut Parser) -> Result<()> {
    let (names, ty) = (p.list("()", Parser::argument_name)?, p.colon_type()?);
    for keyword in ["=", "to", "step"] {
        if keyword == "step" && p.eat("inclusive") {
            p.set_attr("loop_inclusive", Attr::unit());
        }
        let bounds = p.expect(keyword).and_then(|()| p.operands_in("()"))?;
        p.resolve_each(&bounds, &vec![ty; names.len()])?;
    }
    if p.eat("collapse")
        && let count @ 2.. = p.within("()", Parser::integer)?
    {
        p.set_attr("collapse_num_loops", Attr::int(Type::i64(), count));
    }
    if p.eat("tiles") {
        p.list("()", Parser::integer).map(|sizes| p.set_attr("tile_sizes", Attr::i64_array(&sizes)))?;
    }
    p.region(&regions::arguments(&names, ty))?;
    p.attr_dict()
}

fn print_loop_nest(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let counters = ir.args(ir.body(op, 0)?);
    let [lower, upper, steps] =
        ["loop_lower_bounds", "loop_upper_bounds", "loop_steps"].map(|name| p.value_list(ir.group(op, name)));
    let inclusive = if ir.attr(op, "loop_inclusive").is_some() { " inclusive" } else { "" };
    let (names, ty) = (p.value_list(counters), ir.ty(*counters.first()?));
    p.text(format_args!(" ({names}) : {ty} = ({lower}) to ({upper}){inclusive} step ({steps}) "));
    if let Some(count @ 2..) = ir.int_attr(op, "collapse_num_loops") {
        p.text(format_args!("collapse({count}) "));
    }
    ir.ints_attr(op, "tile_sizes").into_iter().for_each(|sizes| p.text(format_args!("tiles({}) ", join(sizes, ", "))));
    p.region(ir.regions(op)[0], false, None);
    p.attr_dict(op, &["loop_inclusive", "collapse_num_loops", "tile_sizes"]);
    Some(())
}
