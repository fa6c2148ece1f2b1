//! `scf.while`.

use super::{does_nothing, move_body, terminator};
use crate::arith::canonicalize::choices::relatives;
use crate::support::rewriting::ensure;
use ir::{Block, Position, Traits, Type, Value, ValueDef};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::arith::Cmpi;
use ops::scf::{Condition, If, While};
use rustc_hash::{FxHashMap, FxHashSet};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Use the known condition in the body", propagate_condition);
    patterns.add_typed("Fold comparisons that repeat the condition", fold_repeated_comparison);
    patterns.add_typed("Pass the arguments on in their order", align_arguments);
    patterns.add_typed("Move the `scf.if` on the condition into the body", move_if_into_body);
}

/// The blocks of a loop, and the op that leads from one to the other.
#[derive(Clone, Copy)]
struct Parts {
    before: Block,
    test: Condition,
    after: Block,
}

impl Parts {
    fn of(ir: &Ir, while_loop: While) -> Option<Parts> {
        let before = ir.entry(while_loop.before(ir))?;
        let test = Condition::cast(ir, ir.last_op(before)?)?;
        Some(Parts { before, test, after: ir.entry(while_loop.after(ir))? })
    }

    /// Each value that the test passes on, with the argument of the body that takes it.
    fn forwarded(self, ir: &Ir) -> impl Iterator<Item = (Value, Value)> {
        self.test.args(ir).iter().copied().zip(ir.args(self.after).iter().copied())
    }

    fn set_forwarded(self, rewriter: &mut Rewriter, values: &[Value]) {
        rewriter.modify(self.test.op, |ir| ir.set_group(self.test.op, Condition::ARGS, values));
    }
}

/// `while { condition(c) c } do { ^(a): f(a) }` → `… do { f(true) }`
fn propagate_condition(rewriter: &mut Rewriter, while_loop: While) -> Option<()> {
    let parts = Parts::of(rewriter, while_loop)?;
    let condition = parts.test.condition(rewriter);
    let (_, argument) =
        parts.forwarded(rewriter).find(|&(value, argument)| value == condition && !rewriter.is_unused(argument))?;

    let truth = rewriter.number(Type::i1(), 1)?;
    rewriter.replace_uses(argument, truth);
    Some(())
}

/// `while { condition(x < n) x } do { ^(a): f(a < n) }` → `… do { f(true) }`
fn fold_repeated_comparison(rewriter: &mut Rewriter, while_loop: While) -> Option<()> {
    let parts = Parts::of(rewriter, while_loop)?;
    let test = Cmpi::defining(rewriter, parts.test.condition(rewriter))?;
    let (repeat, outcome) =
        parts.forwarded(rewriter).find_map(|(value, argument)| repeat_of(rewriter, test, value, argument))?;

    let constant = rewriter.number(Type::i1(), outcome.into())?;
    rewriter.replace(repeat.op, &[constant]);
    Some(())
}

/// A comparison that asks of `argument` what `test` asks of `value`, or the opposite, and its outcome if `test` holds.
fn repeat_of(ir: &Ir, test: Cmpi, value: Value, argument: Value) -> Option<(Cmpi, bool)> {
    let operands = match [test.lhs(ir), test.rhs(ir)] {
        [left, right] if left == value => [argument, right],
        [left, right] if right == value => [left, argument],
        _ => return None,
    };
    let [predicate, negation, _] = relatives(ir, test.op)?;

    ir.users(argument).find_map(|user| {
        let repeat = Cmpi::cast(ir, user)?;
        ensure(ir.operands(user) == operands)?;

        let asked = repeat.predicate(ir)?;
        ensure(asked == predicate || asked == negation)?;
        Some((repeat, asked == predicate))
    })
}

/// `while (a, b) { condition(c) b, a }` → `while (a, b) { condition(c) a, b }`, with the body and results reordered
fn align_arguments(rewriter: &mut Rewriter, while_loop: While) -> Option<()> {
    let op = while_loop.op;
    let parts = Parts::of(rewriter, while_loop)?;
    let arguments = rewriter.args(parts.before).to_vec();
    let forwarded = parts.test.args(rewriter);
    ensure(forwarded.len() == arguments.len() && forwarded != arguments)?;

    let positions: FxHashMap<Value, usize> = forwarded.iter().copied().zip(0..).collect();
    let order: Vec<usize> = arguments.iter().map(|argument| positions.get(argument).copied()).collect::<Option<_>>()?;
    parts.set_forwarded(rewriter, &arguments);

    // The results and the body's arguments are added again in their new order, and then the old ones go.
    for position in order {
        let old_result = rewriter.results(op)[position];
        let old_argument = rewriter.args(parts.after)[position];
        let (result, argument) = add_forwarded(rewriter, while_loop, parts.after, rewriter.ty(old_result));

        rewriter.replace_uses(old_result, result);
        rewriter.replace_uses(old_argument, argument);
    }
    rewriter.modify(op, |ir| {
        ir.erase_results(op, |index| index < arguments.len());
        ir.erase_args(parts.after, |index| index < arguments.len());
    });
    Some(())
}

/// A new result, and the new argument of the body that goes with it.
fn add_forwarded(rewriter: &mut Rewriter, while_loop: While, after: Block, ty: Type) -> (Value, Value) {
    rewriter.modify(while_loop.op, |ir| (ir.add_result(while_loop.op, ty), ir.add_arg(after, ty)))
}

/// `while { if c { A }; condition(c) } do { B }` → `while { condition(c) } do { A; B }`
fn move_if_into_body(rewriter: &mut Rewriter, while_loop: While) -> Option<()> {
    let parts = Parts::of(rewriter, while_loop)?;
    let branch = If::cast(rewriter, rewriter.previous(parts.test.op)?)?;
    ensure(branch.condition(rewriter) == parts.test.condition(rewriter))?;
    ensure(does_nothing(rewriter, branch.else_region(rewriter)))?;

    // The values that an unread op names could not be replaced in its text.
    ensure(!rewriter.walk(branch.op).any(|inner| rewriter.has(inner, Traits::OPAQUE)))?;

    let then_block = rewriter.entry(branch.then_region(rewriter))?;
    let then_yield = rewriter.last_op(then_block)?;

    // Of a result of the `scf.if`, the loop gives what `else` yields, and its body takes what `then` yields.
    let mut forwarded = Vec::new();
    let mut taken_from_then = Vec::new();
    for (value, argument) in parts.forwarded(rewriter) {
        if let ValueDef::Result(owner, index) = rewriter.value_def(value)
            && owner == branch.op
        {
            let else_yield = terminator(rewriter, branch.else_region(rewriter))?;
            forwarded.push(rewriter.operand(else_yield, index as usize));
            taken_from_then.push((argument, index as usize));
        } else {
            forwarded.push(value);
        }
    }

    // What the branch takes from the first region has to be passed on.
    let captured = captured_from(rewriter, parts.before, then_block);
    for &value in &captured {
        let (_, argument) = add_forwarded(rewriter, while_loop, parts.after, rewriter.ty(value));
        rewriter.replace_uses_in(then_block, value, |_| Some(argument));
    }
    forwarded.extend(captured);
    parts.set_forwarded(rewriter, &forwarded);

    for (argument, index) in taken_from_then {
        rewriter.replace_uses(argument, rewriter.operand(then_yield, index));
    }
    move_body(rewriter, then_block, Position::Start(parts.after));
    rewriter.erase(branch.op);
    Some(())
}

/// The values of `outer` that are used in `inner`, each once.
fn captured_from(ir: &Ir, outer: Block, inner: Block) -> Vec<Value> {
    let used = ir.ops(inner).flat_map(|op| ir.walk(op)).flat_map(|op| ir.operands(op)).copied();

    let mut seen = FxHashSet::default();
    used.filter(|&value| ir.value_block(value) == Some(outer) && seen.insert(value)).collect()
}
