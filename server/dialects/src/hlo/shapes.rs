//! The dims of HLO's results, and the sizes that its ops need to fit together.

pub mod inference;
pub mod results;
pub mod windows;

use super::records::Record;
use crate::Registry;
use crate::support::demands;
use crate::support::rewriting::ensure;
use crate::support::shape_rules::{
    all_dims, broadcast, broadcast_size, constant_contents, joined_contents, known, same_contents,
};
use analysis::flow::{self, Flow};
use analysis::shapes::{Shapes, Sizes};
use analysis::verify::Check;
use inference::{Inference, Rule};
use ir::{Op, Value};
use ods::{Ir, TypedOp};
use ops::chlo::BroadcastAdd;
use ops::stablehlo::{Case, Concatenate, Constant, DotGeneral, DynamicReshape, GetDimensionSize, If, Reshape};

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;

    for &(names, rule) in results::RULES {
        rules.dims.add(names, move |shapes, op, result| infer(shapes, op, result, rule));
    }
    rules.dims_by_trait.push(("HloBroadcasting", dims_of_broadcast));

    rules.contents.add(Constant::NAMES, constant_contents);
    rules.contents.add(Reshape::NAMES, same_contents);
    rules.contents.add(Concatenate::NAMES, contents_of_concatenation);
    rules.contents.add_typed(contents_of_size);

    rules.demands.add([Reshape::NAMES, DynamicReshape::NAMES], demands::same_count);
    rules.demands.add_typed(demand_equal_sides);
    rules.demands.add_typed(demand_equal_paired_dims);

    registry.hooks.flows.add([If::NAMES, Case::NAMES], flows_of_branches);
}

/// Runs a rule on all that the analysis knows of the operands.
fn infer(shapes: &Shapes, op: Op, result: usize, rule: Rule) -> Option<Sizes> {
    let dims = |value: Value| shapes.same_as(value);
    let contents = |value: Value| known(shapes.contents(value)?.iter().cloned());

    rule(&Inference { ir: shapes, op, result, dims: &dims, contents: &contents })
}

/// Only where the operands are aligned at their last dims.
fn dims_of_broadcast(shapes: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    ensure(shapes.attr(op, BroadcastAdd::BROADCAST_DIMENSIONS).is_none())?;
    broadcast(&all_dims(shapes, shapes.operands(op))?, broadcast_size)
}

fn contents_of_concatenation(shapes: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    ensure(shapes.result_type(op).rank() == Some(1))?;
    joined_contents(shapes, op, result)
}

fn contents_of_size(shapes: &Shapes, query: GetDimensionSize) -> Option<Sizes> {
    let dim = query.dimension(shapes)?.try_into().ok()?;
    known([shapes.dim(query.operand(shapes), dim)?])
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
