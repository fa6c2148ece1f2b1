//! The patterns of `cf`.

use super::edges::jump;
use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::branch::Edge;
use analysis::fold::literal;
use ir::{Attr, Block, Dense, Op, Scalar, Type, Value, ValueDef, limits};
use ods::Ir;
use ops::cf::{Assert, Br, CondBr, Switch};
use ops::{TypedOp, arith, ub};
use rustc_hash::FxHashSet;
use transforms::Rewriter;

/// Positions among the successors. The cases of a `cf.switch` follow its default.
const TRUE_EDGE: usize = 0;
const FALSE_EDGE: usize = 1;
const DEFAULT_EDGE: usize = 0;

/// Each skipped block is one rewrite of the branch, so a longer chain is left to merge first.
const SKIPPED_BLOCKS: usize = limits::REWRITES_PER_OP / 2;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;

    patterns.add_typed("Remove the assertion that always holds", remove_true_assertion);
    patterns.add_typed("Merge the block with its only predecessor", merge_successor);
    patterns.add_typed("Jump to the successor that is always taken", take_known_branch);
    patterns.add_typed("Jump to the successor that is always taken", take_known_case);
    patterns.add([Br::NAME, CondBr::NAME, Switch::NAME], "Skip blocks that only branch on", skip_forwarding_blocks);
    patterns.add_typed("Select the values for the one successor", select_for_same_successor);
    patterns.add_typed("Use the known condition in the successors", propagate_condition);
    patterns.add_typed("Remove cases that add nothing", drop_needless_cases);
}

/// `assert true` → nothing
fn remove_true_assertion(rewriter: &mut Rewriter, assertion: Assert) -> Option<()> {
    ensure(rewriter.folder().int(assertion.arg(rewriter))?.is_one())?;

    rewriter.erase(assertion.op);
    Some(())
}

/// `br ^next(x)` → the ops of `^next`, if nothing else leads there
fn merge_successor(rewriter: &mut Rewriter, branch: Br) -> Option<()> {
    let target = branch.dest(rewriter);
    ensure(rewriter.incoming(target) == [branch.op] && rewriter.block_of(branch.op) != Some(target))?;

    // A chain merges from its start, so that each op moves once.
    let continues_chain = sole_entrance(rewriter, branch.op).is_some_and(|earlier| rewriter.is(earlier, Br::NAME));
    ensure(!continues_chain)?;

    let values = branch.dest_operands(rewriter).to_vec();
    rewriter.inline_block(target, &values);
    rewriter.erase(branch.op);
    Some(())
}

/// The branch that is the only way into the op's block.
fn sole_entrance(ir: &Ir, op: Op) -> Option<Op> {
    let &[branch] = ir.incoming(ir.block_of(op)?) else { return None };
    (branch != op).then_some(branch)
}

/// A branch of the same kind and on the same value, which is the only way to a later one.
struct EarlierTest {
    op: Op,
    /// The successor that holds the later branch.
    edge: usize,
}

fn earlier_test(ir: &Ir, later: Op) -> Option<EarlierTest> {
    let op = sole_entrance(ir, later)?;
    ensure(ir.is(op, ir.name(later)) && ir.operand(op, 0) == ir.operand(later, 0))?;

    let edge = ir.successors(op).iter().position(|&block| ir.block_of(later) == Some(block))?;
    Some(EarlierTest { op, edge })
}

/// `cond_br true, ^a, ^b` → `br ^a`, also if an earlier test or an unreachable `^b` decides it
fn take_known_branch(rewriter: &mut Rewriter, branch: CondBr) -> Option<()> {
    let is_dead_end = |block| rewriter.first_op(block).is_some_and(|first| rewriter.is(first, ub::Unreachable::NAME));

    let taken = if let Some(condition) = rewriter.folder().int(branch.condition(rewriter)) {
        if condition.is_zero() { FALSE_EDGE } else { TRUE_EDGE }
    } else if let Some(earlier) = earlier_test(rewriter, branch.op) {
        earlier.edge
    } else if is_dead_end(branch.false_dest(rewriter)) {
        TRUE_EDGE
    } else if is_dead_end(branch.true_dest(rewriter)) {
        FALSE_EDGE
    } else {
        return None;
    };

    let edges = rewriter.edges(branch.op)?;
    jump(rewriter, branch.op, &edges[taken]);
    Some(())
}

/// `switch 4, [default: ^a, 4: ^b]` → `br ^b`, also if an earlier switch decides it or there is only a default
fn take_known_case(rewriter: &mut Rewriter, switch: Switch) -> Option<()> {
    let mut taken = DEFAULT_EDGE;
    if !switch.case_destinations(rewriter).is_empty() {
        let flag = known_flag(rewriter, switch)?;
        let case = case_values(rewriter, switch.op)?.iter().position(|value| *value == flag);
        taken = case.map_or(DEFAULT_EDGE, |case| case + 1);
    }

    let edges = rewriter.edges(switch.op)?;
    jump(rewriter, switch.op, &edges[taken]);
    Some(())
}

fn known_flag(rewriter: &Rewriter, switch: Switch) -> Option<Scalar> {
    if let Some(flag) = rewriter.folder().int(switch.flag(rewriter)) {
        return Some(Scalar::Int(flag));
    }

    let earlier = earlier_test(rewriter, switch.op)?;
    ensure(earlier.edge != DEFAULT_EDGE)?;
    rewriter.attr(earlier.op, Switch::CASE_VALUES)?.as_dense()?.get(earlier.edge - 1)
}

/// At their full width, which may be more than 64 bits.
fn case_values(ir: &Ir, switch: Op) -> Option<Vec<Scalar>> {
    let Some(values) = ir.attr(switch, Switch::CASE_VALUES) else { return Some(Vec::new()) };
    Some(values.as_dense()?.elements()?.collect())
}

/// `br ^a(x)` → `br ^b(x)`, if `^a(y)` holds only `br ^b(y)`
fn skip_forwarding_blocks(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let old = rewriter.edges(op)?;
    let new: Vec<Edge> = old.iter().map(|edge| forwarded(rewriter, op, edge).unwrap_or_else(|| edge.clone())).collect();
    ensure(new != old)?;

    rewriter.set_edges(op, &new);
    Some(())
}

/// Where an edge of `op` leads next, if its target holds nothing but a `cf.br`.
fn forwarded(ir: &Ir, op: Op, edge: &Edge) -> Option<Edge> {
    let only_branch = |block: Block| Br::cast(ir, ir.first_op(block)?);
    let branch = only_branch(edge.target)?;
    ensure(branch.op != op)?;

    // A later block may use the arguments, and would be left without them.
    ensure(ir.args(edge.target).iter().all(|&argument| ir.users(argument).all(|user| user == branch.op)))?;

    // This also stops at blocks that branch in a circle, which have no end to skip to.
    let mut chain = std::iter::successors(Some(edge.target), |&block| Some(only_branch(block)?.dest(ir)));
    ensure(chain.nth(SKIPPED_BLOCKS).is_none())?;

    let passed = |&value: &Value| match ir.value_def(value) {
        ValueDef::Argument(block, index) if block == edge.target => edge.values[index as usize],
        _ => value,
    };
    Some(Edge { target: branch.dest(ir), values: branch.dest_operands(ir).iter().map(passed).collect() })
}

/// `cond_br c, ^next(a), ^next(b)` → `br ^next(select(c, a, b))`
fn select_for_same_successor(rewriter: &mut Rewriter, branch: CondBr) -> Option<()> {
    let [if_true, if_false] = &rewriter.edges(branch.op)?[..] else { return None };
    let target = if_true.target;
    ensure(if_false.target == target)?;

    // A selection is only worth it if the blocks can then merge.
    let is_only_predecessor = rewriter.incoming(target).len() == 2;
    ensure(if_true.values == if_false.values || is_only_predecessor)?;

    let condition = branch.condition(rewriter);
    let mut values = if_true.values.clone();
    for (value, &other) in values.iter_mut().zip(&if_false.values) {
        if *value != other {
            *value = rewriter.insert_value(arith::Select::build(condition, *value, other, rewriter.ty(other)));
        }
    }

    jump(rewriter, branch.op, &Edge { target, values });
    Some(())
}

/// `cond_br c, ^a, ^b` → the same, with `true` for `c` in `^a` and `false` in `^b`, where nothing else leads there
fn propagate_condition(rewriter: &mut Rewriter, branch: CondBr) -> Option<()> {
    let condition = branch.condition(rewriter);
    ensure(literal(rewriter, condition).is_none())?;

    let successors = [(branch.true_dest(rewriter), true), (branch.false_dest(rewriter), false)];
    successors.into_iter().find_map(|(block, truth)| {
        ensure(rewriter.incoming(block).len() == 1 && rewriter.value_block(condition) != Some(block))?;
        rewriter.replace_uses_in(block, condition, |rewriter| rewriter.number(Type::i1(), truth.into()))
    })
}

/// `switch x, [default: ^a, 1: ^a, 2: ^b]` → `switch x, [default: ^a, 2: ^b]`, also for cases that are never taken
fn drop_needless_cases(rewriter: &mut Rewriter, switch: Switch) -> Option<()> {
    let edges = rewriter.edges(switch.op)?;
    let (default, cases) = edges.split_first()?;

    // The default of an earlier switch rules out its cases, and of cases with one value the first decides.
    let mut ruled_out = FxHashSet::default();
    if let Some(earlier) = earlier_test(rewriter, switch.op)
        && earlier.edge == DEFAULT_EDGE
    {
        ruled_out.extend(case_values(rewriter, earlier.op)?);
    }

    let mut kept_values = Vec::new();
    let mut kept_edges = vec![default.clone()];
    for (value, edge) in case_values(rewriter, switch.op)?.into_iter().zip(cases) {
        if ruled_out.insert(value.clone()) && edge != default {
            kept_values.push(value);
            kept_edges.push(edge.clone());
        }
    }
    ensure(kept_values.len() < cases.len())?;

    if kept_values.is_empty() {
        jump(rewriter, switch.op, default);
        return Some(());
    }

    let ty = rewriter.attr(switch.op, Switch::CASE_VALUES)?.ty()?.with_dims(&[kept_values.len() as i64]);
    rewriter.set_attr(switch.op, Switch::CASE_VALUES, Attr::dense(Dense::new(ty, kept_values)));
    rewriter.set_edges(switch.op, &kept_edges);
    Some(())
}
