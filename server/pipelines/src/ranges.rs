//! Applies what the ranges of integers decide.

use crate::dead::erase_if_dead;
use analysis::effects;
use analysis::fold::uniform;
use analysis::ranges::{RangeCache, Ranges, Reading};
use dialects::Registry;
use ir::{Dominance, Op, Position, Traits, Use, Value, ValueDef};
use ods::Ir;
use ops::arith;
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    let summary = "Replace the integers and comparisons that ranges decide, and drop needless remainders";
    registry.rewrites.passes.add("int-range-optimizations", summary, optimize);
}

enum Replacement {
    Number(i64),
    /// The dividend of the remainder that defines the value.
    Dividend,
}

fn optimize(rewriter: &mut Rewriter, root: Op) {
    let mut unneeded = Vec::new();

    for (value, replacement) in plan(rewriter, root) {
        if replace(rewriter, value, replacement).is_some() {
            unneeded.extend(rewriter.defining_op(value));
        }
    }
    erase_if_dead(rewriter, unneeded, |rewriter, op| effects::is_dead(rewriter, rewriter.hooks, op));
}

fn plan(rewriter: &Rewriter, root: Op) -> Vec<(Value, Replacement)> {
    let dominance = Dominance::default();
    let mut cache = RangeCache::default();
    let mut ranges = Ranges::new(rewriter, rewriter.hooks, &dominance, &|_| true, &mut cache, usize::MAX);

    // A constant of `arith` has no place in a function that is ready to be translated to LLVM.
    let is_rewritable = |&op: &Op| {
        !rewriter.has(op, Traits::CONSTANT) && rewriter.kind(op).dialect() != "llvm" && rewriter.may_rewrite(op)
    };

    let mut replacements = Vec::new();
    for op in rewriter.walk(root).filter(is_rewritable) {
        let arguments = rewriter.blocks_in(op).flat_map(|block| rewriter.args(block));
        let results = if op == root { &[] } else { rewriter.results(op) };

        for &value in arguments.chain(results).filter(|&&value| !rewriter.is_unused(value)) {
            if let Some(number) = ranges.of(value).and_then(|range| range.as_constant()) {
                replacements.push((value, Replacement::Number(number as i64)));
            } else if leaves_dividend(rewriter, &mut ranges, op) == Some(true) {
                replacements.push((value, Replacement::Dividend));
            }
        }
    }
    replacements
}

/// `x mod n` is `x` where `0 <= x < n`.
fn leaves_dividend(ir: &Ir, ranges: &mut Ranges, op: Op) -> Option<bool> {
    let reading = match ir.name(op) {
        arith::Remsi::NAME => Reading::Signed,
        arith::Remui::NAME => Reading::Unsigned,
        _ => return None,
    };

    let dividend = ranges.at(Use { op, index: 0 })?.read(reading);
    let divisor = ranges.at(Use { op, index: 1 })?.read(reading);
    Some(0 <= dividend.min && dividend.max < divisor.min)
}

fn replace(rewriter: &mut Rewriter, value: Value, replacement: Replacement) -> Option<()> {
    let ty = rewriter.ty(value);

    match (rewriter.value_def(value), replacement) {
        (ValueDef::Result(op, _), Replacement::Dividend) => rewriter.replace_uses(value, rewriter.operand(op, 0)),
        (ValueDef::Result(op, _), Replacement::Number(number)) => {
            rewriter.position = Position::Before(op);
            let constant = rewriter.constant(rewriter.kind(op).dialect(), &uniform(ty, number)?, ty)?;
            rewriter.replace_uses(value, constant);
        }
        (ValueDef::Argument(block, _), Replacement::Number(number)) => {
            let is_unread = |user: Op| rewriter.has(user, Traits::OPAQUE);
            if rewriter.users(value).any(is_unread) {
                return None;
            }

            rewriter.position = Position::Start(block);
            let constant = rewriter.number(ty, number)?;
            rewriter.detached().replace_uses(value, constant);
        }
        _ => return None,
    }
    Some(())
}
