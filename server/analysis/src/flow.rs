//! Which values an op only hands on: to its results, or to the arguments of its regions or successors.

use crate::{Hooks, OpTable};
use ir::{Block, Op, Traits, Use, Value, ValueDef};
use ods::Ir;

/// At run time `target` is always one of `sources`.
pub struct Flow {
    pub target: Value,
    pub sources: Vec<Value>,
}

pub type Flows = OpTable<fn(&Ir, Op) -> Option<Vec<Flow>>>;

/// Each target takes the value at its own position in each list. `None` if a list is too short.
pub fn positional(targets: &[Value], lists: &[&[Value]]) -> Option<Vec<Flow>> {
    let mut flows = Vec::new();

    for (index, &target) in targets.iter().enumerate() {
        let sources = lists.iter().map(|list| list.get(index).copied()).collect::<Option<_>>()?;
        flows.push(Flow { target, sources });
    }
    Some(flows)
}

/// The operands of the terminator of the op's region at `index`, if that is one block that we can read.
pub fn yielded(ir: &Ir, op: Op, index: usize) -> Option<&[Value]> {
    let &[block] = ir.blocks(*ir.regions(op).get(index)?) else { return None };
    let last = ir.last_op(block)?;

    ir.has(last, Traits::TERMINATOR).then(|| ir.operands(last))
}

/// For an op whose results are what one of its regions yields.
pub fn from_every_region(ir: &Ir, op: Op) -> Option<Vec<Flow>> {
    let lists: Vec<_> = (0..ir.regions(op).len()).map(|index| yielded(ir, op, index)).collect::<Option<_>>()?;
    positional(ir.results(op), &lists)
}

/// For a loop whose body takes its variable, then the values that it carries.
pub fn of_loop(ir: &Ir, op: Op, inits: &[Value]) -> Option<Vec<Flow>> {
    let carried = ir.args(ir.body(op, 0)?).get(1..)?;
    let sources = [inits, yielded(ir, op, 0)?];

    let mut flows = positional(carried, &sources)?;
    flows.extend(positional(ir.results(op), &sources)?);
    Some(flows)
}

/// The terminators through which control leaves the regions of an op, such as a function.
pub fn exits(ir: &Ir, op: Op) -> impl Iterator<Item = Op> {
    let terminators = ir.blocks_in(op).filter_map(|block| ir.last_op(block));
    terminators.filter(|&terminator| ir.successors(terminator).is_empty())
}

pub fn flows(ir: &Ir, hooks: &Hooks, op: Op) -> Option<Vec<Flow>> {
    hooks.flows.get(ir, op).first()?(ir, op)
}

/// The values that `target` is always one of, if it is only handed on.
pub fn sources(ir: &Ir, hooks: &Hooks, target: Value) -> Option<Vec<Value>> {
    if let Some((block, index)) = as_branch_target(ir, target) {
        let handovers = passed_by_branches(ir, hooks, block, index)?;
        return Some(handovers.iter().map(|handover| handover.value(ir)).collect());
    }

    let flow = flows(ir, hooks, ir.owner(target)?)?.into_iter().find(|flow| flow.target == target)?;
    Some(flow.sources)
}

/// An operand that becomes a block's argument or an op's result.
#[derive(Clone, Copy)]
pub struct Handover {
    pub operand: Use,
    /// For a branch, the index of the successor.
    pub edge: Option<usize>,
}

impl Handover {
    pub fn value(&self, ir: &Ir) -> Value {
        ir.operand(self.operand.op, self.operand.index as usize)
    }
}

/// Where the `sources` of `target` are handed on. The order depends only on the text.
pub fn handovers(ir: &Ir, hooks: &Hooks, target: Value) -> Option<Vec<Handover>> {
    if let Some((block, index)) = as_branch_target(ir, target) {
        return passed_by_branches(ir, hooks, block, index);
    }

    // An op or a terminator lists its own operands first, so the lists are aligned at their ends.
    let from_end = match ir.value_def(target) {
        ValueDef::Result(op, index) => ir.results(op).len() - index as usize,
        ValueDef::Argument(block, index) => ir.args(block).len() - index as usize,
        ValueDef::StandIn(_) | ValueDef::Erased => return None,
    };
    let aligned = |op: Op| {
        let index = ir.operands(op).len().checked_sub(from_end)? as u32;
        Some(Handover { operand: Use { op, index }, edge: None })
    };

    let owner = ir.owner(target)?;
    let sources = sources(ir, hooks, target)?;
    let candidates = std::iter::once(owner).chain(exits(ir, owner)).filter_map(aligned);
    let handovers: Vec<Handover> = candidates.filter(|handover| sources.contains(&handover.value(ir))).collect();

    let is_found = |&source: &Value| handovers.iter().any(|handover| handover.value(ir) == source);
    sources.iter().all(is_found).then_some(handovers)
}

/// The block and the position of an argument that branches pass.
fn as_branch_target(ir: &Ir, value: Value) -> Option<(Block, usize)> {
    let ValueDef::Argument(block, index) = ir.value_def(value) else { return None };
    (!ir.incoming(block).is_empty()).then_some((block, index as usize))
}

/// Each once, in an order that does not depend on the edits that led to the text.
pub fn branches_into(ir: &Ir, block: Block) -> Vec<Op> {
    let label = |branch: Op| Some(ir.block_name(ir.block_of(branch)?)?.as_str());

    let mut branches = ir.incoming(block).to_vec();
    branches.sort_by_key(|&branch| (label(branch), branch));
    branches.dedup();
    branches
}

/// What each edge into the block passes for its argument at `index`.
fn passed_by_branches(ir: &Ir, hooks: &Hooks, block: Block, index: usize) -> Option<Vec<Handover>> {
    let mut handovers = Vec::new();

    for branch in branches_into(ir, block) {
        let operands_for = hooks.verifiers.successor_operands.get(ir, branch).first()?;

        for (edge, &successor) in ir.successors(branch).iter().enumerate() {
            if successor == block {
                let position = operands_for(ir, branch, edge)?.nth(index)?;
                ir.operands(branch).get(position)?;
                handovers.push(Handover { operand: Use { op: branch, index: position as u32 }, edge: Some(edge) });
            }
        }
    }
    Some(handovers)
}
