//! Places deallocations, for one buffer or for all.

mod emit;

use dialects::Registry;
use ir::{Identifier, Op, Position, Traits, Use, Value, ValueName};
use ops::{bufferization, func, memref};
use transforms::Rewriter;
use transforms::buffers::place::{Calls, Graph};

const ALLOCATIONS: [&str; 4] =
    [memref::Alloc::NAME, memref::Realloc::NAME, bufferization::Clone::NAME, func::Call::NAME];

pub fn register(registry: &mut Registry) {
    registry.rewrites.assists.add(ALLOCATIONS, crate::PLACE_DEALLOCATION, place_for_op);
    registry.rewrites.passes.add("buffer-deallocation", "Free each buffer right after its last use", place_all);
}

fn place_all(rewriter: &mut Rewriter, root: Op) {
    let functions: Vec<Op> = rewriter.walk(root).filter(|&op| rewriter.has(op, Traits::FUNCTION)).collect();
    let calls = Calls::new(rewriter, &functions, !rewriter.is_in_older_spelling);

    for function in functions {
        place(rewriter, function, &calls, None);
    }
}

fn place_for_op(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let function = rewriter.buffers().function_of(op)?;
    let buffers: Vec<Value> =
        rewriter.results(op).iter().copied().filter(|&result| rewriter.ty(result).is_memref()).collect();
    if buffers.is_empty() {
        return None;
    }

    let changes = rewriter.changes;
    let calls = Calls::new(rewriter, &[function], false);
    place(rewriter, function, &calls, Some(&buffers));
    (rewriter.changes > changes).then_some(())
}

/// With `only`, for those buffers and the ones that may be the same memory.
fn place(rewriter: &mut Rewriter, function: Op, calls: &Calls, only: Option<&[Value]>) {
    let graph = Graph::new(rewriter.buffers(), function, calls);
    let group = only.map(|buffers| buffers.iter().flat_map(|&buffer| graph.group(buffer)).collect());
    let mut remarks = remarks_on_left_alone(rewriter, &graph, only);

    // In 2020 there was no op for the copy, and a function could return what it was given.
    if !rewriter.is_in_older_spelling {
        for returned in graph.copies(group.as_ref()) {
            return_copy(rewriter, returned);
        }
    }

    // The copies are new allocations.
    let graph = Graph::new(rewriter.buffers(), function, calls);
    let allocations = group.unwrap_or_else(|| graph.allocations().collect());
    if !allocations.is_empty() {
        match graph.plan(&allocations) {
            Ok(plan) => emit::carry_out(rewriter, &plan),
            Err(reason) => {
                let name = rewriter.symbol_name(function).map_or(String::new(), |name| Identifier(&name).to_string());
                remarks.push((function, format!("the buffers of `@{name}` are left alone: {reason}")));
            }
        }
    }

    rewriter.remarks.extend(remarks);
}

fn remarks_on_left_alone(rewriter: &Rewriter, graph: &Graph, only: Option<&[Value]>) -> Vec<(Op, String)> {
    let mut remarks = Vec::new();

    for (buffer, reason) in graph.left_alone() {
        if only.is_none_or(|only| only.contains(&buffer))
            && let Some(owner) = rewriter.owner(buffer)
        {
            remarks.push((owner, format!("{} is left alone: {reason}", rewriter.buffers().spelt(buffer))));
        }
    }
    remarks
}

/// Lets a return pass a copy, which the caller will own, in the place of one of its operands.
fn return_copy(rewriter: &mut Rewriter, Use { op, index }: Use) {
    let buffer = rewriter.operand(op, index as usize);

    rewriter.position = Position::Before(op);
    let copy = rewriter.insert_value(bufferization::Clone::build(buffer, rewriter.ty(buffer)));
    rewriter.detached().set_value_name(copy, Some(ValueName::new("copy")));
    rewriter.set_operand(op, index as usize, copy);
}
