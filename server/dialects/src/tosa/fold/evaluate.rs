//! The value of a TOSA op whose operands are known.

use super::contractions;
use super::elements::{self, Elements};
use crate::support::rewriting::*;
use analysis::fold::{FoldTable, offset_of};
use std::cmp::Ordering;

const OPS: &str = "abs add add_shape argmax arithmetic_right_shift avg_pool2d bitwise_and bitwise_not bitwise_or
    bitwise_xor cast ceil clamp clz concat concat_shape conv2d conv3d cos depthwise_conv2d dim div_ceil_shape
    div_floor_shape equal erf exp exp2_shape floor gather greater greater_equal identity intdiv log log2_ceil_shape
    log2_floor_shape logical_and logical_left_shift logical_not logical_or logical_right_shift logical_xor matmul
    max_pool2d max_shape maximum min_shape minimum mod_shape mul mul_shape negate pad pow reciprocal reduce_all reduce_any
    reduce_max reduce_min reduce_product reduce_sum rescale reshape reverse rsqrt select sigmoid sin slice slice_shape sub
    sub_shape table tanh tile transpose";

pub fn register(evaluators: &mut FoldTable) {
    OPS.split_whitespace().for_each(|name| evaluators.add(&format!("tosa.{name}"), evaluate));
}

pub fn evaluate(f: &Folder, op: Op) -> Option<Fold> {
    let (name, ty) = (mnemonic(f, op), f.result_type(op));
    if ty.is("tosa.shape") {
        let values = shape(f, op)?;
        let ty = Type::tensor(&[values.len() as i64], Type::index());
        return Some(Fold::computed(Attr::dense(Dense::from_ints(ty, &values))));
    }
    let input = f.dense(*f.operands(op).first()?).filter(|_| ty.has_static_shape())?;
    ensure(
        f.operands(op)
            .iter()
            .all(|&operand| f.ty(operand).is("tosa.shape") || f.ty(operand).element().width().is_some()),
    )?;
    let (dims, elements) = (input.ty().dims()?, Elements::of(f, op)?);
    let (axis, list) = (f.int_attr(op, "axis").map(|axis| axis as usize), |index| f.ints(f.operand(op, index)));
    let value = match name {
        "identity" | "reshape" => {
            ensure(elements.from == elements.to && input.ty().element_count() == ty.element_count())?;
            Attr::dense(input.reshaped(ty))
        }
        "transpose" => f.transposed(&input, ty, &f.ints_attr(op, "perms")?)?,
        "reverse" => f.gather(&input, ty, |at| {
            (0..)
                .zip(at.iter().zip(dims))
                .map(|(dim, (&at, size))| if Some(dim) == axis { size - 1 - at } else { at })
                .collect()
        })?,
        "slice" => {
            let start = list(1)?;
            f.gather(&input, ty, |at| at.iter().zip(&start).map(|(at, start)| at.saturating_add(*start)).collect())?
        }
        "tile" => f.gather(&input, ty, |at| at.iter().zip(dims).map(|(at, size)| at % size.max(&1)).collect())?,
        "pad" => {
            let (padding, filler) = (list(1)?, f.constant(f.operand(op, 2))?.as_uniform()?);
            f.generate(ty, |at| {
                let at: Vec<i64> =
                    at.iter().zip(padding.chunks(2)).map(|(at, pad)| at.saturating_sub(pad[0])).collect();
                input.at(&at).or_else(|| Some(filler.clone()))
            })?
        }
        "concat" => concat(f, op, axis?)?,
        "gather" => {
            let indices = f.dense(f.operand(op, 1))?;
            f.generate(ty, |at| input.at(&[at[0], indices.at(at.get(..2)?)?.as_int()?.to_i64()?, *at.get(2)?]))?
        }
        "table" => {
            let table = f.dense(f.operand(op, 1))?;
            f.map(&f.operands(op)[..1], ty, |x| look_up(&table, x[0].as_int()?, elements.to))?
        }
        "clamp" => {
            let (low, high) = (f.attr(op, "min_val")?.as_uniform()?, f.attr(op, "max_val")?.as_uniform()?);
            f.map(f.operands(op), ty, |x| {
                elements.extreme(&elements.extreme(&x[0], &low, Ordering::Greater)?, &high, Ordering::Less)
            })?
        }
        "argmax" => along_axis(f, &input, ty, axis?, |lane| argmax(&elements, lane))?,
        _ if name.starts_with("reduce_") => along_axis(f, &input, ty, axis?, |lane| {
            let (first, rest) = lane.split_first()?;
            rest.iter().try_fold(first.clone(), |total, next| combine(&elements, name, &total, next))
        })?,
        "rescale" => contractions::rescale(f, op, &input)?,
        "matmul" | "conv2d" | "conv3d" | "depthwise_conv2d" => contractions::products(f, op, &input)?,
        "max_pool2d" | "avg_pool2d" => contractions::pool(f, op, &input, &elements)?,
        _ => f.map(f.operands(op), ty, |x| elements.compute(name, x))?,
    };
    Some(Fold::computed(value))
}

fn shape(f: &Folder, op: Op) -> Option<Vec<i64>> {
    let name = mnemonic(f, op);
    if name == "dim" {
        return super::axis_size(f, op).filter(|&size| size != DYNAMIC).map(|size| vec![size]);
    }
    let lists: Vec<Vec<i64>> = f.operands(op).iter().map(|&operand| f.ints(operand)).collect::<Option<_>>()?;
    match (name, &lists[..]) {
        ("concat_shape", _) => Some(lists.concat()),
        ("slice_shape", [input, start, size]) => {
            Some(input.get(*start.first()? as usize..)?.get(..*size.first()? as usize)?.to_vec())
        }
        _ => (0..lists.first()?.len())
            .map(|index| {
                let x: Option<Vec<Scalar>> =
                    lists.iter().map(|list| Scalar::of(Type::index(), *list.get(index)?)).collect();
                Elements::indices().compute(name, &x?)?.as_int()?.to_i64()
            })
            .collect(),
    }
}

fn concat(f: &Folder, op: Op, axis: usize) -> Option<Attr> {
    let parts: Vec<Dense> = f.operands(op).iter().map(|&operand| f.dense(operand)).collect::<Option<_>>()?;
    let mut starts = vec![0i64];
    for part in &parts {
        starts.push(starts.last()?.checked_add(*part.ty().dims()?.get(axis)?)?);
    }
    f.generate(f.result_type(op), |at| {
        let (mut at, along) = (at.to_vec(), *at.get(axis)?);
        let part = starts.partition_point(|&start| start <= along) - 1;
        at[axis] -= starts[part];
        parts.get(part)?.at(&at)
    })
}

/// An `i8` picks an entry. The top nine bits of an `i16` do, and its other seven interpolate.
fn look_up(table: &Dense, index: &Int, ty: Type) -> Option<Scalar> {
    let entry = |index: i64| table.at(&[index])?.as_int()?.to_i64();
    let value = match (index.width(), index.to_i64()?) {
        (8, index) => entry(index + 128)?,
        (16, index) => {
            let (base, next) = (entry((index >> 7) + 256)?, entry((index >> 7) + 257)?);
            base.checked_mul(128)?.checked_add(next.checked_sub(base)?.checked_mul(index & 127)?)?
        }
        _ => return None,
    };
    elements::exact(ty, value.into())
}

/// Each element of the result comes from one lane of the input. A splat has only one kind of lane.
fn along_axis(
    f: &Folder,
    input: &Dense,
    ty: Type,
    axis: usize,
    reduce: impl Fn(&[Scalar]) -> Option<Scalar>,
) -> Option<Attr> {
    let dims = input.ty().dims()?;
    let length = f.affordable(input.ty().with_dims(&[*dims.get(axis)?]))?;
    if let Some(value) = input.splat_value() {
        return Some(Attr::constant(ty, reduce(&vec![value; length])?));
    }
    f.affordable(input.ty())?;
    let stride = dims[axis + 1..].iter().product::<i64>() as usize;
    f.generate(ty, |at| {
        let lane = offset_of(ty.dims()?, at);
        let start = lane.checked_div(stride)? * stride * length + lane % stride;
        reduce(&(0..length).map(|step| input.get(start + step * stride)).collect::<Option<Vec<_>>>()?)
    })
}

/// Integer sums and products wrap, as they do when the ops are lowered.
fn combine(elements: &Elements, name: &str, a: &Scalar, b: &Scalar) -> Option<Scalar> {
    let is_float = a.as_float().is_some();
    let name = match name {
        "reduce_max" => return elements.extreme(a, b, Ordering::Greater),
        "reduce_min" => return elements.extreme(a, b, Ordering::Less),
        "reduce_all" => "andi",
        "reduce_any" => "ori",
        "reduce_sum" => ["addi", "addf"][usize::from(is_float)],
        _ => ["muli", "mulf"][usize::from(is_float)],
    };
    crate::support::scalar::binary(name, a, b)
}

fn argmax(elements: &Elements, lane: &[Scalar]) -> Option<Scalar> {
    let largest = lane.iter().try_fold(lane.first()?.clone(), |a, b| elements.extreme(&a, b, Ordering::Greater))?;
    let is_nan = |value: &Scalar| value.as_float().is_some_and(Float::is_nan);
    let is_largest =
        |value: &Scalar| elements.order(value, &largest) == Some(Ordering::Equal) || is_nan(value) && is_nan(&largest);
    elements::exact(elements.to, lane.iter().position(is_largest)?.into())
}
