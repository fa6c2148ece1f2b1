//! `reduce` and `while`.

use super::list_attr;
use crate::hlo::in_both;
use crate::prelude::*;
use asm::{Argument, Syntax};

pub fn register(syntax: &mut Syntax) {
    syntax.op(&in_both("reduce"), parse_reduce, print_reduce);
    syntax.op(&in_both("while"), parse_while, print_while);
}

fn parse_reduce(p: &mut Parser) -> Result<()> {
    let pair = |p: &mut Parser| {
        let input = p.operand()?;
        p.expect("init").and_then(|()| p.expect(":"))?;
        Ok((input, p.operand()?))
    };
    let (inputs, inits): (Vec<_>, Vec<_>) = p.separated(|p| p.within("()", pair))?.into_iter().unzip();
    let applied = if p.eat("applies") { Some(parse_applied(p)?) } else { None };
    ["across", "dimensions", "="].into_iter().try_for_each(|token| p.expect(token))?;
    let dims = p.list("[]", Parser::integer)?;
    p.set_attr("dimensions", list_attr(p, &dims));
    p.attr_dict()?;
    p.expect(":")?;
    let (types, results) = p.function_type()?;
    p.resolve_each(&[inputs, inits].concat(), types)?;
    p.add_results(results);
    if let Some(kind) = applied {
        build_reducer(p, kind, Type::tensor(&[], types[0].element()));
        return Ok(());
    }
    p.expect("reducer")?;
    let (mut accumulators, mut elements) = (Vec::new(), Vec::new());
    while p.eat("(") {
        accumulators.push(p.argument()?);
        p.expect(",")?;
        elements.push(p.argument()?);
        p.expect(")")?;
    }
    p.region(&[accumulators, elements].concat()).map(drop)
}

fn is_applicable(kind: &OpKind, dialect: &str) -> bool {
    kind.dialect() == dialect && kind.traits.contains(Traits::COMMUTATIVE)
}

fn parse_applied(p: &mut Parser) -> Result<&'static OpKind> {
    let dialect = p.dialects().op_kind(p.op_name()).dialect();
    let kind = p.dialects().lookup(p.token().text).filter(|kind| is_applicable(kind, dialect));
    let kind = kind.ok_or_else(|| p.expected(&format!("a commutative op such as `{dialect}.add`")))?;
    p.bump();
    Ok(kind)
}

fn build_reducer(p: &mut Parser, kind: &'static OpKind, ty: Type) {
    let (region, ir) = (p.empty_region(), p.ir());
    let block = ir.new_block(&[ty, ty]);
    ir.append_block(region, block);
    let step =
        ir.create(OpState { operands: ir.args(block).into(), result_types: [ty][..].into(), ..OpState::new(kind) });
    let end = OpState::new(ods::built_in().op_kind(&format!("{}.return", kind.dialect())));
    let end = ir.create(OpState { operands: ir.results(step).into(), ..end });
    [step, end].into_iter().for_each(|op| ir.insert(op, Position::End(block)));
}

/// The op that `applies` can stand for the whole body with.
fn applied(ir: &Ir, op: Op) -> Option<Op> {
    let body = ir.body(op, 0).filter(|_| ir.operands(op).len() == 2)?;
    let (step, end) = ir.first_op(body).zip(ir.last_op(body)).filter(|&(step, end)| ir.next(step) == Some(end))?;
    let ty = Type::tensor(&[], ir.operand_type(op, 0).element());
    let is_plain = ir.operands(step) == ir.args(body)
        && ir.operands(end) == ir.results(step)
        && ir.types(ir.args(body)).iter().chain(&ir.result_types(step)).all(|&other| other == ty)
        && [step, end].iter().all(|&inner| ir.attrs(inner).is_empty());
    (is_plain && is_applicable(ir.kind(step), ir.kind(op).dialect())).then_some(step)
}

fn print_reduce(p: &mut Printer, op: Op) -> Option<()> {
    let (ir, count) = (p.ir, p.ir.operands(op).len() / 2);
    let (inputs, inits) = ir.operands(op).split_at(count);
    p.separated(inputs.iter().zip(inits), |p, (&input, &init)| {
        p.text(format!("({} init: {})", p.value_name(input), p.value_name(init)))
    });
    let step = applied(ir, op);
    step.iter().for_each(|&step| p.text(format_args!(" applies {}", ir.name(step))));
    p.text(format_args!(" across dimensions = [{}]", join(ir.ints_attr(op, "dimensions")?, ", ")));
    p.attr_dict(op, &["dimensions"]);
    p.text(format_args!(" : {}", Type::function(&ir.operand_types(op), &ir.result_types(op))));
    if step.is_none() {
        let (accumulators, elements) = ir.args(ir.body(op, 0)?).split_at_checked(count)?;
        p.newline();
        p.text(" reducer");
        for (&accumulator, &element) in accumulators.iter().zip(elements) {
            p.text("(");
            p.arguments(&[accumulator, element]);
            p.text(") ");
        }
        p.region(ir.regions(op)[0], false, None);
    }
    Some(())
}

/// One list of names stands for the arguments of both regions.
fn parse_while(p: &mut Parser) -> Result<()> {
    let (names, operands) = p.assignments()?;
    let types = if operands.is_empty() { Vec::new() } else { p.expect(":").and_then(|()| p.types())? };
    p.resolve_each(&operands, &types)?;
    p.add_results(&types);
    p.attr_dict_with_keyword()?;
    let arguments: Vec<Argument> = names.into_iter().zip(types).map(|(name, ty)| Argument { name, ty }).collect();
    ["cond", "do"].into_iter().try_for_each(|keyword| {
        p.expect(keyword)?;
        p.region(&arguments).map(drop)
    })
}

fn print_while(p: &mut Printer, op: Op) -> Option<()> {
    let (ir, types) = (p.ir, p.ir.operand_types(op));
    let (tested, carried) = (ir.args(ir.body(op, 0)?), ir.args(ir.body(op, 1)?));
    let has_one_list = [tested, carried, ir.results(op)].iter().all(|values| ir.types(values) == types);
    (has_one_list && p.value_list(tested) == p.value_list(carried)).then_some(())?;
    p.assignments(carried, ir.operands(op));
    if !types.is_empty() {
        p.text(format_args!(" : {}", join(&types, ", ")));
    }
    p.prefixed_attr_dict(" attributes", op, &[]);
    p.newline();
    for (&region, keyword) in ir.regions(op).iter().zip(["cond ", " do "]) {
        p.text(keyword);
        p.region(region, false, None);
    }
    Some(())
}
