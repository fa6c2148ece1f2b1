//! Runs the ops of `vector` that read, write, mask or print.

mod print;

use super::transfer::{TRANSFERS, Transfer};
use crate::Registry;
use crate::support::execution::{fixed_dims, generate, is_true, run_only_region, tensor_of};
use analysis::execution::{Buffer, Datum, Element, Machine, PoisonRule, Run, Supported, Terminator};
use analysis::fold::Coordinates;
use ir::{Op, Type, Value};
use ods::Defined;
use ops::vector::{
    Bitcast, Broadcast, Compressstore, Contract, Deinterleave, Expandload, Extract, ExtractStridedSlice, FromElements,
    Gather, Insert, InsertStridedSlice, Interleave, Load, Mask, Maskedload, Maskedstore, MultiReduction, Outerproduct,
    Reduction, Scatter, ShapeCast, Shuffle, Store, ToElements, TransferRead, TransferWrite, Transpose, Yield,
};

const MOVING: &[&str] = &[
    Bitcast::NAME,
    Broadcast::NAME,
    Deinterleave::NAME,
    Extract::NAME,
    ExtractStridedSlice::NAME,
    FromElements::NAME,
    Insert::NAME,
    InsertStridedSlice::NAME,
    Interleave::NAME,
    ShapeCast::NAME,
    Shuffle::NAME,
    ToElements::NAME,
    Transpose::NAME,
];

/// Besides the transfers, the ops that heed a `vector.mask` around them.
const MASKABLE: [&str; 5] = [Contract::NAME, Gather::NAME, MultiReduction::NAME, Outerproduct::NAME, Reduction::NAME];

pub fn register(registry: &mut Registry) {
    let semantics = &mut registry.hooks.semantics;
    semantics.terminators.add(Yield::NAME, Terminator::Yield);
    semantics.poison_rules.add(MOVING, PoisonRule::Moves);

    let executors = &mut semantics.executors;
    executors.add_typed(run_mask);
    executors.add_typed(transfer_read);
    executors.add_typed(transfer_write);
    executors.add([Load::NAME, Maskedload::NAME, Expandload::NAME, Gather::NAME], load_lanes);
    executors.add([Store::NAME, Maskedstore::NAME, Compressstore::NAME, Scatter::NAME], store_lanes);
    executors.add_typed(print::print);
}

fn is_set(mask: &Datum, lane: &[i64]) -> Run<bool> {
    is_true(Some(&Datum::from_element(Type::i1(), mask.element(lane)?)))
}

fn run_mask(machine: &mut Machine, masking: Mask) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let heeds_mask = |op: Op| [&MASKABLE[..], &TRANSFERS, &[Yield::NAME]].concat().contains(&ir.name(op));
    ir.children(masking.op).all(heeds_mask).then_some(()).supported()?;

    let mask = machine.datum(masking.mask(ir));
    mask.known()?;

    let results = run_only_region(machine, masking.op)?;
    let Some(passthru) = masking.passthru(ir) else { return Ok(results) };

    let (computed, other) = (results.first().supported()?, machine.datum(passthru));
    let chosen = |_: &mut Machine, lane: &[i64]| if is_set(&mask, lane)? { computed } else { &other }.element(lane);
    Ok(vec![generate(machine, ir.ty(passthru), chosen)?])
}

/// The lanes of a transfer, for the operands that it has now.
struct Lanes {
    transfer: Transfer,
    start: Vec<i64>,
    base_dims: Vec<i64>,
    mask: Option<Datum>,
    /// The vector's dims that the mask has, in the order of the base.
    masked_dims: Vec<usize>,
}

impl Lanes {
    fn of(machine: &Machine, op: Op) -> Run<Lanes> {
        let transfer = Transfer::of(machine.ir, op).filter(|transfer| transfer.has_scalars_of_base(machine.ir));
        let transfer = transfer.supported()?;

        let results = &transfer.map.results;
        let mut masked_dims: Vec<usize> = (0..results.len()).filter(|&dim| results[dim].as_dim().is_some()).collect();
        masked_dims.sort_by_key(|&dim| results[dim].as_dim());

        Ok(Lanes {
            base_dims: machine.datum(transfer.base).dims()?.to_vec(),
            start: machine.indices(&transfer.indices)?,
            mask: transfer.mask.map(|mask| machine.datum(mask)),
            masked_dims,
            transfer,
        })
    }

    /// The position in the base. `None` for a lane that is masked, or that is outside the base and may be.
    fn position(&self, lane: &[i64]) -> Run<Option<Vec<i64>>> {
        if let Some(mask) = &self.mask {
            // A mask has at least one dim.
            let mut at: Vec<i64> = self.masked_dims.iter().map(|&dim| lane[dim]).collect();
            at.resize(mask.dims()?.len(), 0);
            if !is_set(mask, &at)? {
                return Ok(None);
            }
        }

        let mut position = self.start.clone();
        for ((result, index), is_in_bounds) in self.transfer.map.results.iter().zip(lane).zip(&self.transfer.in_bounds)
        {
            let Some(dim) = result.as_dim() else { continue };

            position[dim] = position[dim].saturating_add(*index);
            if !is_in_bounds && !(0..self.base_dims[dim]).contains(&position[dim]) {
                return Ok(None);
            }
        }
        Ok(Some(position))
    }
}

fn transfer_read(machine: &mut Machine, read: TransferRead) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let lanes = Lanes::of(machine, read.op)?;
    let base = machine.datum(read.base(ir));
    let padding = machine.datum(read.padding(ir));

    let vector = generate(machine, read.vector_type(ir), |_, lane| match lanes.position(lane)? {
        Some(position) => base.element(&position),
        None => padding.as_element(),
    });
    Ok(vec![vector?])
}

fn transfer_write(machine: &mut Machine, write: TransferWrite) -> Run<Vec<Datum>> {
    let lanes = Lanes::of(machine, write.op)?;
    write_lanes(machine, write.op, |lane| lanes.position(lane))
}

/// Writes each lane of the op's vector that has a position. Gives the new tensor, if the base is one.
fn write_lanes(
    machine: &mut Machine,
    op: Op,
    mut position: impl FnMut(&[i64]) -> Run<Option<Vec<i64>>>,
) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let base = ir.named(op, Store::BASE).supported()?;
    let stored = ir.named(op, Store::VALUE_TO_STORE).supported()?;
    let target = machine.destination(&machine.datum(base), ir.ty(base))?;

    let vector = machine.datum(stored);
    let dims = fixed_dims(ir.ty(stored))?;
    machine.spend_on(dims)?;

    for lane in Coordinates::new(dims) {
        if let Some(position) = position(&lane)? {
            target.write(&position, vector.element(&lane)?)?;
        }
    }
    ir.results(op).iter().map(|_| tensor_of(machine, &target, ir.ty(base))).collect()
}

/// A position moved by a lane, whose dims are the last ones.
fn moved(start: &[i64], lane: &[i64]) -> Vec<i64> {
    let mut position = start.to_vec();
    for (index, distance) in position.iter_mut().rev().zip(lane.iter().rev()) {
        *index = index.saturating_add(*distance);
    }
    position
}

pub fn read_vector(machine: &mut Machine, base: &Datum, start: &[i64], ty: Type) -> Run<Datum> {
    generate(machine, ty, |_, lane| base.element(&moved(start, lane)))
}

pub fn write_vector(machine: &mut Machine, base: &Buffer, start: &[i64], stored: Value) -> Run<()> {
    let vector = machine.datum(stored);
    let dims = fixed_dims(machine.ir.ty(stored))?;

    machine.spend_on(dims)?;
    Coordinates::new(dims).try_for_each(|lane| base.write(&moved(start, &lane), vector.element(&lane)?))
}

/// Where the lanes of a load or a store go, when they are asked for in order.
struct Access {
    start: Vec<i64>,
    masks: Vec<Datum>,
    /// For a gather or a scatter, how far each lane is from the start in row-major order, and the dims of the base.
    distances: Option<(Datum, Vec<i64>)>,
    /// For an op that packs the lanes which are set, how many there were so far.
    packed: Option<i64>,
}

impl Access {
    fn of(machine: &Machine, op: Op) -> Run<Access> {
        let ir = machine.ir;
        let base = machine.datum(ir.named(op, Load::BASE).supported()?);
        let is_indexed = ir.is(op, Gather::NAME) || ir.is(op, Scatter::NAME);

        let masks = [ir.named(op, Maskedload::MASK), super::evaluate::mask_around(ir, op)];
        let distances = ir.named(op, Gather::INDICES).filter(|_| is_indexed).map(|indices| machine.datum(indices));
        Ok(Access {
            distances: distances.zip(Some(base.dims()?.to_vec())),
            start: machine.indices(ir.group(op, if is_indexed { Gather::OFFSETS } else { Load::INDICES }))?,
            masks: masks.into_iter().flatten().map(|mask| machine.datum(mask)).collect(),
            packed: (ir.is(op, Expandload::NAME) || ir.is(op, Compressstore::NAME)).then_some(0),
        })
    }

    fn position(&mut self, lane: &[i64]) -> Run<Option<Vec<i64>>> {
        for mask in &self.masks {
            if !is_set(mask, lane)? {
                return Ok(None);
            }
        }

        if let Some(count) = &mut self.packed {
            *count += 1;
            return Ok(Some(moved(&self.start, &[*count - 1])));
        }
        let Some((distances, dims)) = &self.distances else { return Ok(Some(moved(&self.start, lane))) };

        let distance = Datum::from_element(Type::index(), distances.element(lane)?);
        let mut position = moved(&self.start, &[distance.constant()?.as_i64().supported()?]);
        for dim in (1..position.len()).rev().filter(|&dim| dims[dim] > 0) {
            position[dim - 1] = position[dim - 1].saturating_add(position[dim].div_euclid(dims[dim]));
            position[dim] = position[dim].rem_euclid(dims[dim]);
        }
        Ok(Some(position))
    }
}

fn load_lanes(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let mut access = Access::of(machine, op)?;
    let base = machine.datum(ir.named(op, Load::BASE).supported()?);
    let pass_thru = ir.named(op, Maskedload::PASS_THRU).map(|value| machine.datum(value));

    let vector = generate(machine, ir.result_type(op), |_, lane| -> Run<Element> {
        match access.position(lane)? {
            Some(position) => base.element(&position),
            None => pass_thru.as_ref().supported()?.element(lane),
        }
    });
    Ok(vec![vector?])
}

fn store_lanes(machine: &mut Machine, op: Op) -> Run<Vec<Datum>> {
    let mut access = Access::of(machine, op)?;
    write_lanes(machine, op, |lane| access.position(lane))
}
