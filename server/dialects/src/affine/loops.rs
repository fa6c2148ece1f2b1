//! What the variables of loops count, the ranges of what maps compute, and accesses that leave their buffer.

use super::bounds::{PARALLEL_BOUNDS, ParallelBound};
use crate::Registry;
use crate::support::accesses::stays_within;
use analysis::loops::{Bound, Counter};
use analysis::ranges::{Arithmetic, Query, Range, Reading};
use analysis::shapes::{Shapes, Size};
use analysis::verify::{Anchor, Check};
use ir::{AffineMap, Attr, Op, Value};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::affine::{Apply, For, Load, Max, Min, Parallel, Store};

pub fn register(registry: &mut Registry) {
    let hooks = &mut registry.hooks;

    hooks.loops.add(For::NAME, counters_of_for);
    hooks.loops.add(Parallel::NAME, counters_of_parallel);

    hooks
        .ranges
        .values
        .add([Apply::NAME, Min::NAME], |query, op, _| of_map(query, op, Arithmetic::Min(Reading::Signed)));
    hooks.ranges.values.add(Max::NAME, |query, op, _| of_map(query, op, Arithmetic::Max(Reading::Signed)));

    hooks.shapes.demands.add([Load::NAME, Store::NAME], access_within);
}

/// For an op whose operands are all inputs of its map.
pub fn applied_map(ir: &Ir, op: Op) -> Option<Bound> {
    Some(Bound::Map(ir.attr(op, Apply::MAP)?.as_map()?.clone(), ir.operands(op).to_vec()))
}

fn of_map(query: &Query, op: Op, extreme: Arithmetic) -> Option<Range> {
    query.bound(op, &applied_map(query, op)?, extreme)
}

fn counters_of_for(ir: &Ir, op: Op) -> Option<Vec<Counter>> {
    let for_loop = For::cast(ir, op)?;

    Some(vec![Counter {
        variable: *ir.args(ir.body(op, 0)?).first()?,
        lower: Bound::Map(for_loop.lower_bound_map(ir)?.clone(), for_loop.lower_bound_operands(ir).to_vec()),
        upper: Bound::Map(for_loop.upper_bound_map(ir)?.clone(), for_loop.upper_bound_operands(ir).to_vec()),
        step: Bound::Number(for_loop.step(ir)?),
        is_unsigned: false,
    }])
}

fn counters_of_parallel(ir: &Ir, op: Op) -> Option<Vec<Counter>> {
    let parallel = Parallel::cast(ir, op)?;
    let (lower_operands, upper_operands) = ir.operands(op).split_at_checked(parallel.lower_bounds_map(ir)?.inputs())?;

    let [lower, upper] = &PARALLEL_BOUNDS;
    let bounds =
        bounds_by_dim(ir, op, lower, lower_operands)?.into_iter().zip(bounds_by_dim(ir, op, upper, upper_operands)?);
    let variables = ir.args(ir.body(op, 0)?).iter().zip(parallel.steps(ir)?);

    let counter = |((&variable, step), (lower, upper))| Counter {
        variable,
        lower,
        upper,
        step: Bound::Number(step),
        is_unsigned: false,
    };
    Some(variables.zip(bounds).map(counter).collect())
}

fn bounds_by_dim(ir: &Ir, op: Op, bound: &ParallelBound, operands: &[Value]) -> Option<Vec<Bound>> {
    let map = ir.attr(op, bound.map)?.as_map()?;
    let mut rest = &map.results[..];

    let mut bounds = Vec::new();
    for length in ir.ints_attr(op, bound.groups)? {
        let results;
        (results, rest) = rest.split_at_checked(length.try_into().ok()?)?;
        bounds.push(Bound::Map(AffineMap::new(map.dims, map.symbols, results.to_vec()), operands.to_vec()));
    }
    Some(bounds)
}

fn access_within(shapes: &Shapes, op: Op) -> Check {
    let Some(map) = shapes.attr(op, Load::MAP).and_then(Attr::as_map) else { return Ok(()) };
    let Some(buffer) = shapes.named(op, Load::MEMREF) else { return Ok(()) };
    let inputs: Vec<Size> = shapes.group(op, Load::INDICES).iter().map(|&operand| shapes.index(operand)).collect();

    for (dim, result) in map.results.iter().enumerate() {
        if let Some(index) = Size::of_affine(result, map.dims, &inputs) {
            stays_within(shapes, op, Anchor::Use(buffer), (buffer, dim), &index)?;
        }
    }
    Ok(())
}
