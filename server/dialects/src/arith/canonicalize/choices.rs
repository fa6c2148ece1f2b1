//! Integer comparisons, and selections.

use crate::arith::fold::complemented;
use crate::support::rewriting::ensure;
use analysis::fold::literal;
use ir::{Attr, Op, Type, Value};
use ods::Ir;
use ops::TypedOp;
use ops::arith::{Cmpi, Extui, Select, Xori};
use transforms::{Patterns, Rewriter};

/// The predicates of `arith.cmpi` in the order of their numbers, each with its negation and its mirror image.
const PREDICATES: [[&str; 3]; 10] = [
    ["eq", "ne", "eq"],
    ["ne", "eq", "ne"],
    ["slt", "sge", "sgt"],
    ["sle", "sgt", "sge"],
    ["sgt", "sle", "slt"],
    ["sge", "slt", "sle"],
    ["ult", "uge", "ugt"],
    ["ule", "ugt", "uge"],
    ["ugt", "ule", "ult"],
    ["uge", "ult", "ule"],
];

pub(super) fn register(patterns: &mut Patterns) {
    patterns.add_typed("Move the constant to the right", move_constant_right);
    patterns.add_typed("Invert the comparison instead of its result", invert_comparison);

    patterns.add_typed("Skip the inner selection on the same condition", skip_inner_select);
    patterns.add_typed("Swap the choices instead of negating the condition", swap_choices);
    patterns.add_typed("Compute 0 or 1 from the condition", compute_bit);
}

/// The predicate of an `arith.cmpi`, its negation and its mirror image.
pub fn relatives(ir: &Ir, op: Op) -> Option<[&'static str; 3]> {
    let number = usize::try_from(ir.int_attr(op, Cmpi::PREDICATE)?).ok()?;
    PREDICATES.get(number).copied()
}

fn predicate_attr(keyword: &str) -> Attr {
    let number = PREDICATES.iter().position(|[predicate, ..]| *predicate == keyword);
    Attr::int(Type::i64(), number.expect("callers name a predicate of `arith.cmpi`") as i64)
}

pub(super) fn insert_cmpi(rewriter: &mut Rewriter, predicate: &str, left: Value, right: Value) -> Value {
    let ty = rewriter.ty(left).with_element(Type::i1());
    rewriter.insert_value(Cmpi::build(left, right, ty, predicate_attr(predicate)))
}

/// `4 < x` → `x > 4`
fn move_constant_right(rewriter: &mut Rewriter, cmpi: Cmpi) -> Option<()> {
    let left = cmpi.lhs(rewriter);
    let right = cmpi.rhs(rewriter);
    ensure(literal(rewriter, left).is_some() && literal(rewriter, right).is_none())?;

    let [_, _, mirrored] = relatives(rewriter, cmpi.op)?;
    rewriter.set_operands(cmpi.op, &[right, left]);
    rewriter.set_attr(cmpi.op, Cmpi::PREDICATE, predicate_attr(mirrored));
    Some(())
}

/// `(a < b) ^ true` → `a >= b`
fn invert_comparison(rewriter: &mut Rewriter, not: Xori) -> Option<()> {
    ensure(not.result_type(rewriter) == Type::i1())?;
    let cmpi = Cmpi::defining(rewriter, complemented(&rewriter.folder(), not.result(rewriter))?)?;

    let [_, negated, _] = relatives(rewriter, cmpi.op)?;
    let left = cmpi.lhs(rewriter);
    let right = cmpi.rhs(rewriter);

    let inverted = insert_cmpi(rewriter, negated, left, right);
    rewriter.replace(not.op, &[inverted]);
    Some(())
}

/// `select(c, a, select(c, b, d))` → `select(c, a, d)`, and the same for the first choice
fn skip_inner_select(rewriter: &mut Rewriter, outer: Select) -> Option<()> {
    let condition = outer.condition(rewriter);
    let mut if_true = outer.true_value(rewriter);
    let mut if_false = outer.false_value(rewriter);

    let inner_select = |choice| {
        let inner = Select::defining(rewriter, choice)?;
        (inner.op != outer.op && inner.condition(rewriter) == condition).then_some(inner)
    };
    match inner_select(if_false) {
        Some(inner) => if_false = inner.false_value(rewriter),
        None => if_true = inner_select(if_true)?.true_value(rewriter),
    }

    rewriter.set_operands(outer.op, &[condition, if_true, if_false]);
    Some(())
}

/// `select(c ^ true, a, b)` → `select(c, b, a)`
fn swap_choices(rewriter: &mut Rewriter, select: Select) -> Option<()> {
    ensure(select.condition_type(rewriter) == Type::i1())?;
    let condition = complemented(&rewriter.folder(), select.condition(rewriter))?;

    let swapped = [condition, select.false_value(rewriter), select.true_value(rewriter)];
    rewriter.set_operands(select.op, &swapped);
    Some(())
}

/// `select(c, 1, 0)` → `extui(c)` and `select(c, 0, 1)` → `extui(c ^ true)`, without the `extui` for booleans
fn compute_bit(rewriter: &mut Rewriter, select: Select) -> Option<()> {
    let if_true = rewriter.folder().int(select.true_value(rewriter))?;
    let if_false = rewriter.folder().int(select.false_value(rewriter))?;
    let is_direct = if_true.is_one() && if_false.is_zero();
    let is_negated = if_true.is_zero() && if_false.is_one();

    let ty = select.result_type(rewriter);
    let condition_type = select.condition_type(rewriter);
    let is_wider = ty.is_signless_int() && ty != Type::i1();
    ensure(is_wider && (is_direct || is_negated) || ty == condition_type && is_negated)?;

    let mut bit = select.condition(rewriter);
    if is_negated {
        let all_true = rewriter.number(condition_type, 1)?;
        bit = rewriter.insert_value(Xori::build(bit, all_true, condition_type));
    }
    if is_wider {
        bit = rewriter.insert_value(Extui::build(bit, ty));
    }

    rewriter.replace(select.op, &[bit]);
    Some(())
}
