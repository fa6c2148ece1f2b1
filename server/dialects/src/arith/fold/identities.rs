//! Binary ops with a neutral or an absorbing operand, or with the same operand twice.

use super::operand_orders;
use crate::support::rewriting::{ensure, has_flags};
use analysis::fold::{Fold, FoldTable, Folder, uniform};
use ir::{Float, Int, Op, Scalar, Value};
use ops::arith::{
    Addf, Addi, Andi, Ceildivsi, Ceildivui, Divf, Divsi, Divui, Floordivsi, Maximumf, Maxnumf, Maxsi, Maxui, Minimumf,
    Minnumf, Minsi, Minui, Mulf, Muli, Ori, Remsi, Remui, Shli, Shrsi, Shrui, Subf, Subi, Xori,
};

/// What the right operand must be. For a commutative op either one will do.
#[derive(Clone, Copy)]
enum Right {
    SameAsLeft,
    Zero,
    One,
    AllOnes,
    SmallestSigned,
    LargestSigned,
    Float(f64),
    Nan,
}

#[derive(Clone, Copy)]
enum Gives {
    Left,
    Right,
    Zero,
}

struct Identity {
    ops: &'static [&'static str],
    right: Right,
    gives: Gives,
    rule: &'static str,
}

const fn identity(ops: &'static [&'static str], right: Right, gives: Gives, rule: &'static str) -> Identity {
    Identity { ops, right, gives, rule }
}

const DIVISIONS: &[&str] = &[Divsi::NAME, Divui::NAME, Ceildivsi::NAME, Ceildivui::NAME, Floordivsi::NAME];
const SHIFTS: &[&str] = &[Shli::NAME, Shrsi::NAME, Shrui::NAME];
const MAXIMA: &[&str] = &[Maxsi::NAME, Maxui::NAME, Maximumf::NAME, Maxnumf::NAME];
const MINIMA: &[&str] = &[Minsi::NAME, Minui::NAME, Minimumf::NAME, Minnumf::NAME];

const IDENTITIES: &[Identity] = &[
    identity(&[Addi::NAME], Right::Zero, Gives::Left, "x + 0 = x"),
    identity(&[Subi::NAME], Right::Zero, Gives::Left, "x - 0 = x"),
    identity(&[Subi::NAME], Right::SameAsLeft, Gives::Zero, "x - x = 0"),
    identity(&[Muli::NAME], Right::Zero, Gives::Right, "x * 0 = 0"),
    identity(&[Muli::NAME], Right::One, Gives::Left, "x * 1 = x"),
    identity(DIVISIONS, Right::One, Gives::Left, "x / 1 = x"),
    identity(&[Remsi::NAME, Remui::NAME], Right::One, Gives::Zero, "x % 1 = 0"),
    // Bits.
    identity(&[Andi::NAME], Right::Zero, Gives::Right, "x & 0 = 0"),
    identity(&[Andi::NAME], Right::AllOnes, Gives::Left, "x & -1 = x"),
    identity(&[Andi::NAME], Right::SameAsLeft, Gives::Left, "x & x = x"),
    identity(&[Ori::NAME], Right::Zero, Gives::Left, "x | 0 = x"),
    identity(&[Ori::NAME], Right::AllOnes, Gives::Right, "x | -1 = -1"),
    identity(&[Ori::NAME], Right::SameAsLeft, Gives::Left, "x | x = x"),
    identity(&[Xori::NAME], Right::Zero, Gives::Left, "x ^ 0 = x"),
    identity(&[Xori::NAME], Right::SameAsLeft, Gives::Zero, "x ^ x = 0"),
    identity(SHIFTS, Right::Zero, Gives::Left, "a shift by 0 changes nothing"),
    // Floats. Adding 0.0 would turn -0.0 into 0.0.
    identity(&[Addf::NAME], Right::Float(-0.0), Gives::Left, "x + -0.0 = x"),
    identity(&[Subf::NAME], Right::Float(0.0), Gives::Left, "x - 0.0 = x"),
    identity(&[Mulf::NAME], Right::Float(1.0), Gives::Left, "x * 1.0 = x"),
    identity(&[Divf::NAME], Right::Float(1.0), Gives::Left, "x / 1.0 = x"),
    // Maxima.
    identity(MAXIMA, Right::SameAsLeft, Gives::Left, "max(x, x) = x"),
    identity(&[Maxsi::NAME], Right::SmallestSigned, Gives::Left, "max(x, smallest) = x"),
    identity(&[Maxsi::NAME], Right::LargestSigned, Gives::Right, "max(x, largest) = largest"),
    identity(&[Maxui::NAME], Right::Zero, Gives::Left, "max(x, smallest) = x"),
    identity(&[Maxui::NAME], Right::AllOnes, Gives::Right, "max(x, largest) = largest"),
    identity(&[Maximumf::NAME], Right::Float(f64::NEG_INFINITY), Gives::Left, "max(x, -inf) = x"),
    identity(&[Maxnumf::NAME], Right::Nan, Gives::Left, "maxnum(x, NaN) = x"),
    // Minima.
    identity(MINIMA, Right::SameAsLeft, Gives::Left, "min(x, x) = x"),
    identity(&[Minsi::NAME], Right::LargestSigned, Gives::Left, "min(x, largest) = x"),
    identity(&[Minsi::NAME], Right::SmallestSigned, Gives::Right, "min(x, smallest) = smallest"),
    identity(&[Minui::NAME], Right::AllOnes, Gives::Left, "min(x, largest) = x"),
    identity(&[Minui::NAME], Right::Zero, Gives::Right, "min(x, smallest) = smallest"),
    identity(&[Minimumf::NAME], Right::Float(f64::INFINITY), Gives::Left, "min(x, inf) = x"),
    identity(&[Minnumf::NAME], Right::Nan, Gives::Left, "minnum(x, NaN) = x"),
];

pub fn register(folds: &mut FoldTable) {
    for identity in IDENTITIES {
        folds.add(identity.ops, move |folder, op| fold_identity(folder, op, identity));
    }

    folds.add_typed(fold_mulf_by_zero);
}

/// `x + 0` → `x`, or whatever the identity's rule says
fn fold_identity(folder: &Folder, op: Op, identity: &Identity) -> Option<Fold> {
    let (left, right) = operand_orders(folder, op).find(|&(left, right)| identity.right.fits(folder, left, right))?;

    Some(match identity.gives {
        Gives::Left => Fold::value(left, identity.rule),
        Gives::Right => Fold::value(right, identity.rule),
        Gives::Zero => Fold::constant(uniform(folder.result_type(op), 0)?, identity.rule),
    })
}

impl Right {
    fn fits(self, folder: &Folder, left: Value, right: Value) -> bool {
        let constant = folder.constant(right).and_then(|constant| constant.as_uniform());

        match (self, constant) {
            (Right::SameAsLeft, _) => left == right,
            (Right::Zero, Some(Scalar::Int(int))) => int.is_zero(),
            (Right::One, Some(Scalar::Int(int))) => int.is_one(),
            (Right::AllOnes, Some(Scalar::Int(int))) => int.is_all_ones(),
            (Right::SmallestSigned, Some(Scalar::Int(int))) => int == Int::signed_min(int.width()),
            (Right::LargestSigned, Some(Scalar::Int(int))) => int == Int::signed_max(int.width()),
            (Right::Float(wanted), Some(Scalar::Float(float))) => float.is(wanted),
            (Right::Nan, Some(Scalar::Float(float))) => float.is_nan(),
            _ => false,
        }
    }
}

/// `x * 0.0` → `0.0`, if the flags rule out NaN and signed zeros
fn fold_mulf_by_zero(folder: &Folder, product: Mulf) -> Option<Fold> {
    let mut factors = [product.rhs(folder), product.lhs(folder)].into_iter();
    let zero = factors.find(|&factor| folder.float(factor).is_some_and(Float::is_zero))?;

    ensure(has_flags(folder, product.op, Mulf::FASTMATH, &["nnan", "nsz"]))?;
    Some(Fold::value(zero, "x * 0.0 = 0.0, with `nnan` and `nsz`"))
}
