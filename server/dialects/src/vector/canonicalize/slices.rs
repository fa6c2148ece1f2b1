//! `vector.extract_strided_slice`.

use super::{extract, replace_by_broadcast};
use crate::support::rewriting::*;
use crate::vector::fold::{UNIT, extents, vector_of};
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    patterns.add("vector.extract_strided_slice", "Slice the inserted vector", of_insertion);
    patterns.add("vector.extract_strided_slice", "Slice before the broadcast", of_broadcast);
    patterns.add("vector.extract_strided_slice", "Extract the contiguous part", contiguous);
}

/// The offsets and sizes of an inserted slice, for every dim of the destination.
pub fn inserted_box(ir: &Ir, op: Op) -> Option<(Vec<i64>, Vec<i64>)> {
    let (offsets, dims) = (ir.ints_attr(op, "offsets")?, ir.operand_type(op, 0).dims()?);
    let sizes = [&vec![1; offsets.len().checked_sub(dims.len())?], dims].concat();
    Some((offsets, sizes))
}

/// The offsets of an extracted slice, for every dim.
pub fn slice_offsets(ir: &Ir, op: Op) -> Option<Vec<i64>> {
    let mut offsets = ir.ints_attr(op, "offsets")?;
    offsets.resize(ir.result_type(op).rank()?, 0);
    Some(offsets)
}

fn of_insertion(r: &mut Rewriter, op: Op) -> Option<()> {
    let (start, sizes) = (slice_offsets(r, op)?, r.result_type(op).dims()?);
    let mut insert = r.producer(op, 0, "vector.insert_strided_slice")?;
    for _ in 0..limits::CHAIN_LENGTH {
        let (offsets, extents) = inserted_box(r, insert)?;
        let mut within: Vec<i64> = start.iter().zip(offsets).map(|(start, offset)| start - offset).collect();
        if (0..sizes.len()).all(|dim| within[dim] < extents[dim] && within[dim] + sizes[dim] > 0) {
            ensure(r.operand_type(insert, 0).rank()? == sizes.len())?;
            ensure((0..sizes.len()).all(|dim| within[dim] >= 0 && within[dim] + sizes[dim] <= extents[dim]))?;
            within.truncate(r.ints_attr(op, "offsets")?.len());
            ensure(extents[within.len()..] == sizes[within.len()..])?;
            r.set_operand(op, 0, r.operand(insert, 0));
            r.set_attr(op, "offsets", Attr::int_list(&within));
            return Some(());
        }
        insert = r.producer(insert, 1, "vector.insert_strided_slice")?;
    }
    None
}

fn of_broadcast(r: &mut Rewriter, op: Op) -> Option<()> {
    let mut source = source_of(r, r.operand(op, 0), "vector.broadcast")?;
    let (from, to) = (extents(r.ty(source)), extents(r.result_type(op)));
    let added = to.len().checked_sub(from.len())?;
    let sliced = from.iter().zip(&to[added..]).zip(slice_offsets(r, op)?.split_off(added));
    let (kept, offsets): (Vec<_>, Vec<_>) =
        sliced.map(|((&from, &to), offset)| if from == UNIT { (UNIT, 0) } else { (to, offset) }).unzip();
    if kept != from {
        let ty = vector_of(&kept, r.result_type(op).element());
        let attrs = [("offsets", &offsets[..]), ("sizes", ty.dims()?), ("strides", &vec![1; kept.len()])];
        source = r.value(r.name(op), &[source], ty, &attrs.map(|(name, list)| (name, Attr::int_list(list))));
    }
    replace_by_broadcast(r, op, source)
}

fn contiguous(r: &mut Rewriter, op: Op) -> Option<()> {
    let (source, sizes, offsets) = (r.operand(op, 0), r.result_type(op).dims()?, slice_offsets(r, op)?);
    let (dims, stated) =
        (r.ty(source).dims().filter(|_| !r.ty(source).is_scalable())?, r.ints_attr(op, "sizes")?.len());
    let mut outer = (0..dims.len()).rposition(|dim| sizes[dim] != dims[dim])? + 1;
    ensure(outer < dims.len() && sizes[..outer].iter().all(|&size| size == 1))?;
    while outer + 1 < stated && sizes[outer] == 1 {
        outer += 1;
    }
    let part = extract(r, source, &offsets[..outer], Type::vector(&dims[outer..], &[], r.result_type(op).element()));
    r.replace_by(op, "vector.shape_cast", &[part], &[]);
    Some(())
}
