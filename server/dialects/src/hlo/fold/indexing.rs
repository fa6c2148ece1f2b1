//! The values of the ops that take their positions from a tensor. A slice that would reach outside is moved inside.

use super::elements::{order, total_order};
use super::list;
use super::movement::known_source;
use crate::hlo::records::{GATHER, INDEX_VECTOR_DIM, IndexingFields, Record};
use crate::support::rewriting::ensure;
use analysis::fold::{Fold, FoldTable, Folder, offset_of};
use ir::{Dense, Op, Scalar, Value};
use ods::TypedOp;
use ops::chlo::TopK;
use ops::stablehlo::{DynamicGather, DynamicSlice, DynamicUpdateSlice, Gather};
use std::cmp::Ordering;

pub fn register(evaluators: &mut FoldTable) {
    evaluators.add_typed(dynamic_slice);
    evaluators.add_typed(dynamic_update_slice);
    evaluators.add([Gather::NAMES, DynamicGather::NAMES], gather);
    evaluators.add_typed(top_k);
}

/// An index that does not fit is as far outside as one can be.
fn index_at(indices: &Dense, position: &[i64]) -> Option<i64> {
    let index = indices.at(position)?;
    let index = index.as_int()?;

    if indices.ty().element().is_unsigned_int() {
        return Some(index.to_u64().and_then(|index| index.try_into().ok()).unwrap_or(i64::MAX));
    }
    Some(index.to_i64().unwrap_or(if index.is_negative() { i64::MIN } else { i64::MAX }))
}

fn clamped_starts(folder: &Folder, starts: &[Value], whole: &[i64], part: &[i64]) -> Option<Vec<i64>> {
    let start =
        |dim: usize| Some(index_at(&folder.dense(*starts.get(dim)?)?, &[])?.min(whole[dim] - part.get(dim)?).max(0));
    (0..whole.len()).map(start).collect()
}

fn dynamic_slice(folder: &Folder, slice: DynamicSlice) -> Option<Fold> {
    let source = known_source(folder, slice.op)?;
    let starts = clamped_starts(folder, slice.start_indices(folder), source.ty().dims()?, &slice.slice_sizes(folder)?)?;

    let origin = |position: &[i64]| position.iter().zip(&starts).map(|(index, start)| index + start).collect();
    folder.gather(&source, slice.result_type(folder), origin).map(Fold::computed)
}

fn dynamic_update_slice(folder: &Folder, update: DynamicUpdateSlice) -> Option<Fold> {
    let whole = known_source(folder, update.op)?;
    let part = folder.dense(update.update(folder))?;
    let starts = clamped_starts(folder, update.start_indices(folder), whole.ty().dims()?, part.ty().dims()?)?;

    let value = folder.generate(update.result_type(folder), |position| {
        let within: Vec<i64> = position.iter().zip(&starts).map(|(index, start)| index - start).collect();
        part.at(&within).or_else(|| whole.at(position))
    });
    value.map(Fold::computed)
}

/// How a position in a gather's result, or in a scatter's updates, leads to one in the operand.
pub struct Indexing {
    indices: Dense,
    index_vector_dim: usize,
    operand_rank: usize,
    addressed: Vec<i64>,
    /// Pairs of a dim of the operand and the dim of the position that runs along it.
    windows: Vec<(usize, i64)>,
    /// Pairs of a dim of the operand and a dim of the indices.
    batches: Vec<(i64, i64)>,
}

impl Indexing {
    pub fn new(fields: &IndexingFields, numbers: Record, indices: Dense, operand_rank: usize) -> Indexing {
        let lacking = fields.lacking_dims(numbers);
        let window_dims = (0..operand_rank).filter(|&dim| !lacking.contains(&(dim as i64)));

        Indexing {
            indices,
            index_vector_dim: numbers.number(INDEX_VECTOR_DIM) as usize,
            operand_rank,
            addressed: numbers.list(fields.addressed),
            windows: window_dims.zip(numbers.list(fields.window)).collect(),
            batches: numbers.list(fields.operand_batch).into_iter().zip(numbers.list(fields.index_batch)).collect(),
        }
    }

    /// `adjust` may move the start of the slice along a dim of the operand.
    pub fn locate(&self, position: &[i64], adjust: impl Fn(usize, i64) -> i64) -> Option<Vec<i64>> {
        let is_window = |dim: i64| self.windows.iter().any(|&(_, window)| window == dim);
        let mut row: Vec<i64> =
            (0..).zip(position).filter(|&(dim, _)| !is_window(dim)).map(|(_, &index)| index).collect();

        // The indices may leave out a last dim of size 1.
        let has_vectors = self.index_vector_dim < self.indices.ty().rank()?;
        if has_vectors {
            ensure(self.index_vector_dim <= row.len())?;
            row.insert(self.index_vector_dim, 0);
        }

        let mut origin = vec![0; self.operand_rank];
        for (column, &dim) in (0..).zip(&self.addressed) {
            if has_vectors {
                row[self.index_vector_dim] = column;
            }
            *origin.get_mut(dim as usize)? = adjust(dim as usize, index_at(&self.indices, &row)?);
        }

        for &(dim, index_dim) in &self.batches {
            *origin.get_mut(dim as usize)? = *row.get(index_dim as usize)?;
        }
        for &(dim, window) in &self.windows {
            origin[dim] = origin[dim].saturating_add(*position.get(window as usize)?);
        }
        Some(origin)
    }
}

fn gather(folder: &Folder, op: Op) -> Option<Fold> {
    let source = known_source(folder, op)?;
    let dims = source.ty().dims()?;
    let sizes = list(folder, op, Gather::SLICE_SIZES).filter(|sizes| sizes.len() == dims.len())?;

    let numbers = Record::of(folder, op, Gather::DIMENSION_NUMBERS)?;
    let indexing = Indexing::new(&GATHER, numbers, folder.dense(folder.operand(op, 1))?, dims.len());
    let clamped =
        |dim: usize, start: i64| start.min(dims.get(dim).map_or(0, |size| size.saturating_sub(sizes[dim]))).max(0);

    folder
        .generate(folder.result_type(op), |position| source.at(&indexing.locate(position, clamped)?))
        .map(Fold::computed)
}

/// Of equal elements, the earlier comes first.
fn top_k(folder: &Folder, top: TopK) -> Option<Fold> {
    let source = known_source(folder, top.op)?;
    let element = source.ty().element();
    let (&length, rows) = source.ty().dims()?.split_last()?;
    let length = usize::try_from(length).ok().filter(|&length| length > 0)?;

    let values: Vec<Scalar> =
        (0..folder.affordable(source.ty())?).map(|offset| source.get(offset)).collect::<Option<_>>()?;
    let compare = |left: &Scalar, right: &Scalar| total_order(left, right).or_else(|| order(element, left, right));

    let mut ranked: Vec<usize> = (0..values.len()).collect();
    ensure(element.width().is_some())?;
    for row in ranked.chunks_mut(length) {
        row.sort_by(|&left, &right| compare(&values[right], &values[left]).unwrap_or(Ordering::Equal));
    }

    let chosen =
        |position: &[i64]| ranked.get(offset_of(rows, position) * length + *position.last()? as usize).copied();
    let index_type = top.indices_type(folder);
    Some(Fold::all_computed([
        folder.generate(top.values_type(folder), |position| Some(values[chosen(position)?].clone()))?,
        folder
            .generate(index_type, |position| Scalar::of(index_type.element(), (chosen(position)? % length) as i64))?,
    ]))
}
