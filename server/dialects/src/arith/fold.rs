//! The folds of `arith`: computing on constants first, then identities, then poison.

pub mod compare;
pub mod identities;

use crate::support::rewriting::*;
use crate::support::scalar as compute;
use crate::ub::fold::{self as ub, is_poison};
use smallvec::smallvec;

const INT_BINARY: &str = "arith.addi arith.subi arith.muli arith.divsi arith.divui arith.ceildivsi arith.ceildivui
    arith.floordivsi arith.remsi arith.remui arith.andi arith.ori arith.xori arith.shli arith.shrsi arith.shrui
    arith.maxsi arith.maxui arith.minsi arith.minui";
const FLOAT_BINARY: &str =
    "arith.addf arith.subf arith.mulf arith.divf arith.remf arith.maximumf arith.minimumf arith.maxnumf arith.minnumf";
const EXTENDED: &str = "arith.addui_extended arith.mulsi_extended arith.mului_extended";
const CASTS: &str = "arith.extsi arith.extui arith.trunci arith.index_cast arith.index_castui arith.sitofp arith.uitofp
    arith.fptosi arith.fptoui arith.extf arith.truncf arith.bitcast";

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.materializers.insert("", materialize);
    let ops = &mut folders.ops;
    for binary in [INT_BINARY, FLOAT_BINARY] {
        ops.add(binary, |f, op| elementwise(f, op, |x| compute::binary(mnemonic(f, op), &x[0], &x[1])));
        ops.add(binary, identities::with_special_operand);
    }
    ops.add("arith.negf", |f, op| elementwise(f, op, |x| x[0].as_float()?.negated().map(Scalar::Float)));
    ops.add("arith.negf", involution);
    ops.add(EXTENDED, extended);
    ops.add(CASTS, cast);
    ops.add("arith.bitcast", same_type);
    ops.add("arith.cmpi", compare::integers);
    ops.add("arith.cmpf", compare::floats);
    ops.add("arith.select", select);
    identities::register(ops);
    for names in [INT_BINARY, FLOAT_BINARY, EXTENDED, CASTS, "arith.negf arith.cmpi"] {
        ops.add(names, ub::propagate);
    }
}

fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    let is_signless = !ty.element().is_int() || ty.element().is_signless_int();
    let is_number = ty.shaped().is_some() || ty.width().is_some();
    let state =
        (value.ty() == Some(ty) && is_signless && is_number).then(|| constant_op("arith.constant", "value", value, ty));
    state.or_else(|| ub::materialize(value, ty)).or_else(|| crate::complex::fold::materialize(value, ty))
}

fn cast(f: &Folder, op: Op) -> Option<Fold> {
    let (name, target) = (mnemonic(f, op), f.result_type(op).element());
    let rounding = match f.enum_keywords(op, "roundingmode").as_deref() {
        Some("downward") => Rounding::Down,
        Some("upward") => Rounding::Up,
        Some("toward_zero") => Rounding::TowardZero,
        Some("to_nearest_away") => Rounding::NearestAway,
        _ => Rounding::NearestEven,
    };
    // Passes leave a rounded conversion to the target, whose rounding mode may differ.
    elementwise(f, op, |x| compute::cast(name, &x[0], target, f.is_evaluating().then_some(rounding)))
}

fn extended(f: &Folder, op: Op) -> Option<Fold> {
    let (name, types) = (mnemonic(f, op), f.result_types(op));
    let half = |index: usize| {
        let compute = |x: &[Scalar]| {
            let (a, b) = (x[0].as_int()?, x[1].as_int()?);
            let whole = match name {
                "addui_extended" => a.unsigned() + b.unsigned(),
                "mului_extended" => a.unsigned() * b.unsigned(),
                _ => a.signed() * b.signed(),
            };
            Some(Scalar::Int(Int::from_big(types[index].element().width()?, whole >> (index * a.width() as usize))))
        };
        f.map(f.operands(op), types[index], compute).map(Outcome::Constant)
    };
    if let (Some(low), Some(high)) = (half(0), half(1)) {
        return Some(Fold { outcomes: smallvec![low, high], rule: "its operands are known" });
    }
    let (x, constant) = sides(f, op);
    let (low, rule) = match (name, f.int(constant)?) {
        ("addui_extended", int) if int.is_zero() => (x, "x + 0 = x, with no carry"),
        ("mului_extended", int) if int.is_one() => (x, "x * 1 = x"),
        (_, int) => (int.is_zero().then_some(constant)?, "x * 0 = 0"),
    };
    Some(Fold { outcomes: smallvec![Outcome::Value(low), Outcome::Constant(uniform(types[1], 0)?)], rule })
}

fn select(f: &Folder, op: Op) -> Option<Fold> {
    let &[condition, yes, no] = f.operands(op) else { return None };
    if yes == no {
        return Some(Fold::value(yes, "both choices are the same"));
    }
    if let Some(flag) = f.int(condition) {
        return Some(Fold::value(if flag.is_zero() { no } else { yes }, "the condition is known"));
    }
    if let Some((_, other)) = [(yes, no), (no, yes)].into_iter().find(|&(choice, _)| is_poison(f, choice)) {
        return Some(Fold::value(other, "the other choice is poison"));
    }
    if f.ty(yes) == Type::i1() && f.index(yes) == Some(-1) && f.index(no) == Some(0) {
        return Some(Fold::value(condition, "select(c, true, false) = c"));
    }
    if let Some(test) = f.defined_by(condition, "arith.cmpi")
        && [(yes, no), (no, yes)].contains(&sides(f, test))
        && let Some(predicate @ ("eq" | "ne")) = f.enum_keywords(test, "predicate").as_deref()
    {
        return Some(Fold::value(
            if predicate == "ne" { yes } else { no },
            "the choices differ only when it is chosen",
        ));
    }
    elementwise(f, op, |x| Some(x[if x[0].as_int()?.is_zero() { 2 } else { 1 }].clone()))
}
