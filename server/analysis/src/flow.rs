//! Which values an op only hands on: to its results, or to the arguments of its regions or successors.

use crate::{Hooks, OpTable};
use ir::{Block, Op, Traits, Value, ValueDef};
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

/// The terminators through which control leaves a function.
pub fn exits(ir: &Ir, function: Op) -> impl Iterator<Item = Op> {
    let terminators = ir.blocks_in(function).filter_map(|block| ir.last_op(block));
    terminators.filter(|&terminator| ir.successors(terminator).is_empty())
}

pub fn flows(ir: &Ir, hooks: &Hooks, op: Op) -> Option<Vec<Flow>> {
    hooks.flows.get(ir, op).first()?(ir, op)
}

/// The values that `target` is always one of, if it is only handed on.
pub fn sources(ir: &Ir, hooks: &Hooks, target: Value) -> Option<Vec<Value>> {
    if let ValueDef::Argument(block, index) = ir.value_def(target)
        && !ir.incoming(block).is_empty()
    {
        return passed_by_branches(ir, hooks, block, index as usize);
    }

    let flow = flows(ir, hooks, ir.owner(target)?)?.into_iter().find(|flow| flow.target == target)?;
    Some(flow.sources)
}

/// What each edge into the block passes for its argument at `index`.
fn passed_by_branches(ir: &Ir, hooks: &Hooks, block: Block, index: usize) -> Option<Vec<Value>> {
    let mut sources = Vec::new();

    for &branch in ir.incoming(block) {
        let operands_for = hooks.verifiers.successor_operands.get(ir, branch).first()?;

        for (edge, &successor) in ir.successors(branch).iter().enumerate() {
            if successor == block {
                let position = operands_for(ir, branch, edge)?.nth(index)?;
                sources.push(*ir.operands(branch).get(position)?);
            }
        }
    }
    Some(sources)
}
