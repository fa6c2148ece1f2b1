//! Runs the loops, branches and accesses of `affine`.

use super::bounds::{Extreme, FOR_BOUNDS, PARALLEL_BOUNDS};
use crate::Registry;
use crate::memref::verify::reduction_kinds;
use crate::support::execution::{apply_map, combine, do_nothing, for_each_trip};
use crate::vector::execute::{read_vector, write_vector};
use analysis::execution::{Datum, Element, Machine, Run, Supported, Terminator};
use ir::{Float, Int, Op, Scalar, Type, Value};
use ods::Defined;
use ops::affine::{For, If, Load, Parallel, Prefetch, Store, VectorLoad, VectorStore, Yield};

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;
    semantics.terminators.add(Yield::NAME, Terminator::Yield);

    let executors = &mut semantics.executors;
    executors.add_typed(run_for);
    executors.add_typed(run_if);
    executors.add_typed(run_parallel);
    executors.add([Load::NAME, VectorLoad::NAME], run_load);
    executors.add([Store::NAME, VectorStore::NAME], run_store);
    executors.add(Prefetch::NAME, do_nothing);
}

/// The results of the map in the attribute `name`.
fn applied(machine: &Machine, op: Op, name: &str, operands: &[Value]) -> Run<Vec<i64>> {
    let map = machine.ir.attr(op, name).and_then(ir::Attr::as_map).supported()?;
    apply_map(map, &machine.indices(operands)?)
}

fn extreme_of(extreme: Extreme, results: &[i64]) -> Run<i64> {
    let results = results.iter().copied();
    if extreme == Extreme::Max { results.max() } else { results.min() }.supported()
}

fn run_for(machine: &mut Machine, for_loop: For) -> Run<Vec<Datum>> {
    let (ir, op) = (machine.ir, for_loop.op);
    let [lower, upper] = FOR_BOUNDS
        .map(|bound| extreme_of(bound.extreme, &applied(machine, op, bound.map, ir.group(op, bound.operands))?));
    let bounds = [vec![lower?], vec![upper?], vec![for_loop.step(ir).supported()?]];

    let mut carried = machine.data(for_loop.inits(ir));
    for_each_trip(machine, bounds, |machine, mut arguments| {
        arguments.append(&mut carried);
        carried = machine.run_trip(for_loop.region(ir), arguments)?;
        Ok(())
    })?;
    Ok(carried)
}

fn run_if(machine: &mut Machine, branch: If) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let set = branch.condition(ir).supported()?;
    let results = apply_map(&set.map, &machine.indices(branch.operands(ir))?)?;

    let is_met = |(&result, &is_equality): (&i64, &bool)| if is_equality { result == 0 } else { result >= 0 };
    let holds = results.iter().zip(&set.equalities).all(is_met);
    machine.run_region(if holds { branch.then_region(ir) } else { branch.else_region(ir) }, Vec::new())
}

fn run_parallel(machine: &mut Machine, parallel: Parallel) -> Run<Vec<Datum>> {
    let (ir, op) = (machine.ir, parallel.op);
    machine.choose("may combine its trips in any order")?;

    let lower_inputs = parallel.lower_bounds_map(ir).supported()?.inputs();
    let (of_lower, of_upper) = ir.operands(op).split_at_checked(lower_inputs).supported()?;

    let mut bounds = [Vec::new(), Vec::new(), parallel.steps(ir).supported()?];
    for ((bound, operands), extremes) in PARALLEL_BOUNDS.iter().zip([of_lower, of_upper]).zip(&mut bounds) {
        let results = applied(machine, op, bound.map, operands)?;
        let mut rest = results.as_slice();

        for length in ir.ints_attr(op, bound.groups).supported()? {
            extremes.push(extreme_of(bound.extreme, rest.split_off(..length as usize).supported()?)?);
        }
    }

    let kind_named = |number: i64| reduction_kinds()?.keywords(number);
    let kinds: Option<Vec<String>> = parallel.reductions(ir).supported()?.into_iter().map(kind_named).collect();
    let kinds = kinds.supported()?;
    let types = ir.result_types(op);
    let mut totals: Vec<Element> = kinds.iter().zip(&types).map(|(kind, &ty)| neutral_element(kind, ty)).collect();

    for_each_trip(machine, bounds, |machine, counters| {
        let parts = machine.run_region(parallel.region(ir), counters)?;
        for ((total, part), kind) in totals.iter_mut().zip(parts).zip(&kinds) {
            *total = combine(kind, total, &part.as_element()?)?;
        }
        Ok(())
    })?;
    Ok(types.into_iter().zip(totals).map(|(ty, total)| Datum::from_element(ty, total)).collect())
}

fn neutral_element(kind: &str, ty: Type) -> Element {
    match kind {
        "addf" | "addi" | "ori" | "xori" | "maxu" => Scalar::of(ty, 0),
        "mulf" | "muli" => Scalar::of(ty, 1),
        "andi" | "minu" => Scalar::of(ty, -1),
        "maxs" => Some(Scalar::Int(Int::signed_min(ty.width()?))),
        "mins" => Some(Scalar::Int(Int::signed_max(ty.width()?))),
        "maximumf" | "minimumf" => Float::infinity(ty.float_format()?, kind == "maximumf").map(Scalar::Float),
        "maxnumf" | "minnumf" => Float::nan(ty.float_format()?, false).map(Scalar::Float),
        _ => None,
    }
}

/// The buffer that an op accesses, and the position in it.
fn place(machine: &Machine, op: Op) -> Run<(Datum, Vec<i64>)> {
    let buffer = machine.datum(machine.ir.named(op, Load::MEMREF).supported()?);
    buffer.known()?;
    Ok((buffer, applied(machine, op, Load::MAP, machine.ir.group(op, Load::INDICES))?))
}

fn run_load(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let (buffer, position) = place(machine, op)?;
    let ty = machine.ir.result_type(op);

    if ty.is_vector() {
        return Ok(vec![read_vector(machine, &buffer, &position, ty)?]);
    }
    Ok(vec![Datum::from_element(ty, buffer.element(&position)?)])
}

fn run_store(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let (buffer, position) = place(machine, op)?;
    let buffer = buffer.buffer()?;
    let stored = machine.ir.operand(op, 0);

    if machine.ir.ty(stored).is_vector() {
        write_vector(machine, &buffer, &position, stored)?;
    } else {
        buffer.write(&position, machine.datum(stored).as_element()?)?;
    }
    Ok(Vec::new())
}
