//! Sums and products that give their low and their high bits.

use crate::support::rewriting::{ensure, sides};
use analysis::fold::{Fold, FoldTable, Folder, Outcome, uniform};
use ir::{Int, Op, Scalar, Value};
use num_bigint::BigInt;
use ops::arith::{AdduiExtended, MulsiExtended, MuluiExtended};

/// The whole result, which never wraps.
type Operation = fn(&Int, &Int) -> BigInt;

const OPERATIONS: [(&str, Operation); 3] = [
    (AdduiExtended::NAME, |left, right| left.unsigned() + right.unsigned()),
    (MulsiExtended::NAME, |left, right| left.signed() * right.signed()),
    (MuluiExtended::NAME, |left, right| left.unsigned() * right.unsigned()),
];

pub fn register(folds: &mut FoldTable) {
    for (name, operation) in OPERATIONS {
        folds.add(name, move |folder, op| fold_constants(folder, op, operation));
    }

    folds.add_typed(fold_add_zero);
    folds.add_typed(fold_multiply_by_one);
    folds.add([MulsiExtended::NAME, MuluiExtended::NAME], fold_multiply_by_zero);
}

/// `addui_extended(255, 2) : i8` → `1, true`
fn fold_constants(folder: &Folder, op: Op, operation: Operation) -> Option<Fold> {
    let bits_from = |start: u32, result: Value| {
        let ty = folder.ty(result);
        let width = ty.element().width()?;

        folder.map(folder.operands(op), ty, |operands| {
            let whole = operation(operands[0].as_int()?, operands[1].as_int()?);
            Some(Scalar::Int(Int::from_big(width, whole >> start)))
        })
    };

    let &[low, high] = folder.results(op) else { return None };
    let low_width = folder.ty(low).element().width()?;
    let halves = [bits_from(0, low)?, bits_from(low_width, high)?];
    Some(Fold::all_computed(halves))
}

/// `addui_extended(x, 0)` → `x, false`
fn fold_add_zero(folder: &Folder, add: AdduiExtended) -> Option<Fold> {
    ensure(folder.int(add.rhs(folder))?.is_zero())?;
    without_high_bits(folder, add.op, add.lhs(folder), "x + 0 = x, with no carry")
}

/// `mului_extended(x, 1)` → `x, 0`
fn fold_multiply_by_one(folder: &Folder, product: MuluiExtended) -> Option<Fold> {
    ensure(folder.int(product.rhs(folder))?.is_one())?;
    without_high_bits(folder, product.op, product.lhs(folder), "x * 1 = x")
}

/// `mulsi_extended(x, 0)` → `0, 0`
fn fold_multiply_by_zero(folder: &Folder, op: Op) -> Option<Fold> {
    let (_, factor) = sides(folder, op);

    ensure(folder.int(factor)?.is_zero())?;
    without_high_bits(folder, op, factor, "x * 0 = 0")
}

fn without_high_bits(folder: &Folder, op: Op, low: Value, rule: &'static str) -> Option<Fold> {
    let &[_, high] = folder.results(op) else { return None };
    let zero = uniform(folder.ty(high), 0)?;
    Some(Fold::new([Outcome::Value(low), Outcome::Constant(zero)], rule))
}
