//! Loads and stores with known masks or indices.

use super::masks::{sets_every_lane, sets_no_lane};
use super::set_named_operand;
use crate::support::rewriting::{before_erasing_cast, ensure};
use analysis::fold::Folder;
use ir::{Op, Type, Value};
use ods::{Defined, Ir};
use ops::vector::{
    Compressstore, Expandload, Gather, Load, Maskedload, Maskedstore, Scatter, Step, Store, TransferRead,
};
use ops::{TypedOp, memref};
use transforms::{Patterns, Rewriter};

const CONTIGUOUS: [&str; 4] = [Load::NAME, Store::NAME, Maskedload::NAME, Maskedstore::NAME];
const MASKED: [&str; 4] = [Maskedload::NAME, Maskedstore::NAME, Expandload::NAME, Compressstore::NAME];
const SCATTERED: [&str; 2] = [Gather::NAME, Scatter::NAME];

pub fn register(patterns: &mut Patterns) {
    patterns.add(CONTIGUOUS, "Use the memref before its cast", skip_base_cast);
    patterns.add(MASKED, "Remove the mask that sets every lane", remove_full_mask);
    patterns.add([&MASKED[..], &SCATTERED], "Remove the access whose mask sets no lane", remove_empty_access);
    patterns.add_typed("Access the consecutive elements directly", gather_to_masked_load);
    patterns.add_typed("Access the consecutive elements directly", scatter_to_masked_store);
}

fn has_unit_stride(ty: Type) -> bool {
    ty.strides_and_offset().is_some_and(|(strides, _)| strides.last().is_none_or(|&stride| stride == 1))
}

/// `load (memref.cast m)[i]` → `load m[i]`
pub fn skip_base_cast(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let source = base_before_cast(rewriter, op)?;
    set_named_operand(rewriter, op, Load::BASE, source);
    Some(())
}

fn base_before_cast(ir: &Ir, op: Op) -> Option<Value> {
    let base = ir.named(op, Load::BASE)?;

    // A write to a tensor has a result of the tensor's type, which would change.
    if ir.is(op, TransferRead::NAME) && ir.ty(base).is_tensor() {
        return before_erasing_cast(ir, base);
    }

    let cast = memref::Cast::defining(ir, base)?;
    let source_type = cast.source_type(ir);
    let loses_unit_stride = has_unit_stride(ir.ty(base)) && !has_unit_stride(source_type);

    ensure(!source_type.is_unranked() && !loses_unit_stride)?;
    Some(cast.source(ir))
}

/// `maskedload m[i], true, p` → `load m[i]`, and so for stores
fn remove_full_mask(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let mask = rewriter.named(op, Maskedload::MASK)?;
    ensure(sets_every_lane(&rewriter.folder(), mask))?;

    // A plain access asks more of its memref than a masked one.
    let base = rewriter.named(op, Maskedload::BASE)?;
    ensure(has_unit_stride(rewriter.ty(base)) && rewriter.ty(mask).rank() <= rewriter.ty(base).rank())?;

    let indices = rewriter.group(op, Maskedload::INDICES);
    let access = match rewriter.named(op, Maskedstore::VALUE_TO_STORE) {
        Some(stored) => Store::build(stored, base, indices),
        None => Load::build(base, indices, rewriter.result_type(op)),
    };
    rewriter.replace_with(op, access);
    Some(())
}

/// `maskedload m[i], false, p` → `p`, and such a store → nothing
fn remove_empty_access(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    ensure(sets_no_lane(&rewriter.folder(), rewriter.named(op, Maskedload::MASK)?))?;

    // Of the stores, only a scatter into a tensor has a result.
    let unchanged = rewriter.named(op, Maskedload::PASS_THRU).or(rewriter.named(op, Scatter::BASE))?;
    rewriter.replace(op, &[unchanged]);
    Some(())
}

/// `gather m[i][0, 1, 2]` → `maskedload m[i]`
fn gather_to_masked_load(rewriter: &mut Rewriter, gather: Gather) -> Option<()> {
    let ir: &Ir = rewriter;
    ensure(counts_up(&rewriter.folder(), gather.indices(ir)) && has_unit_stride(gather.base_type(ir)))?;

    let ty = gather.result_type(ir);
    let load = Maskedload::build(gather.base(ir), gather.offsets(ir), gather.mask(ir), gather.pass_thru(ir), ty);
    rewriter.replace_with(gather.op, load);
    Some(())
}

/// `scatter m[i][0, 1, 2]` → `maskedstore m[i]`
fn scatter_to_masked_store(rewriter: &mut Rewriter, scatter: Scatter) -> Option<()> {
    let ir: &Ir = rewriter;
    ensure(counts_up(&rewriter.folder(), scatter.indices(ir)) && has_unit_stride(scatter.base_type(ir)))?;

    let store = Maskedstore::build(scatter.base(ir), scatter.offsets(ir), scatter.mask(ir), scatter.value_to_store(ir));
    rewriter.replace_with(scatter.op, store);
    Some(())
}

/// Whether the vector is `[0, 1, 2, …]`.
fn counts_up(folder: &Folder, indices: Value) -> bool {
    if Step::defining(folder, indices).is_some() {
        return true;
    }

    let ty = folder.ty(indices);
    let is_flat_and_fixed = ty.rank() == Some(1) && !ty.is_scalable();
    is_flat_and_fixed && folder.ints(indices).is_some_and(|numbers| (0..numbers.len() as i64).eq(numbers))
}
