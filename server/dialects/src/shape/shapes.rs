use crate::prelude::*;
use crate::support::shape_rules::*;

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;
    let contents = &mut rules.contents;
    contents.add("shape.const_shape shape.const_size", constant_contents);
    contents.add("shape.shape_of", |s, op, _| s.same_as(s.operand(op, 0)));
    contents.add("shape.dim", dim_of);
    contents.add("shape.from_extents", from_elements);
    contents.add("shape.concat", joined_contents);
    contents.add("shape.to_extent_tensor shape.from_extent_tensor shape.index_to_size shape.size_to_index shape.value_as_shape shape.meet", same_contents);
    contents.add("shape.rank", rank);
    contents.add("shape.num_elements", |s, op, _| known([Size::product(&*s.contents(s.operand(op, 0))?)?]));
    contents.add("shape.get_extent", |s, op, _| {
        let index = usize::try_from(number(s, s.operand(op, 1))?.as_constant()?).ok()?;
        known([s.contents(s.operand(op, 0))?.get(index)?.clone()])
    });
    contents.add("shape.broadcast", |s, op, _| {
        let shapes: Vec<_> = s.operands(op).iter().map(|&operand| s.contents(operand)).collect();
        broadcast(&shapes.into_iter().collect::<Option<Vec<_>>>()?, broadcast_size)
    });
    contents.add("shape.split_at", split);
    let lists = "shape.shape_of shape.const_shape shape.broadcast shape.concat shape.to_extent_tensor shape.split_at";
    rules.dims.add(lists, |s, op, result| known([(s.contents(s.results(op)[result])?.len() as i64).into()]));
    registry.hooks.flows.add("shape.assuming", analysis::flow::from_every_region);
}

fn rank(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    known([(s.contents(s.operand(op, 0))?.len() as i64).into()])
}

/// A negative index counts from the end.
fn split(s: &Shapes, op: Op, result: usize) -> Option<Sizes> {
    let (shape, index) = (s.contents(s.operand(op, 0))?, number(s, s.operand(op, 1))?.as_constant()?);
    let (head, tail) =
        shape.split_at_checked(usize::try_from(if index < 0 { index + shape.len() as i64 } else { index }).ok()?)?;
    known(if result == 0 { head } else { tail }.iter().cloned())
}
