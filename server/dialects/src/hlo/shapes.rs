//! The dims of HLO's results, and the sizes that its ops need to fit together.

mod contents;
pub mod custom_calls;
pub mod inference;
pub mod results;
pub mod windows;

use super::records::Record;
use crate::Registry;
use crate::support::demands;
use crate::support::rewriting::ensure;
use crate::support::shape_rules::{all_dims, broadcast, broadcast_size, known};
use analysis::flow::{self, Flow};
use analysis::shapes::{Shapes, Sizes};
use analysis::verify::Check;
use inference::{Inference, Rule};
use ir::{Op, Value};
use ods::{Ir, TypedOp};
use ops::chlo::BroadcastAdd;
use ops::stablehlo::{
    BitcastConvert, Case, Composite, Concatenate, DotGeneral, DynamicReshape, If, OptimizationBarrier, Reshape, While,
};

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;

    for &(names, rule) in results::RULES {
        rules.dims.add(names, move |shapes, op, result| infer(shapes, op, result, rule));
    }
    rules.dims_by_trait.push(("HloBroadcasting", dims_of_broadcast));

    rules.dims.add(OptimizationBarrier::NAMES, |shapes, op, result| shapes.same_as(*shapes.operands(op).get(result)?));
    rules.dims.add_typed(dims_of_bitcast);
    rules.dims.add(Composite::NAMES, |shapes, op, result| shapes.dims_of_call(op, result));
    rules.callees.add(Composite::NAMES, Composite::DECOMPOSITION);

    rules.demands.add([Reshape::NAMES, DynamicReshape::NAMES], demands::same_count);
    rules.demands.add_typed(demand_equal_sides);
    rules.demands.add_typed(demand_equal_paired_dims);

    registry.hooks.flows.add([If::NAMES, Case::NAMES], flows_of_branches);
    registry.hooks.flows.add(While::NAMES, flows_of_while);

    contents::register(registry);
    custom_calls::register(registry);
}

/// Runs a rule on all that the analysis knows of the operands.
fn infer(shapes: &Shapes, op: Op, result: usize, rule: Rule) -> Option<Sizes> {
    let dims = |value: Value| shapes.same_as(value);
    let contents = |value: Value| known(contents::listed(shapes, value)?.iter().cloned());

    rule(&Inference { ir: shapes, op, result, dims: &dims, contents: &contents })
}

/// Only where the operands are aligned at their last dims.
fn dims_of_broadcast(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    ensure(shapes.attr(op, BroadcastAdd::BROADCAST_DIMENSIONS).is_none())?;
    broadcast(&all_dims(shapes, shapes.operands(op))?, broadcast_size)
}

/// A cast to narrower elements adds a last dim, which the type states, and one to wider elements drops it.
fn dims_of_bitcast(shapes: &Shapes, cast: BitcastConvert) -> Option<Sizes> {
    let mut sizes = shapes.same_as(cast.operand(shapes))?;
    sizes.resize(cast.result_type(shapes).rank()?, None);
    Some(sizes)
}

/// The inputs of a concatenation differ along its axis only.
fn demand_equal_sides(shapes: &Shapes, concatenate: Concatenate) -> Check {
    let axis = concatenate.dimension(shapes);
    demands::agree_in(shapes, concatenate.op, concatenate.inputs(shapes), |dim| Some(dim as i64) != axis)
}

fn demand_equal_paired_dims(shapes: &Shapes, dot: DotGeneral) -> Check {
    let Some(numbers) = dot.dot_dimension_numbers(shapes).and_then(Record::new) else { return Ok(()) };
    let [left, right] = numbers.paired_dims();

    for (left_dim, right_dim) in left.all().into_iter().zip(right.all()) {
        let places = [(dot.lhs(shapes), left_dim as usize), (dot.rhs(shapes), right_dim as usize)];
        demands::agree(shapes, dot.op, places)?;
    }
    Ok(())
}

fn flows_of_branches(ir: &Ir, op: Op) -> Option<Vec<Flow>> {
    for region in 0..ir.regions(op).len() {
        ensure(flow::yielded(ir, op, region)?.len() == ir.results(op).len())?;
    }
    flow::from_every_region(ir, op)
}

/// The condition, the body and the results all get the operands first, and then what the body yields.
fn flows_of_while(ir: &Ir, op: Op) -> Option<Vec<Flow>> {
    let sources = [ir.operands(op), flow::yielded(ir, op, 1)?];

    let mut flows = flow::positional(ir.results(op), &sources)?;
    for region in 0..2 {
        flows.extend(flow::positional(ir.args(ir.body(op, region)?), &sources)?);
    }
    Some(flows)
}
