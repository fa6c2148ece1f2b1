//! Which values an op only hands on: to its results, or to the arguments of its regions or successors.

use crate::{Hooks, OpTable};
use ir::{Op, Value, ValueDef};
use ods::Ir;

/// At run time `target` is always one of `sources`.
pub struct Flow {
    pub target: Value,
    pub sources: Vec<Value>,
}

pub type Flows = OpTable<fn(&Ir, Op) -> Option<Vec<Flow>>>;

/// Each target takes the value at its own position in each list. `None` if a list is too short.
pub fn positional(targets: &[Value], lists: &[&[Value]]) -> Option<Vec<Flow>> {
    let flow = |(index, &target)| {
        Some(Flow {
            target,
            sources: lists.iter().map(|list| list.get::<usize>(index).copied()).collect::<Option<_>>()?,
        })
    };
    targets.iter().enumerate().map(flow).collect()
}

/// The operands of the terminator of the op's region at `index`, if that is one block that we can read.
pub fn yielded(ir: &Ir, op: Op, index: usize) -> Option<&[Value]> {
    let [block] = ir.blocks(*ir.regions(op).get(index)?) else { return None };
    ir.last_op(*block).filter(|&last| ir.has(last, ir::Traits::TERMINATOR)).map(|last| ir.operands(last))
}

/// For an op whose results are what one of its regions yields.
pub fn from_every_region(ir: &Ir, op: Op) -> Option<Vec<Flow>> {
    let lists: Vec<_> = (0..ir.regions(op).len()).map(|index| yielded(ir, op, index)).collect::<Option<_>>()?;
    positional(ir.results(op), &lists)
}

/// For a loop whose body takes its variable, then the values that it carries.
pub fn of_loop(ir: &Ir, op: Op, inits: &[Value]) -> Option<Vec<Flow>> {
    let (carried, lists) = (ir.args(ir.body(op, 0)?).get(1..)?, [inits, yielded(ir, op, 0)?]);
    Some(positional(carried, &lists)?.into_iter().chain(positional(ir.results(op), &lists)?).collect())
}

pub fn flows(ir: &Ir, hooks: &Hooks, op: Op) -> Option<Vec<Flow>> {
    hooks.flows.get(ir, op).first()?(ir, op)
}

/// The values that `target` is always one of, if it is only handed on.
pub fn sources(ir: &Ir, hooks: &Hooks, target: Value) -> Option<Vec<Value>> {
    match ir.value_def(target) {
        ValueDef::Argument(block, index) if !ir.incoming(block).is_empty() => {
            let mut sources = Vec::new();
            for &branch in ir.incoming(block) {
                let operands_for = hooks.verifiers.successor_operands.get(ir, branch).first()?;
                for (edge, _) in ir.successors(branch).iter().enumerate().filter(|(_, successor)| **successor == block)
                {
                    sources.push(*ir.operands(branch).get(operands_for(ir, branch, edge)?.nth(index as usize)?)?);
                }
            }
            Some(sources)
        }
        _ => {
            flows(ir, hooks, ir.owner(target)?)?.into_iter().find(|flow| flow.target == target).map(|flow| flow.sources)
        }
    }
}
