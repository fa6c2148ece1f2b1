//! Runs the ops on tensors that hold a region, or that fill a tensor part by part.

use super::padding::Padding;
use crate::Registry;
use crate::support::execution::{self, first_element, generate, index_data, numbers, sizes, slice_of, tensor_of};
use crate::support::rewriting::without;
use analysis::execution::{
    Buffer, Datum, Machine, PoisonRule, Run, Stop, Storage, Supported, Terminator, negative_size,
};
use analysis::fold::Coordinates;
use ir::{Op, Type};
use ops::tensor::{
    Bitcast, Cast, CollapseShape, Concat, Dim, Empty, ExpandShape, Extract, ExtractSlice, FromElements, Gather,
    Generate, Insert, InsertSlice, Pad, Rank, Reshape, Scatter, Splat, Yield,
};

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;
    semantics.terminators.add(Yield::NAME, Terminator::Yield);

    let reshapes = [Bitcast::NAME, Cast::NAME, CollapseShape::NAME, ExpandShape::NAME, Reshape::NAME];
    semantics.poison_rules.add(reshapes, PoisonRule::Moves);
    semantics.poison_rules.add([Extract::NAME, ExtractSlice::NAME, FromElements::NAME, Splat::NAME], PoisonRule::Moves);

    let executors = &mut semantics.executors;
    executors.add(Dim::NAME, execution::dim);
    executors.add(Rank::NAME, execution::rank);
    executors.add_typed(run_empty);
    executors.add_typed(run_generate);
    executors.add_typed(run_pad);
    executors.add_typed(run_concat);
    executors.add_typed(run_insert);
    executors.add_typed(run_insert_slice);
    executors.add_typed(run_gather);
    executors.add_typed(run_scatter);
}

/// A tensor of which no element is set. It takes no memory, whatever its size.
pub fn empty(ty: Type, sizes: &[i64]) -> Run<Vec<Datum>> {
    if sizes.iter().any(|&size| size < 0) {
        return Err(Stop::undefined(negative_size(sizes)));
    }
    Ok(vec![Datum::poison(ty.with_dims(sizes))])
}

fn run_empty(machine: &mut Machine, op: Empty) -> Run<Vec<Datum>> {
    let ty = op.result_type(machine.ir);
    empty(ty, &sizes(machine, ty, op.dynamic_sizes(machine.ir))?)
}

fn run_generate(machine: &mut Machine, op: Generate) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let ty = op.result_type(ir);
    let ty = ty.with_dims(&sizes(machine, ty, op.dynamic_extents(ir))?);

    Ok(vec![generate(machine, ty, |machine, at| first_element(&machine.run_region(op.body(ir), index_data(at))?))?])
}

fn run_pad(machine: &mut Machine, pad: Pad) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let source = machine.datum(pad.source(ir));
    let dims = source.dims()?;

    let padding = Padding::of(ir, pad).supported()?;
    let low = numbers(machine, &padding.low)?;
    let high = numbers(machine, &padding.high)?;
    if low.iter().chain(&high).any(|&amount| amount < 0) {
        return Err(Stop::undefined("pads by a negative amount"));
    }

    let padded = |dim: usize| dims[dim].saturating_add(low[dim]).saturating_add(high[dim]);
    let ty = pad.result_type(ir).with_dims(&Vec::from_iter((0..dims.len()).map(padded)));

    let result = generate(machine, ty, |machine, at| {
        let origin: Vec<i64> = at.iter().zip(&low).map(|(index, &low)| index.saturating_sub(low)).collect();
        if origin.iter().zip(dims).all(|(index, size)| (0..*size).contains(index)) {
            return source.element(&origin);
        }
        first_element(&machine.run_region(pad.region(ir), index_data(at))?)
    });
    Ok(vec![result?])
}

fn run_concat(machine: &mut Machine, concat: Concat) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let axis = concat.dim(ir).supported()? as usize;
    let inputs = machine.data(concat.inputs(ir));
    let shapes: Vec<&[i64]> = inputs.iter().map(Datum::dims).collect::<Run<_>>()?;

    let mut sizes = shapes.first().supported()?.to_vec();
    sizes[axis] = shapes.iter().fold(0, |length, shape| length.saturating_add(shape[axis]));
    let whole = machine.allocate(concat.result_type(ir), &sizes, Storage::Borrowed)?;

    let mut start = 0;
    for (input, shape) in inputs.iter().zip(shapes) {
        sizes[axis] = shape[axis];
        machine.copy(input, &whole.view(start * whole.strides[axis], sizes.clone(), whole.strides.clone()))?;
        start += shape[axis];
    }
    Ok(vec![tensor_of(machine, &whole, concat.result_type(ir))?])
}

fn run_insert(machine: &mut Machine, insert: Insert) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let ty = insert.result_type(ir);
    let target = machine.destination(&machine.datum(insert.dest(ir)), ty)?;

    target.write(&machine.indices(insert.indices(ir))?, machine.datum(insert.scalar(ir)).as_element()?)?;
    Ok(vec![tensor_of(machine, &target, ty)?])
}

fn run_insert_slice(machine: &mut Machine, insert: InsertSlice) -> Run<Vec<Datum>> {
    let ty = insert.result_type(machine.ir);
    let target = machine.destination(&machine.datum(insert.dest(machine.ir)), ty)?;

    write_slice(machine, insert.op, &target)?;
    Ok(vec![tensor_of(machine, &target, ty)?])
}

/// Writes the op's first operand, which may lack unit dims, to its slice of `target`.
pub fn write_slice(machine: &mut Machine, op: Op, target: &Buffer) -> Run<()> {
    let source = machine.datum(machine.ir.operand(op, 0));
    let part = slice_of(machine, op, target)?;

    let dropped = crate::support::slice::dropped_dims(&part.sizes, source.dims()?);
    let dropped = dropped.unwrap_or_else(|| vec![false; part.sizes.len()]);
    machine.copy(&source, &part.view(part.offset, without(&part.sizes, &dropped), without(&part.strides, &dropped)))
}

/// For a gather or a scatter: the position in the whole tensor of each element of the slices, in row-major order.
/// The last dim of `indices` holds a coordinate for each of `indexed_dims`.
fn indexed_positions(
    machine: &mut Machine,
    indices: &Datum,
    indexed_dims: &[i64],
    whole: &[i64],
) -> Run<Vec<Vec<i64>>> {
    let (_, batch) = indices.dims()?.split_last().supported()?;
    let slice = (0..).zip(whole).map(|(dim, &size)| if indexed_dims.contains(&dim) { 1 } else { size });
    let sizes: Vec<i64> = batch.iter().copied().chain(slice).collect();
    machine.spend_on(&sizes)?;

    let position = |at: &[i64]| {
        let (row, within) = at.split_at(batch.len());
        let mut position = within.to_vec();

        for (column, &dim) in (0..).zip(indexed_dims) {
            let index = Datum::from_element(Type::index(), indices.element(&[row, &[column]].concat())?);
            position[dim as usize] = index.constant()?.as_i64().supported()?;
        }
        Ok(position)
    };
    Coordinates::new(&sizes).map(|at| position(&at)).collect()
}

fn run_gather(machine: &mut Machine, gather: Gather) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let source = machine.datum(gather.source(ir));
    let indices = machine.datum(gather.indices(ir));
    let gathered_dims = gather.gather_dims(ir).supported()?;

    let positions = indexed_positions(machine, &indices, gathered_dims, source.dims()?)?;
    let elements: Vec<_> = positions.iter().map(|position| source.element(position)).collect::<Run<_>>()?;

    // The result either keeps the gathered dims with size 1, or drops them all.
    let ty = gather.result_type(ir);
    let (_, batch) = indices.dims()?.split_last().supported()?;
    let keeps_dims = ty.rank() == Some(batch.len() + source.dims()?.len());
    let kept = |(dim, &size)| if gathered_dims.contains(&dim) { keeps_dims.then_some(1) } else { Some(size) };
    let sizes: Vec<i64> = batch.iter().copied().chain((0..).zip(source.dims()?).filter_map(kept)).collect();
    Ok(vec![Datum::from_elements(ty.with_dims(&sizes), &elements)?])
}

fn run_scatter(machine: &mut Machine, scatter: Scatter) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let ty = scatter.result_type(ir);
    let source = machine.datum(scatter.source(ir));
    let target = machine.destination(&machine.datum(scatter.dest(ir)), ty)?;

    let indices = machine.datum(scatter.indices(ir));
    let positions = indexed_positions(machine, &indices, scatter.scatter_dims(ir).supported()?, &target.sizes)?;
    for (position, at) in positions.iter().zip(Coordinates::new(source.dims()?)) {
        target.write(position, source.element(&at)?)?;
    }
    Ok(vec![tensor_of(machine, &target, ty)?])
}
