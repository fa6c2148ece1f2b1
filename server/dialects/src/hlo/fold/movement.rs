//! The values of the ops that move elements without changing them.

use super::list;
use crate::support::rewriting::ensure;
use crate::support::scalar;
use analysis::fold::{Fold, Folder, Folders};
use ir::{Attr, Dense, Op};
use ods::TypedOp;
use ops::stablehlo::{
    BitcastConvert, Broadcast, BroadcastInDim, Concatenate, DynamicBroadcastInDim, DynamicPad, DynamicReshape, Pad,
    RealDynamicSlice, Reshape, Reverse, Slice, Transpose,
};

pub fn register(folders: &mut Folders) {
    folders.ops.add(Reshape::NAMES, fold_reshape);
    folders.ops.add_typed(fold_transpose);
    folders.ops.add(Slice::NAMES, fold_slice);
    folders.ops.add_typed(fold_reverse);
    folders.ops.add_typed(fold_concatenation);
    folders.ops.add([Broadcast::NAMES, BroadcastInDim::NAMES], fold_broadcast_of_splat);

    // Their results are larger than their operands, so they are only shown.
    folders.evaluators.add([Broadcast::NAMES, BroadcastInDim::NAMES, DynamicBroadcastInDim::NAMES], evaluate_broadcast);
    folders.evaluators.add([Pad::NAMES, DynamicPad::NAMES], evaluate_pad);

    folders.evaluators.add(DynamicReshape::NAMES, fold_reshape);
    folders.evaluators.add(RealDynamicSlice::NAMES, fold_slice);
    folders.evaluators.add_typed(evaluate_bitcast);
}

/// The elements of the op's first operand, if they are stored as those of its result are.
pub fn known_source(folder: &Folder, op: Op) -> Option<Dense> {
    let source = folder.dense(*folder.operands(op).first()?)?;
    ensure(source.ty().element() == folder.result_type(op).element())?;
    Some(source)
}

/// `origin` turns a position in the result into one in the first operand.
fn gathered(folder: &Folder, op: Op, origin: impl Fn(&[i64]) -> Vec<i64>) -> Option<Fold> {
    let source = known_source(folder, op)?;
    folder.gather(&source, folder.result_type(op), origin).map(Fold::computed)
}

fn fold_reshape(folder: &Folder, op: Op) -> Option<Fold> {
    let source = known_source(folder, op)?;
    let ty = folder.result_type(op);
    ensure(ty.has_static_shape() && ty.element_count() == source.ty().element_count())?;

    Some(Fold::computed(Attr::dense(source.reshaped(ty))))
}

fn fold_transpose(folder: &Folder, transpose: Transpose) -> Option<Fold> {
    let source = known_source(folder, transpose.op)?;
    let order = transpose.permutation(folder)?;
    folder.transposed(&source, transpose.result_type(folder), &order).map(Fold::computed)
}

fn fold_slice(folder: &Folder, op: Op) -> Option<Fold> {
    let starts = list(folder, op, Slice::START_INDICES)?;
    let strides = list(folder, op, Slice::STRIDES)?;

    let origin = |((index, start), &stride): ((&i64, &i64), &i64)| start.saturating_add(index.saturating_mul(stride));
    gathered(folder, op, |position| position.iter().zip(&starts).zip(&strides).map(origin).collect())
}

fn fold_reverse(folder: &Folder, reverse: Reverse) -> Option<Fold> {
    let dims = reverse.operand_type(folder).dims()?;
    let reversed = reverse.dimensions(folder)?;

    let mirrored = |(dim, &index): (usize, &i64)| match reversed.contains(&(dim as i64)) {
        true => dims[dim] - 1 - index,
        false => index,
    };
    gathered(folder, reverse.op, |position| position.iter().enumerate().map(mirrored).collect())
}

fn fold_concatenation(folder: &Folder, concatenate: Concatenate) -> Option<Fold> {
    let ty = concatenate.result_type(folder);
    let axis = concatenate.dimension(folder)? as usize;

    let inputs = concatenate.inputs(folder);
    let parts: Vec<Dense> = inputs.iter().map(|&input| folder.dense(input)).collect::<Option<_>>()?;
    ensure(parts.iter().all(|part| part.ty().element() == ty.element()))?;

    let mut starts = vec![0i64];
    for part in &parts {
        let length = *part.ty().dims()?.get(axis)?;
        starts.push(starts.last()?.checked_add(length)?);
    }

    let value = folder.generate(ty, |position| {
        let along_axis = *position.get(axis)?;
        let part = starts.partition_point(|&start| start <= along_axis) - 1;

        let mut origin = position.to_vec();
        origin[axis] -= starts[part];
        parts.get(part)?.at(&origin)
    });
    value.map(Fold::computed)
}

/// Only a splat stays as small as it was.
fn fold_broadcast_of_splat(folder: &Folder, op: Op) -> Option<Fold> {
    ensure(known_source(folder, op)?.splat_value().is_some())?;
    evaluate_broadcast(folder, op)
}

fn evaluate_broadcast(folder: &Folder, op: Op) -> Option<Fold> {
    let dims = folder.known_dims(folder.operand(op, 0))?;

    // A plain broadcast puts its new dims in front.
    let places = match folder.ints_attr(op, BroadcastInDim::BROADCAST_DIMENSIONS) {
        Some(places) => places,
        None => {
            let rank = folder.result_type(op).rank()?;
            (rank.checked_sub(dims.len())? as i64..rank as i64).collect()
        }
    };

    gathered(folder, op, |position| {
        places.iter().zip(dims).map(|(&place, &size)| if size == 1 { 0 } else { position[place as usize] }).collect()
    })
}

fn evaluate_pad(folder: &Folder, op: Op) -> Option<Fold> {
    let source = known_source(folder, op)?;
    let filler = folder.dense(folder.operand(op, 1))?.get(0)?;

    let dims = source.ty().dims()?;
    let low = list(folder, op, Pad::EDGE_PADDING_LOW)?;
    let interior = list(folder, op, Pad::INTERIOR_PADDING)?;

    // `None` for an index in the padding.
    let unpadded = |(dim, index): (usize, &i64)| {
        let offset = index.checked_sub(*low.get(dim)?)?;
        let step = interior.get(dim)?.checked_add(1).filter(|&step| step > 0)?;
        (offset >= 0 && offset % step == 0 && offset / step < dims[dim]).then_some(offset / step)
    };

    let value = folder.generate(folder.result_type(op), |position| {
        let origin: Option<Vec<i64>> = position.iter().enumerate().map(unpadded).collect();
        match origin {
            Some(origin) => source.at(&origin),
            None => Some(filler.clone()),
        }
    });
    value.map(Fold::computed)
}

/// Between elements of different widths. The elementwise fold has the others.
fn evaluate_bitcast(folder: &Folder, bitcast: BitcastConvert) -> Option<Fold> {
    let ty = bitcast.result_type(folder);
    ensure(ty.element().width() != bitcast.operand_type(folder).element().width())?;

    scalar::reinterpreted(folder, &folder.constant(bitcast.operand(folder))?, ty).map(Fold::computed)
}
