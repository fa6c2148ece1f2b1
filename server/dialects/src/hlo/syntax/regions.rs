//! `reduce` and `while`.

use super::types::signature;
use super::{expect_key, own_dialect, parse_list_attr};
use crate::hlo::types::scalar;
use crate::support::rewriting::ensure;
use asm::{Argument, Operand, Parser, Printer, Result, Syntax};
use ir::{Op, Position, Traits, Type, join};
use ods::{Ir, OpKind, OpState, TypedOp};
use ops::stablehlo::{Reduce, While};

pub fn register(syntax: &mut Syntax) {
    syntax.op(Reduce::NAMES, parse_reduce, print_reduce);
    syntax.op(While::NAMES, parse_while, print_while);
}

/// `(%x init: %zero) applies stablehlo.add across dimensions = [1] : (…) -> …`, or with a `reducer` in the place of
/// `applies`.
fn parse_reduce(parser: &mut Parser) -> Result<()> {
    let pairs = parser.separated(|parser| parser.within("()", parse_input_and_init))?;
    let (inputs, inits): (Vec<Operand>, Vec<Operand>) = pairs.into_iter().unzip();
    let applied = if parser.eat("applies") { Some(parse_applied_op(parser)?) } else { None };

    parser.expect("across")?;
    expect_key(parser, "dimensions")?;
    let dims = parse_list_attr(parser)?;
    parser.set_attr(Reduce::DIMENSIONS, dims);
    parser.attr_dict()?;

    parser.expect(":")?;
    let (operand_types, result_types) = parser.function_type()?;
    parser.resolve_each(&[inputs, inits].concat(), operand_types)?;
    parser.add_results(result_types);

    let Some(kind) = applied else { return parse_reducer(parser) };
    build_reducer(parser, kind, scalar(operand_types[0]));
    Ok(())
}

/// `%x init: %zero`
fn parse_input_and_init(parser: &mut Parser) -> Result<(Operand, Operand)> {
    let input = parser.operand()?;
    parser.expect("init")?;
    parser.expect(":")?;
    Ok((input, parser.operand()?))
}

/// `reducer(%so_far: …, %next: …) (…) {…}`, with a pair of arguments for each input.
fn parse_reducer(parser: &mut Parser) -> Result<()> {
    parser.expect("reducer")?;

    let mut accumulators = Vec::new();
    let mut elements = Vec::new();
    while parser.eat("(") {
        accumulators.push(parser.argument()?);
        parser.expect(",")?;
        elements.push(parser.argument()?);
        parser.expect(")")?;
    }

    parser.region(&[accumulators, elements].concat())?;
    Ok(())
}

/// Whether the op may follow `applies` in a reduction of that dialect.
fn is_applicable(kind: &OpKind, dialect: &str) -> bool {
    kind.dialect() == dialect && kind.traits.contains(Traits::COMMUTATIVE)
}

fn parse_applied_op(parser: &mut Parser) -> Result<&'static OpKind> {
    let dialect = own_dialect(parser);

    let kind = parser.dialects().lookup(parser.token().text).filter(|kind| is_applicable(kind, dialect));
    let kind = kind.ok_or_else(|| parser.expected(&format!("a commutative op such as `{dialect}.add`")))?;
    parser.bump();
    Ok(kind)
}

/// The region that `applies` stands for: one op on two arguments of type `ty`, whose result is returned.
fn build_reducer(parser: &mut Parser, kind: &'static OpKind, ty: Type) {
    let region = parser.empty_region();
    let ir = parser.ir();
    let block = ir.new_block(&[ty, ty]);
    ir.append_block(region, block);

    let mut step = OpState::new(kind);
    step.operands = ir.args(block).into();
    step.result_types.push(ty);
    let step = ir.create(step);
    ir.insert(step, Position::End(block));

    let mut terminator = OpState::new(ods::built_in().op_kind(&format!("{}.return", kind.dialect())));
    terminator.operands = ir.results(step).into();
    let terminator = ir.create(terminator);
    ir.insert(terminator, Position::End(block));
}

/// The op in the body, if `applies` can stand for the whole body with it.
fn applied_op(ir: &Ir, reduce: Reduce) -> Option<Op> {
    let &[input] = reduce.inputs(ir) else { return None };
    let body = ir.entry(reduce.body(ir))?;
    let step = ir.first_op(body)?;
    let terminator = ir.last_op(body)?;

    ensure(ir.next(step) == Some(terminator))?;
    ensure(ir.operands(step) == ir.args(body) && ir.operands(terminator) == ir.results(step))?;
    ensure(ir.attrs(step).is_empty() && ir.attrs(terminator).is_empty())?;

    let element = scalar(ir.ty(input));
    ensure(ir.args(body).iter().chain(ir.results(step)).all(|&value| ir.ty(value) == element))?;
    is_applicable(ir.kind(step), ir.kind(reduce.op).dialect()).then_some(step)
}

fn print_reduce(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let reduce = Reduce::cast(ir, op)?;

    printer.separated(reduce.inputs(ir).iter().zip(reduce.init_values(ir)), |printer, (&input, &init)| {
        printer.text(format!("({} init: {})", printer.value_name(input), printer.value_name(init)));
    });

    let applied = applied_op(ir, reduce);
    if let Some(step) = applied {
        printer.text(format_args!(" applies {}", ir.name(step)));
    }

    printer.text(format_args!(" across dimensions = [{}]", join(ir.ints_attr(op, Reduce::DIMENSIONS)?, ", ")));
    printer.attr_dict(op, &[Reduce::DIMENSIONS]);
    printer.text(format_args!(" : {}", signature(ir, op)));

    if applied.is_some() { Some(()) } else { print_reducer(printer, reduce) }
}

fn print_reducer(printer: &mut Printer, reduce: Reduce) -> Option<()> {
    let ir = printer.ir;
    let arguments = ir.args(ir.entry(reduce.body(ir))?);
    let (accumulators, elements) = arguments.split_at_checked(reduce.inputs(ir).len())?;

    printer.newline();
    printer.text(" reducer");
    for (&accumulator, &element) in accumulators.iter().zip(elements) {
        printer.text("(");
        printer.arguments(&[accumulator, element]);
        printer.text(") ");
    }

    printer.region(reduce.body(ir), false, None);
    Some(())
}

/// `(%i = %start) : tensor<i32> cond {…} do {…}`. One list of names stands for the arguments of both regions.
fn parse_while(parser: &mut Parser) -> Result<()> {
    let (names, operands) = parser.assignments()?;

    let mut types = Vec::new();
    if !operands.is_empty() {
        parser.expect(":")?;
        types = parser.types()?;
    }
    parser.resolve_each(&operands, &types)?;
    parser.add_results(&types);
    parser.attr_dict_with_keyword()?;

    let arguments: Vec<Argument> = names.into_iter().zip(types).map(|(name, ty)| Argument { name, ty }).collect();
    for keyword in ["cond", "do"] {
        parser.expect(keyword)?;
        parser.region(&arguments)?;
    }
    Ok(())
}

fn print_while(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let while_loop = While::cast(ir, op)?;
    let tested = ir.args(ir.entry(while_loop.cond(ir))?);
    let carried = ir.args(ir.entry(while_loop.body(ir))?);

    // The custom form has only one list of names and types.
    let types = ir.operand_types(op);
    ensure([tested, carried, ir.results(op)].iter().all(|values| ir.types(values) == types))?;
    ensure(printer.value_list(tested) == printer.value_list(carried))?;

    printer.assignments(carried, ir.operands(op));
    if !types.is_empty() {
        printer.text(format_args!(" : {}", join(&types, ", ")));
    }
    printer.prefixed_attr_dict(" attributes", op, &[]);

    printer.newline();
    printer.text("cond ");
    printer.region(while_loop.cond(ir), false, None);
    printer.text(" do ");
    printer.region(while_loop.body(ir), false, None);
    Some(())
}
