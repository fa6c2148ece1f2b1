//! Two `scf.if`s that become one.

use super::{does_nothing, move_body, terminator};
use crate::arith::fold::complemented;
use crate::support::rewriting::ensure;
use ir::{Block, Position, Region, Traits, Type, Value, ValueDef};
use ods::Ir;
use ops::TypedOp;
use ops::arith::{Andi, Select};
use ops::scf::{If, Yield};
use transforms::Rewriter;

/// Each merge goes over the results that the first `scf.if` has gathered, so a long run is merged in several.
const MERGED_RESULTS: usize = 64;

/// `if c { A }; if c { B }` → `if c { A; B }`, also if one condition is the negation of the other
pub fn merge_adjacent(rewriter: &mut Rewriter, second: If) -> Option<()> {
    let first = If::cast(rewriter, rewriter.previous(second.op)?)?;
    ensure(rewriter.may_rewrite(first.op) && first.results(rewriter).len() < MERGED_RESULTS)?;

    let first_condition = first.condition(rewriter);
    let second_condition = second.condition(rewriter);
    let negates = |value, other| complemented(&rewriter.folder(), value) == Some(other);
    let is_opposite = negates(first_condition, second_condition) || negates(second_condition, first_condition);
    ensure(first_condition == second_condition || is_opposite)?;

    // An op that we cannot read may use the first one's results, and its text would still name them.
    let has_unread_op = rewriter.walk(second.op).any(|inner| rewriter.has(inner, Traits::OPAQUE));
    ensure(first.results(rewriter).is_empty() || !has_unread_op)?;

    let targets = [first.then_region(rewriter), first.else_region(rewriter)];
    let mut sources = [second.then_region(rewriter), second.else_region(rewriter)];
    if is_opposite {
        sources.reverse();
    }
    for (target, source) in targets.into_iter().zip(sources) {
        if let Some(source) = rewriter.entry(source) {
            append_branch(rewriter, first, target, source)?;
        }
    }

    let types = rewriter.result_types(second.op);
    let results: Vec<Value> =
        rewriter.modify(first.op, |ir| types.iter().map(|&ty| ir.add_result(first.op, ty)).collect());
    rewriter.replace(second.op, &results);
    Some(())
}

/// Moves the ops of `source` to the end of a region of `branch`, which then also yields what they yield.
fn append_branch(rewriter: &mut Rewriter, branch: If, region: Region, source: Block) -> Option<()> {
    if rewriter.entry(region).is_none() {
        rewriter.modify(branch.op, |ir| add_empty_block(ir, region));
    }
    let target_yield = terminator(rewriter, region)?;
    let source_yield = rewriter.last_op(source)?;

    // Inside the op, its results are the values that it is about to yield.
    let results = branch.results(rewriter).to_vec();
    let mut yielded = rewriter.operands(target_yield).to_vec();
    for (&result, &value) in results.iter().zip(&yielded) {
        rewriter.replace_uses_in(source, result, |_| Some(value));
    }

    move_body(rewriter, source, Position::Before(target_yield));
    yielded.extend(rewriter.operands(source_yield));
    rewriter.set_operands(target_yield, &yielded);
    Some(())
}

fn add_empty_block(ir: &mut Ir, region: Region) {
    let block = ir.new_block(&[]);
    let terminator = ir.create(Yield::build(&[]));

    ir.insert(terminator, Position::End(block));
    ir.append_block(region, block);
}

/// `if a { if b { A } }` → `if a & b { A }`
pub fn merge_nested(rewriter: &mut Rewriter, outer: If) -> Option<()> {
    let outer_block = rewriter.entry(outer.then_region(rewriter))?;
    let inner = If::cast(rewriter, rewriter.first_op(outer_block)?)?;
    let inner_block = rewriter.entry(inner.then_region(rewriter))?;

    let outer_yield = rewriter.last_op(outer_block)?;
    ensure(rewriter.next(inner.op) == Some(outer_yield))?;
    ensure(does_nothing(rewriter, outer.else_region(rewriter)) && does_nothing(rewriter, inner.else_region(rewriter)))?;

    // A result that does not come from the inner op depends on the outer condition alone, and becomes a selection.
    let outer_condition = outer.condition(rewriter);
    let mut selections = Vec::new();
    for (index, &value) in rewriter.operands(outer_yield).iter().enumerate() {
        let otherwise = else_value(rewriter, outer, index)?;

        if let ValueDef::Result(owner, inner_index) = rewriter.value_def(value)
            && owner == inner.op
        {
            ensure(else_value(rewriter, inner, inner_index as usize)? == otherwise)?;
        } else {
            let select = Select::build(outer_condition, value, otherwise, rewriter.ty(value));
            selections.push((outer.results(rewriter)[index], select));
        }
    }

    let both = rewriter.insert_value(Andi::build(outer_condition, inner.condition(rewriter), Type::i1()));
    for (result, select) in selections {
        let chosen = rewriter.insert_value(select);
        rewriter.replace_uses(result, chosen);
    }

    rewriter.set_operands(outer.op, &[both]);
    rewriter.replace_by_block(inner.op, inner_block, &[]);
    Some(())
}

/// What the result at `index` is if the condition does not hold.
fn else_value(ir: &Ir, branch: If, index: usize) -> Option<Value> {
    Some(ir.operand(terminator(ir, branch.else_region(ir))?, index))
}
