//! Folds that need not know every operand.

use crate::support::rewriting::*;
use analysis::fold::FoldTable;

/// What the right operand is.
#[derive(Clone, Copy)]
enum Right {
    Same,
    Zero,
    One,
    AllOnes,
    Smallest,
    Largest,
    Exactly(f64),
    Nan,
}

enum Gives {
    Left,
    Right,
    Zero,
}

fn identities(mnemonic: &str) -> &'static [(Right, Gives, &'static str)] {
    use {Gives::Left, Right::*};
    match mnemonic {
        "addi" => &[(Zero, Left, "x + 0 = x")],
        "subi" => &[(Zero, Left, "x - 0 = x"), (Same, Gives::Zero, "x - x = 0")],
        "muli" => &[(Zero, Gives::Right, "x * 0 = 0"), (One, Left, "x * 1 = x")],
        "divsi" | "divui" | "ceildivsi" | "ceildivui" | "floordivsi" => &[(One, Left, "x / 1 = x")],
        "remsi" | "remui" => &[(One, Gives::Zero, "x % 1 = 0")],
        "andi" => &[(Zero, Gives::Right, "x & 0 = 0"), (AllOnes, Left, "x & -1 = x"), (Same, Left, "x & x = x")],
        "ori" => &[(Zero, Left, "x | 0 = x"), (AllOnes, Gives::Right, "x | -1 = -1"), (Same, Left, "x | x = x")],
        "xori" => &[(Zero, Left, "x ^ 0 = x"), (Same, Gives::Zero, "x ^ x = 0")],
        "shli" | "shrsi" | "shrui" => &[(Zero, Left, "a shift by 0 changes nothing")],
        "maxsi" => &[(Same, Left, MAX_SAME), (Smallest, Left, MAX_LOW), (Largest, Gives::Right, MAX_HIGH)],
        "maxui" => &[(Same, Left, MAX_SAME), (Zero, Left, MAX_LOW), (AllOnes, Gives::Right, MAX_HIGH)],
        "minsi" => &[(Same, Left, MIN_SAME), (Largest, Left, MIN_HIGH), (Smallest, Gives::Right, MIN_LOW)],
        "minui" => &[(Same, Left, MIN_SAME), (AllOnes, Left, MIN_HIGH), (Zero, Gives::Right, MIN_LOW)],
        "addf" => &[(Exactly(-0.0), Left, "x + -0.0 = x")],
        "subf" => &[(Exactly(0.0), Left, "x - 0.0 = x")],
        "mulf" => &[(Exactly(1.0), Left, "x * 1.0 = x")],
        "divf" => &[(Exactly(1.0), Left, "x / 1.0 = x")],
        "maximumf" => &[(Same, Left, MAX_SAME), (Exactly(f64::NEG_INFINITY), Left, "max(x, -inf) = x")],
        "minimumf" => &[(Same, Left, MIN_SAME), (Exactly(f64::INFINITY), Left, "min(x, inf) = x")],
        "maxnumf" => &[(Same, Left, MAX_SAME), (Nan, Left, "maxnum(x, NaN) = x")],
        "minnumf" => &[(Same, Left, MIN_SAME), (Nan, Left, "minnum(x, NaN) = x")],
        _ => &[],
    }
}

const MAX_SAME: &str = "max(x, x) = x";
const MIN_SAME: &str = "min(x, x) = x";
const MAX_LOW: &str = "max(x, smallest) = x";
const MIN_HIGH: &str = "min(x, largest) = x";
const MAX_HIGH: &str = "max(x, largest) = largest";
const MIN_LOW: &str = "min(x, smallest) = smallest";

/// Both orders of the operands of a commutative op; else the one order.
fn orders(ir: &Ir, op: Op) -> impl Iterator<Item = (Value, Value)> {
    let (a, b) = sides(ir, op);
    [(a, b), (b, a)].into_iter().take(1 + usize::from(ir.has(op, Traits::COMMUTATIVE)))
}

pub fn with_special_operand(f: &Folder, op: Op) -> Option<Fold> {
    orders(f, op).find_map(|(left, right)| {
        let constant = f.constant(right).and_then(|constant| constant.as_uniform());
        let (_, gives, rule) = identities(mnemonic(f, op)).iter().find(|(wanted, ..)| match (wanted, &constant) {
            (Right::Same, _) => left == right,
            (Right::Zero, Some(Scalar::Int(int))) => int.is_zero(),
            (Right::One, Some(Scalar::Int(int))) => int.is_one(),
            (Right::AllOnes, Some(Scalar::Int(int))) => int.is_all_ones(),
            (Right::Smallest, Some(Scalar::Int(int))) => *int == Int::signed_min(int.width()),
            (Right::Largest, Some(Scalar::Int(int))) => *int == Int::signed_max(int.width()),
            (Right::Exactly(value), Some(Scalar::Float(float))) => float.is(*value),
            (Right::Nan, Some(Scalar::Float(float))) => float.is_nan(),
            _ => false,
        })?;
        Some(match gives {
            Gives::Left => Fold::value(left, rule),
            Gives::Right => Fold::value(right, rule),
            Gives::Zero => Fold::constant(uniform(f.result_type(op), 0)?, rule),
        })
    })
}

pub fn register(ops: &mut FoldTable) {
    ops.add("arith.addi", |f, op| undoes(f, op, "arith.subi", &[], "(a - b) + b = a"));
    ops.add("arith.subi", |f, op| undoes(f, op, "arith.addi", &[], "(a + b) - b = a"));
    ops.add("arith.xori", |f, op| undoes(f, op, "arith.xori", &[], "(a ^ b) ^ b = a"));
    ops.add("arith.divsi", |f, op| undoes(f, op, "arith.muli", &["nsw"], "(a * b) / b = a, without overflow"));
    ops.add("arith.divui", |f, op| undoes(f, op, "arith.muli", &["nuw"], "(a * b) / b = a, without overflow"));
    ops.add("arith.subi", |f, op| {
        let (a, b) = sides(f, f.producer(op, 1, "arith.subi")?);
        (a == f.operand(op, 0)).then(|| Fold::value(b, "a - (a - b) = b"))
    });
    ops.add("arith.andi", |f, op| with_complement(f, op, 0, "x & ~x = 0"));
    ops.add("arith.ori", |f, op| with_complement(f, op, -1, "x | ~x = -1"));
    ops.add("arith.andi", |f, op| {
        let repeats =
            |&(a, b): &(Value, Value)| f.defined_by(a, "arith.andi").is_some_and(|a| f.operands(a).contains(&b));
        Some(Fold::value(orders(f, op).find(repeats)?.0, "(a & b) & b = a & b"))
    });
    ops.add("arith.mulf", |f, op| {
        let (_, zero) = orders(f, op).find(|&(_, right)| f.float(right).is_some_and(Float::is_zero))?;
        has_flags(f, op, "fastmath", &["nnan", "nsz"])
            .then(|| Fold::value(zero, "x * 0.0 = 0.0, with `nnan` and `nsz`"))
    });
    ops.add("arith.trunci arith.truncf arith.extf arith.index_cast arith.index_castui", round_trip);
}

/// Folds `(a inner b) op b` to `a`.
fn undoes(f: &Folder, op: Op, inner: &str, flags: &[&str], rule: &'static str) -> Option<Fold> {
    orders(f, op).find_map(|(left, right)| {
        let inner = f.defined_by(left, inner).filter(|&inner| has_flags(f, inner, "overflowFlags", flags))?;
        orders(f, inner).find(|&(_, b)| b == right).map(|(a, _)| Fold::value(a, rule))
    })
}

/// `x`, if the value is `x ^ -1`.
pub fn complemented(f: &Folder, value: Value) -> Option<Value> {
    let (x, mask) = sides(f, f.defined_by(value, "arith.xori")?);
    f.int(mask)?.is_all_ones().then_some(x)
}

fn with_complement(f: &Folder, op: Op, result: i64, rule: &'static str) -> Option<Fold> {
    ensure(orders(f, op).any(|(a, b)| complemented(f, a) == Some(b)))?;
    Some(Fold::constant(uniform(f.result_type(op), result)?, rule))
}

fn round_trip(f: &Folder, op: Op) -> Option<Fold> {
    let inner = f.defining_op(f.operand(op, 0)).filter(|&inner| !f.has(inner, Traits::UNKNOWN))?;
    let (outer_type, middle) = (f.result_type(op).element(), f.operand_type(op, 0).element());
    ensure(match (mnemonic(f, op), f.name(inner)) {
        ("trunci", "arith.extsi" | "arith.extui") => true,
        ("truncf", "arith.extf") => middle.float_format()?.holds(outer_type.float_format()?),
        ("extf", "arith.truncf") => [op, inner].iter().all(|&cast| has_flags(f, cast, "fastmath", &["contract"])),
        ("index_cast", "arith.index_cast") | ("index_castui", "arith.index_castui") => {
            middle.width()? >= outer_type.width()?
        }
        _ => false,
    })?;
    Some(Fold::value(f.operand(inner, 0), "the casts undo each other"))
}
