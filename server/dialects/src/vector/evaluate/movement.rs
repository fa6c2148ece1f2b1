//! The ops that only move the elements of constants.

use super::{is_number, known_vector, splat_value};
use crate::support::index_list::Mixed;
use crate::support::rewriting::ensure;
use crate::ub::fold::is_poison;
use crate::vector::dims::broadcast_origin;
use crate::vector::position::{POISON_INDEX, has_exact_rank, position};
use analysis::fold::{Fold, Folder, offset_of};
use ir::{Attr, Dense, Op, Scalar, Value};
use ops::vector::{
    Broadcast, Deinterleave, Extract, ExtractStridedSlice, FromElements, Insert, InsertStridedSlice, Interleave,
    ShapeCast, Shuffle, ToElements, Transpose,
};

fn known_position(folder: &Folder, op: Op) -> Option<Vec<i64>> {
    let known = |entry| match entry {
        Mixed::Static(index) => Some(index),
        Mixed::Dynamic(value) => folder.index(value),
    };
    position(folder, op)?.into_iter().map(known).collect()
}

fn is_within(position: &[i64], dims: &[i64]) -> bool {
    position.iter().zip(dims).all(|(index, size)| (0..*size).contains(index))
}

/// Applies `shift` to each index and its offset. Inner dims may have no offset.
fn shifted(at: &[i64], offsets: &[i64], shift: fn(i64, i64) -> i64) -> Vec<i64> {
    let offsets = offsets.iter().chain(std::iter::repeat(&0));
    at.iter().zip(offsets).map(|(&index, &offset)| shift(index, offset)).collect()
}

/// `extract dense<[1, 2]>[1]` → `2`
pub fn extract(folder: &Folder, extract: Extract) -> Option<Fold> {
    let source = known_vector(folder, extract.source(folder))?;
    let ty = extract.result_type(folder);
    if let Some(splat) = source.splat_value() {
        return Some(Fold::computed(Attr::constant(ty, splat)));
    }

    let mut position = known_position(folder, extract.op)?;
    let dims = source.ty().dims()?;
    if !is_within(&position, dims) {
        return folder.poison();
    }

    let part = if ty.is_vector() && has_exact_rank(folder, extract) {
        folder.gather(&source, ty, |at| [&position, at].concat())?
    } else {
        // Otherwise the result is one element, with or without unit dims.
        position.resize(dims.len(), 0);
        Attr::constant(ty, source.at(&position)?)
    };
    Some(Fold::computed(part))
}

/// `extract_strided_slice dense<[1, 2, 3]>` from 1 on → `dense<[2, 3]>`
pub fn extract_strided_slice(folder: &Folder, slice: ExtractStridedSlice) -> Option<Fold> {
    let source = known_vector(folder, slice.source(folder))?;
    let offsets = slice.offsets(folder)?;

    let origin = |at: &[i64]| shifted(at, &offsets, i64::saturating_add);
    folder.gather(&source, slice.result_type(folder), origin).map(Fold::computed)
}

/// `insert 7, dense<[1, 2]>[0]` → `dense<[7, 2]>`
pub fn insert(folder: &Folder, insert: Insert) -> Option<Fold> {
    let position = known_position(folder, insert.op)?;
    overwrite(folder, insert.value_to_store(folder), insert.dest(folder), &position)
}

/// `insert_strided_slice dense<[7, 8]>, dense<[1, 2, 3]>` at 1 → `dense<[1, 7, 8]>`
pub fn insert_strided_slice(folder: &Folder, insert: InsertStridedSlice) -> Option<Fold> {
    overwrite(folder, insert.value_to_store(folder), insert.dest(folder), &insert.offsets(folder)?)
}

fn overwrite(folder: &Folder, part: Value, whole: Value, offsets: &[i64]) -> Option<Fold> {
    let ty = folder.ty(whole);
    let part = known_vector(folder, part)?;
    let whole = known_vector(folder, whole)?;
    if !is_within(offsets, ty.dims()?) {
        return folder.poison();
    }

    let outer_rank = ty.rank()?.checked_sub(part.ty().rank()?)?;
    let element = |at: &[i64]| {
        let relative = shifted(at, offsets, i64::saturating_sub);
        let (outer, inner) = relative.split_at(outer_rank);

        let inserted = if outer.iter().all(|&index| index == 0) { part.at(inner) } else { None };
        inserted.or_else(|| whole.at(at))
    };
    folder.generate(ty, element).map(Fold::computed)
}

/// `shape_cast dense<[[1, 2]]>` → `dense<[1, 2]>`
pub fn shape_cast(folder: &Folder, cast: ShapeCast) -> Option<Fold> {
    let source = known_vector(folder, cast.source(folder))?;
    Some(Fold::computed(Attr::dense(source.reshaped(cast.result_type(folder)))))
}

/// `broadcast dense<[1, 2]>` → `dense<[[1, 2], [1, 2]]>`
pub fn broadcast(folder: &Folder, broadcast: Broadcast) -> Option<Fold> {
    let source = known_vector(folder, broadcast.source(folder))?;
    let sizes = source.ty().dims()?;

    folder.gather(&source, broadcast.vector_type(folder), |at| broadcast_origin(sizes, at)).map(Fold::computed)
}

/// `transpose dense<[[1, 2]]>` → `dense<[[1], [2]]>`
pub fn transpose(folder: &Folder, transpose: Transpose) -> Option<Fold> {
    let source = known_vector(folder, transpose.vector(folder))?;
    folder.transposed(&source, transpose.result_type(folder), transpose.permutation(folder)?).map(Fold::computed)
}

/// `from_elements 1, 2` → `dense<[1, 2]>`
pub fn from_elements(folder: &Folder, from_elements: FromElements) -> Option<Fold> {
    let ty = from_elements.dest_type(folder);
    ensure(is_number(ty.element()))?;

    let elements = from_elements.elements(folder).iter().map(|&element| splat_value(folder, element));
    let elements: Vec<Scalar> = elements.collect::<Option<_>>()?;
    Some(Fold::computed(Attr::dense(Dense::new(ty, elements))))
}

/// `to_elements dense<[1, 2]>` → `1, 2`
pub fn to_elements(folder: &Folder, to_elements: ToElements) -> Option<Fold> {
    let source = folder.dense(to_elements.source(folder))?;
    let element_type = source.ty().element();

    Some(Fold::all_computed(source.elements()?.map(|element| Attr::constant(element_type, element))))
}

/// `shuffle dense<[1, 2]>, dense<[3, 4]> [3, 0]` → `dense<[4, 1]>`
pub fn shuffle(folder: &Folder, shuffle: Shuffle) -> Option<Fold> {
    let mask = shuffle.mask(folder)?;
    let first_length = shuffle.v1_type(folder).dims()?.first().copied().unwrap_or(1);

    let first = known_vector(folder, shuffle.v1(folder));
    let second = known_vector(folder, shuffle.v2(folder));
    ensure(first.is_some() || is_poison(folder, shuffle.v1(folder)))?;
    ensure(second.is_some() || is_poison(folder, shuffle.v2(folder)))?;

    // Poison may be any value.
    let for_poison = first.as_ref().or(second.as_ref())?.get(0)?;

    let element = |at: &[i64]| {
        let (&row, inner) = at.split_first()?;
        let picked = *mask.get(row as usize)?;
        let (source, row) = if picked < first_length { (&first, picked) } else { (&second, picked - first_length) };

        match source {
            Some(source) if picked != POISON_INDEX => {
                source.splat_value().or_else(|| source.at(&[&[row], inner].concat()))
            }
            _ => folder.poison_element(shuffle.vector_type(folder).element()).or(Some(for_poison.clone())),
        }
    };
    folder.generate(shuffle.vector_type(folder), element).map(Fold::computed)
}

/// `interleave dense<[1, 2]>, dense<[3, 4]>` → `dense<[1, 3, 2, 4]>`
pub fn interleave(folder: &Folder, interleave: Interleave) -> Option<Fold> {
    let sources = [known_vector(folder, interleave.lhs(folder))?, known_vector(folder, interleave.rhs(folder))?];
    let ty = interleave.result_type(folder);

    let element = |at: &[i64]| {
        let offset = offset_of(ty.dims()?, at);
        sources[offset % 2].get(offset / 2)
    };
    folder.generate(ty, element).map(Fold::computed)
}

/// `deinterleave dense<[1, 3, 2, 4]>` → `dense<[1, 2]>, dense<[3, 4]>`
pub fn deinterleave(folder: &Folder, deinterleave: Deinterleave) -> Option<Fold> {
    let source = known_vector(folder, deinterleave.source(folder))?;
    let ty = deinterleave.res1_type(folder);

    let half = |first: usize| folder.generate(ty, |at| source.get(2 * offset_of(ty.dims()?, at) + first));
    Some(Fold::all_computed([half(0)?, half(1)?]))
}
