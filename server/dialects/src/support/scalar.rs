//! What the ops of `arith` compute on one element, by mnemonic. Undefined cases give nothing.

use analysis::fold::{Folder, offset_of};
use ir::{Attr, Float, FloatFormat, Int, Rounding, Scalar, Type, limits};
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

/// The processor gives the same as exact arithmetic does, and much sooner, unless the result is a NaN.
fn on_processor(name: &str, left: Float, right: Float) -> Option<Float> {
    let format = left.format();
    if !matches!(format, FloatFormat::F32 | FloatFormat::F64) {
        return None;
    }

    // An `f64` has so many more digits than an `f32` that rounding twice does no harm.
    let result = match name {
        "addf" => left.to_f64() + right.to_f64(),
        "subf" => left.to_f64() - right.to_f64(),
        "mulf" => left.to_f64() * right.to_f64(),
        "divf" => left.to_f64() / right.to_f64(),
        _ => return None,
    };
    if result.is_nan() { None } else { Float::from_f64(format, result) }
}

fn floats(name: &str, left: Float, right: Float) -> Option<Float> {
    if let Some(result) = on_processor(name, left, right) {
        return Some(result);
    }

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

/// What an op leaves open if it reads elements as wider or narrower ones.
pub const BYTE_ORDER: &str = "depends on the target's order of bytes";

/// The bits of a constant as one of another type. Where the widths differ, the first element has the low bits.
pub fn reinterpreted(folder: &Folder, source: &Attr, ty: Type) -> Option<Attr> {
    let from = source.ty()?.element().width().filter(|width| (1..=limits::FOLD_WIDTH).contains(width))?;
    let to = ty.element().width().filter(|width| (1..=limits::FOLD_WIDTH).contains(width))?;
    if from != to {
        folder.choose(BYTE_ORDER)?;
    }

    let part = |offset: u64| bits(&source.as_uniform().or_else(|| source.as_dense()?.get(offset as usize))?);
    let element = |offset: u64| {
        let (from, start) = (u64::from(from), offset * u64::from(to));
        let parts = (start / from..(start + u64::from(to)).div_ceil(from)).rev();

        let joined = parts.map(part).try_fold(BigInt::ZERO, |high, low| Some(high << from | low?.unsigned()))?;
        from_bits(ty.element(), Int::from_big(to, joined >> (start % from)))
    };

    match ty.dims() {
        Some(dims) if from != to || source.as_uniform().is_none() => {
            folder.generate(ty, |at| element(offset_of(dims, at) as u64))
        }
        _ => Some(Attr::constant(ty, element(0)?)),
    }
}

/// Takes a condition and two choices.
pub fn select(operands: &[Scalar]) -> Option<Scalar> {
    let [condition, on_true, on_false] = operands else { return None };
    let chosen = if condition.as_int()?.is_zero() { on_false } else { on_true };
    Some(chosen.clone())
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
