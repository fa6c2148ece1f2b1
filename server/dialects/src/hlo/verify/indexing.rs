//! `gather` and `scatter`, whose dimension numbers mirror each other.

use super::*;
use crate::hlo::records::Record;

pub const RULES: &[(&str, Rule)] = &[("gather dynamic_gather", gather), ("scatter", scatter)];

/// The names of the fields, by what they list.
struct Fields {
    /// The dims of the result or the updates that run along a slice.
    window: &'static str,
    /// The operand's dims that a slice drops.
    dropped: &'static str,
    operand_batch: &'static str,
    index_batch: &'static str,
    /// The operand's dims that the indices address.
    addressed: &'static str,
}

const GATHER: Fields = Fields {
    window: "offset_dims",
    dropped: "collapsed_slice_dims",
    operand_batch: "operand_batching_dims",
    index_batch: "start_indices_batching_dims",
    addressed: "start_index_map",
};

const SCATTER: Fields = Fields {
    window: "update_window_dims",
    dropped: "inserted_window_dims",
    operand_batch: "input_batching_dims",
    index_batch: "scatter_indices_batching_dims",
    addressed: "scatter_dims_to_operand_dims",
};

/// Gives the sizes of the batch of indices, and the operand's dims that a slice lacks.
fn check_numbers(
    h: &Hlo,
    numbers: Record,
    fields: &Fields,
    operand: Type,
    indices: Type,
) -> Checked<(Vec<i64>, Vec<i64>)> {
    let [window, dropped, operand_batch, index_batch, addressed] =
        [fields.window, fields.dropped, fields.operand_batch, fields.index_batch, fields.addressed]
            .map(|name| numbers.list(name));
    let (rank, vector_dim, mut batch) =
        (dims(operand).len(), numbers.number("index_vector_dim"), dims(indices).to_vec());
    let lacking = [&dropped[..], &operand_batch].concat();
    let named = window.len() + lacking.len();
    require!(
        named == rank,
        h.op,
        ShapeMismatch,
        "`{}`, `{}` and `{}` name {named} dims, but `{operand}` has {rank}",
        fields.window,
        fields.dropped,
        fields.operand_batch
    );
    h.dims_below(
        &format!("`{}` with `index_vector_dim`", fields.index_batch),
        &[&index_batch[..], &[vector_dim]].concat(),
        batch.len() + 1,
    )?;
    h.dims_below(&format!("`{}`", fields.index_batch), &index_batch, batch.len())?;
    let length = if (vector_dim as usize) < batch.len() { batch.remove(vector_dim as usize) } else { 1 };
    if length != DYNAMIC {
        h.count(&format!("`{}`", fields.addressed), addressed.len(), length as usize)?;
    }
    for (name, list) in [(fields.window, &window), (fields.dropped, &dropped), (fields.operand_batch, &operand_batch)] {
        require!(list.is_sorted(), h.op, InvalidAttribute, "`{name}` must be sorted");
    }
    h.dims_below(&format!("`{}`", fields.window), &window, batch.len() + window.len())?;
    h.dims_below(&format!("`{}` with `{}`", fields.dropped, fields.operand_batch), &lacking, rank)?;
    h.dims_below(
        &format!("`{}` with `{}`", fields.addressed, fields.operand_batch),
        &[&addressed[..], &operand_batch].concat(),
        rank,
    )?;
    h.count(&format!("`{}`", fields.index_batch), index_batch.len(), operand_batch.len())?;
    operand_batch.into_iter().zip(index_batch).try_for_each(|(a, b)| h.same_size((operand, a), (indices, b)))?;
    Ok((batch, lacking))
}

fn gather(h: &Hlo) -> Check {
    let Some(numbers) = Record::of(h.v, h.op, "dimension_numbers") else { return Ok(()) };
    let (_, lacking) = check_numbers(h, numbers, &GATHER, h.input(0), h.input(1))?;
    let sizes = h.sized_list("slice_sizes", dims(h.input(0)).len(), 0)?;
    for (dim, size) in lacking.into_iter().filter_map(|dim| Some((dim, sizes.get(dim as usize)?))) {
        require!(
            *size <= 1,
            h.op,
            ShapeMismatch,
            "a slice drops dim {dim}, so its size there must be at most 1, not {size}"
        );
    }
    h.within(&sizes, h.input(0))?;
    h.keeps_element()
}

fn scatter(h: &Hlo) -> Check {
    let (inputs, updates) = (h.group("inputs"), h.group("updates"));
    require!(!inputs.is_empty(), h.op, Arity, "there is nothing to scatter into");
    h.same_shapes(&inputs)?;
    h.same_shapes(&updates)?;
    if let Some(numbers) = Record::of(h.v, h.op, "scatter_dimension_numbers") {
        let (batch, lacking) = check_numbers(h, numbers, &SCATTER, inputs[0], h.input(inputs.len()))?;
        let (window, mut batch) = (numbers.list(SCATTER.window), batch.into_iter());
        let wanted = (0..(batch.len() + window.len()) as i64)
            .map(|dim| if window.binary_search(&dim).is_ok() { DYNAMIC } else { batch.next().unwrap_or(DYNAMIC) });
        h.has_dims(updates[0], Some(fixed(&wanted.collect::<Vec<_>>())), "the updates")?;
        let mut along = window.iter().map(|&dim| size(updates[0], dim));
        let slice = (0..dims(inputs[0]).len() as i64)
            .map(|dim| if lacking.contains(&dim) { 0 } else { along.next().unwrap_or(0) });
        h.within(&slice.collect::<Vec<_>>(), inputs[0])?;
    }
    let inits: Vec<Type> = updates.iter().copied().map(scalar).collect();
    h.reduces(0, &inputs, &inits, &[], &h.outputs())
}
