//! The sizes that constants, index casts and selections pass on.

use crate::Registry;
use crate::support::rewriting::ensure;
use crate::support::shape_rules::{common_dims, constant_contents, known, same_contents};
use analysis::flow::Flow;
use analysis::shapes::{Shapes, Sizes};
use ir::Op;
use ods::Ir;
use ops::arith::{Constant, IndexCast, Select};
use ops::{TypedOp, index};

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;
    rules.contents.add(Constant::NAME, constant_contents);
    rules.contents.add([IndexCast::NAME, index::Casts::NAME], contents_of_signed_cast);
    rules.dims.add_typed(dims_of_select);

    registry.hooks.flows.add(Select::NAME, flows_of_select);
}

/// A cast keeps the number unless it drops bits.
fn contents_of_signed_cast(shapes: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    let from = shapes.operand_type(op, 0).element().width()?;
    let to = shapes.result_type(op).element().width()?;

    ensure(from <= to)?;

    // So that an access is seen to go by the variable of a loop that counts in another type than `index`.
    let source = shapes.operand(op, 0);
    if shapes.is_counter(source) {
        return known([shapes.index(source)]);
    }
    same_contents(shapes, op, result)
}

fn dims_of_select(shapes: &Shapes, select: Select) -> Option<Sizes> {
    if is_elementwise(shapes, select) {
        return common_dims(shapes, shapes.operands(select.op));
    }

    // On one condition, whole tensors and buffers of any two shapes can be chosen between.
    shapes.merged_dims(select.result(shapes))
}

fn flows_of_select(ir: &Ir, op: Op) -> Option<Vec<Flow>> {
    let select = Select::cast(ir, op)?;
    ensure(!is_elementwise(ir, select))?;

    let sources = vec![select.true_value(ir), select.false_value(ir)];
    Some(vec![Flow { target: select.result(ir), sources }])
}

fn is_elementwise(ir: &Ir, select: Select) -> bool {
    select.condition_type(ir).shaped().is_some()
}
