//! A region, with the clauses before it that give it its arguments.

use crate::Registry;
use crate::support::directives::{Arguments, names, read_case};
use asm::{Argument, Parser, Parts, Printer, Result};
use ir::{Attr, Op, Value};
use ods::Defined;
use ops::omp::{Taskgroup, Taskloop};

#[derive(PartialEq)]
struct Clause {
    keyword: &'static str,
    variables: &'static str,
    symbols: &'static str,
    /// The attribute that says which of the variables are passed by reference.
    by_reference: Option<&'static str>,
}

const IN_REDUCTION: Clause = Clause {
    keyword: "in_reduction",
    variables: Taskloop::IN_REDUCTION_VARS,
    symbols: Taskloop::IN_REDUCTION_SYMS,
    by_reference: Some(Taskloop::IN_REDUCTION_BYREF),
};

const PRIVATE: Clause = Clause {
    keyword: "private",
    variables: Taskloop::PRIVATE_VARS,
    symbols: Taskloop::PRIVATE_SYMS,
    by_reference: None,
};

const REDUCTION: Clause = Clause {
    keyword: "reduction",
    variables: Taskloop::REDUCTION_VARS,
    symbols: Taskloop::REDUCTION_SYMS,
    by_reference: Some(Taskloop::REDUCTION_BYREF),
};

const TASK_REDUCTION: Clause = Clause {
    keyword: "task_reduction",
    variables: Taskgroup::TASK_REDUCTION_VARS,
    symbols: Taskgroup::TASK_REDUCTION_SYMS,
    by_reference: Some(Taskgroup::TASK_REDUCTION_BYREF),
};

pub fn register(registry: &mut Registry) {
    let directives = "omp.PrivateRegion omp.PrivateReductionRegion omp.InReductionPrivateRegion
        omp.InReductionPrivateReductionRegion omp.TaskReductionRegion";
    registry.syntax.directive(directives, parse_region, print_region);
}

/// The clauses that the directive is given the parts of, in the order of the region's arguments.
fn clauses(arguments: Arguments) -> impl Iterator<Item = Clause> {
    let is_given = move |clause: &Clause| arguments.iter().any(|argument| argument.name() == clause.variables);
    [IN_REDUCTION, PRIVATE, REDUCTION, TASK_REDUCTION].into_iter().filter(is_given)
}

fn parse_region(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let mut declared = Vec::new();
    for clause in clauses(arguments) {
        if parser.eat(clause.keyword) {
            declared.extend(parse_clause(parser, parts, &clause)?);
        }
    }

    let [region] = names(arguments);
    parts.add_region(region, parser.region(&declared)?)
}

/// `(mod: modifier, byref @symbol %outer -> %inner, … : types)`.
fn parse_clause(parser: &mut Parser, parts: &mut Parts, clause: &Clause) -> Result<Vec<Argument>> {
    parser.expect("(")?;
    if parser.eat("mod") {
        parser.expect(":")?;
        read_case(parser, Taskloop::REDUCTION_MOD)?;
        parser.expect(",")?;
    }

    let mut by_reference = Vec::new();
    let mut symbols = Vec::new();
    let mut operands = Vec::new();
    let names = parser.separated(|parser| {
        by_reference.push(parser.eat("byref"));
        symbols.push(parser.attr()?);
        operands.push(parser.operand()?);
        parser.expect("->")?;
        parser.argument_name()
    })?;

    parser.expect(":")?;
    let types = parser.types()?;
    parser.expect(")")?;
    parser.check_type_count(&operands, types.len())?;

    parts.add_operands(clause.variables, &operands)?;
    parts.add_types(clause.variables, &types)?;
    parser.set_attr(clause.symbols, Attr::array(symbols));
    if let Some(attr) = clause.by_reference {
        parser.set_attr(attr, Attr::bool_array(&by_reference));
    }
    if *clause == PRIVATE && parser.eat("private_barrier") {
        parser.set_attr(Taskloop::PRIVATE_NEEDS_BARRIER, Attr::unit());
    }

    Ok(names.into_iter().zip(types).map(|(name, ty)| Argument { name, ty }).collect())
}

fn print_region(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let ir = printer.ir;
    let mut undeclared = ir.args(ir.body(op, 0)?);

    for clause in clauses(arguments) {
        let count = ir.group(op, clause.variables).len();
        if count > 0 {
            print_clause(printer, op, &clause, undeclared.split_off(..count)?)?;
        }
    }
    if !undeclared.is_empty() {
        return None;
    }

    printer.region(ir.regions(op)[0], false, None);
    Some(())
}

/// `inner` are the region's arguments that stand for the clause's variables.
fn print_clause(printer: &mut Printer, op: Op, clause: &Clause, inner: &[Value]) -> Option<()> {
    let ir = printer.ir;
    let outer = ir.group(op, clause.variables);
    let symbols = ir.attr(op, clause.symbols)?.as_array()?;
    let by_reference = clause.by_reference.and_then(|attr| ir.ints_attr(op, attr)).unwrap_or_default();

    printer.text(format_args!("{}(", clause.keyword));
    if *clause == REDUCTION
        && let Some(modifier) = ir.enum_keywords(op, Taskloop::REDUCTION_MOD)
    {
        printer.text(format_args!("mod: {modifier}, "));
    }

    printer.separated(symbols.iter().zip(outer.iter().zip(inner)).enumerate(), |printer, (index, entry)| {
        let (symbol, (&outer, &inner)) = entry;
        if by_reference.get(index).is_some_and(|&flag| flag != 0) {
            printer.text("byref ");
        }
        printer.text(format!("{symbol} {} -> {}", printer.value_name(outer), printer.value_name(inner)));
    });
    printer.text(format!(" : {}) ", printer.type_list(outer)));

    if *clause == PRIVATE && ir.attr(op, Taskloop::PRIVATE_NEEDS_BARRIER).is_some() {
        printer.text("private_barrier ");
    }
    Some(())
}
