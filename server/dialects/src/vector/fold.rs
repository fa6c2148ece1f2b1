//! The folds of `vector` that give poison or a value that is already there.

use super::dims::{Dim, dims_of, keeps_order};
use super::position::{POISON_INDEX, position};
use super::transfer::Transfer;
use crate::Registry;
use crate::support::index_list::Mixed;
use crate::support::rewriting::{ensure, involution, same_type};
use crate::ub::fold::{is_poison, poison, propagate};
use analysis::fold::{Fold, Folder};
use ir::{Op, Value};
use ods::Ir;
use ops::TypedOp;
use ops::vector::{
    Bitcast, Broadcast, Extract, ExtractStridedSlice, FromElements, Insert, InsertStridedSlice, ShapeCast, Shuffle,
    ToElements, TransferRead, TransferWrite, Transpose,
};

pub fn register(registry: &mut Registry) {
    let folds = &mut registry.hooks.folders.ops;

    folds.add([Bitcast::NAME, Broadcast::NAME, ShapeCast::NAME], same_type);
    folds.add([ExtractStridedSlice::NAME, InsertStridedSlice::NAME], same_type);
    folds.add([Extract::NAME, Insert::NAME], fold_trivial_position);
    folds.add_typed(fold_extract_of_poison);
    folds.add([Broadcast::NAME, ShapeCast::NAME, Transpose::NAME], propagate);
    folds.add([Bitcast::NAME, ShapeCast::NAME], involution);

    folds.add_typed(fold_transpose_of_unit_dims);
    folds.add_typed(fold_shuffle);
    folds.add_typed(fold_from_elements_of_to_elements);
    folds.add_typed(fold_to_elements);
    folds.add_typed(fold_redundant_slice_insertion);

    folds.add_typed(fold_read_of_write);
    folds.add_typed(fold_write_of_read);
}

/// The scalar that a broadcast spreads over the vector.
pub fn splat_source(ir: &Ir, vector: Value) -> Option<Value> {
    let broadcast = Broadcast::defining(ir, vector)?;

    ensure(!broadcast.source_type(ir).is_vector())?;
    Some(broadcast.source(ir))
}

/// `extract v[]` → `v`, `insert v, w[]` → `v`, and either at `[-1]` → poison
fn fold_trivial_position(folder: &Folder, op: Op) -> Option<Fold> {
    let position = position(folder, op)?;
    if position.contains(&Mixed::Static(POISON_INDEX)) {
        return Some(Fold::constant(poison(), "the position is poison"));
    }

    ensure(position.is_empty())?;
    same_type(folder, op)
}

/// `extract poison[i]` → poison
fn fold_extract_of_poison(folder: &Folder, extract: Extract) -> Option<Fold> {
    ensure(is_poison(folder, extract.source(folder)))?;
    propagate(folder, extract.op)
}

/// `transpose v : vector<1x1x4xT>, [1, 0, 2]` → `v`
fn fold_transpose_of_unit_dims(folder: &Folder, transpose: Transpose) -> Option<Fold> {
    ensure(keeps_order(folder, transpose))?;
    same_type(folder, transpose.op)
}

/// `shuffle a, b [0, 1]` → `a`, `shuffle a, b [2, 3]` → `b`, and `shuffle poison, poison` → poison
fn fold_shuffle(folder: &Folder, shuffle: Shuffle) -> Option<Fold> {
    let first = shuffle.v1(folder);
    let second = shuffle.v2(folder);
    if is_poison(folder, first) && is_poison(folder, second) {
        return propagate(folder, shuffle.op);
    }

    let mask = shuffle.mask(folder)?;
    let counts_from = |start: i64| mask.iter().zip(start..).all(|(&index, wanted)| index == wanted);
    let taken = if counts_from(0) {
        first
    } else {
        let first_length = *folder.ty(first).dims()?.first()?;
        ensure(counts_from(first_length))?;
        second
    };
    Some(Fold::value(taken, "the shuffle takes one operand as it is"))
}

/// `from_elements(to_elements(v))` → `v`
fn fold_from_elements_of_to_elements(folder: &Folder, from_elements: FromElements) -> Option<Fold> {
    let elements = from_elements.elements(folder);
    let to_elements = ToElements::defining(folder, *elements.first()?)?;

    ensure(to_elements.elements(folder) == elements)?;
    Some(Fold::value(to_elements.source(folder), "the elements come from one vector"))
}

/// `to_elements(from_elements(a, b))` → `a, b` and `to_elements(broadcast(a))` → `a, a`
fn fold_to_elements(folder: &Folder, to_elements: ToElements) -> Option<Fold> {
    let vector = to_elements.source(folder);
    let elements = match FromElements::defining(folder, vector) {
        Some(from_elements) => from_elements.elements(folder).to_vec(),
        None => vec![splat_source(folder, vector)?; to_elements.elements(folder).len()],
    };

    Some(Fold::values(&elements, "the vector was made from these elements"))
}

/// `insert_strided_slice(a slice of v, v)` at the same offsets → `v`, and so for two splats of one scalar
fn fold_redundant_slice_insertion(folder: &Folder, insert: InsertStridedSlice) -> Option<Fold> {
    let part = insert.value_to_store(folder);
    let whole = insert.dest(folder);

    let is_own_part = ExtractStridedSlice::defining(folder, part)
        .is_some_and(|slice| slice.source(folder) == whole && slice.offsets(folder) == insert.offsets(folder));
    let is_same_splat = splat_source(folder, part).is_some_and(|scalar| splat_source(folder, whole) == Some(scalar));

    ensure(is_own_part || is_same_splat)?;
    Some(Fold::value(whole, "it inserts what is already there"))
}

/// `transfer_read(transfer_write(v, t[i])[i])` → `v`
fn fold_read_of_write(folder: &Folder, read: TransferRead) -> Option<Fold> {
    let read = Transfer::of(folder, read.op)?;
    let write = read.earlier_writes(folder).find(|write| !write.is_disjoint(folder, &read))?;

    ensure(read.moves_every_lane() && write.moves_every_lane() && write.has_place_of(&read))?;
    Some(Fold::value(write.written(folder)?, "it reads what was written"))
}

/// `transfer_write(transfer_read(t[i]), t[i])` → `t`, and so into another tensor if all of it is overwritten
fn fold_write_of_read(folder: &Folder, write: TransferWrite) -> Option<Fold> {
    // A memref may have changed since the read.
    ensure(write.base_type(folder).is_tensor())?;

    let read = TransferRead::defining(folder, write.value_to_store(folder))?;
    let read = Transfer::of(folder, read.op)?;
    let write = Transfer::of(folder, write.op)?;
    ensure(read.mask.is_none() && write.mask.is_none() && write.has_place_of(&read))?;

    ensure(read.base == write.base || read.moves_every_lane() && covers_base(folder, &write))?;
    Some(Fold::value(read.base, "it writes back what was read"))
}

fn covers_base(folder: &Folder, write: &Transfer) -> bool {
    let base_sizes = folder.ty(write.base).dims().unwrap_or_default();
    let has_shape_of_base = dims_of(write.vector).into_iter().eq(base_sizes.iter().copied().map(Dim::fixed));
    let starts_at_origin = write.indices.iter().all(|&index| folder.index(index) == Some(0));

    has_shape_of_base && starts_at_origin && write.moves_every_lane() && write.map.is_identity()
}
