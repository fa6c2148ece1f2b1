//! The folds of `math`. Roundings, roots and bit counts are exact; other functions are computed in `f64`.

use crate::support::rewriting::*;
use num_bigint::BigInt;
use std::cmp::Ordering;

const ANY_FORMAT: &str = "math.absf math.absi math.ceil math.floor math.copysign math.ctlz math.cttz math.ctpop
    math.ipowi math.isfinite math.isinf math.isnan math.isnormal math.roundeven";
/// Passes fold these for `f32` and `f64` only.
const C_LIBRARY: &str = "math.acos math.acosh math.asin math.asinh math.atan math.atan2 math.atanh math.cos math.cosh
    math.erf math.erfc math.exp math.exp2 math.expm1 math.log math.log10 math.log1p math.log2 math.powf math.round
    math.sin math.sinh math.sqrt math.tan math.tanh math.trunc";

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.ops.add(ANY_FORMAT, evaluate);
    folders.ops.add(C_LIBRARY, |f, op| {
        ensure([Type::f32(), Type::f64()].contains(&f.result_type(op).element()))?;
        let name = mnemonic(f, op);
        elementwise(f, op, |x| {
            let first = x[0].as_float()?;
            let outside_domain = match name {
                "log" | "log2" | "log10" | "sqrt" => first.is_negative(),
                "log1p" => first.to_f64() < -1.0,
                _ => false,
            };
            compute(name, x).filter(|_| !outside_domain)
        })
    });
    for names in [ANY_FORMAT, C_LIBRARY] {
        folders.ops.add(names, crate::ub::fold::propagate);
    }
    for names in [C_LIBRARY, "math.cbrt math.clampf math.fma math.fpowi math.rsqrt"] {
        folders.evaluators.add(names, evaluate);
    }
    folders.evaluators.add("math.sincos", |f, op| {
        let part = |name| f.map(f.operands(op), f.result_type(op), |x| compute(name, x)).map(Outcome::Constant);
        Some(Fold { outcomes: [part("sin")?, part("cos")?].into_iter().collect(), rule: "its operands are known" })
    });
}

fn evaluate(f: &Folder, op: Op) -> Option<Fold> {
    elementwise(f, op, |x| compute(mnemonic(f, op), x))
}

/// What the op with that mnemonic gives for one element.
pub fn compute(name: &str, operands: &[Scalar]) -> Option<Scalar> {
    let float = |index: usize| operands.get(index)?.as_float();
    let Some(x) = float(0) else { return integer(name, operands).map(Scalar::Int) };
    let result = match name {
        "isfinite" => return Some(boolean(x.is_finite())),
        "isinf" => return Some(boolean(x.is_infinite())),
        "isnan" => return Some(boolean(x.is_nan())),
        "isnormal" => return Some(boolean(x.is_finite() && !x.is_zero() && !x.is_subnormal())),
        "absf" => x.with_sign(false),
        "copysign" => x.with_sign(float(1)?.is_negative()),
        "ceil" => x.round_to_integral(Rounding::Up),
        "floor" => x.round_to_integral(Rounding::Down),
        "round" => x.round_to_integral(Rounding::NearestAway),
        "roundeven" => x.round_to_integral(Rounding::NearestEven),
        "trunc" => x.round_to_integral(Rounding::TowardZero),
        "sqrt" => x.sqrt(),
        "fma" => x.fused_multiply_add(float(1)?, float(2)?),
        "clampf" => Some(x.extreme(float(2)?, Ordering::Less, true).extreme(float(1)?, Ordering::Greater, true)),
        _ => {
            let second = || float(1).map(Float::to_f64).or_else(|| Some(operands.get(1)?.as_int()?.to_i64()? as f64));
            let value = approximate(name, x.to_f64(), second).filter(|_| FloatFormat::F64.holds(x.format()))?;
            // The sign and payload of a computed NaN differ between processors.
            if value.is_nan() { Float::nan(x.format(), false) } else { Float::from_f64(x.format(), value) }
        }
    };
    result.map(Scalar::Float)
}

fn approximate(name: &str, x: f64, second: impl Fn() -> Option<f64>) -> Option<f64> {
    let function = match name {
        "atan2" => return Some(libm::atan2(x, second()?)),
        "powf" | "fpowi" => return Some(libm::pow(x, second()?)),
        "rsqrt" => return Some(x.sqrt().recip()),
        "sigmoid" => return Some((1.0 + libm::exp(-x)).recip()),
        "acos" => libm::acos,
        "acosh" => libm::acosh,
        "asin" => libm::asin,
        "asinh" => libm::asinh,
        "atan" => libm::atan,
        "atanh" => libm::atanh,
        "cbrt" => libm::cbrt,
        "cos" => libm::cos,
        "cosh" => libm::cosh,
        "erf" => libm::erf,
        "erfc" => libm::erfc,
        "exp" => libm::exp,
        "exp2" => libm::exp2,
        "expm1" => libm::expm1,
        "log" => libm::log,
        "log10" => libm::log10,
        "log1p" => libm::log1p,
        "log2" => libm::log2,
        "sin" => libm::sin,
        "sinh" => libm::sinh,
        "tan" => libm::tan,
        "tanh" => libm::tanh,
        _ => return None,
    };
    Some(function(x))
}

fn integer(name: &str, operands: &[Scalar]) -> Option<Int> {
    let x = operands[0].as_int()?;
    let (width, bits) = (u64::from(x.width()), x.unsigned());
    let count = match name {
        "absi" => return Some(if x.is_negative() { x.neg() } else { x.clone() }),
        "ipowi" => return power(x, operands[1].as_int()?),
        "ctlz" => width - bits.bits(),
        "cttz" => bits.trailing_zeros().unwrap_or(width),
        "ctpop" => bits.magnitude().count_ones(),
        _ => return None,
    };
    Some(Int::new(x.width(), count as i64))
}

fn power(base: &Int, exponent: &Int) -> Option<Int> {
    let width = base.width();
    if exponent.is_negative() && !base.is_one() && !base.is_all_ones() {
        return (!base.is_zero()).then(|| Int::new(width, 0));
    }
    Some(Int::from_big(width, base.unsigned().modpow(&exponent.unsigned(), &(BigInt::from(1) << width))))
}
