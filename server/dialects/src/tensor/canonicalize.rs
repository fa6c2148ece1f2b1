//! Patterns of the ops on tensors: casts, concatenations, reshapes and single elements.

mod pad;
mod slices;

use super::destinations::{cast_operands, use_cast_sources};
use super::dims::{concatenated, joined};
use crate::Registry;
use crate::support::index_list::Mixed;
use crate::support::rewriting::{ensure, source_of};
use crate::support::shaped::{self, attempt};
use crate::support::{regroup, sizes};
use analysis::effects::has_no_effects;
use ir::{DYNAMIC, Mapping, Op, Type, Value};
use ods::Defined;
use ops::tensor::{
    Bitcast, Cast, CollapseShape, Concat, Empty, ExpandShape, Extract, FromElements, Generate, Insert, Reshape, Splat,
    Yield,
};
use ops::{TypedOp, arith};
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    patterns.add(Bitcast::NAME, "Merge two bitcasts", merge_with_producer);
    patterns.add(Reshape::NAME, "Merge two reshapes", merge_with_producer);
    patterns.add_typed("Merge two casts", merge_casts);
    patterns.add_typed("Make the empty tensor with the type of the cast", cast_of_empty);
    patterns.add_typed("Replace the concatenation of one tensor by a cast", concat_of_one);
    patterns.add_typed("Share the static sizes among the inputs and the result", share_concat_sizes);
    patterns.add_typed("Read from the source of the cast", extract_of_cast);
    patterns.add_typed("Compute only this element", extract_of_generate);
    patterns.add_typed("Cast only this element", extract_of_index_cast);
    patterns.add([ExpandShape::NAME, CollapseShape::NAME], "Make the tensor in its final shape", reshape_of_elements);
    patterns.add(Insert::NAME, "Use the sources of the casts", use_cast_sources);

    sizes::register(registry);
    regroup::register(registry);
    slices::register(&mut registry.rewrites.patterns);
    pad::register(&mut registry.rewrites.patterns);
}

/// `bitcast(bitcast t)` → `bitcast t` and `reshape(reshape t)` → `reshape t`, unless the ends' sizes contradict
fn merge_with_producer(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let source = source_of(rewriter, rewriter.operand(op, 0), rewriter.name(op))?;

    attempt(rewriter, op, |ir, trial| {
        ir.set_operand(trial, 0, source);
        Some(())
    })
}

/// `cast(cast t)` → `cast t`, unless the type between them states a size that neither end does
fn merge_casts(rewriter: &mut Rewriter, outer: Cast) -> Option<()> {
    let inner = Cast::defining(rewriter, outer.source(rewriter))?;

    let stated_by_ends = match (inner.source_type(rewriter).dims(), outer.dest_type(rewriter).dims()) {
        (Some(from), Some(to)) => Some(joined(from, to)?),
        (from, to) => from.or(to).map(<[i64]>::to_vec),
    };
    if let Some(middle) = inner.dest_type(rewriter).dims() {
        let stated_by_ends = stated_by_ends?;
        ensure(joined(&stated_by_ends, middle)? == stated_by_ends)?;
    }

    let source = inner.source(rewriter);
    rewriter.set_operands(outer.op, &[source]);
    Some(())
}

/// `cast(empty(%n)) : tensor<?xT> to tensor<4xT>` → `empty() : tensor<4xT>`
fn cast_of_empty(rewriter: &mut Rewriter, cast: Cast) -> Option<()> {
    let empty = Empty::defining(rewriter, cast.source(rewriter))?;
    let ty = cast.dest_type(rewriter);
    ensure(shaped::is_as_static(ty, empty.result_type(rewriter)))?;

    let sizes = shaped::sizes(empty.result_type(rewriter), empty.dynamic_sizes(rewriter))?;
    let still_dynamic = |(size, &stated): (Mixed, &i64)| match size {
        Mixed::Dynamic(value) if stated == DYNAMIC => Some(value),
        _ => None,
    };
    let dynamic_sizes: Vec<Value> = sizes.into_iter().zip(ty.dims()?).filter_map(still_dynamic).collect();

    rewriter.replace_with(cast.op, Empty::build(&dynamic_sizes, ty));
    Some(())
}

/// `concat t` → `cast t`
fn concat_of_one(rewriter: &mut Rewriter, concat: Concat) -> Option<()> {
    let &[input] = concat.inputs(rewriter) else { return None };
    shaped::replace_by_cast(rewriter, concat.op, input)
}

/// `concat (tensor<2x?>, tensor<3x4>) -> tensor<?x?>` → `(tensor<2x4>, tensor<3x4>) -> tensor<5x4>`, with casts
fn share_concat_sizes(rewriter: &mut Rewriter, concat: Concat) -> Option<()> {
    let input_types = rewriter.types(concat.inputs(rewriter));
    let axis = concat.dim(rewriter)? as usize;
    let shape = concatenated(&input_types, axis)?;

    let with_own_length = |input: &Type| {
        let mut dims = shape.clone();
        dims[axis] = input.dims()?[axis];
        Some(input.with_dims(&dims))
    };
    let refined_inputs: Vec<Type> = input_types.iter().map(with_own_length).collect::<Option<_>>()?;

    let result = concat.result_type(rewriter);
    let refined_result = result.with_dims(&joined(result.dims()?, &shape)?);
    ensure(refined_inputs[..] != input_types[..] || refined_result != result)?;

    attempt(rewriter, concat.op, |ir, trial| {
        cast_operands(ir, trial, &refined_inputs);
        ir.set_type(ir.result(trial), refined_result);
        Some(())
    })
}

/// `extract (cast t)[i]` → `extract t[i]`
fn extract_of_cast(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let source = Cast::defining(rewriter, extract.tensor(rewriter))?.source(rewriter);
    ensure(!rewriter.ty(source).is_unranked())?;

    rewriter.modify(extract.op, |ir| ir.set_group(extract.op, Extract::TENSOR, &[source]));
    Some(())
}

/// `extract (generate { body })[i]` → the body, at `i`
fn extract_of_generate(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let generate = Generate::defining(rewriter, extract.tensor(rewriter))?;
    ensure(has_no_effects(rewriter, rewriter.hooks, generate.op))?;

    let body = rewriter.entry(generate.body(rewriter))?;
    let mut ops: Vec<Op> = rewriter.ops(body).collect();
    let element = Yield::cast(rewriter, ops.pop()?)?.value(rewriter);

    let mut mapping = Mapping::default();
    mapping.values.extend(rewriter.args(body).iter().copied().zip(extract.indices(rewriter).iter().copied()));
    for op in ops {
        let copy = rewriter.detached().copy(op, &mut mapping);

        // The copies stand in another scope, where the names may be taken.
        let results = rewriter.results(copy).to_vec();
        for result in results {
            rewriter.detached().set_value_name(result, None);
        }
        rewriter.place(copy);
    }

    rewriter.replace(extract.op, &[mapping.value(element)]);
    Some(())
}

/// `extract (index_cast t)[i]` → `index_cast(extract t[i])`
fn extract_of_index_cast(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let source = arith::IndexCast::defining(rewriter, extract.tensor(rewriter))?.r#in(rewriter);
    let source_type = rewriter.ty(source);
    ensure(source_type.rank() == extract.tensor_type(rewriter).rank())?;

    let narrowed = Extract::build(source, extract.indices(rewriter), source_type.element());
    let element = rewriter.insert_value(narrowed);

    let cast = arith::IndexCast::build(element, extract.result_type(rewriter));
    rewriter.replace_with(extract.op, cast);
    Some(())
}

/// `expand_shape(from_elements a, b)` → `from_elements a, b`, and so for `splat` and `collapse_shape`
fn reshape_of_elements(rewriter: &mut Rewriter, reshape: Op) -> Option<()> {
    let source = rewriter.named(reshape, ExpandShape::SRC)?;
    let ty = rewriter.result_type(reshape);
    ensure(ty.element_count()? == rewriter.ty(source).element_count()?)?;

    let remade = match Splat::defining(rewriter, source) {
        Some(splat) => Splat::build(splat.input(rewriter), &[], ty),
        None => FromElements::build(FromElements::defining(rewriter, source)?.elements(rewriter), ty),
    };
    rewriter.replace_with(reshape, remade);
    Some(())
}
