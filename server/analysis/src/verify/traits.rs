//! The traits that say what an op's operand and result types have in common.

use super::{Anchor, Check, Verifier};
use crate::require;
use ir::{DYNAMIC, Op, Type, compatible_dims, join};
use ods::{Aspect, OpDef};

struct Agreement {
    name: &'static str,
    with_results: bool,
    noun: &'static str,
    agree: fn(Type, Type) -> bool,
}

fn same_element(a: Type, b: Type) -> bool {
    !Aspect::Element.differs(a, b)
}

fn compatible_shape(a: Type, b: Type) -> bool {
    a.as_dialect().is_some() || b.as_dialect().is_some() || a.has_compatible_shape(b)
}

/// Despite the trait's name, shapes only have to be compatible.
fn compatible_type(a: Type, b: Type) -> bool {
    let encoding = |ty: Type| ty.layout().filter(|_| ty.is_tensor());
    let encodings_differ = encoding(a) != encoding(b) && [a, b].iter().all(|&ty| ty.is_exact() && ty.rank().is_some());
    a.may_equal(b) || a.shaped().is_some() && a.has_compatible_shape(b) && same_element(a, b) && !encodings_differ
}

const AGREEMENTS: &[Agreement] = &[
    Agreement { name: "SameOperandsAndResultType", with_results: true, noun: "type", agree: compatible_type },
    Agreement { name: "SameTypeOperands", with_results: false, noun: "type", agree: Type::may_equal },
    Agreement {
        name: "SameOperandsAndResultElementType",
        with_results: true,
        noun: "element type",
        agree: same_element,
    },
    Agreement { name: "SameOperandsElementType", with_results: false, noun: "element type", agree: same_element },
    Agreement { name: "SameOperandsAndResultShape", with_results: true, noun: "shape", agree: compatible_shape },
    Agreement { name: "SameOperandsShape", with_results: false, noun: "shape", agree: compatible_shape },
    Agreement {
        name: "SameOperandsAndResultRank",
        with_results: true,
        noun: "rank",
        agree: |a, b| !Aspect::Rank.differs(a, b),
    },
];

pub fn check(v: &Verifier, op: Op, def: &OpDef) -> Check {
    for name in &def.traits {
        match name.as_str() {
            "Elementwise" => check_elementwise(v, op)?,
            "ResultsBroadcastableShape" => check_broadcast(v, op)?,
            _ => {
                AGREEMENTS.iter().filter(|rule| rule.name == name).try_for_each(|rule| check_agreement(v, op, rule))?
            }
        }
    }
    Ok(())
}

fn check_agreement(v: &Verifier, op: Op, rule: &Agreement) -> Check {
    let results = if rule.with_results { v.results(op) } else { &[] };
    let mut values = v.operands(op).iter().chain(results);
    let mut first = values.next().map_or(Type::unknown(), |&value| v.ty(value));
    for &value in values {
        let (ty, parts) = (v.ty(value), if rule.with_results { "operands and results" } else { "operands" });
        require!((rule.agree)(first, ty), op => Anchor::Use(value), TypeMismatch, "all {parts} must have the same {}, but `{first}` and `{ty}` differ", rule.noun);
        if first.is_unranked() || ty.rank().is_some() && ty.dynamic_dim_count() < first.dynamic_dim_count() {
            first = ty;
        }
    }
    Ok(())
}

fn check_elementwise(v: &Verifier, op: Op) -> Check {
    let maps = |ty: &Type| ty.is_tensor() || ty.is_vector();
    let (operands, results) = (v.operand_types(op), v.result_types(op));
    let mut mapped = operands.iter().chain(&results).copied().filter(maps);
    let Some(first) = mapped.next() else { return Ok(()) };
    let fits = operands.iter().any(maps) && results.iter().all(maps);
    require!(fits, op, ShapeMismatch, "an elementwise op has shaped results exactly if it has a shaped operand");
    for ty in mapped {
        let same = (ty.container(), ty.is_unranked(), ty.scalable_dims())
            == (first.container(), first.is_unranked(), first.scalable_dims());
        require!(
            same && ty.has_compatible_shape(first),
            op,
            ShapeMismatch,
            "an elementwise op cannot mix `{first}` and `{ty}`"
        );
    }
    Ok(())
}

/// The shape to which two shapes broadcast, aligned at their last dims; `None` if they certainly do not.
pub fn broadcast_dims(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let padded = std::iter::repeat_n(&1, long.len() - short.len()).chain(short);
    let combine = |(&a, &b): (&i64, &i64)| match (a, b) {
        (1, other) | (other, 1) => Some(other),
        (DYNAMIC, other) | (other, DYNAMIC) => Some(other),
        _ => (a == b).then_some(a),
    };
    long.iter().zip(padded).map(combine).collect()
}

fn check_broadcast(v: &Verifier, op: Op) -> Check {
    let operands = v.operand_types(op);
    let mut shapes = operands.iter().filter_map(|ty| ty.dims());
    let Some(first) = shapes.next() else { return Ok(()) };
    let listed = || join(operands.iter().map(|ty| format!("`{ty}`")), " and ");
    let shape = shapes.try_fold(first.to_vec(), |shape, dims| broadcast_dims(&shape, dims));
    require!(shape.is_some(), op, ShapeMismatch, "{} do not broadcast to one shape", listed());
    let shape = shape.unwrap_or_default();
    for ty in v.result_types(op) {
        let fits =
            ty.dims().is_none_or(|dims| compatible_dims(&dims[dims.len().saturating_sub(shape.len())..], &shape));
        require!(fits, op, ShapeMismatch, "{} do not broadcast to `{ty}`", listed());
    }
    Ok(())
}
