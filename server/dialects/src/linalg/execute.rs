//! Runs every structured op as its loops and its body, and the ops that pack tensors.

use super::operands::{argument_type, inits, inputs};
use super::packing::Packing;
use super::structured::{self, dims_by_loop, indexing_maps};
use crate::Registry;
use crate::math::fold::compute;
use crate::support::execution::{apply_map, numbers, tensor_of};
use crate::support::scalar::binary;
use analysis::execution::{Buffer, Datum, Element, Machine, PoisonRule, Reason, Run, Stop, Supported, Terminator};
use analysis::fold::Coordinates;
use ir::{AffineMap, AffineOp, Op, Scalar, Value};
use ods::Defined;
use ops::linalg::{Broadcast, Fill, Index, Pack, Softmax, Transpose, Unpack, Yield};
use std::rc::Rc;

/// On tensors of static shape their folds compute them.
const FOLDED: [&str; 3] = [Fill::NAME, Transpose::NAME, Broadcast::NAME];

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;
    semantics.terminators.add(Yield::NAME, Terminator::Yield);
    semantics.poison_rules.add(FOLDED, PoisonRule::Moves);

    let executors = &mut semantics.executors;
    executors.add(structured::names().as_slice(), run_structured);
    executors.add_typed(loop_index);
    executors.add([Pack::NAME, Unpack::NAME], run_packing);
    executors.add_typed(run_softmax);
}

/// The tensors among what an op has written.
fn results(machine: &mut Machine, outputs: &[Value], targets: &[Rc<Buffer>]) -> Run<Vec<Datum>> {
    let types = outputs.iter().map(|&output| machine.ir.ty(output));
    let tensors: Vec<_> = types.zip(targets).filter(|(ty, _)| ty.is_tensor()).collect();
    tensors.into_iter().map(|(ty, target)| tensor_of(machine, target, ty)).collect()
}

fn run_structured(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let mut operands = machine.data(ir.operands(op));
    for operand in &operands {
        operand.known()?;
    }

    let maps = indexing_maps(ir, op).supported()?;
    let sizes = loop_sizes(&maps, &operands)?;
    if FOLDED.contains(&ir.name(op)) {
        match machine.compute(op, &operands) {
            Err(Stop { reason: Reason::Unsupported(_), .. }) => {}
            folded => return folded,
        }
    }

    // The body reads an output from where it is written.
    let first_init = inputs(ir, op).len();
    let mut targets = Vec::new();
    for (operand, &init) in operands[first_init..].iter_mut().zip(inits(ir, op)) {
        let target = machine.destination(operand, ir.ty(init))?;
        *operand = Datum::Buffer(target.clone());
        targets.push(target);
    }

    let outer_indices = std::mem::take(&mut machine.loop_indices);
    let outcome = Coordinates::new(&sizes).try_for_each(|at| {
        machine.loop_indices = at.to_vec();
        let yielded = run_body(machine, op, &maps, &operands)?;

        let mut outputs = targets.iter().zip(&maps[first_init..]).zip(yielded);
        outputs.try_for_each(|((target, map), datum)| target.write(&apply_map(map, &at)?, datum.as_element()?))
    });
    machine.loop_indices = outer_indices;

    outcome?;
    results(machine, inits(ir, op), &targets)
}

fn loop_sizes(maps: &[AffineMap], operands: &[Datum]) -> Run<Vec<i64>> {
    let mut sizes = Vec::new();

    for (index, dims) in dims_by_loop(maps).iter().enumerate() {
        let mut found = Vec::new();
        for place in dims {
            found.push(*operands[place.operand].dims()?.get(place.dim).supported()?);
        }

        let size = *found.first().supported()?;
        if let Some(other) = found.iter().find(|&&other| other != size) {
            return Err(Stop::undefined(format!(
                "has operands of the sizes {size} and {other} along its loop {index}"
            )));
        }
        sizes.push(size);
    }
    Ok(sizes)
}

/// One trip, at the machine's loop indices.
fn run_body(machine: &mut Machine, op: Op, maps: &[AffineMap], operands: &[Datum]) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let body = ir.body(op, 0).supported()?;

    let mut arguments = Vec::with_capacity(operands.len());
    for (index, &argument) in ir.args(body).iter().enumerate() {
        let ty = ir.operand_type(op, index);

        arguments.push(if argument_type(ty) == ty {
            operands[index].clone()
        } else {
            let position = apply_map(&maps[index], &machine.loop_indices)?;
            Datum::from_element(ir.ty(argument), operands[index].element(&position)?)
        });
    }
    machine.run_region(ir.regions(op)[0], arguments)
}

fn loop_index(machine: &mut Machine, index: Index) -> Run<Vec<Datum>> {
    let dim = index.dim(machine.ir).supported()? as usize;
    let counter = machine.loop_indices.get(dim).ok_or(Reason::Open("changes from one element to the next"))?;
    Ok(vec![Datum::index(*counter)])
}

fn run_packing(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let is_pack = ir.is(op, Pack::NAME);
    let packing = Packing::of(ir, op).supported()?;
    let tiles = numbers(machine, &packing.tiles)?;

    let dest = ir.named(op, Pack::DEST).supported()?;
    let source = machine.datum(ir.named(op, Pack::SOURCE).supported()?);
    let target = machine.destination(&machine.datum(dest), ir.ty(dest))?;
    let padding = ir.named(op, Pack::PADDING_VALUE).map(|padding| machine.datum(padding).as_element()).transpose()?;

    let (plain_dims, packed_dims) =
        if is_pack { (source.dims()?, &target.sizes[..]) } else { (&target.sizes[..], source.dims()?) };
    let (counts, tile_sizes) = packed_dims.split_at(plain_dims.len());
    let mut wanted_counts = plain_dims.to_vec();
    for (&dim, &tile) in packing.tiled.iter().zip(&tiles) {
        wanted_counts[dim] = AffineOp::CeilDiv.apply(plain_dims[dim], tile).unwrap_or(-1);
    }
    if tile_sizes != tiles || !packing.outer.iter().map(|&dim| &wanted_counts[dim]).eq(counts) {
        return Err(Stop::undefined("has a packed tensor whose shape does not fit its tiles"));
    }
    machine.spend_on(packed_dims)?;

    for packed in Coordinates::new(packed_dims) {
        let mut plain = vec![0; counts.len()];
        packing.outer.iter().zip(&packed).for_each(|(&dim, &index)| plain[dim] = index);
        for ((&dim, tile), within) in packing.tiled.iter().zip(&tiles).zip(&packed[counts.len()..]) {
            plain[dim] = plain[dim] * tile + within;
        }

        let is_padding = plain.iter().zip(plain_dims).any(|(index, size)| index >= size);
        match (is_pack, &padding) {
            (true, Some(padding)) if is_padding => target.write(&packed, padding.clone())?,
            (true, _) => target.write(&packed, source.element(&plain)?)?,
            (false, _) if is_padding => {}
            (false, _) => target.write(&plain, source.element(&packed)?)?,
        }
    }
    results(machine, &[dest], &[target])
}

fn run_softmax(machine: &mut Machine, softmax: Softmax) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let axis = softmax.dimension(ir).supported()? as usize;
    let input = machine.datum(softmax.input(ir));
    let target = machine.destination(&machine.datum(softmax.output(ir)), softmax.output_type(ir))?;

    let mut lanes = input.dims()?.to_vec();
    machine.spend_on(&lanes)?;
    let length = std::mem::replace(&mut lanes[axis], 1);

    for start in Coordinates::new(&lanes) {
        let position = |index: i64| [&start[..axis], &[index], &start[axis + 1..]].concat();
        let lane: Option<Vec<Scalar>> = (0..length).map(|index| input.element(&position(index))).collect::<Run<_>>()?;
        let shares = lane.filter(|lane| !lane.is_empty()).map(|lane| normalized(&lane).supported()).transpose()?;

        for index in 0..length {
            let share: Element = shares.as_ref().map(|shares| shares[index as usize].clone());
            target.write(&position(index), share)?;
        }
    }
    results(machine, &[softmax.output(ir)], &[target])
}

/// `exp(x - max) / sum(exp(x - max))`
fn normalized(lane: &[Scalar]) -> Option<Vec<Scalar>> {
    let combined = |mnemonic, values: &[Scalar]| {
        values[1..].iter().try_fold(values[0].clone(), |total, next| binary(mnemonic, &total, next))
    };

    let largest = combined("maxnumf", lane)?;
    let power = |value: &Scalar| compute("exp", &[binary("subf", value, &largest)?]);
    let powers: Vec<Scalar> = lane.iter().map(power).collect::<Option<_>>()?;

    let sum = combined("addf", &powers)?;
    powers.iter().map(|power| binary("divf", power, &sum)).collect()
}
