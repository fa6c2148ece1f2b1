//! Runs the ops that stand between tensors and buffers.

use crate::Registry;
use crate::support::execution::{do_nothing, sizes, tensor_of};
use crate::tensor::execute::empty;
use analysis::execution::{Buffer, Datum, Machine, Run, Storage};
use ir::{Attr, Value};
use ops::bufferization::{AllocTensor, Clone, Dealloc, DeallocTensor, MaterializeInDestination, ToBuffer, ToTensor};
use std::rc::Rc;

pub fn register(registry: &mut Registry) {
    let executors = &mut registry.hooks.semantics.executors;

    executors.add_typed(allocate_tensor);
    executors.add(DeallocTensor::NAME, do_nothing);
    executors.add_typed(clone);
    executors.add_typed(free_unless_retained);
    executors.add_typed(materialize);
    executors.add_typed(to_buffer);
    executors.add_typed(to_tensor);
}

fn allocate_tensor(machine: &mut Machine, alloc: AllocTensor) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    if let Some(source) = alloc.copy(ir) {
        return Ok(vec![machine.datum(source)]);
    }

    let ty = alloc.result_type(ir);
    empty(ty, &sizes(machine, ty, alloc.dynamic_sizes(ir))?)
}

fn clone(machine: &mut Machine, clone: Clone) -> Run<Vec<Datum>> {
    let source = machine.datum(clone.input(machine.ir));
    Ok(vec![machine.allocate_copy(clone.output_type(machine.ir), &source, Storage::Heap)?.into()])
}

/// Each allocation is freed at most once. A retained one is not, and its result says whether it would have been.
fn free_unless_retained(machine: &mut Machine, dealloc: Dealloc) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let buffer = |&value: &Value| machine.buffer(value);
    let retained: Vec<Rc<Buffer>> = dealloc.retained(ir).iter().map(buffer).collect::<Run<_>>()?;
    let is_among = |buffer: &Buffer, list: &[Rc<Buffer>]| list.iter().any(|other| other.has_allocation_of(buffer));

    let mut owned = Vec::new();
    for (memref, &condition) in dealloc.memrefs(ir).iter().zip(dealloc.conditions(ir)) {
        if machine.flag(condition)? && !is_among(&*buffer(memref)?, &owned) {
            owned.push(buffer(memref)?);
        }
    }

    for buffer in owned.iter().filter(|buffer| !is_among(buffer, &retained)) {
        machine.free(buffer, dealloc.op)?;
    }
    Ok(retained.iter().map(|buffer| Attr::bool(is_among(buffer, &owned)).into()).collect())
}

fn materialize(machine: &mut Machine, materialize: MaterializeInDestination) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let source = machine.datum(materialize.source(ir));
    if materialize.result(ir).is_some() {
        return Ok(vec![source]);
    }

    let target = machine.buffer(materialize.dest(ir))?;
    machine.copy(&source, &target)?;
    Ok(Vec::new())
}

fn to_buffer(machine: &mut Machine, conversion: ToBuffer) -> Run<Vec<Datum>> {
    machine.choose("may share its buffer with other tensors")?;

    let tensor = machine.datum(conversion.tensor(machine.ir));
    Ok(vec![machine.allocate_copy(conversion.buffer_type(machine.ir), &tensor, Storage::Global)?.into()])
}

fn to_tensor(machine: &mut Machine, conversion: ToTensor) -> Run<Vec<Datum>> {
    let buffer = machine.buffer(conversion.buffer(machine.ir))?;
    Ok(vec![tensor_of(machine, &buffer, conversion.result_type(machine.ir))?])
}
