//! Comparisons and selections.

use crate::arith::fold::identities::complemented;
use crate::support::rewriting::*;
use crate::support::scalar::holds;
use std::cmp::Ordering;
use transforms::Patterns;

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

pub fn register(patterns: &mut Patterns) {
    patterns.add("arith.cmpi", "Move the constant to the right", |r, op| {
        let (a, b) = sides(r, op);
        ensure(literal(r, a).is_some() && literal(r, b).is_none())?;
        let [_, _, mirrored] = relatives(r, op)?;
        r.set_operands(op, &[b, a]);
        r.set_attr(op, "predicate", predicate(mirrored));
        Some(())
    });
    patterns.add("arith.xori", "Invert the comparison instead of its result", |r, op| {
        let test = r.defined_by(complemented(&r.folder(), r.result(op))?, "arith.cmpi")?;
        ensure(r.result_type(op) == Type::i1())?;
        let ((a, b), [_, negated, _]) = (sides(r, test), relatives(r, test)?);
        let inverted = compare(r, negated, a, b);
        r.replace(op, &[inverted]);
        Some(())
    });
    patterns.add("arith.cmpf", "Compare the integer before its conversion", compare_converted);
    patterns.add("arith.select", "Skip the inner selection on the same condition", |r, op| {
        let (side, inner) = [2, 1].into_iter().find_map(|side| {
            let inner = r.producer(op, side, "arith.select").filter(|&inner| inner != op)?;
            (r.operand(inner, 0) == r.operand(op, 0)).then_some((side, inner))
        })?;
        r.set_operand(op, side, r.operand(inner, side));
        Some(())
    });
    patterns.add("arith.select", "Swap the choices instead of negating the condition", |r, op| {
        let condition = complemented(&r.folder(), r.operand(op, 0)).filter(|&flag| r.ty(flag) == Type::i1())?;
        r.set_operands(op, &[condition, r.operand(op, 2), r.operand(op, 1)]);
        Some(())
    });
    patterns.add("arith.select", "Compute 0 or 1 from the condition", select_bit);
}

/// The predicate of an `arith.cmpi`, its negation and its mirror image.
pub fn relatives(ir: &Ir, op: Op) -> Option<[&'static str; 3]> {
    PREDICATES.get(ir.int_attr(op, "predicate")? as usize).copied()
}

fn predicate(keyword: &str) -> Attr {
    Attr::int(Type::i64(), PREDICATES.iter().take_while(|[known, ..]| *known != keyword).count() as i64)
}

/// A new `arith.cmpi`.
pub fn compare(r: &mut Rewriter, keyword: &str, a: Value, b: Value) -> Value {
    r.value("arith.cmpi", &[a, b], r.ty(a).with_element(Type::i1()), &[("predicate", predicate(keyword))])
}

fn select_bit(r: &mut Rewriter, op: Op) -> Option<()> {
    let (ty, mut bit) = (r.result_type(op), r.operand(op, 0));
    let (yes, no) = (r.folder().int(r.operand(op, 1))?, r.folder().int(r.operand(op, 2))?);
    let is_negated = yes.is_zero() && no.is_one();
    let is_mask = is_negated && ty == r.ty(bit);
    ensure(is_mask || ty.is_signless_int() && ty != Type::i1() && (is_negated || yes.is_one() && no.is_zero()))?;
    if is_negated {
        let all = r.number(r.ty(bit), 1)?;
        bit = r.value("arith.xori", &[bit, all], r.ty(bit), &[]);
    }
    let result = if is_mask { bit } else { r.value("arith.extui", &[bit], ty, &[]) };
    r.replace(op, &[result]);
    Some(())
}

/// `cmpf(sitofp x, c)`, where the conversion cannot round across `c`.
fn compare_converted(r: &mut Rewriter, op: Op) -> Option<()> {
    let (converted, bound) = sides(r, op);
    let (bound, keyword) =
        (literal(r, bound)?.as_float().filter(|bound| !bound.is_nan())?, r.enum_keywords(op, "predicate")?);
    let signed = source_of(r, converted, "arith.sitofp");
    let x = signed.or_else(|| source_of(r, converted, "arith.uitofp"))?;
    let width = r.ty(x).width().filter(|width| (1..=limits::FOLD_WIDTH).contains(width))?;
    let (low, high) = match signed {
        Some(_) => (Int::signed_min(width).signed(), Int::signed_max(width).signed()),
        None => (0.into(), Int::new(width, -1).unsigned()),
    };
    let (lowest, highest) = (Float::from_integer(bound.format(), &low)?, Float::from_integer(bound.format(), &high)?);
    ensure(!lowest.is_nan() && !highest.is_nan())?;
    let (floor, ceiling) = (bound.to_integer(Rounding::Down), bound.to_integer(Rounding::Up));
    let relation = &keyword[1..];
    let constant = match keyword.as_str() {
        "true" | "false" => return None,
        "ord" | "uno" => Some(keyword == "ord"),
        _ if highest.compare(bound)?.is_lt() => Some(holds(relation, Ordering::Less)),
        _ if lowest.compare(bound)?.is_gt() => Some(holds(relation, Ordering::Greater)),
        _ => (floor != ceiling && matches!(relation, "eq" | "ne")).then_some(relation == "ne"),
    };
    let (floor, ceiling) = (floor.unwrap_or_default(), ceiling.unwrap_or_default());
    let is_fraction = floor != ceiling;
    let below_zero = is_fraction && bound.is_negative();
    let result = if let Some(constant) = constant {
        r.number(Type::i1(), constant.into())?
    } else {
        let precision = bound.format().precision();
        let is_exact =
            width - u32::from(signed.is_some()) <= precision || floor.bits().max(ceiling.bits()) <= precision.into();
        ensure(is_exact && bound.is_finite())?;
        let relation = match relation {
            "lt" | "le" if is_fraction => ["le", "lt"][usize::from(below_zero)],
            "gt" | "ge" if is_fraction => ["gt", "ge"][usize::from(below_zero)],
            _ => relation,
        };
        let whole = Scalar::Int(Int::from_big(width, if below_zero { ceiling } else { floor }));
        let bound = r.constant("", &Attr::constant(r.ty(x), whole), r.ty(x))?;
        let prefix = if matches!(relation, "eq" | "ne") { "" } else { signed.map_or("u", |_| "s") };
        compare(r, &format!("{prefix}{relation}"), x, bound)
    };
    r.replace(op, &[result]);
    Some(())
}
