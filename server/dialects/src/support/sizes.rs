//! What `dim` and `rank` fold to, on tensors and buffers alike.

use super::index_list::{self, Mixed};
use super::rewriting::{ensure, sides, without};
use super::slice::{self, Slice};
use super::{shape_rules, shaped};
use crate::Registry;
use analysis::fold::{Fold, Folder};
use ir::{DYNAMIC, Dominance, Op, Position, Type, Value, ValueDef};
use ods::{Defined, Ir};
use ops::{TypedOp, arith, bufferization, memref, tensor, vector};
use transforms::Rewriter;

const DIM_OPS: [&str; 2] = [tensor::Dim::NAME, memref::Dim::NAME];

/// The ops whose result has a dynamic dim for each of a group of operands.
const SIZED: &[(&str, &str)] = &[
    (tensor::Empty::NAME, tensor::Empty::DYNAMIC_SIZES),
    (tensor::Generate::NAME, tensor::Generate::DYNAMIC_EXTENTS),
    (tensor::Splat::NAME, tensor::Splat::DYNAMIC_SIZES),
    (memref::Alloc::NAME, memref::Alloc::DYNAMIC_SIZES),
    (memref::Alloca::NAME, memref::Alloca::DYNAMIC_SIZES),
    (memref::View::NAME, memref::View::SIZES),
    (bufferization::AllocTensor::NAME, bufferization::AllocTensor::DYNAMIC_SIZES),
];

pub fn register(registry: &mut Registry) {
    let folds = &mut registry.hooks.folders.ops;
    folds.add([tensor::Rank::NAME, memref::Rank::NAME], fold_rank);
    folds.add(DIM_OPS, fold_dim);

    let patterns = &mut registry.rewrites.patterns;
    patterns.add(DIM_OPS, "Take the dim from a value of the same shape", take_dim_from_same_shape);
    patterns.add(DIM_OPS, "Read the dim from the shape operand", read_dim_from_shape);

    // Upstream leaves the sizes of a splat alone, here and in `fold_dim`.
    for &(name, group) in SIZED.iter().filter(|&&(name, _)| name != tensor::Splat::NAME) {
        let make_static = move |rewriter: &mut Rewriter, op| shaped::make_sizes_static(rewriter, op, group);
        patterns.add(name, "Make the constant sizes static", make_static);
    }
}

/// The sizes that the op which makes the value is given.
fn given_sizes(ir: &Ir, value: Value) -> Option<Vec<Mixed>> {
    let producer = ir.defining_op(value)?;
    let (_, group) = SIZED.iter().find(|(name, _)| ir.is(producer, name))?;
    shaped::sizes(ir.ty(value), ir.group(producer, group))
}

fn fold_rank(folder: &Folder, op: Op) -> Option<Fold> {
    let rank = folder.operand_type(op, 0).rank()?;
    Some(Mixed::Static(rank as i64).fold("the type has this rank"))
}

/// `dim(empty(%n), 0)` → `%n`, and a static dim → its size.
fn fold_dim(folder: &Folder, op: Op) -> Option<Fold> {
    let source = folder.operand(op, 0);
    let index = shaped::asked_dim(folder, op)?;

    let dims = folder.ty(source).dims()?;
    if dims[index] != DYNAMIC {
        return Some(Mixed::Static(dims[index]).fold("the type has this size"));
    }

    let producer = folder.defining_op(source)?;
    let sizes = match folder.name(producer) {
        tensor::ExtractSlice::NAME | memref::Subview::NAME => {
            let sizes = Slice::of(folder, producer)?.sizes;
            let dropped = slice::dropped_dims(&index_list::numbers(&sizes), dims)?;
            without(&sizes, &dropped)
        }
        memref::ReinterpretCast::NAME => Slice::of(folder, producer)?.sizes,
        tensor::Splat::NAME => return None,
        _ => given_sizes(folder, source)?,
    };
    Some(sizes.get(index)?.fold("the op that makes the value is given this size"))
}

/// Whether two tensors certainly have one size in a dim. A `?` in both types does not show that.
pub fn have_same_size(folder: &Folder, first: Value, second: Value, dim: usize) -> bool {
    let is_dim_of = |size: Option<Mixed>, tensor: Value| {
        let query = size.and_then(|size| tensor::Dim::defining(folder, size.as_dynamic()?));
        query.is_some_and(|query| query.source(folder) == tensor && shaped::asked_dim(folder, query.op) == Some(dim))
    };

    let first_size = given_size(folder, first, dim);
    let second_size = given_size(folder, second, dim);
    first == second
        || first_size.is_some() && first_size == second_size
        || is_dim_of(first_size, second)
        || is_dim_of(second_size, first)
}

/// The size of a dim, if the type states it or the op that makes the value is given it.
fn given_size(ir: &Ir, value: Value, dim: usize) -> Option<Mixed> {
    match *ir.ty(value).dims()?.get(dim)? {
        DYNAMIC => Some(given_sizes(ir, value)?.get(dim)?.known(ir)),
        stated => Some(Mixed::Static(stated)),
    }
}

/// The init that a result of a destination-style op takes its shape from.
pub fn tied_init(ir: &Ir, result: Value) -> Option<Value> {
    let ValueDef::Result(op, index) = ir.value_def(result) else { return None };
    ensure(ir.has_trait(op, "DestinationStyleOpInterface"))?;

    match vector::TransferWrite::cast(ir, op) {
        Some(write) => Some(write.base(ir)),
        None => shape_rules::destination(ir, op, index as usize),
    }
}

/// An operand of the op that defines the value, which has the value's shape.
fn source_of_same_shape(ir: &Ir, value: Value) -> Option<Value> {
    let producer = ir.defining_op(value)?;

    match ir.name(producer) {
        tensor::Cast::NAME | bufferization::ToTensor::NAME | bufferization::ToBuffer::NAME => {
            ir.operands(producer).first().copied()
        }
        memref::Cast::NAME => shaped::cast_source(ir, value).filter(|&source| !ir.ty(source).is_unranked()),
        bufferization::AllocTensor::NAME => bufferization::AllocTensor::cast(ir, producer)?.copy(ir),
        _ => tied_init(ir, value),
    }
}

/// `dim(cast(x), i)` → `dim(x, i)`
fn take_dim_from_same_shape(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let (value, index) = sides(rewriter, op);
    let source = source_of_same_shape(rewriter, value)?;

    let ty = rewriter.ty(source);
    ensure(ty.shaped().is_some() && ty.rank() != Some(0))?;

    if ty.container() == rewriter.ty(value).container() {
        rewriter.set_operand(op, 0, source);
    } else {
        let query = shaped::build_dim(rewriter, source, index);
        rewriter.replace_with(op, query);
    }
    Some(())
}

/// `dim(reshape(x, shape), i)` → `shape[i]`
fn read_dim_from_shape(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let (value, index) = sides(rewriter, op);

    let read = if let Some(reshape) = tensor::Reshape::defining(rewriter, value) {
        tensor::Extract::build(reshape.shape(rewriter), &[index], reshape.shape_type(rewriter).element())
    } else {
        let reshape = memref::Reshape::defining(rewriter, value)?;

        // The buffer may be written later, so it is read right after the reshape, where the index must be at hand.
        ensure(Dominance::default().is_available(rewriter, index, reshape.op))?;
        rewriter.position = Position::After(reshape.op);
        memref::Load::build(reshape.shape(rewriter), &[index], reshape.shape_type(rewriter).element())
    };

    let mut size = rewriter.insert_value(read);
    if !rewriter.ty(size).is_index() {
        size = rewriter.insert_value(arith::IndexCast::build(size, Type::index()));
    }
    rewriter.replace(op, &[size]);
    Some(())
}
