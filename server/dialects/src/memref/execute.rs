//! Runs the ops that allocate, read, write and free buffers.

mod views;

use crate::Registry;
use crate::support::execution::{self, combine, do_nothing, first_element, run_only_region, sizes};
use analysis::execution::{Datum, Element, Machine, Run, Stop, Storage, Supported, Terminator};
use ir::Op;
use ods::{Defined, TypedOp};
use ops::memref::{
    Alloc, Alloca, AllocaScope, AllocaScopeReturn, AtomicRmw, AtomicYield, Copy, Dealloc, Dim, GenericAtomicRmw,
    GetGlobal, Global, Load, Prefetch, Rank, Realloc, Store,
};

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;
    semantics.terminators.add([AllocaScopeReturn::NAME, AtomicYield::NAME], Terminator::Yield);

    let executors = &mut semantics.executors;
    executors.add(Alloc::NAME, |machine, op| allocate(machine, op, Storage::Heap));
    executors.add(Alloca::NAME, |machine, op| allocate(machine, op, Storage::Stack));
    executors.add(AllocaScope::NAME, |machine, op| machine.with_stack(op, |machine| run_only_region(machine, op)));
    executors.add_typed(reallocate);
    executors.add_typed(free);
    executors.add_typed(get_global);

    executors.add_typed(load);
    executors.add_typed(store);
    executors.add_typed(copy);
    executors.add_typed(combine_in_place);
    executors.add_typed(compute_in_place);
    executors.add(Prefetch::NAME, do_nothing);

    executors.add(Dim::NAME, execution::dim);
    executors.add(Rank::NAME, execution::rank);
    views::register(executors);
}

fn allocate(machine: &mut Machine, op: Op, storage: Storage) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    if !ir.group(op, Alloc::SYMBOL_OPERANDS).is_empty() {
        return Err(Stop::unsupported("has a layout with symbols, which cannot be evaluated"));
    }

    let ty = ir.result_type(op);
    let sizes = sizes(machine, ty, ir.group(op, Alloc::DYNAMIC_SIZES))?;
    Ok(vec![machine.allocate(ty, &sizes, storage)?.into()])
}

fn reallocate(machine: &mut Machine, realloc: Realloc) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let old = machine.buffer(realloc.source(ir))?;
    let ty = realloc.result_type(ir);

    let sizes = sizes(machine, ty, realloc.dynamic_result_size(ir).as_slice())?;
    let new = machine.allocate(ty, &sizes, Storage::Heap)?;

    let kept = vec![*old.sizes.iter().chain(&sizes).min().supported()?];
    machine.copy(&old.view(old.offset, kept.clone(), vec![1]).into(), &new.view(0, kept, vec![1]))?;
    machine.free(&old, realloc.op)?;
    Ok(vec![new.into()])
}

fn free(machine: &mut Machine, dealloc: Dealloc) -> Run<Vec<Datum>> {
    let buffer = machine.buffer(dealloc.memref(machine.ir))?;
    machine.free(&buffer, dealloc.op)?;
    Ok(Vec::new())
}

fn get_global(machine: &mut Machine, getter: GetGlobal) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let name = getter.name(ir).supported()?;
    let global = Global::cast(ir, machine.symbol(getter.op, name)?).supported()?;

    let storage = if global.constant(ir) { Storage::ReadOnly } else { Storage::Global };
    if storage == Storage::Global {
        machine.check_globals_are_known()?;
    }

    let buffer = machine.global(global.op, |machine| {
        let ty = getter.result_type(ir);
        let initial = global.initial_value(ir);
        let initial = initial.ok_or_else(|| Stop::unsupported(format!("needs `{name}`, which is only declared")))?;

        // An uninitialized global has a unit attribute, which has no type.
        let buffer = match initial.ty() {
            Some(tensor) => machine.allocate_copy(ty, &machine.datum_of(initial.clone(), tensor)?, storage),
            None => machine.allocate(ty, ty.dims().supported()?, storage),
        };
        buffer.map(Datum::from)
    })?;
    Ok(vec![buffer])
}

fn load(machine: &mut Machine, load: Load) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let element = machine.buffer(load.memref(ir))?.read(&machine.indices(load.indices(ir))?)?;
    Ok(vec![Datum::from_element(load.result_type(ir), element)])
}

fn store(machine: &mut Machine, store: Store) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let element = machine.datum(store.value(ir)).as_element()?;

    machine.buffer(store.memref(ir))?.write(&machine.indices(store.indices(ir))?, element)?;
    Ok(Vec::new())
}

fn copy(machine: &mut Machine, copy: Copy) -> Run<Vec<Datum>> {
    let target = machine.buffer(copy.target(machine.ir))?;
    machine.copy(&machine.datum(copy.source(machine.ir)), &target)?;
    Ok(Vec::new())
}

/// Replaces an element by what `change` makes of it, and gives the old one.
fn exchange(machine: &mut Machine, op: Op, change: impl Fn(&mut Machine, &Element) -> Run<Element>) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let buffer = machine.buffer(ir.named(op, AtomicRmw::MEMREF).supported()?)?;
    let position = machine.indices(ir.group(op, AtomicRmw::INDICES))?;

    let old = buffer.read(&position)?;
    buffer.write(&position, change(machine, &old)?)?;
    Ok(vec![Datum::from_element(ir.result_type(op), old)])
}

fn combine_in_place(machine: &mut Machine, atomic: AtomicRmw) -> Run<Vec<Datum>> {
    let kind = atomic.kind(machine.ir).supported()?;
    let operand = machine.datum(atomic.value(machine.ir)).as_element()?;
    exchange(machine, atomic.op, |_, old| combine(&kind, old, &operand))
}

fn compute_in_place(machine: &mut Machine, atomic: GenericAtomicRmw) -> Run<Vec<Datum>> {
    let ir = machine.ir;

    exchange(machine, atomic.op, |machine, old| {
        let old = Datum::from_element(atomic.result_type(ir), old.clone());
        first_element(&machine.run_region(atomic.atomic_body(ir), vec![old])?)
    })
}
