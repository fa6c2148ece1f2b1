//! Places deallocations, for one buffer or for all.

mod emit;

use dialects::prelude::*;
use transforms::Rewriter;
use transforms::buffers::place::{Calls, Graph};

pub fn register(registry: &mut Registry) {
    let allocations = "memref.alloc memref.realloc bufferization.clone func.call";
    registry.rewrites.assists.add(allocations, "Place the deallocation of this buffer", place_for_op);
    registry.rewrites.passes.add("buffer-deallocation", "Free each buffer right after its last use", place_all);
}

fn place_all(r: &mut Rewriter, root: Op) {
    let functions: Vec<Op> = r.walk(root).filter(|&op| r.has(op, Traits::FUNCTION)).collect();
    let calls = Calls::new(r, &functions, !crate::is_from_2020(r));
    functions.into_iter().for_each(|function| place(r, function, &calls, None));
}

fn place_for_op(r: &mut Rewriter, op: Op) -> Option<()> {
    let buffers: Vec<Value> = r.results(op).iter().copied().filter(|&result| r.ty(result).is_memref()).collect();
    let (function, changes) = (r.buffers().function_of(op).filter(|_| !buffers.is_empty())?, r.changes);
    place(r, function, &Calls::new(r, &[function], false), Some(&buffers));
    (r.changes > changes).then_some(())
}

fn place(r: &mut Rewriter, function: Op, calls: &Calls, only: Option<&[Value]>) {
    let graph = Graph::new(r.buffers(), function, calls);
    let group = only.map(|buffers| buffers.iter().flat_map(|&buffer| graph.group(buffer)).collect());
    let left = graph.left_alone().filter(|(buffer, _)| only.is_none_or(|only| only.contains(buffer)));
    let remark =
        |(buffer, why)| Some((r.owner(buffer)?, format!("{} is left alone: {why}", r.buffers().spelt(buffer))));
    let mut remarks: Vec<_> = left.filter_map(remark).collect();
    // In 2020 there was no op for the copy, and a function could return what it was given.
    for Use { op, index } in if crate::is_from_2020(r) { Vec::new() } else { graph.copies(group.as_ref()) } {
        r.position = Position::Before(op);
        let returned = r.operand(op, index as usize);
        let copy = r.value("bufferization.clone", &[returned], r.ty(returned), &[]);
        r.detached().set_value_name(copy, Some(ValueName::new("copy")));
        r.set_operand(op, index as usize, copy);
    }
    let graph = Graph::new(r.buffers(), function, calls);
    let allocations = group.unwrap_or_else(|| graph.allocations().collect());
    match (!allocations.is_empty()).then(|| graph.plan(&allocations)) {
        Some(Ok(plan)) => emit::carry_out(r, &plan),
        Some(Err(why)) => {
            let name = r.symbol_name(function).map_or(String::new(), |name| Identifier(&name).to_string());
            remarks.push((function, format!("the buffers of `@{name}` are left alone: {why}")));
        }
        None => {}
    }
    r.remarks.extend(remarks);
}
