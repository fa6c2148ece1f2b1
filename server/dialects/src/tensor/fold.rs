//! Ops on tensors whose result is a constant, or a value that is already there.

use crate::support::index_list::{self, Mixed};
use crate::support::rewriting::*;
use crate::support::slice::Slice;
use analysis::fold::offset_of;

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.constant_cast = "tensor.cast";

    let ops = &mut folders.ops;
    ops.add("tensor.cast tensor.bitcast", same_type);
    ops.add("tensor.concat", |f, op| same_type(f, op).filter(|_| f.operands(op).len() == 1));
    ops.add("tensor.extract", extract);
    ops.add("tensor.from_elements", from_elements);
    ops.add("tensor.splat", |f, op| splat_of(f, op, scalar(f, f.operand(op, 0))?));
    ops.add("tensor.gather tensor.extract_slice tensor.reshape", of_splat);
    ops.add("tensor.insert", |f, op| {
        let is_there = f.dense(f.operand(op, 1))?.splat_value()? == scalar(f, f.operand(op, 0))?;
        is_there.then(|| Fold::value(f.operand(op, 1), "the element is already there"))
    });
    ops.add("tensor.reshape", reshape_to_own_shape);
    ops.add("tensor.extract_slice", extract_slice);
    ops.add("tensor.insert_slice", insert_slice);
    ops.add("tensor.pad", |f, op| {
        let [low, high] = padding(f, op)?;
        let shifts = low.iter().chain(&high).any(|entry| matches!(entry.known(f), Mixed::Static(..0)));
        same_type(f, op).filter(|_| f.result_type(op).has_static_shape() && f.attr(op, "nofold").is_none() && !shifts)
    });
    folders.evaluators.add("tensor.extract_slice", slice_of_constant);
    folders.evaluators.add("tensor.reshape tensor.cast", |f, op| {
        let (dense, ty) = (f.dense(f.operand(op, 0))?, f.result_type(op));
        (dense.ty().element_count() == ty.element_count()).then(|| Fold::computed(Attr::dense(dense.reshaped(ty))))
    });
}

pub const PADDING: [(&str, &str); 2] = [("static_low", "low"), ("static_high", "high")];

pub fn padding(ir: &Ir, pad: Op) -> Option<[Vec<Mixed>; 2]> {
    let [low, high] = PADDING.map(|(numbers, values)| index_list::mixed(ir, pad, numbers, values));
    Some([low?, high?])
}

/// The value as an element of a constant.
fn scalar(f: &Folder, value: Value) -> Option<Scalar> {
    let constant = f.constant(value).filter(|_| f.ty(value).shaped().is_none())?;
    match constant.as_array() {
        Some([real, imaginary]) => Some(Scalar::Complex(Box::new([real.as_uniform()?, imaginary.as_uniform()?]))),
        _ => constant.as_uniform(),
    }
}

fn splat_of(f: &Folder, op: Op, value: Scalar) -> Option<Fold> {
    let ty = f.result_type(op);
    ty.element_count().map(|_| Fold::computed(Attr::constant(ty, value)))
}

/// For ops whose result holds only elements of their first operand.
pub fn of_splat(f: &Folder, op: Op) -> Option<Fold> {
    splat_of(f, op, f.dense(f.operand(op, 0))?.splat_value()?)
}

fn from_elements(f: &Folder, op: Op) -> Option<Fold> {
    let ty = f.result_type(op);
    Dense::element_bytes(ty.element())?;
    let elements: Vec<Scalar> = f.operands(op).iter().map(|&operand| scalar(f, operand)).collect::<Option<_>>()?;
    Some(Fold::computed(Attr::dense(Dense::new(ty, elements))))
}

/// The row-major position that constant indices have, if they are in bounds.
pub fn position(dims: &[i64], at: &[i64]) -> Option<usize> {
    at.iter().zip(dims).all(|(index, dim)| (0..*dim).contains(index)).then(|| offset_of(dims, at))
}

fn extract(f: &Folder, op: Op) -> Option<Fold> {
    let (&source, indices) = f.operands(op).split_first()?;
    let element = |value| Some(Fold::computed(Attr::constant(f.result_type(op), value)));
    if let Some(value) = f.dense(source).and_then(|dense| dense.splat_value()) {
        return element(value);
    }
    let known = |indices: &[Value]| indices.iter().map(|&index| Mixed::Dynamic(index).known(f)).collect::<Vec<_>>();
    if let Some(insert) =
        f.defined_by(source, "tensor.insert").filter(|&insert| known(f.group(insert, "indices")) == known(indices))
    {
        return Some(Fold::value(f.operand(insert, 0), "it reads the element that was just inserted"));
    }
    let at: Vec<i64> = indices.iter().map(|&index| f.index(index)).collect::<Option<_>>()?;
    match f.defined_by(source, "tensor.from_elements") {
        Some(maker) => Some(Fold::value(
            *f.operands(maker).get(position(f.ty(source).dims()?, &at)?)?,
            "the tensor is made with this element",
        )),
        None => f.dense(source).and_then(|dense| element(dense.get(position(dense.ty().dims()?, &at)?)?)),
    }
}

fn reshape_to_own_shape(f: &Folder, op: Op) -> Option<Fold> {
    let (source, shape) = sides(f, op);
    let dims = f.ty(source).dims()?;
    let is_own_size = |(index, &size): (usize, &Value)| match f.defined_by(size, "tensor.dim") {
        Some(dim) => f.operand(dim, 0) == source && f.index(f.operand(dim, 1)) == Some(index as i64),
        None => f.index(size).is_some_and(|size| dims.get(index) == Some(&size)),
    };
    let lists_own_sizes = || {
        f.defined_by(shape, "tensor.from_elements")
            .is_some_and(|list| f.operands(list).iter().enumerate().all(is_own_size))
    };
    (dims.len() <= 1 || lists_own_sizes()).then(|| Fold::value(source, "the operand already has this shape"))
}

fn same_slice(ir: &Ir, a: Op, b: Op) -> bool {
    Slice::of(ir, a).zip(Slice::of(ir, b)).is_some_and(|(a, b)| a.with_constants(ir) == b.with_constants(ir))
}

fn extract_slice(f: &Folder, op: Op) -> Option<Fold> {
    let source = f.operand(op, 0);
    if f.ty(source) == f.result_type(op) && Slice::of(f, op)?.is_whole(f, f.ty(source)) {
        return Some(Fold::value(source, "the slice is the whole tensor"));
    }
    let insert = f.defined_by(source, "tensor.insert_slice").filter(|&insert| same_slice(f, op, insert))?;
    Some(Fold::value(f.operand(insert, 0), "it reads the slice that was just inserted"))
}

fn insert_slice(f: &Folder, op: Op) -> Option<Fold> {
    let ((source, dest), slice) = (sides(f, op), Slice::of(f, op)?);
    if f.ty(source) == f.ty(dest) && slice.is_whole(f, f.ty(dest)) {
        return Some(Fold::value(source, "the slice is the whole tensor"));
    }
    if f.defined_by(source, "tensor.extract_slice")
        .is_some_and(|extract| f.operand(extract, 0) == dest && same_slice(f, op, extract))
    {
        return Some(Fold::value(dest, "the slice goes back to where it came from"));
    }
    slice.sizes.iter().any(|size| size.is(f, 0)).then(|| Fold::value(dest, "the slice is empty"))
}

/// The insert before `op` whose whole slice `op` overwrites.
pub fn overwritten(ir: &Ir, op: Op) -> Option<Op> {
    ir.defined_by(ir.operand(op, 1), "tensor.insert_slice")
        .filter(|&earlier| earlier != op && same_slice(ir, op, earlier))
}

fn slice_of_constant(f: &Folder, op: Op) -> Option<Fold> {
    let (dense, slice, ty) = (f.dense(f.operand(op, 0))?, Slice::of(f, op)?, f.result_type(op));
    let number = |entry: &Mixed| match *entry {
        Mixed::Static(number) => Some(number),
        Mixed::Dynamic(value) => f.index(value),
    };
    let [offsets, sizes, strides] =
        [slice.offsets, slice.sizes, slice.strides].map(|list| list.iter().map(number).collect::<Option<Vec<_>>>());
    let (offsets, strides, full) = (offsets?, strides?, ty.with_dims(&sizes?));
    ensure(ty.has_static_shape())?;
    let origin = |at: &[i64]| {
        at.iter()
            .zip(&offsets)
            .zip(&strides)
            .map(|((at, offset), stride)| offset.saturating_add(at.saturating_mul(*stride)))
            .collect()
    };
    Some(Fold::computed(Attr::dense(f.gather(&dense, full, origin)?.as_dense()?.reshaped(ty))))
}
