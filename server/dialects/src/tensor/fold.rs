//! Ops on tensors whose result is a constant, or a value that is already there.

use super::dims::checked_offset;
use super::padding::Padding;
use crate::Registry;
use crate::support::execution::slice_overrun;
use crate::support::index_list::{self, Mixed};
use crate::support::rewriting::{ensure, same_type, without};
use crate::support::slice::{Slice, dropped_dims};
use crate::support::{regroup, reshape, scalar, shaped};
use analysis::execution::{negative_size, out_of_bounds};
use analysis::fold::{Fold, Folder};
use ir::{Attr, Dense, Op, Scalar, Type, Value};
use ods::Ir;
use ops::TypedOp;
use ops::tensor::{
    Bitcast, Cast, CollapseShape, Concat, Dim, ExpandShape, Extract, ExtractSlice, FromElements, Gather, Insert,
    InsertSlice, Pad, Reshape, Splat,
};

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.constant_cast = Cast::NAME;

    let folds = &mut folders.ops;
    folds.add([Cast::NAME, Bitcast::NAME], same_type);
    folds.add_typed(fold_concat_of_one);
    folds.add_typed(fold_extract_of_constant);
    folds.add_typed(fold_extract_of_insert);
    folds.add_typed(fold_extract_of_elements);
    folds.add_typed(fold_constant_elements);
    folds.add_typed(fold_constant_splat);
    folds.add([Gather::NAME, ExtractSlice::NAME, Reshape::NAME], fold_part_of_splat);
    folds.add_typed(fold_insert_into_splat);
    folds.add_typed(fold_reshape_to_own_shape);
    folds.add_typed(fold_extract_slice);
    folds.add_typed(fold_insert_slice);
    folds.add_typed(fold_pad_to_same_shape);

    folders.evaluators.add_typed(evaluate_slice);
    folders.evaluators.add_typed(evaluate_extract);
    folders.evaluators.add_typed(evaluate_splat);
    folders.evaluators.add_typed(evaluate_bitcast);
    folders.evaluators.add([Reshape::NAME, Cast::NAME, CollapseShape::NAME, ExpandShape::NAME], evaluate_reshape);
}

/// The value as an element of a constant.
fn known_element(folder: &Folder, value: Value) -> Option<Scalar> {
    ensure(folder.ty(value).shaped().is_none())?;
    folder.constant(value)?.as_scalar()
}

fn known_indices(folder: &Folder, indices: &[Value]) -> Option<Vec<i64>> {
    indices.iter().map(|&index| folder.index(index)).collect()
}

/// A constant needs a static shape.
fn splat_of(ty: Type, element: Scalar) -> Option<Fold> {
    ty.element_count()?;
    Some(Fold::computed(Attr::constant(ty, element)))
}

/// `concat t` → `t`
fn fold_concat_of_one(folder: &Folder, concat: Concat) -> Option<Fold> {
    ensure(concat.inputs(folder).len() == 1)?;
    same_type(folder, concat.op)
}

/// `extract dense<[1, 2]>[1]` → `2` and `extract dense<1>[i]` → `1`
fn fold_extract_of_constant(folder: &Folder, extract: Extract) -> Option<Fold> {
    let source = folder.dense(extract.tensor(folder))?;
    let element = match source.splat_value() {
        Some(element) => element,
        None => source.get(checked_offset(source.ty().dims()?, &known_indices(folder, extract.indices(folder))?)?)?,
    };

    Some(Fold::computed(Attr::constant(extract.result_type(folder), element)))
}

/// `extract (insert x into t[i])[i]` → `x`
fn fold_extract_of_insert(folder: &Folder, extract: Extract) -> Option<Fold> {
    let insert = Insert::defining(folder, extract.tensor(folder))?;

    let as_list = |indices: &[Value]| indices.iter().copied().map(Mixed::Dynamic).collect::<Vec<_>>();
    ensure(Mixed::same(folder, &as_list(insert.indices(folder)), &as_list(extract.indices(folder))))?;
    Some(Fold::value(insert.scalar(folder), "it reads the element that was just inserted"))
}

/// `extract (from_elements a, b)[1]` → `b`
fn fold_extract_of_elements(folder: &Folder, extract: Extract) -> Option<Fold> {
    let from_elements = FromElements::defining(folder, extract.tensor(folder))?;
    let indices = known_indices(folder, extract.indices(folder))?;

    let offset = checked_offset(extract.tensor_type(folder).dims()?, &indices)?;
    Some(Fold::value(*from_elements.elements(folder).get(offset)?, "the tensor is made with this element"))
}

/// `from_elements 1, 2` → `dense<[1, 2]>`
fn fold_constant_elements(folder: &Folder, from_elements: FromElements) -> Option<Fold> {
    let ty = from_elements.result_type(folder);
    Dense::element_bytes(ty.element())?;

    let elements = from_elements.elements(folder).iter().map(|&element| known_element(folder, element));
    let elements: Vec<Scalar> = elements.collect::<Option<_>>()?;
    Some(Fold::computed(Attr::dense(Dense::new(ty, elements))))
}

/// `splat 1` → `dense<1>`
fn fold_constant_splat(folder: &Folder, splat: Splat) -> Option<Fold> {
    splat_of(splat.aggregate_type(folder), known_element(folder, splat.input(folder))?)
}

/// `op(dense<1>)` → `dense<1>`, for ops whose result holds only elements of their first operand
pub fn fold_part_of_splat(folder: &Folder, op: Op) -> Option<Fold> {
    let element = folder.dense(folder.operand(op, 0))?.splat_value()?;
    splat_of(*folder.result_types(op).first()?, element)
}

/// `insert 1 into dense<1>[i]` → `dense<1>`
fn fold_insert_into_splat(folder: &Folder, insert: Insert) -> Option<Fold> {
    let dest = insert.dest(folder);

    ensure(folder.dense(dest)?.splat_value()? == known_element(folder, insert.scalar(folder))?)?;
    Some(Fold::value(dest, "the element is already there"))
}

/// `reshape t(from_elements(dim t, 0; dim t, 1))` → `t`. Up to rank 1, equal types are enough.
fn fold_reshape_to_own_shape(folder: &Folder, reshape: Reshape) -> Option<Fold> {
    let source = reshape.source(folder);

    if folder.ty(source).rank()? > 1 {
        let sizes = FromElements::defining(folder, reshape.shape(folder))?.elements(folder);
        ensure(sizes.iter().enumerate().all(|(dim, &size)| is_size_of(folder, size, source, dim)))?;
    }
    Some(Fold::value(source, "the operand already has this shape"))
}

fn is_size_of(folder: &Folder, size: Value, tensor: Value, dim: usize) -> bool {
    if let Some(query) = Dim::defining(folder, size) {
        return query.source(folder) == tensor && folder.index(query.index(folder)) == Some(dim as i64);
    }

    let stated = folder.ty(tensor).dims().unwrap_or_default().get(dim);
    folder.index(size).is_some_and(|size| stated == Some(&size))
}

pub fn have_same_slice(ir: &Ir, first: Op, second: Op) -> bool {
    let (Some(first), Some(second)) = (Slice::of(ir, first), Slice::of(ir, second)) else { return false };
    first.with_constants(ir) == second.with_constants(ir)
}

/// `extract_slice t[all]` → `t` and `extract_slice (insert_slice p into t[s])[s]` → `p`
fn fold_extract_slice(folder: &Folder, extract: ExtractSlice) -> Option<Fold> {
    let source = extract.source(folder);
    let ty = extract.result_type(folder);
    if folder.ty(source) == ty && Slice::of(folder, extract.op)?.is_whole(folder, ty) {
        return Some(Fold::value(source, "the slice is the whole tensor"));
    }

    let insert = InsertSlice::defining(folder, source)?;
    ensure(have_same_slice(folder, extract.op, insert.op))?;
    Some(Fold::value(insert.source(folder), "it reads the slice that was just inserted"))
}

/// `insert_slice p into t[all]` → `p`, and → `t` if the slice is empty or `p` is that slice of `t`
fn fold_insert_slice(folder: &Folder, insert: InsertSlice) -> Option<Fold> {
    let source = insert.source(folder);
    let dest = insert.dest(folder);
    let slice = Slice::of(folder, insert.op)?;

    if folder.ty(source) == folder.ty(dest) && slice.is_whole(folder, folder.ty(dest)) {
        return Some(Fold::value(source, "the slice is the whole tensor"));
    }

    if let Some(extract) = ExtractSlice::defining(folder, source)
        && extract.source(folder) == dest
        && have_same_slice(folder, insert.op, extract.op)
    {
        return Some(Fold::value(dest, "the slice goes back to where it came from"));
    }

    ensure(slice.sizes.iter().any(|size| size.is(folder, 0)))?;
    Some(Fold::value(dest, "the slice is empty"))
}

/// `pad t : tensor<4xT> to tensor<4xT>` → `t`
fn fold_pad_to_same_shape(folder: &Folder, pad: Pad) -> Option<Fold> {
    ensure(pad.result_type(folder).has_static_shape() && !pad.nofold(folder))?;

    // Cropping one end and padding the other shifts the elements.
    ensure(!Padding::of(folder, pad)?.crops(folder))?;
    same_type(folder, pad.op)
}

/// `extract_slice dense<[1, 2, 3]>[0] [2] [2]` → `dense<[1, 3]>`
fn evaluate_slice(folder: &Folder, extract: ExtractSlice) -> Option<Fold> {
    let source = folder.dense(extract.source(folder))?;
    let ty = extract.result_type(folder);

    let slice = Slice::of(folder, extract.op)?;
    let offsets = known_numbers(folder, &slice.offsets)?;
    let sizes = known_numbers(folder, &slice.sizes)?;
    let strides = known_numbers(folder, &slice.strides)?;
    if let Some(action) = slice_overrun(&offsets, &sizes, &strides, source.ty().dims()?) {
        return folder.undefined(action);
    }

    let origin = |at: &[i64]| {
        let step = |dim: usize| offsets[dim].saturating_add(at[dim].saturating_mul(strides[dim]));
        (0..at.len()).map(step).collect()
    };
    let with_unit_dims = folder.gather(&source, ty.with_dims(&sizes), origin)?;
    let dropped = dropped_dims(&index_list::numbers(&slice.sizes), ty.dims()?)?;
    Some(Fold::computed(Attr::dense(with_unit_dims.as_dense()?.reshaped(ty.with_dims(&without(&sizes, &dropped))))))
}

fn known_numbers(folder: &Folder, list: &[Mixed]) -> Option<Vec<i64>> {
    let known = |entry: &Mixed| match *entry {
        Mixed::Static(number) => Some(number),
        Mixed::Dynamic(value) => folder.index(value),
    };
    list.iter().map(known).collect()
}

/// As the fold, but it does not overlook an index outside a splat.
fn evaluate_extract(folder: &Folder, extract: Extract) -> Option<Fold> {
    let dims = folder.dense(extract.tensor(folder))?.ty().dims()?;
    let indices = known_indices(folder, extract.indices(folder))?;

    if checked_offset(dims, &indices).is_none() {
        return folder.undefined(out_of_bounds(&indices, dims));
    }
    fold_extract_of_constant(folder, extract)
}

/// `splat 1[2] : tensor<?xi32>` → `dense<1> : tensor<2xi32>`
fn evaluate_splat(folder: &Folder, splat: Splat) -> Option<Fold> {
    let ty = splat.aggregate_type(folder);
    let sizes = known_numbers(folder, &shaped::sizes(ty, splat.dynamic_sizes(folder))?)?;

    if sizes.iter().any(|&size| size < 0) {
        return folder.undefined(negative_size(&sizes));
    }
    splat_of(ty.with_dims(&sizes), known_element(folder, splat.input(folder))?)
}

/// `bitcast dense<1.0>` → the same bits as integers
fn evaluate_bitcast(folder: &Folder, bitcast: Bitcast) -> Option<Fold> {
    let source = folder.constant(bitcast.source(folder))?;
    let ty = bitcast.dest_type(folder).with_dims(source.ty()?.dims()?);
    scalar::reinterpreted(folder, &source, ty).map(Fold::computed)
}

/// `reshape dense<[[1, 2]]>` → `dense<[1, 2]>`, and so for the other ops that keep the order of the elements
fn evaluate_reshape(folder: &Folder, op: Op) -> Option<Fold> {
    let source = folder.dense(folder.operand(op, 0))?;
    let from = source.ty().dims()?;
    let stated = folder.result_type(op);

    let sizes = match folder.name(op) {
        Cast::NAME => from.to_vec(),
        CollapseShape::NAME => reshape::collapsed_dims(from, &reshape::groups(folder, op)?),
        ExpandShape::NAME => known_numbers(folder, &regroup::output_shape(folder, op)?)?,
        _ if stated.has_static_shape() => stated.dims()?.to_vec(),
        _ => folder.ints(folder.operand(op, 1))?,
    };

    let ty = stated.with_dims(&sizes);
    if sizes.iter().any(|&size| size < 0) || source.ty().element_count() != ty.element_count() {
        return folder.undefined(reshape::count_mismatch(from, &sizes));
    }
    if !ty.has_compatible_shape(stated) {
        return folder.undefined(format!("makes a `{stated}` of a `{}`", source.ty()));
    }
    Some(Fold::computed(Attr::dense(source.reshaped(ty))))
}
