//! `scf.if`, `scf.index_switch` and `scf.execute_region`.

use super::{is_bare, move_body, terminator};
use crate::arith::fold::identities::complemented;
use crate::cf::canonicalize::jump;
use crate::support::rewriting::*;
use transforms::{Edge, Patterns};

/// Each merge goes over the results that the first `scf.if` has gathered, so a long run is merged in several.
const MERGED_RESULTS: usize = 64;

pub fn register(patterns: &mut Patterns) {
    patterns.add("scf.if", "Swap the branches instead of negating the condition", |r, op| {
        let (yes, no) = (r.body(op, 0)?, r.body(op, 1)?);
        let condition = complemented(&r.folder(), r.operand(op, 0))?;
        r.modify(op, |ir| {
            ir.set_operand(op, 0, condition);
            ir.set_blocks(ir.regions(op)[0], &[no]);
            ir.set_blocks(ir.regions(op)[1], &[yes]);
        });
        Some(())
    });
    patterns.add("scf.if", "Keep only the branch that is taken", |r, op| {
        let taken = usize::from(r.folder().int(r.operand(op, 0))?.is_zero());
        match r.body(op, taken) {
            Some(block) => r.replace_by_block(op, block, &[]),
            None => r.erase(op),
        }
        Some(())
    });
    patterns.add("scf.if", "Merge with the `scf.if` before it", merge_adjacent);
    patterns.add("scf.if", "Merge with the `scf.if` inside it", merge_nested);
    patterns.add("scf.if", "Use the known condition in the branches", |r, op| {
        let condition = Some(r.operand(op, 0)).filter(|&condition| r.uses(condition).len() > 1)?;
        let mut replace =
            |index| r.replace_uses_in(r.body(op, index)?, condition, |r| r.number(Type::i1(), (index == 0).into()));
        replace(0).or(replace(1))
    });
    patterns.add("scf.if", "Select between values from outside", select_results);
    patterns.add("scf.if", "Remove the empty else branch", |r, op| {
        let block = r.body(op, 1).filter(|&block| is_bare(r, block) && r.results(op).is_empty())?;
        r.modify(op, |ir| {
            ir.set_blocks(ir.regions(op)[1], &[]);
            ir.erase_block(block);
        });
        Some(())
    });
    patterns.add("scf.index_switch", "Keep only the case that is taken", |r, op| {
        let value = r.folder().index(r.operand(op, 0))?;
        let taken = r.ints_attr(op, "cases")?.iter().position(|&case| case == value).map_or(0, |index| index + 1);
        r.replace_by_block(op, r.body(op, taken)?, &[]);
        Some(())
    });
    patterns.add("scf.execute_region", "Inline the region", inline_region);
}

fn select_results(r: &mut Rewriter, op: Op) -> Option<()> {
    let (condition, yes, no) = (r.operand(op, 0), terminator(r, op, 0)?, terminator(r, op, 1)?);
    let changes = r.changes;
    for index in 0..r.results(op).len() {
        let (result, a, b) = (r.results(op)[index], r.operand(yes, index), r.operand(no, index));
        if r.is_unused(result) || r.is_defined_inside(a, op) || r.is_defined_inside(b, op) {
            continue;
        }
        let chosen = if a == b { a } else { r.value("arith.select", &[condition, a, b], r.ty(a), &[]) };
        r.replace_uses(result, chosen);
    }
    ensure(r.changes > changes)
}

/// Gives an `scf.if` without results an else branch, if it has none.
fn branch(r: &mut Rewriter, op: Op, index: usize) -> Block {
    r.body(op, index).unwrap_or_else(|| {
        r.modify(op, |ir| {
            let (block, end) = (ir.new_block(&[]), ir.create(OpState::new(ods::built_in().op_kind("scf.yield"))));
            ir.insert(end, Position::End(block));
            ir.append_block(ir.regions(op)[index], block);
            block
        })
    })
}

fn merge_adjacent(r: &mut Rewriter, op: Op) -> Option<()> {
    let first = r.previous(op).filter(|&first| r.is(first, "scf.if") && r.may_rewrite(first))?;
    ensure(r.results(first).len() < MERGED_RESULTS)?;
    let (a, b) = (r.operand(first, 0), r.operand(op, 0));
    let is_opposite = complemented(&r.folder(), a) == Some(b) || complemented(&r.folder(), b) == Some(a);
    ensure(a == b || is_opposite)?;
    let is_unread = |user: Op| r.has(user, Traits::OPAQUE);
    ensure(r.results(first).is_empty() || !r.walk(op).any(is_unread))?;
    for index in 0..2 {
        let Some(source) = r.body(op, index ^ usize::from(is_opposite)) else { continue };
        let target = branch(r, first, index);
        let (end, source_end) = (r.last_op(target)?, r.last_op(source)?);
        for (result, value) in r.results(first).to_vec().into_iter().zip(r.operands(end).to_vec()) {
            r.replace_uses_in(source, result, |_| Some(value));
        }
        move_body(r, source, Position::Before(end));
        r.set_operands(end, &[r.operands(end), r.operands(source_end)].concat());
    }
    let types = r.result_types(op);
    let results: Vec<Value> = r.modify(first, |ir| types.iter().map(|&ty| ir.add_result(first, ty)).collect());
    r.replace(op, &results);
    Some(())
}

fn merge_nested(r: &mut Rewriter, op: Op) -> Option<()> {
    let (block, end) = (r.body(op, 0)?, terminator(r, op, 0)?);
    let inner = r.first_op(block).filter(|&inner| r.is(inner, "scf.if") && r.next(inner) == Some(end))?;
    ensure([op, inner].iter().all(|&op| r.body(op, 1).is_none_or(|block| is_bare(r, block))))?;
    let otherwise = |op: Op, index: usize| Some(r.operand(terminator(r, op, 1)?, index));
    let mut selected = Vec::new();
    for (index, &value) in r.operands(end).iter().enumerate() {
        match r.value_def(value) {
            ValueDef::Result(owner, at) if owner == inner => {
                ensure(otherwise(inner, at as usize) == otherwise(op, index))?
            }
            _ => selected.push((r.results(op)[index], value, otherwise(op, index)?)),
        }
    }
    let (outer_test, inner_test) = (r.operand(op, 0), r.operand(inner, 0));
    let both = r.value("arith.andi", &[outer_test, inner_test], Type::i1(), &[]);
    for (result, yes, no) in selected {
        let chosen = r.value("arith.select", &[outer_test, yes, no], r.ty(yes), &[]);
        r.replace_uses(result, chosen);
    }
    r.set_operand(op, 0, both);
    r.replace_by_block(inner, r.body(inner, 0)?, &[]);
    Some(())
}

fn inline_region(r: &mut Rewriter, op: Op) -> Option<()> {
    let (region, entry) = (r.regions(op)[0], r.body(op, 0).filter(|_| r.attr(op, "no_inline").is_none())?);
    let blocks = r.blocks(region).to_vec();
    let ends: Vec<Op> = blocks.iter().filter_map(|&block| r.last_op(block)).collect();
    ensure(ends.iter().all(|&end| r.is(end, "scf.yield") || blocks.len() > 1 && !r.successors(end).is_empty()))?;
    if blocks.len() == 1 {
        r.replace_by_block(op, entry, &[]);
        return Some(());
    }
    let (parent, outer, here) = (r.parent(op)?, r.region_of(op)?, r.block_of(op)?);
    ensure(r.is(parent, "func.func") || r.is(parent, "scf.execute_region"))?;
    let types = r.result_types(op);
    let rest = r.detached().new_block(&types);
    let mut all = r.blocks(outer).to_vec();
    let at = all.iter().position(|&block| block == here)? + 1;
    all.splice(at..at, blocks.iter().copied().chain([rest]));
    r.modify(parent, |ir| {
        ir.set_blocks(region, &[]);
        ir.set_blocks(outer, &all);
        blocks.iter().for_each(|&block| ir.set_block_name(block, None));
    });
    r.position = Position::End(rest);
    while let Some(next) = r.next(op) {
        r.place(next);
    }
    for end in ends {
        if r.is(end, "scf.yield") {
            jump(r, end, &Edge { target: rest, values: r.operands(end).to_vec() });
        }
    }
    r.results(op).to_vec().into_iter().zip(r.args(rest).to_vec()).for_each(|(old, new)| r.replace_uses(old, new));
    jump(r, op, &Edge { target: entry, values: Vec::new() })
}
