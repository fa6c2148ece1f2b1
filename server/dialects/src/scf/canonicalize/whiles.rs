//! `scf.while`.

use super::{move_body, terminator};
use crate::arith::canonicalize::choices::relatives;
use crate::support::rewriting::*;
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    patterns.add("scf.while", "Use the known condition in the body", propagate_condition);
    patterns.add("scf.while", "Fold comparisons that repeat the condition", repeated_comparison);
    patterns.add("scf.while", "Pass the arguments on in their order", align_arguments);
    patterns.add("scf.while", "Move the `scf.if` on the condition into the body", move_if_down);
}

/// Each value that the condition passes on, with the argument of the body that takes it.
fn forwarded(ir: &Ir, op: Op) -> Option<Vec<(Value, Value)>> {
    let values = ir.operands(terminator(ir, op, 0)?).get(1..)?;
    Some(values.iter().copied().zip(ir.args(ir.body(op, 1)?).iter().copied()).collect())
}

fn propagate_condition(r: &mut Rewriter, op: Op) -> Option<()> {
    let condition = r.operand(terminator(r, op, 0)?, 0);
    let (_, arg) = forwarded(r, op)?.into_iter().find(|&(value, arg)| value == condition && !r.is_unused(arg))?;
    let truth = r.number(Type::i1(), 1)?;
    r.replace_uses(arg, truth);
    Some(())
}

fn repeated_comparison(r: &mut Rewriter, op: Op) -> Option<()> {
    let test = r.producer(terminator(r, op, 0)?, 0, "arith.cmpi")?;
    let [same, negated, _] = relatives(r, test)?;
    let (repeat, holds) = forwarded(r, op)?.into_iter().find_map(|(value, arg)| {
        let side = r.operands(test).iter().position(|&operand| operand == value)?;
        r.users(arg).filter(|&user| r.is(user, "arith.cmpi")).find_map(|user| {
            ensure(r.operand(user, side) == arg && r.operand(user, 1 - side) == r.operand(test, 1 - side))?;
            let [predicate, ..] = relatives(r, user)?;
            [same, negated].contains(&predicate).then_some((user, predicate == same))
        })
    })?;
    let constant = r.number(Type::i1(), holds.into())?;
    r.replace(repeat, &[constant]);
    Some(())
}

fn align_arguments(r: &mut Rewriter, op: Op) -> Option<()> {
    let (test, after, args) = (terminator(r, op, 0)?, r.body(op, 1)?, r.args(r.body(op, 0)?).to_vec());
    let passed = &r.operands(test)[1..];
    ensure(passed.len() == args.len() && passed != args)?;
    let place: rustc_hash::FxHashMap<Value, usize> = passed.iter().copied().zip(0..).collect();
    let order: Vec<usize> = args.iter().map(|arg| place.get(arg).copied()).collect::<Option<_>>()?;
    r.set_operands(test, &[&[r.operand(test, 0)], &args[..]].concat());
    for from in order {
        let (result, arg) = (r.results(op)[from], r.args(after)[from]);
        let (new_result, new_arg) =
            r.modify(op, |ir| (ir.add_result(op, ir.ty(result)), ir.add_arg(after, ir.ty(arg))));
        r.replace_uses(result, new_result);
        r.replace_uses(arg, new_arg);
    }
    r.modify(op, |ir| {
        ir.erase_results(op, |index| index < args.len());
        ir.erase_args(after, |index| index < args.len());
    });
    Some(())
}

fn move_if_down(r: &mut Rewriter, op: Op) -> Option<()> {
    let (before, after, test) = (r.body(op, 0)?, r.body(op, 1)?, terminator(r, op, 0)?);
    let branch =
        r.previous(test).filter(|&branch| r.is(branch, "scf.if") && r.operand(branch, 0) == r.operand(test, 0))?;
    ensure(r.body(branch, 1).is_none_or(|block| super::is_bare(r, block)))?;
    ensure(!r.walk(branch).any(|inner| r.has(inner, Traits::OPAQUE)))?;
    let (then, then_end) = (r.body(branch, 0)?, terminator(r, branch, 0)?);
    let mut replacements = Vec::new();
    for (position, (value, arg)) in forwarded(r, op)?.into_iter().enumerate() {
        if let ValueDef::Result(owner, index) = r.value_def(value)
            && owner == branch
        {
            r.set_operand(test, position + 1, r.operand(terminator(r, branch, 1)?, index as usize));
            replacements.push((arg, index as usize));
        }
    }
    // What the branch takes from the first region has to be passed on.
    let used = r.ops(then).flat_map(|inner| r.walk(inner)).flat_map(|inner| r.operands(inner).iter().copied());
    let mut seen = rustc_hash::FxHashSet::default();
    let captured: Vec<Value> =
        used.filter(|&value| r.value_block(value) == Some(before) && seen.insert(value)).collect();
    for &value in &captured {
        let arg = r.modify(op, |ir| {
            ir.add_result(op, ir.ty(value));
            ir.add_arg(after, ir.ty(value))
        });
        r.replace_uses_in(then, value, |_| Some(arg));
    }
    r.set_operands(test, &[r.operands(test), &captured].concat());
    replacements.into_iter().for_each(|(arg, index)| r.replace_uses(arg, r.operand(then_end, index)));
    move_body(r, then, Position::Start(after));
    r.erase(branch);
    Some(())
}
