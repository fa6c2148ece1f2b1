//! The patterns of `cf`.

use crate::support::rewriting::*;
use analysis::branch::{BranchInterface, Edge};

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    registry.hooks.branches.add("cf.br", BranchInterface { own_operands: 0, set_lengths: |_, _, _| {} });
    let set_lengths = |ir: &mut Ir, op, lengths: &[i64]| {
        ir.set_attr(op, ods::OPERAND_SEGMENTS, Attr::i32_array(&[1, lengths[0], lengths[1..].iter().sum()]));
        if ir.is(op, "cf.switch") {
            ir.set_attr(op, "case_operand_segments", Attr::i32_array(&lengths[1..]));
        }
    };
    registry.hooks.branches.add("cf.cond_br cf.switch", BranchInterface { own_operands: 1, set_lengths });

    patterns.add("cf.assert", "Remove the assertion that always holds", |r, op| {
        r.folder().int(r.operand(op, 0))?.is_one().then(|| r.erase(op))
    });
    patterns.add("cf.br", "Merge the block with its only predecessor", merge_successor);
    patterns.add("cf.cond_br cf.switch", "Jump to the successor that is always taken", |r, op| {
        let taken = taken_edge(r, op)?;
        jump(r, op, &r.edges(op)?[taken])
    });
    patterns.add("cf.br cf.cond_br cf.switch", "Skip blocks that only branch on", |r, op| {
        let old = r.edges(op)?;
        let new: Vec<Edge> = old.iter().map(|edge| forwarded(r, op, edge).unwrap_or_else(|| edge.clone())).collect();
        (new != old).then(|| r.set_edges(op, &new))
    });
    patterns.add("cf.cond_br", "Select the values for the one successor", same_successor);
    patterns.add("cf.cond_br", "Use the known condition in the successors", propagate_condition);
    patterns.add("cf.switch", "Remove cases that add nothing", drop_cases);
}

/// Replaces a terminator by a `cf.br`.
pub fn jump(r: &mut Rewriter, op: Op, edge: &Edge) -> Option<()> {
    r.position = Position::Before(op);
    let mut state = OpState::new(ods::built_in().op_kind("cf.br"));
    (state.operands, state.successors) = (edge.values[..].into(), [edge.target][..].into());
    r.insert(state);
    r.erase(op);
    Some(())
}

/// The branch that is the only way into the op's block.
fn sole_entrance(ir: &Ir, op: Op) -> Option<Op> {
    let &[branch] = ir.incoming(ir.block_of(op)?) else { return None };
    (branch != op).then_some(branch)
}

fn merge_successor(r: &mut Rewriter, op: Op) -> Option<()> {
    let (target, values) = (r.successors(op)[0], r.operands(op).to_vec());
    ensure(r.incoming(target) == [op] && r.block_of(op) != Some(target))?;
    // A chain merges from its start, so that each op moves once.
    ensure(!sole_entrance(r, op).is_some_and(|earlier| r.is(earlier, "cf.br")))?;
    r.inline_block(target, &values);
    r.erase(op);
    Some(())
}

/// Where an edge leads in the end if its target holds nothing but a `cf.br`.
fn forwarded(r: &Rewriter, op: Op, edge: &Edge) -> Option<Edge> {
    let only_branch = |block: Block| r.first_op(block).filter(|&first| r.is(first, "cf.br"));
    let branch = only_branch(edge.target).filter(|&branch| branch != op)?;
    let args = r.args(edge.target);
    ensure(args.iter().all(|&arg| r.users(arg).all(|user| user == branch)))?;
    // Blocks that branch in a circle have no end to skip to. A long chain is left to merge first.
    let mut chain = std::iter::successors(Some(edge.target), |&block| Some(r.successors(only_branch(block)?)[0]));
    ensure(chain.nth(limits::REWRITES_PER_OP / 2).is_none())?;
    let passed = |&value: &Value| match r.value_def(value) {
        ValueDef::Argument(block, index) if block == edge.target => edge.values[index as usize],
        _ => value,
    };
    Some(Edge { target: r.successors(branch)[0], values: r.operands(branch).iter().map(passed).collect() })
}

/// The values that lead to the second and later successors of a `cf.switch`.
fn case_values(ir: &Ir, op: Op) -> Option<Vec<Scalar>> {
    ir.attr(op, "case_values").map_or(Some(Vec::new()), |values| Some(values.as_dense()?.elements()?.collect()))
}

/// The earlier branch of the same kind and on the same value, and which of its edges leads to `op`.
fn earlier_test(ir: &Ir, op: Op) -> Option<(Op, usize)> {
    let earlier = sole_entrance(ir, op).filter(|&earlier| ir.is(earlier, ir.name(op)))?;
    ensure(ir.operand(earlier, 0) == ir.operand(op, 0))?;
    Some((earlier, ir.successors(earlier).iter().position(|&block| ir.block_of(op) == Some(block))?))
}

fn taken_edge(r: &Rewriter, op: Op) -> Option<usize> {
    let known = r.folder().int(r.operand(op, 0));
    if r.is(op, "cf.cond_br") {
        let is_dead_end =
            |index: usize| r.first_op(r.successors(op)[index]).is_some_and(|op| r.is(op, "ub.unreachable"));
        let only_way = || (0..2).find(|&index| is_dead_end(1 - index));
        return known
            .map(|flag| usize::from(flag.is_zero()))
            .or_else(|| Some(earlier_test(r, op)?.1))
            .or_else(only_way);
    }
    if r.successors(op).len() == 1 {
        return Some(0);
    }
    let flag = known.map(Scalar::Int).or_else(|| {
        let (earlier, edge) = earlier_test(r, op)?;
        r.attr(earlier, "case_values")?.as_dense()?.get(edge.checked_sub(1)?)
    })?;
    Some(case_values(r, op)?.iter().position(|value| *value == flag).map_or(0, |index| index + 1))
}

fn same_successor(r: &mut Rewriter, op: Op) -> Option<()> {
    let [yes, no] = &r.edges(op)?[..] else { return None };
    ensure(yes.target == no.target && (yes.values == no.values || r.incoming(yes.target).len() == 2))?;
    let condition = r.operand(op, 0);
    let choose =
        |(&a, &b): (&Value, &Value)| if a == b { a } else { r.value("arith.select", &[condition, a, b], r.ty(a), &[]) };
    let values = yes.values.iter().zip(&no.values).map(choose).collect();
    jump(r, op, &Edge { target: yes.target, values })
}

fn propagate_condition(r: &mut Rewriter, op: Op) -> Option<()> {
    let condition = Some(r.operand(op, 0)).filter(|&condition| literal(r, condition).is_none())?;
    (0..2).find_map(|index| {
        let block = r.successors(op)[index];
        ensure(r.incoming(block).len() == 1 && r.value_block(condition) != Some(block))?;
        r.replace_uses_in(block, condition, |r| r.number(Type::i1(), (index == 0).into()))
    })
}

/// Drops the cases that go where the default goes, and those that an earlier switch has ruled out.
fn drop_cases(r: &mut Rewriter, op: Op) -> Option<()> {
    let (mut edges, values) = (r.edges(op)?, case_values(r, op)?);
    let ruled_out: rustc_hash::FxHashSet<Scalar> = match earlier_test(r, op) {
        Some((earlier, 0)) => case_values(r, earlier)?.into_iter().collect(),
        _ => Default::default(),
    };
    // Of cases with one value, the first decides.
    let mut seen = ruled_out;
    let cases = values.iter().cloned().zip(edges.split_off(1));
    let (kept, targets): (Vec<_>, Vec<_>) =
        cases.filter(|(value, edge)| seen.insert(value.clone()) && *edge != edges[0]).unzip();
    ensure(kept.len() < values.len())?;
    if kept.is_empty() {
        return jump(r, op, &edges[0]);
    }
    let ty = r.attr(op, "case_values")?.ty()?.with_dims(&[kept.len() as i64]);
    edges.extend(targets);
    r.set_attr(op, "case_values", Attr::dense(Dense::new(ty, kept)));
    r.set_edges(op, &edges);
    Some(())
}
