//! Where an op of `arith`, or one like it, gives poison or has undefined behaviour.

use super::rewriting::has_flags;
use super::scalar;
use analysis::execution::Hazard;
use ir::{Int, Op, Scalar};
use num_bigint::BigInt;
use ods::{Defined, Ir};
use ops::{arith, llvm};

/// `mnemonic` names the op of `arith` that computes the same. The flags are those of `op`.
pub fn find(ir: &Ir, op: Op, mnemonic: &str, operands: &[Scalar]) -> Option<Hazard> {
    let is_poison = match operands {
        [Scalar::Int(left), Scalar::Int(right)] => {
            if let Some(action) = faulty_division(mnemonic, left, right) {
                return Some(Hazard::Undefined(action));
            }
            spoils_integers(ir, op, mnemonic, left, right)
        }
        [Scalar::Int(operand)] => spoils_cast(ir, op, mnemonic, operand),
        [operand] if matches!(mnemonic, "fptosi" | "fptoui") => {
            scalar::cast(mnemonic, operand, ir.result_type(op).element(), None).is_none()
        }
        _ => breaks_fast_math(ir, op, mnemonic, operands),
    };
    is_poison.then_some(Hazard::Poison)
}

fn faulty_division(mnemonic: &str, left: &Int, right: &Int) -> Option<&'static str> {
    let is_signed_quotient = matches!(mnemonic, "divsi" | "ceildivsi" | "floordivsi");
    let divides = is_signed_quotient || matches!(mnemonic, "divui" | "ceildivui" | "remsi" | "remui");

    if divides && right.is_zero() {
        return Some("divides by zero");
    }
    let overflows = is_signed_quotient && right.is_all_ones() && *left == Int::signed_min(left.width());
    overflows.then_some("divides the least integer by -1")
}

/// Whether the op promises not to wrap, and the number that `whole` gives for that reading of the bits does not fit.
fn wraps(ir: &Ir, op: Op, whole: impl Fn(fn(&Int) -> BigInt) -> BigInt) -> bool {
    if ir.attr(op, arith::Addi::OVERFLOW_FLAGS).is_none() {
        return false;
    }

    let flags = ir.enum_keywords(op, arith::Addi::OVERFLOW_FLAGS).unwrap_or_default();
    let width = ir.result_type(op).element().width().unwrap_or_default();
    flags.contains("nsw") && Int::exact_signed(width, whole(Int::signed)).is_none()
        || flags.contains("nuw") && Int::exact_unsigned(width, whole(Int::unsigned)).is_none()
}

fn spoils_integers(ir: &Ir, op: Op, mnemonic: &str, left: &Int, right: &Int) -> bool {
    let is_exact = || ir.attr(op, arith::Divsi::IS_EXACT).is_some();
    let leaves_rest = |remainder| scalar::integers(remainder, left, right).is_some_and(|rest| !rest.is_zero());
    let shift = || right.to_u64().filter(|&amount| amount < left.width().into());

    match mnemonic {
        "addi" => wraps(ir, op, |read| read(left) + read(right)),
        "subi" => wraps(ir, op, |read| read(left) - read(right)),
        "muli" => wraps(ir, op, |read| read(left) * read(right)),
        "shli" => shift().is_none_or(|amount| wraps(ir, op, |read| read(left) << amount)),
        "shrsi" | "shrui" => {
            let loses_bits = |amount| left.unsigned().trailing_zeros().is_some_and(|zeros| zeros < amount);
            shift().is_none_or(|amount| is_exact() && loses_bits(amount))
        }
        "divsi" => is_exact() && leaves_rest("remsi"),
        "divui" => is_exact() && leaves_rest("remui"),
        "ori" => ir.attr(op, llvm::Or::IS_DISJOINT).is_some() && !left.and(right).is_zero(),
        _ => false,
    }
}

fn spoils_cast(ir: &Ir, op: Op, mnemonic: &str, operand: &Int) -> bool {
    match mnemonic {
        "trunci" => wraps(ir, op, |read| read(operand)),
        _ => ir.attr(op, llvm::Zext::NON_NEG).is_some() && operand.is_negative(),
    }
}

/// Whether an operand or the result is a NaN or an infinity that the op's flags rule out.
pub fn breaks_fast_math(ir: &Ir, op: Op, mnemonic: &str, operands: &[Scalar]) -> bool {
    let mut attrs = [arith::Addf::FASTMATH, llvm::Fadd::FASTMATH_FLAGS].into_iter();
    let Some(attr) = attrs.find(|attr| ir.attr(op, attr).is_some()) else { return false };

    let result = if let [left, right] = operands { scalar::binary(mnemonic, left, right) } else { None };
    let mut floats = operands.iter().chain(&result).filter_map(Scalar::as_float);
    floats.any(|float| {
        float.is_nan() && has_flags(ir, op, attr, &["nnan"])
            || float.is_infinite() && has_flags(ir, op, attr, &["ninf"])
    })
}
