//! The folds of `tosa`. Passes compute on splats only, since a folded tensor may be larger than its operands; `evaluate`
//! goes further for values that are only shown.

mod contractions;
pub mod elements;
pub mod evaluate;
mod identities;

use crate::support::rewriting::*;

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.materializers.insert("tosa", materialize);
    evaluate::register(&mut folders.evaluators);
    identities::register(folders);

    let ops = &mut folders.ops;
    ops.add("tosa.cast", same_type);
    let on_splats = "tosa.add tosa.sub tosa.mul tosa.intdiv tosa.greater tosa.greater_equal tosa.equal tosa.cast
        tosa.reciprocal tosa.transpose tosa.slice";
    ops.add(on_splats, |f, op| {
        let is_splat = |&operand: &Value| {
            !f.ty(operand).is_tensor() || f.constant(operand).is_some_and(|value| value.as_uniform().is_some())
        };
        f.operands(op).iter().all(is_splat).then(|| evaluate::evaluate(f, op))?
    });
    ops.add("tosa.equal", |f, op| {
        ensure(f.operand(op, 0) == f.operand(op, 1) && f.operand_type(op, 0).element().is_int())?;
        Some(Fold::constant(uniform(f.result_type(op), 1)?, "a value is compared with itself"))
    });
    ops.add("tosa.argmax", |f, op| {
        ensure(f.operand_type(op, 0).has_static_shape() && axis_size(f, op)? == 1)?;
        Some(Fold::constant(uniform(f.result_type(op), 0)?, "the axis has one element"))
    });
    let along_axis = "tosa.reduce_all tosa.reduce_any tosa.reduce_max tosa.reduce_min tosa.reduce_product tosa.reduce_sum tosa.reverse";
    ops.add(along_axis, |f, op| unchanged(f, op, f.operand_type(op, 0).rank()? == 0 || axis_size(f, op)? == 1));
    ops.add("tosa.reverse", |f, op| unchanged(f, op, f.constant(f.operand(op, 0))?.as_uniform().is_some()));
    ops.add("tosa.reshape", |f, op| {
        unchanged(f, op, f.result_type(op).rank().is_some() && f.result_type(op).dynamic_dim_count() < 2)
    });
    ops.add("tosa.reshape", |f, op| {
        let input = f.operand(op, 0);
        (f.dense(input)?.splat_value().is_some() || f.uses(input).len() == 1).then(|| evaluate::evaluate(f, op))?
    });
    ops.add("tosa.slice", |f, op| unchanged(f, op, f.result_type(op).has_static_shape()));
    ops.add("tosa.slice", |f, op| (f.result_type(op).element_count()? == 1).then(|| evaluate::evaluate(f, op))?);
    ops.add("tosa.pad", |f, op| unchanged(f, op, all_are(f, f.operand(op, 1), 0)));
    ops.add("tosa.tile", |f, op| unchanged(f, op, all_are(f, f.operand(op, 1), 1)));
    ops.add("tosa.concat", |f, op| unchanged(f, op, f.operands(op).len() == 1));
    ops.add("tosa.transpose", |f, op| {
        unchanged(f, op, f.ints_attr(op, "perms")?.into_iter().zip(0..).all(|(a, b)| a == b))
    });
    ops.add("tosa.resize", |f, op| {
        let &[y, y_unit, x, x_unit] = &f.ints(f.operand(op, 1))?[..] else { return None };
        // Interpolating integers multiplies them by the scale.
        let is_scaled =
            !f.result_type(op).element().is_float() && f.enum_keywords(op, "mode")? == "BILINEAR" && (y, x) != (1, 1);
        unchanged(
            f,
            op,
            (y, x) == (y_unit, x_unit) && !is_scaled && f.operands(op)[2..].iter().all(|&shape| all_are(f, shape, 0)),
        )
    });
    ops.add("tosa.abs", |f, op| unchanged(f, op, f.producer(op, 0, "tosa.abs").is_some()));
    ops.add("tosa.select", |f, op| {
        let &[condition, yes, no] = f.operands(op) else { return None };
        let chosen = if yes == no || !f.int(condition)?.is_zero() { yes } else { no };
        keeps_shape(f, op, chosen).then(|| Fold::value(chosen, "the choice is known"))
    });
}

fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    let name =
        if ty.is("tosa.shape") { "tosa.const_shape" } else { (value.ty() == Some(ty)).then_some("tosa.const")? };
    // TOSA has no empty tensors.
    (ty.element_count() != Some(0)).then(|| constant_op(name, "values", value, ty))
}

fn unchanged(f: &Folder, op: Op, condition: bool) -> Option<Fold> {
    condition.then(|| Fold::value(f.operand(op, 0), "it leaves its input as it is"))
}

fn axis_size(ir: &Ir, op: Op) -> Option<i64> {
    ir.operand_type(op, 0).dims()?.get(ir.int_attr(op, "axis")? as usize).copied()
}

fn all_are(f: &Folder, shape: Value, wanted: i64) -> bool {
    f.ints(shape).is_some_and(|values| values.iter().all(|&value| value == wanted))
}

/// Whether broadcasting cannot make the result larger than that operand: a `?` may be 1 at run time.
fn keeps_shape(ir: &Ir, op: Op, kept: Value) -> bool {
    let fits = |dims: &[i64], other: &[i64]| dims.iter().zip(other).all(|(&dim, &other)| dim != DYNAMIC || other == 1);
    let others = ir.operands(op).iter().take(if ir.is(op, "tosa.mul") { 2 } else { 3 }).filter(|&&other| other != kept);
    others.into_iter().all(|&other| match (ir.ty(kept).dims(), ir.ty(other).dims()) {
        (Some(dims), Some(other)) => fits(dims, other),
        (None, Some(other)) => other.iter().all(|&dim| dim == 1),
        (_, None) => ir.ty(kept).has_static_shape(),
    })
}
