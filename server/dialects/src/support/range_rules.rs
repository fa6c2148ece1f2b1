//! The ranges of what the integer ops of `arith`, `index` and `llvm` compute, and of sizes and positions.

use super::rewriting::{ensure, has_flags, sides};
use crate::Registry;
use analysis::fold::literal;
use analysis::ranges::Arithmetic::{
    Add, And, Divide, Max, Min, Multiply, Or, Remainder, ShiftLeft, ShiftRight, Subtract, Xor,
};
use analysis::ranges::Reading::{Signed, Unsigned};
use analysis::ranges::Rounding::{Down, TowardZero, Up};
use analysis::ranges::{Arithmetic, Comparison, Condition, Interval, Predicate, Query, Range, Reading, Side, width_of};
use ir::{DYNAMIC, Op, Value};
use ods::{Defined, Ir};
use ops::{arith, index, linalg, llvm, math, memref, tensor, vector};

/// Each operation, its ops of a fixed width, and its op in `index`.
const BINARY: &[(Arithmetic, &[&str], &str)] = &[
    (Add, &[arith::Addi::NAME, llvm::Add::NAME], index::Add::NAME),
    (Subtract, &[arith::Subi::NAME, llvm::Sub::NAME], index::Sub::NAME),
    (Multiply, &[arith::Muli::NAME, llvm::Mul::NAME], index::Mul::NAME),
    (Divide(Signed, TowardZero), &[arith::Divsi::NAME, llvm::Sdiv::NAME], index::Divs::NAME),
    (Divide(Unsigned, TowardZero), &[arith::Divui::NAME, llvm::Udiv::NAME], index::Divu::NAME),
    (Divide(Signed, Down), &[arith::Floordivsi::NAME], index::Floordivs::NAME),
    (Divide(Signed, Up), &[arith::Ceildivsi::NAME], index::Ceildivs::NAME),
    (Divide(Unsigned, Up), &[arith::Ceildivui::NAME], index::Ceildivu::NAME),
    (Remainder(Signed), &[arith::Remsi::NAME, llvm::Srem::NAME], index::Rems::NAME),
    (Remainder(Unsigned), &[arith::Remui::NAME, llvm::Urem::NAME], index::Remu::NAME),
    (Min(Signed), &[arith::Minsi::NAME], index::Mins::NAME),
    (Min(Unsigned), &[arith::Minui::NAME], index::Minu::NAME),
    (Max(Signed), &[arith::Maxsi::NAME], index::Maxs::NAME),
    (Max(Unsigned), &[arith::Maxui::NAME], index::Maxu::NAME),
    (And, &[arith::Andi::NAME, llvm::And::NAME], index::And::NAME),
    (Or, &[arith::Ori::NAME, llvm::Or::NAME], index::Or::NAME),
    (Xor, &[arith::Xori::NAME, llvm::Xor::NAME], index::Xor::NAME),
    (ShiftLeft, &[arith::Shli::NAME, llvm::Shl::NAME], index::Shl::NAME),
    (ShiftRight(Signed), &[arith::Shrsi::NAME, llvm::Ashr::NAME], index::Shrs::NAME),
    (ShiftRight(Unsigned), &[arith::Shrui::NAME, llvm::Lshr::NAME], index::Shru::NAME),
];

const CASTS: [(Reading, &[&str], &str); 2] = [
    (
        Signed,
        &[arith::Extsi::NAME, arith::Trunci::NAME, arith::IndexCast::NAME, llvm::Sext::NAME, llvm::Trunc::NAME],
        index::Casts::NAME,
    ),
    (Unsigned, &[arith::Extui::NAME, arith::IndexCastui::NAME, llvm::Zext::NAME], index::Castu::NAME),
];

/// Each element of their result is one of their first operand.
const MOVES: &[&str] = &[
    vector::Broadcast::NAME,
    vector::Extract::NAME,
    vector::ShapeCast::NAME,
    tensor::Splat::NAME,
    tensor::Extract::NAME,
];

pub const COMPARISONS: [&str; 3] = [arith::Cmpi::NAME, llvm::Icmp::NAME, index::Cmp::NAME];

/// The ops of `index` must also be right on a target whose indices have this width.
const NARROW_INDEX: u32 = 32;

pub(super) fn register(registry: &mut Registry) {
    let rules = &mut registry.hooks.ranges;

    for &(arithmetic, fixed, portable) in BINARY {
        rules.values.add(fixed, move |query, op, _| of_binary(query, op, arithmetic));
        rules.values.add(portable, move |query, op, _| of_portable_binary(query, op, arithmetic));
    }
    for (reading, fixed, portable) in CASTS {
        rules.values.add(fixed, move |query, op, _| of_cast(query, op, reading));
        rules.values.add(portable, move |query, op, _| of_portable_cast(query, op, reading));
    }

    rules.values.add(COMPARISONS, of_comparison);
    rules.values.add([arith::Select::NAME, llvm::Select::NAME], of_select);
    rules.values.add(MOVES, |query, op, _| query.of_operand(op, 0));
    rules.values.add([math::Ctlz::NAME, math::Cttz::NAME, math::Ctpop::NAME], of_bit_count);
    rules.values.add([tensor::Dim::NAME, memref::Dim::NAME], of_dim);
    rules.values.add(linalg::Index::NAME, |_, _, _| Some(natural()));

    rules.conditions.add([arith::Cmpi::NAME, llvm::Icmp::NAME], |ir, op| comparison(ir, op).map(Condition::Compares));
    rules.conditions.add([arith::Andi::NAME, llvm::And::NAME], |_, _| Some(Condition::All));
    rules.conditions.add([arith::Ori::NAME, llvm::Or::NAME], |_, _| Some(Condition::Any));
    rules.conditions.add([arith::Xori::NAME, llvm::Xor::NAME], negation);
}

fn of_binary(query: &Query, op: Op, arithmetic: Arithmetic) -> Option<Range> {
    let (left, right) = query.sides(op)?;

    let flags = [(Signed, "nsw"), (Unsigned, "nuw")].into_iter();
    let stated = flags.filter(|&(_, flag)| has_flags(query, op, arith::Addi::OVERFLOW_FLAGS, &[flag]));
    let never_wraps: Vec<Reading> = stated.map(|(reading, _)| reading).collect();

    arithmetic.apply(left, right, &never_wraps)
}

fn narrow(range: Range) -> Range {
    range.resized(NARROW_INDEX, Signed)
}

/// A range of wide indices whose low halves also hold each of the narrow ones.
fn at_either_width(wide: Range, on_narrow_target: Range) -> Range {
    if narrow(wide).join(on_narrow_target) == narrow(wide) {
        return wide;
    }
    wide.join(on_narrow_target.resized(wide.width(), Signed))
}

fn of_portable_binary(query: &Query, op: Op, arithmetic: Arithmetic) -> Option<Range> {
    let (left, right) = query.sides(op)?;

    let wide = arithmetic.apply(left, right, &[])?;
    Some(at_either_width(wide, arithmetic.apply(narrow(left), narrow(right), &[])?))
}

fn of_cast(query: &Query, op: Op, reading: Reading) -> Option<Range> {
    let width = width_of(query.result_type(op))?;
    Some(query.of_operand(op, 0)?.resized(width, reading))
}

fn of_portable_cast(query: &Query, op: Op, reading: Reading) -> Option<Range> {
    let wide = of_cast(query, op, reading)?;
    if query.result_type(op).is_index() {
        return Some(wide);
    }

    let index = query.of_operand(op, 0)?;
    Some(wide.join(narrow(index).resized(wide.width(), reading)))
}

fn comparison(ir: &Ir, op: Op) -> Option<Comparison> {
    let keyword = ir.enum_keywords(op, arith::Cmpi::PREDICATE).or_else(|| ir.enum_keywords(op, index::Cmp::PRED))?;
    let (left, right) = sides(ir, op);

    Some(Comparison { left, predicate: Predicate::parse(&keyword)?, right: Side::Value(right) })
}

fn of_comparison(query: &Query, op: Op, _: Value) -> Option<Range> {
    let comparison = comparison(query, op)?;
    let predicate = comparison.predicate;
    let (left, right) = query.sides(op)?;

    let outcome = if comparison.right == Side::Value(comparison.left) {
        Predicate::EQUAL.implies(predicate)
    } else {
        query.settled(op, comparison).or_else(|| {
            let outcome = predicate.decide(left, right)?;
            ensure(!query.is(op, index::Cmp::NAME) || predicate.decide(narrow(left), narrow(right)) == Some(outcome))?;
            Some(outcome)
        })?
    };
    Some(Range::constant(1, outcome.into()))
}

/// `flag xor true`
fn negation(ir: &Ir, op: Op) -> Option<Condition> {
    let (flag, mask) = sides(ir, op);
    literal(ir, mask)?.as_bool()?.then_some(Condition::Negates(flag))
}

fn of_select(query: &Query, op: Op, _: Value) -> Option<Range> {
    let &[flag, on_true, on_false] = query.operands(op) else { return None };
    query.any_of([query.operand_if(op, on_true, flag, true), query.operand_if(op, on_false, flag, false)])
}

fn of_bit_count(query: &Query, _: Op, result: Value) -> Option<Range> {
    let width = width_of(query.ty(result))?;
    Some(Range::wrapping(width, Interval { min: 0, max: width.into() }))
}

fn natural() -> Range {
    Range::wrapping(i64::BITS, Interval { min: 0, max: i64::MAX.into() })
}

fn of_dim(query: &Query, op: Op, _: Value) -> Option<Range> {
    let positions = query.of_operand(op, 1)?.read(Signed);
    let dims = (0..).zip(query.operand_type(op, 0).dims().unwrap_or_default());

    let asked = dims.filter(|(position, _)| (positions.min..=positions.max).contains(position));
    let sizes =
        asked.map(|(_, &size)| if size == DYNAMIC { natural() } else { Range::constant(i64::BITS, size.into()) });
    Some(sizes.reduce(Range::join).unwrap_or_else(natural))
}
