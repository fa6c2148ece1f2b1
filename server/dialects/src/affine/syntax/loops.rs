//! `affine.for` and `affine.parallel`.

use super::{parse_inputs, print_inputs};
use crate::memref::verify::reduction_kinds;
use crate::prelude::*;
use crate::support::regions::{self, Carried};
use asm::{Operand, TokenKind};
use std::collections::HashMap;

/// For the lower and the upper bounds of `affine.parallel`: the map, its groups, and what combines a group.
pub const PARALLEL_BOUNDS: [[&str; 3]; 2] =
    [["lowerBoundsMap", "lowerBoundsGroups", "max"], ["upperBoundsMap", "upperBoundsGroups", "min"]];

pub fn register(registry: &mut Registry) {
    registry.syntax.op("affine.for", parse_for, print_for);
    registry.syntax.op("affine.parallel", parse_parallel, print_parallel);
}

/// Gives the number of the bound's operands.
fn parse_bound(p: &mut Parser, name: &str, combiner: &str) -> Result<usize> {
    let (start, is_combined) = (p.offset(), p.eat(combiner));
    let map = if p.at_operand() {
        p.operand().map(|bound| p.resolve(bound, Type::index()))?;
        AffineMap::new(0, 1, [AffineExpr::Symbol(0)])
    } else {
        let attr = p.attr_of(Some(Type::index()))?;
        match (attr.as_map(), attr.as_i64()) {
            (Some(map), _) => parse_inputs(p, map).map(|()| map.clone())?,
            (_, Some(bound)) => AffineMap::new(0, 0, [AffineExpr::Constant(bound)]),
            _ => return Err(p.error_from(start, Code::Syntax, "a bound is a value, an integer or an affine map")),
        }
    };
    if map.results.len() > 1 && !is_combined {
        return Err(p.error_from(start, Code::Syntax, format!("a bound with several results needs `{combiner}`")));
    }
    let count = map.inputs();
    p.set_attr(name, Attr::map(map));
    Ok(count)
}

fn print_bound(p: &mut Printer, attr: &Attr, operands: &[Value], combiner: &str) -> Option<()> {
    let map = attr.as_map()?;
    match (map.results.as_slice(), map.dims, map.symbols) {
        ([AffineExpr::Constant(bound)], 0, 0) => p.text(bound),
        ([AffineExpr::Symbol(_)], 0, 1) => p.values(operands),
        (results, ..) => {
            p.text(if results.len() == 1 { attr.to_string() } else { format!("{combiner} {attr}") });
            print_inputs(p, map, operands)?;
        }
    }
    Some(())
}

fn parse_for(p: &mut Parser) -> Result<()> {
    let counter = p.argument_name()?;
    p.trailing_location()?;
    let lower = p.expect("=").and_then(|()| parse_bound(p, "lowerBoundMap", "max"))?;
    let upper = p.expect("to").and_then(|()| parse_bound(p, "upperBoundMap", "min"))?;
    let start = p.offset();
    let step = if p.eat("step") { p.attr_of(Some(Type::index()))? } else { Attr::index(1) };
    if step.as_i64().is_some_and(|step| step < 0) {
        return Err(p.error_from(start, Code::InvalidAttribute, "the step cannot be negative"));
    }
    p.set_attr("step", step);
    let carried = Carried::parse(p, "iter_args")?.resolve(p)?;
    p.set_operand_segments(&[lower, upper, carried.len()]);
    regions::parse_body(p, &[regions::arguments(&[counter], Type::index()), carried].concat())?;
    p.attr_dict()
}

fn print_for(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    let (&counter, arguments) = ir.args(ir.body(op, 0)?).split_first()?;
    p.text(format!(" {} = ", p.value_name(counter)));
    print_bound(p, ir.attr(op, "lowerBoundMap")?, ir.group(op, "lowerBoundOperands"), "max")?;
    p.text(" to ");
    print_bound(p, ir.attr(op, "upperBoundMap")?, ir.group(op, "upperBoundOperands"), "min")?;
    match ir.int_attr(op, "step")? {
        1 => {}
        step => p.text(format_args!(" step {step}")),
    }
    Carried::print(p, "iter_args", arguments, ir.group(op, "inits"));
    regions::print_body(p, op, 0)?;
    p.attr_dict(op, &["lowerBoundMap", "upperBoundMap", "step"]);
    Some(())
}

/// The dims, or the symbols, of several expressions, each value once.
#[derive(Default)]
struct Inputs {
    operands: Vec<Operand>,
    positions: HashMap<(Name, u32), u32>,
}

impl Inputs {
    fn add(&mut self, operands: &[Operand], input: fn(u32) -> AffineExpr) -> Vec<AffineExpr> {
        let position = |operand: &Operand| {
            *self.positions.entry((operand.name, operand.member)).or_insert_with(|| {
                self.operands.push(*operand);
                self.operands.len() as u32 - 1
            })
        };
        operands.iter().map(position).map(input).collect()
    }
}

fn parse_parallel_bounds(p: &mut Parser, [map_name, groups_name, combiner]: [&str; 3]) -> Result<()> {
    let (mut dims, mut symbols, mut results) = (Inputs::default(), Inputs::default(), Vec::new());
    let sizes = p.list("()", |p| {
        let (map, operands) = if p.eat(combiner) { p.affine_map_of_values("()")? } else { p.affine_expr_of_values()? };
        let new_dims = dims.add(&operands[..map.dims], AffineExpr::Dim);
        let new_symbols = symbols.add(&operands[map.dims..], AffineExpr::Symbol);
        results.extend(map.results.iter().map(|result| result.substitute(&new_dims, &new_symbols)));
        Ok(map.results.len() as i64)
    })?;
    p.resolve_all(&dims.operands, Type::index());
    p.resolve_all(&symbols.operands, Type::index());
    p.set_attr(map_name, Attr::map(AffineMap::new(dims.operands.len(), symbols.operands.len(), results)));
    p.set_attr(groups_name, Attr::dense(Dense::from_ints(Type::tensor(&[sizes.len() as i64], Type::i32()), &sizes)));
    Ok(())
}

fn parse_parallel(p: &mut Parser) -> Result<()> {
    let counters = p.list("()", Parser::argument_name)?;
    p.expect("=").and_then(|()| parse_parallel_bounds(p, PARALLEL_BOUNDS[0]))?;
    p.expect("to").and_then(|()| parse_parallel_bounds(p, PARALLEL_BOUNDS[1]))?;
    let step = |p: &mut Parser| {
        let start = p.offset();
        let step = p.affine_expr_of_values()?.0.results[0].as_constant();
        step.ok_or_else(|| p.error_from(start, Code::InvalidAttribute, "a step must be a constant"))
    };
    let steps = if p.eat("step") { p.list("()", step)? } else { vec![1; counters.len()] };
    p.set_attr("steps", Attr::int_list(&steps));
    let kinds = reduction_kinds().ok_or(asm::Error::Unsupported)?;
    let kind = |p: &mut Parser| {
        let name = if p.at_kind(TokenKind::String) { p.token().text.trim_matches('"') } else { "" };
        kinds.value(name).ok_or_else(|| p.expected("a kind of reduction such as `\"addf\"`")).inspect(|_| _ = p.bump())
    };
    let reductions = if p.eat("reduce") { p.list("()", kind)? } else { Vec::new() };
    p.set_attr("reductions", Attr::int_list(&reductions));
    regions::parse_results(p)?;
    regions::parse_body(p, &regions::arguments(&counters, Type::index()))?;
    p.attr_dict()
}

fn print_parallel(p: &mut Printer, op: Op) -> Option<()> {
    let ir = p.ir;
    p.text(format!(" ({})", p.value_list(ir.args(ir.body(op, 0)?))));
    let mut rest = ir.operands(op);
    for (keyword, [map_name, groups_name, combiner]) in ["=", "to"].into_iter().zip(PARALLEL_BOUNDS) {
        let map = ir.attr(op, map_name)?.as_map()?;
        let operands = rest.split_off(..map.inputs())?;
        let mut results = map.results.iter().map(|result| p.affine_expr_of_values(result, map.dims, operands));
        let groups = ir.ints_attr(op, groups_name)?.into_iter().map(|size| {
            let group = join(results.by_ref().take(size as usize), ", ");
            if size == 1 { group } else { format!("{combiner}({group})") }
        });
        let groups = join(groups, ", ");
        p.text(format_args!(" {keyword} ({groups})"));
    }
    let steps = ir.ints_attr(op, "steps")?;
    if steps.iter().any(|&step| step != 1) {
        p.text(format_args!(" step ({})", join(steps, ", ")));
    }
    if !ir.results(op).is_empty() {
        let kinds = ir.ints_attr(op, "reductions")?.into_iter().map(|kind| reduction_kinds()?.keywords(kind));
        let kinds = kinds.collect::<Option<Vec<_>>>()?.join("\", \"");
        p.text(format!(" reduce (\"{kinds}\") -> ({})", p.type_list(ir.results(op))));
    }
    regions::print_body(p, op, 0)?;
    let [[a, b, _], [c, d, _]] = PARALLEL_BOUNDS;
    p.attr_dict(op, &[a, b, c, d, "steps", "reductions"]);
    Some(())
}
