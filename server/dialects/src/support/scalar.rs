//! What the ops of `arith` compute on one element, by mnemonic. Undefined cases give nothing.

use ir::{Float, FloatFormat, Int, Rounding, Scalar, Type};
use num_bigint::BigInt;
use num_integer::Integer;
use std::cmp::Ordering::{self, Greater, Less};
use std::cmp::{max_by, min_by};

pub fn binary(name: &str, left: &Scalar, right: &Scalar) -> Option<Scalar> {
    match (left, right) {
        (Scalar::Int(left), Scalar::Int(right)) => integers(name, left, right).map(Scalar::Int),
        (Scalar::Float(left), Scalar::Float(right)) => floats(name, *left, *right).map(Scalar::Float),
        _ => None,
    }
}

pub fn integers(name: &str, left: &Int, right: &Int) -> Option<Int> {
    match name {
        "addi" => Some(left.add(right)),
        "subi" => Some(left.sub(right)),
        "muli" => Some(left.mul(right)),
        "andi" => Some(left.and(right)),
        "ori" => Some(left.or(right)),
        "xori" => Some(left.xor(right)),
        "divsi" => left.divide_signed(right, |left, right| left / right),
        "divui" => left.divide_unsigned(right, |left, right| left / right),
        "ceildivsi" => left.divide_signed(right, Integer::div_ceil),
        "ceildivui" => left.divide_unsigned(right, Integer::div_ceil),
        "floordivsi" => left.divide_signed(right, Integer::div_floor),
        "remsi" => left.divide_signed(right, |left, right| left % right),
        "remui" => left.divide_unsigned(right, |left, right| left % right),
        "shli" => left.shl(right),
        "shrsi" => left.shr_signed(right),
        "shrui" => left.shr_unsigned(right),
        "maxsi" => Some(max_by(left, right, |left, right| left.cmp_signed(right)).clone()),
        "maxui" => Some(max_by(left, right, |left, right| left.cmp_unsigned(right)).clone()),
        "minsi" => Some(min_by(left, right, |left, right| left.cmp_signed(right)).clone()),
        "minui" => Some(min_by(left, right, |left, right| left.cmp_unsigned(right)).clone()),
        _ => None,
    }
}

fn floats(name: &str, left: Float, right: Float) -> Option<Float> {
    match name {
        "addf" => left.plus(right),
        "subf" => left.minus(right),
        "mulf" => left.times(right),
        "divf" => left.divided_by(right),
        "remf" => left.remainder(right),
        "maximumf" => Some(left.extreme(right, Greater, true)),
        "minimumf" => Some(left.extreme(right, Less, true)),
        "maxnumf" => Some(left.extreme(right, Greater, false)),
        "minnumf" => Some(left.extreme(right, Less, false)),
        _ => None,
    }
}

/// Without a `rounding`, a conversion between floats must be exact.
pub fn cast(name: &str, value: &Scalar, target: Type, rounding: Option<Rounding>) -> Option<Scalar> {
    let width = target.width()?;
    let int = match (name, value) {
        ("extsi" | "trunci" | "index_cast", Scalar::Int(int)) => int.resize_signed(width),
        ("extui" | "index_castui", Scalar::Int(int)) => int.resize_unsigned(width),
        ("fptosi", Scalar::Float(float)) => Int::exact_signed(width, float.to_integer(Rounding::TowardZero)?)?,
        ("fptoui", Scalar::Float(float)) => Int::exact_unsigned(width, float.to_integer(Rounding::TowardZero)?)?,
        ("sitofp" | "uitofp", Scalar::Int(int)) => {
            let whole = if name == "sitofp" { int.signed() } else { int.unsigned() };
            return Float::from_integer(target.float_format()?, &whole).map(Scalar::Float);
        }
        ("extf" | "truncf", Scalar::Float(float)) => {
            return convert(*float, target.float_format()?, rounding).map(Scalar::Float);
        }
        ("bitcast", _) => return from_bits(target, bits(value)?),
        _ => return None,
    };
    Some(Scalar::Int(int))
}

fn convert(float: Float, format: FloatFormat, rounding: Option<Rounding>) -> Option<Float> {
    // A format without infinities has one NaN, and so no room for a payload.
    let loses_payload = float.is_nan() && Float::infinity(format, false).is_none();

    match float.convert_exactly(format) {
        Some(exact) if !loses_payload => Some(exact),
        _ => float.convert(format, rounding?),
    }
}

pub fn bits(value: &Scalar) -> Option<Int> {
    match value {
        Scalar::Float(float) => Some(Int::from_big(float.format().width(), float.bits().into())),
        _ => value.as_int().cloned(),
    }
}

pub fn from_bits(ty: Type, bits: Int) -> Option<Scalar> {
    Some(match ty.float_format() {
        Some(format) => Scalar::Float(Float::from_bits(format, bits.unsigned().try_into().ok()?)),
        None => Scalar::Int(bits.resize_unsigned(ty.width()?)),
    })
}

/// Whether a predicate that ends in `eq`, `ne`, `lt`, `le`, `gt` or `ge` holds for an order.
pub fn holds(predicate: &str, order: Ordering) -> bool {
    match &predicate[predicate.len().saturating_sub(2)..] {
        "eq" => order.is_eq(),
        "ne" => order.is_ne(),
        "lt" => order.is_lt(),
        "le" => order.is_le(),
        "gt" => order.is_gt(),
        _ => order.is_ge(),
    }
}

pub fn holds_for_ints(predicate: &str, left: &Int, right: &Int) -> bool {
    holds(predicate, if predicate.starts_with('u') { left.cmp_unsigned(right) } else { left.cmp_signed(right) })
}

/// The number that the bits stand for in a type. A signless integer counts as signed, unless it is an `i1`.
pub fn read(int: &Int, ty: Type) -> BigInt {
    if ty.is_unsigned_int() || ty == Type::i1() { int.unsigned() } else { int.signed() }
}

/// `None` if the type cannot hold the number.
pub fn exact(ty: Type, value: BigInt) -> Option<Scalar> {
    let fit = if ty.is_unsigned_int() { Int::exact_unsigned } else { Int::exact_signed };
    fit(ty.width()?, value).map(Scalar::Int)
}
