//! Two sums or two products that become one, and the overflow flags that survive it.

use crate::support::rewriting::{ensure, has_flags, sides};
use analysis::fold::literal;
use ir::{Attr, Int, Op, Scalar, Value, limits};
use num_bigint::BigInt;
use ods::{Ir, OpState};
use ops::TypedOp;
use ops::arith::{Addi, Muli, Subi};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add([Addi::NAME, Subi::NAME], "Merge the constants of two sums", merge_terms);
    patterns.add_typed("Merge the constants of two products", merge_factors);
    patterns.add_typed("Simplify (a - b) - a to 0 - b", cancel_minuend);
}

/// The promises that an op does not wrap.
#[derive(Clone, Copy)]
struct NoWrap {
    signed: bool,
    unsigned: bool,
}

impl NoWrap {
    /// What both ops promise.
    fn common(ir: &Ir, ops: [Op; 2]) -> NoWrap {
        let both_have = |flag| ops.iter().all(|&op| has_flags(ir, op, Addi::OVERFLOW_FLAGS, &[flag]));
        NoWrap { signed: both_have("nsw"), unsigned: both_have("nuw") }
    }

    fn put_on(self, state: OpState) -> OpState {
        let keywords = match (self.signed, self.unsigned) {
            (true, true) => "nsw,nuw",
            (true, false) => "nsw",
            (false, true) => "nuw",
            (false, false) => "",
        };

        let flags = ods::built_in().enum_attr("arith.overflow", keywords);
        state.with_attrs(flags.map(|flags| (Addi::OVERFLOW_FLAGS, flags)))
    }
}

/// Inserts the constant that `merge` computes for two ops, and gives it with the promises that still hold. One is lost
/// if that constant wraps itself.
fn insert_merged(
    rewriter: &mut Rewriter,
    ops: [Op; 2],
    [first, second]: [Int; 2],
    merge: impl Fn(BigInt, BigInt) -> BigInt,
) -> Option<(Value, NoWrap)> {
    let ty = rewriter.result_type(ops[0]);
    let width = first.width();
    let signed = merge(first.signed(), second.signed());
    let unsigned = merge(first.unsigned(), second.unsigned());

    let mut no_wrap = NoWrap::common(rewriter, ops);
    no_wrap.signed &= Int::exact_signed(width, signed.clone()).is_some();
    no_wrap.unsigned &= Int::exact_unsigned(width, unsigned).is_some();

    let merged = Attr::constant(ty, Scalar::Int(Int::from_big(width, signed)));
    Some((rewriter.constant("", &merged, ty)?, no_wrap))
}

fn scalar_constant(ir: &Ir, value: Value) -> Option<Int> {
    literal(ir, value)?.as_int().filter(|int| int.width() <= limits::FOLD_WIDTH).cloned()
}

/// An addition or a subtraction, as `variable_sign * variable + constant_sign * constant`.
struct Sum {
    variable: Value,
    variable_sign: i32,
    constant: Int,
    constant_sign: i32,
}

impl Sum {
    fn of(ir: &Ir, op: Op) -> Option<Sum> {
        let right_sign = match ir.name(op) {
            Addi::NAME if Addi::cast(ir, op).is_some() => 1,
            Subi::NAME if Subi::cast(ir, op).is_some() => -1,
            _ => return None,
        };

        let (left, right) = sides(ir, op);
        if let Some(constant) = scalar_constant(ir, right) {
            return Some(Sum { variable: left, variable_sign: 1, constant, constant_sign: right_sign });
        }

        let constant = scalar_constant(ir, left)?;
        Some(Sum { variable: right, variable_sign: right_sign, constant, constant_sign: 1 })
    }
}

/// `(x + 2) + 3` → `x + 5`, and the same with a subtraction on either side
fn merge_terms(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let outer = Sum::of(rewriter, op)?;
    let producer = rewriter.defining_op(outer.variable)?;
    // In a graph region an op can feed itself.
    ensure(producer != op)?;
    let inner = Sum::of(rewriter, producer)?;

    let inner_sign = outer.variable_sign * inner.constant_sign;
    let outer_sign = outer.constant_sign;
    let negates_variable = outer.variable_sign != inner.variable_sign;
    let subtracts_both = !negates_variable && inner_sign < 0 && outer_sign < 0;

    let merge = |first: BigInt, second: BigInt| {
        if subtracts_both { first + second } else { first * inner_sign + second * outer_sign }
    };
    let (constant, no_wrap) = insert_merged(rewriter, [op, producer], [inner.constant, outer.constant], merge)?;

    let ty = rewriter.result_type(op);
    let merged = if negates_variable {
        Subi::build(constant, inner.variable, ty)
    } else if subtracts_both {
        Subi::build(inner.variable, constant, ty)
    } else {
        Addi::build(inner.variable, constant, ty)
    };
    rewriter.replace_with(op, no_wrap.put_on(merged));
    Some(())
}

/// `(x * 2) * 3` → `x * 6`
fn merge_factors(rewriter: &mut Rewriter, outer: Muli) -> Option<()> {
    let inner = Muli::defining(rewriter, outer.lhs(rewriter))?;
    ensure(inner.op != outer.op)?;

    let factors = [scalar_constant(rewriter, inner.rhs(rewriter))?, scalar_constant(rewriter, outer.rhs(rewriter))?];
    let (factor, no_wrap) = insert_merged(rewriter, [outer.op, inner.op], factors, |first, second| first * second)?;

    let product = Muli::build(inner.lhs(rewriter), factor, outer.result_type(rewriter));
    rewriter.replace_with(outer.op, no_wrap.put_on(product));
    Some(())
}

/// `(a - b) - a` → `0 - b`
fn cancel_minuend(rewriter: &mut Rewriter, outer: Subi) -> Option<()> {
    let inner = Subi::defining(rewriter, outer.lhs(rewriter))?;
    ensure(inner.lhs(rewriter) == outer.rhs(rewriter))?;

    let ty = outer.result_type(rewriter);
    let zero = rewriter.number(ty, 0)?;
    let negation = Subi::build(zero, inner.rhs(rewriter), ty);

    let no_wrap = NoWrap::common(rewriter, [outer.op, inner.op]);
    rewriter.replace_with(outer.op, no_wrap.put_on(negation));
    Some(())
}
