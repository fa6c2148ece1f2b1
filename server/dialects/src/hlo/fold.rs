//! The folds of StableHLO and MHLO. Where the specification leaves a result to the implementation, there is none.

use super::in_both;
use super::records::case;
use super::warnings::check_comparison_type;
use crate::math::fold::compute as math;
use crate::support::rewriting::*;
use crate::support::scalar::holds;
use crate::support::scalar::{binary, bits, from_bits};
use crate::support::scalar::{exact, read};

/// Each op, and the op of `arith` that computes it on signed integers, unsigned integers, booleans and floats.
const BINARY: &[(&str, [&str; 4])] = &[
    ("add", ["addi", "addi", "ori", "addf"]),
    ("subtract", ["subi", "subi", "", "subf"]),
    ("multiply", ["muli", "muli", "andi", "mulf"]),
    ("divide", ["divsi", "divui", "", "divf"]),
    ("remainder", ["remsi", "remui", "", "remf"]),
    ("maximum", ["maxsi", "maxui", "ori", "maximumf"]),
    ("minimum", ["minsi", "minui", "andi", "minimumf"]),
    ("and", ["andi"; 4]),
    ("or", ["ori"; 4]),
    ("xor", ["xori"; 4]),
    ("shift_left", ["shli"; 4]),
    ("shift_right_arithmetic", ["shrsi"; 4]),
    ("shift_right_logical", ["shrui"; 4]),
];

/// Each op with the op of `math` that computes it exactly.
const EXACT: &str =
    "ceil:ceil floor:floor round_nearest_afz:round round_nearest_even:roundeven is_finite:isfinite sqrt:sqrt
    count_leading_zeros:ctlz popcnt:ctpop";
/// Their last digits differ between implementations, so they are only shown.
const APPROXIMATE: &str =
    "atan2:atan2 cbrt:cbrt cosine:cos exponential:exp exponential_minus_one:expm1 log:log log_plus_one:log1p
    logistic:sigmoid power:powf rsqrt:rsqrt sine:sin tan:tan tanh:tanh";

fn in_math(list: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    list.split_whitespace().filter_map(|pair| pair.split_once(':'))
}

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.materializers.insert("stablehlo", |value, ty| materialize("stablehlo.constant", value, ty));
    folders.materializers.insert("mhlo", |value, ty| materialize("mhlo.constant", value, ty));
    let exact = BINARY.iter().map(|(name, _)| *name).chain(in_math(EXACT).map(|(name, _)| name));
    let ops = &mut folders.ops;
    ops.add(&in_both("convert bitcast_convert"), |f, op| unchanged(f, op, true));
    ops.add(
        &in_both(&(join(exact, " ") + " abs negate not sign compare select clamp convert bitcast_convert")),
        computed,
    );
    ops.add(&in_both("add subtract multiply divide or xor"), neutral_operand);
    ops.add(&in_both("select"), |f, op| {
        Some(Fold::value(f.operand(op, 1 + usize::from(f.int(f.operand(op, 0))?.is_zero())), "the condition is known"))
    });
    ops.add(&in_both("reshape slice"), |f, op| unchanged(f, op, f.result_type(op).has_static_shape()));
    ops.add(&in_both("transpose"), |f, op| unchanged(f, op, f.ints_attr(op, "permutation")?.is_sorted()));
    ops.add(&in_both("broadcast_in_dim"), |f, op| {
        unchanged(f, op, f.ints_attr(op, "broadcast_dimensions")?.is_sorted() && f.result_type(op).has_static_shape())
    });
    ops.add(&in_both("concatenate"), |f, op| unchanged(f, op, f.operands(op).len() == 1));
    ops.add(&in_both("reshape"), |f, op| {
        let (source, ty) = (f.dense(f.operand(op, 0))?, f.result_type(op));
        ensure(ty.has_static_shape() && ty.element() == source.ty().element())?;
        Some(Fold::computed(Attr::dense(source.reshaped(ty))))
    });
    ops.add(&in_both("transpose slice reverse concatenate"), moved);
    // Only a splat stays as small as it was.
    ops.add(&in_both("broadcast broadcast_in_dim"), |f, op| {
        f.dense(f.operand(op, 0))?.splat_value().and_then(|_| moved(f, op))
    });
    ops.add(&in_both("get_dimension_size"), |f, op| {
        let size = *f.operand_type(op, 0).dims()?.get(f.int_attr(op, "dimension")? as usize)?;
        Some(Fold::constant(uniform(f.result_type(op), i32::try_from(size).ok()?.into())?, "the dim is static"))
    });
    ops.add(&in_both("get_tuple_element"), |f, op| {
        let tuple = f.producer(op, 0, &format!("{}.tuple", f.kind(op).dialect()))?;
        Some(Fold::value(*f.operands(tuple).get(f.int_attr(op, "index")? as usize)?, "the tuple is made here"))
    });
    folders.evaluators.add(&in_both(&join(in_math(APPROXIMATE).map(|(name, _)| name), " ")), computed);
    folders.evaluators.add(&in_both("broadcast broadcast_in_dim pad"), moved);
    folders.evaluators.add(&in_both("iota"), |f, op| {
        let (ty, axis) = (f.result_type(op), f.int_attr(op, "iota_dimension")? as usize);
        f.generate(ty, |at| convert(&Scalar::Int(Int::new(64, *at.get(axis)?)), Type::i64(), ty.element()))
            .map(Fold::computed)
    });
}

fn materialize(name: &str, value: &Attr, ty: Type) -> Option<OpState> {
    (value.as_dense()?.ty() == ty && ty.is_tensor()).then(|| constant_op(name, "value", value, ty))
}

fn unchanged(f: &Folder, op: Op, holds: bool) -> Option<Fold> {
    holds.then(|| Fold::value(f.operand(op, 0), "the op changes nothing"))
}

fn neutral_operand(f: &Folder, op: Op) -> Option<Fold> {
    let (number, rule) = if matches!(mnemonic(f, op), "multiply" | "divide") {
        (1, "the other operand is 1")
    } else {
        (0, "the other operand is 0")
    };
    let sides: &[usize] = if f.has(op, Traits::COMMUTATIVE) { &[1, 0] } else { &[1] };
    let side = sides.iter().find(|&&side| f.int(f.operand(op, side)).and_then(|int| int.to_u64()) == Some(number))?;
    Some(Fold::value(f.operand(op, 1 - side), rule))
}

fn computed(f: &Folder, op: Op) -> Option<Fold> {
    let (name, from, to) = (mnemonic(f, op), f.ty(*f.operands(op).last()?).element(), f.result_type(op).element());
    ensure(f.operand_types(op).iter().chain([&to]).all(|ty| ty.element().width().is_some()))?;
    ensure(case(f, op, "compare_type") != Some("TOTALORDER") && check_comparison_type(f, op).is_ok())?;
    let direction = case(f, op, "comparison_direction").unwrap_or_default().to_lowercase();
    let class = [from.is_float(), from == Type::i1(), from.is_unsigned_int(), true]
        .iter()
        .position(|&is| is)
        .map(|index| 3 - index)?;
    let arith =
        |name: &str, a: &Scalar, b: &Scalar| binary(BINARY.iter().find(|(known, _)| *known == name)?.1[class], a, b);
    let in_math = in_math(EXACT).chain(in_math(APPROXIMATE)).find(|(known, _)| *known == name);
    elementwise(f, op, |x| match (name, &x[0]) {
        ("select", condition) => Some(x[1 + usize::from(condition.as_int()?.is_zero())].clone()),
        ("clamp", low) => arith("minimum", &arith("maximum", &x[1], low)?, &x[2]),
        ("convert", value) => convert(value, from, to),
        ("bitcast_convert", value) => from_bits(to, bits(value).filter(|_| from.width() == to.width())?),
        ("compare", Scalar::Int(a)) => Some(boolean(holds(&direction, read(a, from).cmp(&read(x[1].as_int()?, from))))),
        ("compare", Scalar::Float(a)) => {
            Some(boolean(a.compare(x[1].as_float()?).map_or(direction == "ne", |order| holds(&direction, order))))
        }
        ("not", Scalar::Int(int)) => Some(Scalar::Int(int.not())),
        ("negate", Scalar::Int(int)) => Some(Scalar::Int(int.neg())),
        ("negate", Scalar::Float(float)) => float.negated().map(Scalar::Float),
        ("abs", Scalar::Int(int)) => exact(to, int.signed().magnitude().clone().into()),
        ("abs", _) => math("absf", x),
        ("sign", Scalar::Int(int)) => Scalar::of(to, if int.is_negative() { -1 } else { (!int.is_zero()).into() }),
        ("sign", Scalar::Float(float)) if float.is_zero() || float.is_nan() => Some(x[0].clone()),
        ("sign", Scalar::Float(float)) => Scalar::of(to, if float.is_negative() { -1 } else { 1 }),
        _ => in_math.map_or_else(|| arith(name, &x[0], x.get(1)?), |(_, name)| math(name, x)),
    })
}

/// The specification leaves the result open where the target type lacks the number. A float first loses its fraction
/// on the way to an integer.
fn convert(value: &Scalar, from: Type, to: Type) -> Option<Scalar> {
    match (value, to.float_format()) {
        (Scalar::Int(int), Some(format)) => {
            let number = read(int, from);
            let float = Float::from_integer(format, &number)?;
            let is_exact = float.to_integer(Rounding::TowardZero)? == number;
            is_exact.then_some(Scalar::Float(float))
        }
        (Scalar::Float(float), Some(format)) => float.convert_exactly(format).map(Scalar::Float),
        (Scalar::Int(int), None) if to == Type::i1() => Some(boolean(!int.is_zero())),
        (Scalar::Float(float), None) if to == Type::i1() => Some(boolean(!float.is_zero())),
        (Scalar::Int(int), None) => exact(to, read(int, from)),
        (Scalar::Float(float), None) => exact(to, float.to_integer(Rounding::TowardZero)?),
        _ => None,
    }
}

/// The ops that only move elements.
fn moved(f: &Folder, op: Op) -> Option<Fold> {
    let sources: Vec<Dense> = f.operands(op).iter().map(|&operand| f.dense(operand)).collect::<Option<_>>()?;
    let (source, ty, list) = (sources.first()?, f.result_type(op), |name| f.ints_attr(op, name));
    let dims = source.ty().dims()?;
    ensure(source.ty().element() == ty.element())?;
    let value = match mnemonic(f, op) {
        "transpose" => f.transposed(source, ty, &list("permutation")?),
        "broadcast" => f.gather(source, ty, |at| at[at.len().saturating_sub(dims.len())..].to_vec()),
        "broadcast_in_dim" => {
            let places = list("broadcast_dimensions")?;
            f.gather(source, ty, |at| {
                places.iter().zip(dims).map(|(&place, &size)| if size == 1 { 0 } else { at[place as usize] }).collect()
            })
        }
        "slice" => {
            let (starts, strides) = (list("start_indices")?, list("strides")?);
            f.gather(source, ty, |at| {
                at.iter()
                    .zip(starts.iter().zip(&strides))
                    .map(|(index, (start, stride))| start + index * stride)
                    .collect()
            })
        }
        "reverse" => {
            let reversed = list("dimensions")?;
            let mirror = |(dim, &index): (usize, &i64)| {
                if reversed.contains(&(dim as i64)) { dims[dim] - 1 - index } else { index }
            };
            f.gather(source, ty, |at| at.iter().enumerate().map(mirror).collect())
        }
        "pad" => {
            let (low, interior) = (list("edge_padding_low")?, list("interior_padding")?);
            let unpadded = |(dim, index): (usize, &i64)| {
                let (offset, step) = (index.checked_sub(low[dim])?, interior[dim].checked_add(1)?);
                (offset >= 0 && offset % step == 0 && offset / step < dims[dim]).then_some(offset / step)
            };
            f.generate(ty, |at| {
                at.iter()
                    .enumerate()
                    .map(unpadded)
                    .collect::<Option<Vec<_>>>()
                    .map_or_else(|| sources[1].get(0), |at| source.at(&at))
            })
        }
        _ => {
            let axis = f.int_attr(op, "dimension")? as usize;
            let length = |source: &Dense| source.ty().dims().map_or(0, |dims| dims[axis]);
            let starts: Vec<i64> =
                sources.iter().scan(0, |end, source| Some(std::mem::replace(end, *end + length(source)))).collect();
            f.generate(ty, |at| {
                let (index, mut at) = (starts.partition_point(|&start| start <= at[axis]) - 1, at.to_vec());
                at[axis] -= starts[index];
                sources[index].at(&at)
            })
        }
    };
    value.map(Fold::computed)
}
