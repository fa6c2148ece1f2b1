//! The patterns of `tosa`.

mod padding;
mod slices;

use crate::support::rewriting::*;
use std::cmp::Ordering;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    patterns.add("tosa.reshape", "Merge two reshapes", skip_same_producer);
    patterns.add("tosa.concat", "Merge nested concatenations", merge_concats);
    patterns.add("tosa.concat", "Cast instead of concatenating one tensor", |r, op| {
        ensure(r.operands(op).len() == 1)?;
        replace_with_cast(r, op, r.operand(op, 0))
    });
    patterns.add("tosa.select", "Swap the choices instead of negating the condition", |r, op| {
        let condition = source_of(r, r.operand(op, 0), "tosa.logical_not")?;
        r.set_operands(op, &[condition, r.operand(op, 2), r.operand(op, 1)]);
        Some(())
    });
    patterns.add("tosa.transpose", "Merge two transposes", |r, op| merge_transposes(r, op, "perms", Attr::i32_array));
    patterns.add("tosa.transpose", "Reshape, since only dims of size 1 move", transpose_as_reshape);
    patterns.add("tosa.clamp", "Remove the clamp that lets every value through", remove_clamp);
    patterns.add("tosa.clamp", "Merge two clamps", merge_clamps);
    patterns.add("tosa.max_pool2d", "Remove the pool over one element", |r, op| {
        let (input, ty) = (r.operand(op, 0), r.result_type(op));
        ensure(r.ty(input) == ty && ty.has_static_shape() && ty.dims()?.get(1..3)? == [1, 1])?;
        r.replace(op, &[input]);
        Some(())
    });
    padding::register(patterns);
    slices::register(patterns);
}

fn replace_with_cast(r: &mut Rewriter, op: Op, value: Value) -> Option<()> {
    let (from, to) = (r.ty(value), r.result_type(op));
    ensure(from.element() == to.element() && from.has_compatible_shape(to))?;
    let value = if from == to { value } else { r.value("tensor.cast", &[value], to, &[]) };
    r.replace(op, &[value]);
    Some(())
}

/// A new `tosa.const_shape`.
fn shape_constant(r: &mut Rewriter, ty: Type, values: &[i64]) -> Option<Value> {
    r.constant("tosa", &Attr::dense(Dense::from_ints(Type::tensor(&[values.len() as i64], Type::index()), values)), ty)
}

fn merge_concats(r: &mut Rewriter, op: Op) -> Option<()> {
    let parts = |operand: &Value| {
        let inner = r.defined_by(*operand, "tosa.concat").filter(|&inner| r.attr(inner, "axis") == r.attr(op, "axis"));
        inner.map_or(vec![*operand], |inner| r.operands(inner).to_vec())
    };
    let operands: Vec<Value> = r.operands(op).iter().flat_map(parts).take(limits::MERGED_OPERANDS + 1).collect();
    (operands.len() <= limits::MERGED_OPERANDS && operands != r.operands(op)).then(|| r.set_operands(op, &operands))
}

fn transpose_as_reshape(r: &mut Rewriter, op: Op) -> Option<()> {
    // Transposes that follow each other merge instead.
    ensure(
        r.producer(op, 0, "tosa.transpose").is_none()
            && !r.users(r.result(op)).any(|user| r.is(user, "tosa.transpose")),
    )?;
    let (input, order) = (r.operand(op, 0), r.ints_attr(op, "perms")?);
    let dims = r.ty(input).dims().filter(|_| r.ty(input).dynamic_dim_count() < 2)?;
    let sizes: Vec<i64> = order.iter().map(|&dim| dims.get(dim as usize).copied()).collect::<Option<_>>()?;
    ensure(order.iter().zip(&sizes).filter(|(_, size)| **size != 1).map(|(dim, _)| dim).is_sorted())?;
    let params = Attrs::from_iter([("rank", Attr::int(Type::i64(), sizes.len() as i64))]);
    let ty =
        Type::new(&TypeKind::Dialect(DialectItem::exact("tosa.shape", format!("tosa.shape<{}>", sizes.len()), params)));
    let shape = shape_constant(r, ty, &sizes.iter().map(|&size| size.max(-1)).collect::<Vec<_>>())?;
    r.replace_by(op, "tosa.reshape", &[input, shape], &[]);
    Some(())
}

fn bounds(ir: &Ir, op: Op) -> Option<[&Attr; 2]> {
    Some([ir.attr(op, "min_val")?, ir.attr(op, "max_val")?])
}

fn ignores_nan(ir: &Ir, op: Op) -> bool {
    ir.enum_keywords(op, "nan_mode").is_some_and(|mode| mode == "IGNORE")
}

fn remove_clamp(r: &mut Rewriter, op: Op) -> Option<()> {
    let (input, [low, high]) = (r.operand(op, 0), bounds(r, op)?);
    let lets_all_through = match (low.as_uniform()?, high.as_uniform()?) {
        (Scalar::Float(low), Scalar::Float(high)) => {
            low.is(f64::NEG_INFINITY) && high.is(f64::INFINITY) && !ignores_nan(r, op)
        }
        (Scalar::Int(low), Scalar::Int(high)) => match r.ty(input).element().kind() {
            TypeKind::Int(_, Signedness::Unsigned) | TypeKind::Int(1, _) => low.is_zero() && high.is_all_ones(),
            TypeKind::Int(width, _) => low == Int::signed_min(*width) && high == Int::signed_max(*width),
            _ => false,
        },
        _ => false,
    };
    (lets_all_through && r.ty(input) == r.result_type(op)).then(|| r.replace(op, &[input]))
}

fn merge_clamps(r: &mut Rewriter, op: Op) -> Option<()> {
    let inner = r.producer(op, 0, "tosa.clamp").filter(|&inner| inner != op)?;
    // A NaN becomes the lower bound of the first clamp that ignores it.
    ensure(ignores_nan(r, inner) || !ignores_nan(r, op))?;
    let ([a, b], [c, d]) = (bounds(r, inner)?, bounds(r, op)?);
    let order = |x: &Attr, y: &Attr| match (x.as_float(), y.as_float()) {
        (Some(x), Some(y)) => x.compare(y),
        _ => Some(x.as_i64()?.cmp(&y.as_i64()?)),
    };
    ensure(order(a, b)?.is_le() && order(c, d)?.is_le() && order(a, d)?.is_lt() && order(c, b)?.is_lt())?;
    let pick = |x: &Attr, y: &Attr, wanted: Ordering| Some(if order(x, y)? == wanted { x } else { y }.clone());
    let mut attrs = kept_attrs(r, inner, &["nan_mode"]);
    attrs.extend([("min_val", pick(a, c, Ordering::Greater)?), ("max_val", pick(b, d, Ordering::Less)?)]);
    r.replace_by(op, "tosa.clamp", &[r.operand(inner, 0)], &attrs);
    Some(())
}
