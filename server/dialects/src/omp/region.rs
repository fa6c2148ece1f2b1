//! A region, with the clauses before it that give it its arguments.

use super::cases::parse_bare_case;
use crate::Registry;
use crate::support::clauses::one_for_each;
use crate::support::directives::{Arguments, names};
use asm::{Argument, Operand, Parser, Parts, Printer, Result};
use ir::{Attr, Op, Value};
use ods::Defined;
use ops::omp::{Target, TargetData, Taskgroup, Taskloop};

/// In `private_maps`, stands for a variable that is not mapped.
const NO_MAP: i64 = -1;

#[derive(PartialEq)]
struct Clause {
    keyword: &'static str,
    variables: &'static str,
    /// The attribute that gives each of the variables a recipe.
    symbols: Option<&'static str>,
    /// The attribute that says which of the variables are passed by reference.
    by_reference: Option<&'static str>,
}

impl Clause {
    const fn plain(keyword: &'static str, variables: &'static str) -> Clause {
        Clause { keyword, variables, symbols: None, by_reference: None }
    }
}

const PRIVATE: Clause =
    Clause { symbols: Some(Taskloop::PRIVATE_SYMS), ..Clause::plain("private", Taskloop::PRIVATE_VARS) };

const REDUCTION: Clause = Clause {
    keyword: "reduction",
    variables: Taskloop::REDUCTION_VARS,
    symbols: Some(Taskloop::REDUCTION_SYMS),
    by_reference: Some(Taskloop::REDUCTION_BYREF),
};

/// In the order of the region's arguments.
const CLAUSES: [Clause; 9] = [
    Clause::plain("has_device_addr", Target::HAS_DEVICE_ADDR_VARS),
    Clause::plain("host_eval", Target::HOST_EVAL_VARS),
    Clause {
        keyword: "in_reduction",
        variables: Taskloop::IN_REDUCTION_VARS,
        symbols: Some(Taskloop::IN_REDUCTION_SYMS),
        by_reference: Some(Taskloop::IN_REDUCTION_BYREF),
    },
    Clause::plain("map_entries", Target::MAP_VARS),
    PRIVATE,
    REDUCTION,
    Clause {
        keyword: "task_reduction",
        variables: Taskgroup::TASK_REDUCTION_VARS,
        symbols: Some(Taskgroup::TASK_REDUCTION_SYMS),
        by_reference: Some(Taskgroup::TASK_REDUCTION_BYREF),
    },
    Clause::plain("use_device_addr", TargetData::USE_DEVICE_ADDR_VARS),
    Clause::plain("use_device_ptr", TargetData::USE_DEVICE_PTR_VARS),
];

/// `byref @symbol %outer -> %inner [map_idx=0]`, of which a clause may have only the two names.
struct Entry {
    is_by_reference: bool,
    symbol: Option<Attr>,
    outer: Operand,
    inner: Operand,
    map_index: i64,
}

pub fn register(registry: &mut Registry) {
    let directives = "omp.PrivateRegion omp.PrivateReductionRegion omp.InReductionPrivateRegion
        omp.InReductionPrivateReductionRegion omp.TaskReductionRegion omp.TargetOpRegion
        omp.UseDeviceAddrUseDevicePtrRegion";
    registry.syntax.directive(directives, parse_region, print_region);
}

/// The clauses that the directive is given the parts of.
fn clauses(arguments: Arguments) -> impl Iterator<Item = Clause> {
    let is_given = move |clause: &Clause| arguments.iter().any(|argument| argument.name() == clause.variables);
    CLAUSES.into_iter().filter(is_given)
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

/// `(mod: modifier, entry, … : types)`.
fn parse_clause(parser: &mut Parser, parts: &mut Parts, clause: &Clause) -> Result<Vec<Argument>> {
    parser.expect("(")?;
    if *clause == REDUCTION && parser.eat("mod") {
        parser.expect(":")?;
        let modifier = parse_bare_case(parser, "omp.reduction_modifier")?;
        parser.set_attr(Taskloop::REDUCTION_MOD, modifier);
        parser.expect(",")?;
    }

    let has_maps = *clause == PRIVATE && parser.op_name() == Target::NAME;
    let entries = parser.separated(|parser| parse_entry(parser, clause, has_maps))?;
    parser.expect(":")?;
    let types = parser.types()?;
    parser.expect(")")?;

    let operands: Vec<Operand> = entries.iter().map(|entry| entry.outer).collect();
    parser.check_type_count(&operands, types.len())?;
    parts.add_operands(clause.variables, &operands)?;
    parts.add_types(clause.variables, &types)?;

    if let Some(attr) = clause.symbols {
        parser.set_attr(attr, Attr::array(entries.iter().filter_map(|entry| entry.symbol.clone())));
    }
    if let Some(attr) = clause.by_reference {
        let flags: Vec<bool> = entries.iter().map(|entry| entry.is_by_reference).collect();
        parser.set_attr(attr, Attr::bool_array(&flags));
    }
    if has_maps {
        let indices: Vec<i64> = entries.iter().map(|entry| entry.map_index).collect();
        parser.set_attr(Target::PRIVATE_MAPS, Attr::i64_array(&indices));
    }
    if *clause == PRIVATE && parser.eat("private_barrier") {
        parser.set_attr(Taskloop::PRIVATE_NEEDS_BARRIER, Attr::unit());
    }

    Ok(entries.iter().zip(types).map(|(entry, ty)| Argument { name: entry.inner, ty }).collect())
}

fn parse_entry(parser: &mut Parser, clause: &Clause, has_maps: bool) -> Result<Entry> {
    let is_by_reference = clause.by_reference.is_some() && parser.eat("byref");
    let symbol = clause.symbols.map(|_| parser.attr()).transpose()?;

    let outer = parser.operand()?;
    parser.expect("->")?;
    let inner = parser.argument_name()?;

    let map_index = if has_maps && parser.at("[") { parser.within("[]", parse_map_index)? } else { NO_MAP };
    Ok(Entry { is_by_reference, symbol, outer, inner, map_index })
}

fn parse_map_index(parser: &mut Parser) -> Result<i64> {
    parser.expect("map_idx")?;
    parser.expect("=")?;
    parser.integer()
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
    let symbols = clause.symbols.map_or(Some(&[][..]), |attr| one_for_each(ir, op, attr, outer.len()))?;
    let by_reference = clause.by_reference.and_then(|attr| ir.ints_attr(op, attr)).unwrap_or_default();
    let maps = if *clause == PRIVATE { ir.ints_attr(op, Target::PRIVATE_MAPS).unwrap_or_default() } else { Vec::new() };

    printer.text(format_args!("{}(", clause.keyword));
    if *clause == REDUCTION
        && let Some(modifier) = ir.enum_keywords(op, Taskloop::REDUCTION_MOD)
    {
        printer.text(format_args!("mod: {modifier}, "));
    }

    printer.separated(outer.iter().zip(inner).enumerate(), |printer, (index, (&outer, &inner))| {
        if by_reference.get(index).is_some_and(|&flag| flag != 0) {
            printer.text("byref ");
        }
        if let Some(symbol) = symbols.get(index) {
            printer.text(format_args!("{symbol} "));
        }
        printer.text(format!("{} -> {}", printer.value_name(outer), printer.value_name(inner)));
        if let Some(map) = maps.get(index).filter(|&&map| map != NO_MAP) {
            printer.text(format_args!(" [map_idx={map}]"));
        }
    });
    printer.text(format!(" : {}) ", printer.type_list(outer)));

    if *clause == PRIVATE && ir.attr(op, Taskloop::PRIVATE_NEEDS_BARRIER).is_some() {
        printer.text("private_barrier ");
    }
    Some(())
}
