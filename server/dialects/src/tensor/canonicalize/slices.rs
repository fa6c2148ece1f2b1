//! Slices take in the constants and the casts around them.

use crate::support::index_list::{Mixed, numbers};
use crate::support::rewriting::*;
use crate::support::shaped::{self, attempt};
use crate::support::slice::{self, Slice};

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    let inserts = "tensor.insert_slice tensor.parallel_insert_slice";
    patterns.add("tensor.insert_slice", "Skip the insert that this one overwrites", |r, op| {
        let earlier = crate::tensor::fold::overwritten(r, op)?;
        r.set_operand(op, 1, r.operand(earlier, 1));
        Some(())
    });
    patterns.add(
        &format!("tensor.extract_slice {inserts}"),
        "Make the constant offsets, sizes and strides static",
        make_static,
    );
    patterns
        .add("tensor.extract_slice", "Slice the source of the cast", |r, op| shaped::skip_casts(r, op, shaped::uncast));
    patterns.add(inserts, "Use the sources of the casts", insert_of_casts);
    patterns.add("tensor.cast", "Take the slice with the type of the cast", cast_of_slice);
}

/// The op's slice, the type of the part, and the sizes that the part drops.
fn parts(ir: &Ir, op: Op) -> Option<(Slice, Type, Vec<bool>)> {
    let part = if ir.is(op, "tensor.extract_slice") { ir.result_type(op) } else { ir.operand_type(op, 0) };
    let slice = Slice::of(ir, op)?;
    let dropped = slice::dropped_dims(&numbers(&slice.sizes), part.dims()?)?;
    Some((slice, part, dropped))
}

/// Takes over the static dims of the part.
fn with_part_dims(mut slice: Slice, dropped: &[bool], dims: &[i64]) -> Slice {
    let kept = slice.sizes.iter_mut().zip(dropped).filter(|(_, dropped)| !**dropped);
    kept.zip(dims).filter(|(_, dim)| **dim != DYNAMIC).for_each(|((size, _), &dim)| *size = Mixed::Static(dim));
    slice
}

fn make_static(r: &mut Rewriter, op: Op) -> Option<()> {
    let (old, part, dropped) = parts(r, op)?;
    let new = Some(old.with_constants(r)).filter(|new| *new != old)?;
    let part = part.with_dims(&slice::kept(&numbers(&new.sizes), &dropped));
    attempt(r, op, |ir, op| {
        new.store(ir, op);
        match ir.is(op, "tensor.extract_slice") {
            true => ir.set_type(ir.result(op), part),
            false => super::cast_operands(ir, op, &[part]),
        }
        Some(())
    })
}

fn insert_of_casts(r: &mut Rewriter, op: Op) -> Option<()> {
    let (source, dest) = sides(r, op);
    let (new_source, new_dest) = (shaped::uncast(r, source), shaped::uncast(r, dest));
    new_source.or(new_dest)?;
    let (source, dest, (slice, _, dropped)) = (new_source.unwrap_or(source), new_dest.unwrap_or(dest), parts(r, op)?);
    let slice = with_part_dims(slice, &dropped, r.ty(source).dims()?);
    attempt(r, op, |ir, op| {
        ir.set_operand(op, 0, source);
        ir.set_operand(op, 1, dest);
        slice.store(ir, op);
        super::follow_inits(ir, op)
    })
}

fn cast_of_slice(r: &mut Rewriter, op: Op) -> Option<()> {
    let (extract, ty) = (r.defined_by(r.operand(op, 0), "tensor.extract_slice")?, r.result_type(op));
    let ((slice, part, dropped), source) = (parts(r, extract)?, r.operand(extract, 0));
    ensure(shaped::is_as_static(ty, part) && ty.dims() != part.dims())?;
    let slice = with_part_dims(slice, &dropped, ty.dims()?);
    ensure(slice.overrun(r.ty(source).dims()?).is_none())?;
    let new = slice.create(r, "tensor.extract_slice", &[source], ty);
    r.replace(op, &[new]);
    Some(())
}
