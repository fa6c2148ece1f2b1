use crate::prelude::*;
use crate::support::demands;
use crate::support::shape_rules::*;

pub fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.shapes;
    rules.dims.add("tensor.empty tensor.splat", |s, op, _| from_dynamic_sizes(s, op, "dynamicSizes"));
    rules.dims.add("tensor.generate", |s, op, _| from_dynamic_sizes(s, op, "dynamicExtents"));
    rules.dims.add("tensor.cast tensor.bitcast", like_first_operand);
    rules.dims.add("tensor.scatter", |s, op, _| s.same_as(s.named(op, "dest")?));
    rules.dims.add("tensor.pad", padded);
    rules.dims.add("tensor.concat", |s, op, _| concatenated(s, s.operands(op), axis(s, op)?));
    rules.dims.add("tensor.extract_slice", of_slice);
    rules.dims.add("tensor.collapse_shape", collapsed);
    rules.dims.add("tensor.expand_shape", expanded);
    rules.dims.add("tensor.reshape", |s, op, _| known(s.contents(s.operand(op, 1))?.iter().cloned()));
    rules.contents.add("tensor.dim", dim_of);
    rules.contents.add("tensor.rank", rank_of);
    rules.contents.add("tensor.cast", same_contents);
    rules.contents.add("tensor.from_elements", from_elements);
    rules.contents.add("tensor.concat", joined_contents);
    rules.contents.add("tensor.extract", extracted);
    rules.demands.add("tensor.cast", demands::same_shapes);
    rules
        .demands
        .add("tensor.concat", |s, op| demands::agree_in(s, op, s.operands(op), |dim| Some(dim) != axis(s, op)));
    rules.demands.add("tensor.expand_shape", demands::output_shape_fits_type);
    rules.demands.add("tensor.reshape tensor.expand_shape tensor.collapse_shape", demands::same_count);
    rules.demands.add("tensor.extract tensor.insert", demands::indices_within);
    rules.demands.add("tensor.extract_slice tensor.insert_slice tensor.parallel_insert_slice", demands::slice_within);
}

fn axis(ir: &Ir, op: Op) -> Option<usize> {
    ir.int_attr(op, "dim")?.try_into().ok()
}

fn padded(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let (low, high) = (listed(s, op, "static_low", "low")?, listed(s, op, "static_high", "high")?);
    Some(
        s.dims(s.operand(op, 0))?
            .iter()
            .zip(low)
            .zip(high)
            .map(|((size, low), high)| size.plus(&low)?.plus(&high))
            .collect(),
    )
}

fn extracted(s: &Shapes, op: Op, _: usize) -> Option<Sizes> {
    let &[list, index] = s.operands(op) else { return None };
    known([s.contents(list)?.get(usize::try_from(s.index(index).as_constant()?).ok()?)?.clone()])
}
