//! `scf.forall` with its terminator, and `scf.parallel`.

use super::BOUND_KEYWORDS;
use crate::scf::{FORALL_BOUNDS, PARALLEL_BOUNDS};
use crate::support::index_list::{self, Mixed};
use crate::support::newer::UNSIGNED_BOUNDS;
use crate::support::regions::{self, Carried};
use asm::{Parser, Printer, Result, Syntax};
use ir::{Attr, Code, Op, Region, Type, counted};
use ods::Defined;
use ops::TypedOp;
use ops::scf::{Forall, ForallInParallel, Parallel};

pub fn register(syntax: &mut Syntax) {
    syntax.op(Forall::NAME, parse_forall, print_forall);
    syntax.op(ForallInParallel::NAME, parse_in_parallel, print_in_parallel);
    syntax.op(Parallel::NAME, parse_parallel, print_parallel);
}

/// `(%i) = (0) to (%n) step (2) shared_outs(%a = %init) -> (A) {…}`, or with `in (%n)` for the bounds
fn parse_forall(parser: &mut Parser) -> Result<()> {
    let counters = parser.list("()", Parser::argument_name)?;

    let mut segment_sizes = Vec::new();
    if parser.at("in") {
        parser.set_attr(Forall::STATIC_LOWER_BOUND, Attr::i64_array(&vec![0; counters.len()]));
        parser.set_attr(Forall::STATIC_STEP, Attr::i64_array(&vec![1; counters.len()]));
        segment_sizes.extend([0, parse_bounds(parser, "in", Forall::STATIC_UPPER_BOUND)?, 0]);
    } else {
        for (keyword, (attr, _)) in BOUND_KEYWORDS.into_iter().zip(FORALL_BOUNDS) {
            segment_sizes.push(parse_bounds(parser, keyword, attr)?);
        }
    }

    let shared = Carried::parse(parser, "shared_outs")?.resolve(parser)?;
    segment_sizes.push(shared.len());
    parser.set_operand_segments(&segment_sizes);

    let mut arguments = regions::arguments(&counters, Type::index());
    arguments.extend(shared);
    let body = parser.region(&arguments)?;
    ensure_in_parallel(parser, body);
    parser.attr_dict()
}

/// `keyword (%n, 4)`. Gives the number of operands.
fn parse_bounds(parser: &mut Parser, keyword: &str, attr: &str) -> Result<usize> {
    parser.expect(keyword)?;
    let (operands, numbers) = index_list::parse(parser, "()")?;

    parser.resolve_all(&operands, Type::index());
    parser.set_attr(attr, numbers);
    Ok(operands.len())
}

/// Adds the terminator if the text leaves it out. Unlike other terminators it has a region.
fn ensure_in_parallel(parser: &mut Parser, body: Region) {
    let block = parser.ensure_block(body);
    let written = parser.ir().last_op(block);
    parser.ensure_terminator(body, ForallInParallel::NAME);

    if let Some(implied) = parser.ir().last_op(block)
        && Some(implied) != written
    {
        let region = parser.ir().new_region();
        parser.ir().add_region(implied, region);
        parser.ensure_block(region);
    }
}

fn print_forall(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let forall = Forall::cast(ir, op)?;
    let bounds = FORALL_BOUNDS.map(|(attr, operands)| index_list::mixed(ir, op, attr, operands));
    let [Some(lower), Some(upper), Some(steps)] = bounds else { return None };

    let body = ir.entry(forall.region(ir))?;
    let (counters, shared) = ir.args(body).split_at_checked(upper.len())?;
    printer.text(format!(" ({})", printer.value_list(counters)));

    let are_all = |list: &[Mixed], number| list.iter().all(|&entry| entry == Mixed::Static(number));
    if are_all(&lower, 0) && are_all(&steps, 1) {
        print_bounds(printer, "in", &upper);
    } else {
        for (keyword, list) in BOUND_KEYWORDS.into_iter().zip([lower, upper, steps]) {
            print_bounds(printer, keyword, &list);
        }
    }
    Carried::print(printer, "shared_outs", shared, forall.outputs(ir));

    let is_terminator_implied = shared.is_empty() && ir.children(ir.last_op(body)?).next().is_none();
    printer.text(" ");
    printer.region(forall.region(ir), false, is_terminator_implied.then_some(ForallInParallel::NAME));
    printer.attr_dict(op, &FORALL_BOUNDS.map(|(attr, _)| attr));
    Some(())
}

fn print_bounds(printer: &mut Printer, keyword: &str, list: &[Mixed]) {
    printer.text(format_args!(" {keyword} "));
    index_list::print(printer, "()", list);
}

fn parse_in_parallel(parser: &mut Parser) -> Result<()> {
    let region = parser.region(&[])?;
    parser.ensure_block(region);
    parser.attr_dict()
}

fn print_in_parallel(printer: &mut Printer, op: Op) -> Option<()> {
    regions::print_body(printer, op, 0)?;
    printer.attr_dict(op, &[]);
    Some(())
}

/// `(%i) = (%lower) to (%upper) step (%step) init (%a) -> A {…}`
fn parse_parallel(parser: &mut Parser) -> Result<()> {
    if parser.eat("unsigned") {
        parser.set_added_attr(UNSIGNED_BOUNDS, Attr::unit());
    }

    let counters = parser.list("()", Parser::argument_name)?;
    let rank = counters.len();

    for keyword in BOUND_KEYWORDS {
        parser.expect(keyword)?;
        let start = parser.offset();
        let bounds = parser.operands_in("()")?;
        if bounds.len() != rank {
            let message = format!("expected {}, found {}", counted(rank, "value"), bounds.len());
            return Err(parser.error_from(start, Code::Arity, message));
        }
        parser.resolve_all(&bounds, Type::index());
    }

    let inits = if parser.eat("init") { parser.operands_in("()")? } else { Vec::new() };
    let types = regions::parse_results(parser)?;
    parser.resolve_each(&inits, &types)?;
    parser.set_operand_segments(&[rank, rank, rank, inits.len()]);

    regions::parse_body(parser, &regions::arguments(&counters, Type::index()))?;
    parser.attr_dict()
}

fn print_parallel(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let parallel = Parallel::cast(ir, op)?;

    let counters = printer.value_list(ir.args(ir.entry(parallel.region(ir))?));
    let [lower, upper, steps] = PARALLEL_BOUNDS.map(|name| printer.value_list(ir.group(op, name)));
    printer.text(format_args!(" ({counters}) = ({lower}) to ({upper}) step ({steps})"));

    let inits = parallel.init_vals(ir);
    if !inits.is_empty() {
        printer.text(format!(" init ({})", printer.value_list(inits)));
    }
    printer.optional_arrow_types(&ir.result_types(op));

    printer.text(" ");
    printer.region(parallel.region(ir), false, None);
    printer.attr_dict(op, &[]);
    Some(())
}
