//! The ops of `vector` on constants.

use super::{POISON_INDEX, combiner, position};
use crate::support::index_list::Mixed;
use crate::support::rewriting::*;
use crate::support::scalar as compute;
use crate::ub::fold::is_poison;
use analysis::fold::{Coordinates, offset_of};

/// Each insertion into a constant copies it, so passes do that only up to this size.
const COPIED_ELEMENTS: i64 = 256;

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.ops.add("vector.extract vector.extract_strided_slice vector.shape_cast vector.from_elements", evaluate);
    folders.ops.add("vector.broadcast vector.transpose vector.bitcast", |f, op| {
        let (from, to) = (f.operand_type(op, 0).element(), f.result_type(op).element());
        let is_simple = from.is_int() && to.is_int() && from.width() < to.width()
            || (from.float_format(), to) == (Some(FloatFormat::F16), Type::f32());
        ensure(!f.is(op, "vector.bitcast") || is_simple)?;
        f.constant(f.operand(op, 0))?.as_uniform().and_then(|_| evaluate(f, op))
    });
    folders.ops.add("vector.insert vector.insert_strided_slice", |f, op| {
        let (part, whole) = sides(f, op);
        match f.constant(whole)?.as_uniform() {
            Some(splat) => {
                (f.constant(part)?.as_uniform()? == splat).then(|| Fold::value(whole, "the elements are already there"))
            }
            None => (f.result_type(op).element_count()? <= COPIED_ELEMENTS).then(|| evaluate(f, op))?,
        }
    });
    folders.ops.add("vector.shuffle", |f, op| (f.operand_type(op, 0).rank()? == 1).then(|| evaluate(f, op))?);
    folders.ops.add("vector.constant_mask", |f, op| {
        let (sizes, ty) = (f.ints_attr(op, "mask_dim_sizes")?, f.result_type(op));
        let is_full = sizes == ty.dims()? || ty.rank()? == 0 && sizes == [1];
        ensure(is_full || sizes.contains(&0))?;
        Some(Fold::constant(uniform(ty, is_full.into())?, "all lanes of the mask are alike"))
    });
    let shown =
        "vector.broadcast vector.transpose vector.bitcast vector.insert vector.insert_strided_slice vector.shuffle
        vector.constant_mask vector.create_mask vector.step vector.fma vector.reduction vector.multi_reduction
        vector.interleave vector.outerproduct";
    folders.evaluators.add(shown, evaluate);
    folders.evaluators.add("vector.to_elements", |f, op| {
        let element = |value| Outcome::Constant(Attr::constant(f.result_type(op), value));
        Some(Fold {
            outcomes: f.dense(f.operand(op, 0))?.elements()?.map(element).collect(),
            rule: "its operands are known",
        })
    });
}

fn evaluate(f: &Folder, op: Op) -> Option<Fold> {
    ensure(f.result_type(op).element().width().is_some())?;
    compute(f, op).map(Fold::computed)
}

fn known_position(f: &Folder, op: Op) -> Option<Vec<i64>> {
    let known = |entry| match entry {
        Mixed::Static(index) => Some(index),
        Mixed::Dynamic(value) => f.index(value),
    };
    position(f, op)?.into_iter().map(known).collect()
}

/// A constant scalar counts as a vector without dims.
fn operand(f: &Folder, op: Op, index: usize) -> Option<Dense> {
    let value = *f.operands(op).get(index)?;
    let constant = f.constant(value)?;
    constant
        .as_dense()
        .cloned()
        .or_else(|| Some(Dense::splat(Type::vector(&[], &[], f.ty(value)), &constant.as_uniform()?)))
}

fn compute(f: &Folder, op: Op) -> Option<Attr> {
    let (name, ty, input) = (mnemonic(f, op), f.result_type(op), || operand(f, op, 0));
    let shifted = |at: &[i64], by: &[i64], sign: i64| -> Vec<i64> {
        at.iter()
            .zip(by.iter().chain(std::iter::repeat(&0)))
            .map(|(at, by)| at.saturating_add(by.saturating_mul(sign)))
            .collect()
    };
    match name {
        "extract" => {
            let input = input()?;
            let position = input.splat_value().map_or_else(|| known_position(f, op), |_| Some(Vec::new()))?;
            match ty.is_vector() {
                true => f.gather(&input, ty, |at| [&position, at].concat()),
                false => Some(Attr::constant(ty, input.splat_value().or_else(|| input.at(&position))?)),
            }
        }
        "extract_strided_slice" => {
            let (input, offsets) = (input()?, f.ints_attr(op, "offsets")?);
            f.gather(&input, ty, |at| shifted(at, &offsets, 1))
        }
        "insert" | "insert_strided_slice" => {
            let (part, whole) = (input()?, operand(f, op, 1)?);
            let offsets = if name == "insert" { known_position(f, op)? } else { f.ints_attr(op, "offsets")? };
            ensure(offsets.iter().zip(ty.dims()?).all(|(offset, size)| (0..*size).contains(offset)))?;
            let leading = ty.rank()?.checked_sub(part.ty().rank()?)?;
            f.generate(ty, |at| {
                let within = shifted(at, &offsets, -1);
                let inserted = within[..leading].iter().all(|&index| index == 0).then(|| part.at(&within[leading..]));
                inserted.flatten().or_else(|| whole.at(at))
            })
        }
        "shape_cast" => Some(Attr::dense(input()?.reshaped(ty))),
        "broadcast" => {
            let input = input()?;
            let dims = input.ty().dims()?;
            f.gather(&input, ty, |at| {
                at[at.len() - dims.len()..].iter().zip(dims).map(|(&at, &size)| at.min(size - 1)).collect()
            })
        }
        "transpose" => f.transposed(&input()?, ty, &f.ints_attr(op, "permutation")?),
        "bitcast" => bitcast(f, &input()?, ty),
        "from_elements" => {
            let element = |&value: &Value| f.constant(value)?.as_uniform();
            Some(Attr::dense(Dense::new(ty, f.operands(op).iter().map(element).collect::<Option<Vec<_>>>()?)))
        }
        "shuffle" => {
            let (mask, count) = (f.ints_attr(op, "mask")?, *f.operand_type(op, 0).dims()?.first()?);
            let sources = [0, 1].map(|side| operand(f, op, side));
            ensure((0..2).all(|side| sources[side].is_some() || is_poison(f, f.operand(op, side))))?;
            // Poison may be any value.
            let any = sources.iter().flatten().next()?.get(0)?;
            f.generate(ty, |at| {
                let (index, side) = (mask[at[0] as usize], usize::from(mask[at[0] as usize] >= count));
                let source = sources[side].as_ref().filter(|_| index != POISON_INDEX);
                source
                    .map_or(Some(any.clone()), |source| source.at(&[&[index - count * side as i64], &at[1..]].concat()))
            })
        }
        "interleave" => {
            let sources = [input()?, operand(f, op, 1)?];
            f.generate(ty, |at| {
                let index = offset_of(ty.dims()?, at);
                sources[index % 2].get(index / 2)
            })
        }
        "constant_mask" | "create_mask" => {
            let sizes = f
                .ints_attr(op, "mask_dim_sizes")
                .or_else(|| f.operands(op).iter().map(|&size| f.index(size)).collect())?;
            f.generate(ty, |at| Some(boolean(at.iter().chain([&0]).zip(&sizes).all(|(at, size)| at < size))))
        }
        "step" => f.generate(ty, |at| Scalar::of(ty.element(), *at.first()?)),
        "fma" => f.map(f.operands(op), ty, |x| crate::math::fold::compute("fma", x)),
        "outerproduct" => {
            let (a, b, name) = (
                input()?,
                operand(f, op, 1).filter(|_| f.operands(op).len() == 2)?,
                if ty.element().is_float() { "mulf" } else { "muli" },
            );
            f.generate(ty, |at| compute::binary(name, &a.at(&at[..1])?, &b.at(&at[1..])?))
        }
        _ => reduce(f, op, &input()?),
    }
}

fn reduce(f: &Folder, op: Op, input: &Dense) -> Option<Attr> {
    let (ty, name, dims) =
        (f.result_type(op), combiner(f, op)?, input.ty().dims().filter(|_| !input.ty().is_scalable())?);
    f.affordable(input.ty())?;
    let reduced = f.ints_attr(op, "reduction_dims").unwrap_or_else(|| vec![0]);
    let is_reduced: Vec<bool> = (0..).take(dims.len()).map(|dim| reduced.contains(&dim)).collect();
    let mut totals: Vec<Option<Scalar>> = match f.operands(op).len() {
        1 => vec![None],
        _ => operand(f, op, 1)?.elements()?.map(Some).collect(),
    };
    for at in Coordinates::new(dims) {
        let (total, next) =
            (totals.get_mut(offset_of(&without(dims, &is_reduced), &without(&at, &is_reduced)))?, input.at(&at)?);
        *total = Some(total.as_ref().map_or(Some(next.clone()), |total| compute::binary(&name, total, &next))?);
    }
    let mut totals = totals.into_iter().flatten();
    Some(if ty.is_vector() { Attr::dense(Dense::new(ty, totals)) } else { Attr::constant(ty, totals.next()?) })
}

/// Which element holds the low bits of a wider one depends on the target, so only a splat can change its width.
fn bitcast(f: &Folder, input: &Dense, ty: Type) -> Option<Attr> {
    let (from, to) = (input.ty().element(), ty.element());
    let (narrow, wide) =
        (from.width().filter(|&width| width > 0)?, to.width().filter(|&width| width <= limits::FOLD_WIDTH)?);
    ensure(!from.is_index() && !to.is_index() && wide % narrow == 0)?;
    let repeated = |value: &Scalar| {
        let bits = compute::bits(value)?.unsigned();
        compute::from_bits(to, Int::from_big(wide, (0..wide / narrow).map(|index| &bits << (index * narrow)).sum()))
    };
    match input.splat_value() {
        Some(value) => Some(Attr::constant(ty, repeated(&value)?)),
        None => f.generate(ty, |at| repeated(&input.at(at).filter(|_| wide == narrow)?)),
    }
}
