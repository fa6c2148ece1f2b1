//! What the ops of `arith` compute on one element, by mnemonic. Undefined cases give nothing.

use ir::{Float, Int, Rounding, Scalar, Type};
use num_bigint::BigInt;
use num_integer::Integer;
use std::cmp::Ordering::{self, Greater, Less};
use std::cmp::{max_by, min_by};

pub fn binary(name: &str, a: &Scalar, b: &Scalar) -> Option<Scalar> {
    match (a, b) {
        (Scalar::Int(a), Scalar::Int(b)) => integers(name, a, b).map(Scalar::Int),
        (Scalar::Float(a), Scalar::Float(b)) => floats(name, *a, *b).map(Scalar::Float),
        _ => None,
    }
}

pub fn integers(name: &str, a: &Int, b: &Int) -> Option<Int> {
    match name {
        "addi" => Some(a.add(b)),
        "subi" => Some(a.sub(b)),
        "muli" => Some(a.mul(b)),
        "andi" => Some(a.and(b)),
        "ori" => Some(a.or(b)),
        "xori" => Some(a.xor(b)),
        "divsi" => a.divide_signed(b, |a, b| a / b),
        "divui" => a.divide_unsigned(b, |a, b| a / b),
        "ceildivsi" => a.divide_signed(b, Integer::div_ceil),
        "ceildivui" => a.divide_unsigned(b, Integer::div_ceil),
        "floordivsi" => a.divide_signed(b, Integer::div_floor),
        "remsi" => a.divide_signed(b, |a, b| a % b),
        "remui" => a.divide_unsigned(b, |a, b| a % b),
        "shli" => a.shl(b),
        "shrsi" => a.shr_signed(b),
        "shrui" => a.shr_unsigned(b),
        "maxsi" => Some(max_by(a, b, |a, b| a.cmp_signed(b)).clone()),
        "maxui" => Some(max_by(a, b, |a, b| a.cmp_unsigned(b)).clone()),
        "minsi" => Some(min_by(a, b, |a, b| a.cmp_signed(b)).clone()),
        "minui" => Some(min_by(a, b, |a, b| a.cmp_unsigned(b)).clone()),
        _ => None,
    }
}

fn floats(name: &str, a: Float, b: Float) -> Option<Float> {
    match name {
        "addf" => a.plus(b),
        "subf" => a.minus(b),
        "mulf" => a.times(b),
        "divf" => a.divided_by(b),
        "remf" => a.remainder(b),
        "maximumf" => Some(a.extreme(b, Greater, true)),
        "minimumf" => Some(a.extreme(b, Less, true)),
        "maxnumf" => Some(a.extreme(b, Greater, false)),
        "minnumf" => Some(a.extreme(b, Less, false)),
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
            let format = target.float_format()?;
            let keeps_payload = !float.is_nan() || Float::infinity(format, false).is_some();
            return float
                .convert_exactly(format)
                .filter(|_| keeps_payload)
                .or_else(|| float.convert(format, rounding?))
                .map(Scalar::Float);
        }
        ("bitcast", _) => return from_bits(target, bits(value)?),
        _ => return None,
    };
    Some(Scalar::Int(int))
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

pub fn holds_for_ints(predicate: &str, a: &Int, b: &Int) -> bool {
    holds(predicate, if predicate.starts_with('u') { a.cmp_unsigned(b) } else { a.cmp_signed(b) })
}

pub fn read(int: &Int, ty: Type) -> BigInt {
    if ty.is_unsigned_int() || ty == Type::i1() { int.unsigned() } else { int.signed() }
}

pub fn exact(ty: Type, value: BigInt) -> Option<Scalar> {
    let fit = if ty.is_unsigned_int() { Int::exact_unsigned } else { Int::exact_signed };
    fit(ty.width()?, value).map(Scalar::Int)
}
