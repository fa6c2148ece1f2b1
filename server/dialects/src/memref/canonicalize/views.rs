//! Views take in the constants, casts and views before them.

use crate::support::index_list::{Mixed, numbers};
use crate::support::layout;
use crate::support::rewriting::*;
use crate::support::shaped::{self, attempt};
use crate::support::slice::{self, Slice};

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    let make_static = "Make the constant offsets, sizes and strides static";
    patterns.add("memref.cast", "Merge two casts", |r, op| {
        let source = shaped::cast_source(r, r.operand(op, 0)).filter(|&source| !r.ty(source).is_unranked())?;
        attempt(r, op, |ir, op| {
            ir.set_operand(op, 0, source);
            Some(())
        })
    });
    patterns.add("memref.memory_space_cast", "Merge two casts", skip_same_producer);
    patterns.add("memref.subview", make_static, |r, op| {
        let old = Slice::of(r, op)?;
        resliced(r, op, r.operand(op, 0), Some(old.with_constants(r)).filter(|new| *new != old)?)
    });
    patterns.add("memref.subview", "View the source of the cast", |r, op| {
        resliced(r, op, shaped::uncast(r, r.operand(op, 0))?, Slice::of(r, op)?)
    });
    patterns.add("memref.subview", "Replace the view of the whole buffer by a cast", |r, op| {
        ensure(Slice::of(r, op)?.is_whole(r, r.operand_type(op, 0)))?;
        shaped::replace_by_cast(r, op, r.operand(op, 0))
    });
    patterns.add("memref.reinterpret_cast", "Reinterpret the underlying buffer", reinterpret_source);
    patterns.add("memref.reinterpret_cast", "Use the buffer whose metadata this is", reinterpret_metadata);
    patterns.add("memref.reinterpret_cast", make_static, reinterpret_constants);
    patterns.add("memref.extract_strided_metadata", "Use the static sizes, strides and offset", metadata_constants);
    patterns.add("memref.extract_strided_metadata", "Use the source of the cast", shaped::skip_buffer_casts);
    patterns.add("memref.transpose", "Merge two transposes", merge_transposes);
    patterns.add("memref.view", "View the source of the cast", shaped::skip_buffer_casts);
}

/// Gives a subview another source and slice, and the type that follows from them with the same dims dropped.
fn resliced(r: &mut Rewriter, op: Op, source: Value, new: Slice) -> Option<()> {
    let dropped = layout::dropped_dims(layout::sliced(r.operand_type(op, 0), &Slice::of(r, op)?)?, r.result_type(op))?;
    let full = layout::sliced(r.ty(source), &new)?;
    let (strides, offset) = full.strides_and_offset()?;
    let ty = layout::strided(full, &slice::kept(full.dims()?, &dropped), slice::kept(&strides, &dropped), offset);
    attempt(r, op, |ir, op| {
        ir.set_operand(op, 0, source);
        new.store(ir, op);
        ir.set_type(ir.result(op), ty);
        Some(())
    })
}

fn reinterpret_source(r: &mut Rewriter, op: Op) -> Option<()> {
    let view = r.defining_op(r.operand(op, 0))?;
    ensure(match r.name(view) {
        "memref.reinterpret_cast" | "memref.cast" => view != op,
        "memref.subview" => Slice::of(r, view)?.offsets.iter().all(|offset| offset.is(r, 0)),
        _ => false,
    })?;
    r.set_operand(op, 0, *r.operands(view).first()?);
    Some(())
}

/// The offset, sizes and strides in `entries`, static wherever the type or a constant tells them.
fn known_layout(ir: &Ir, ty: Type, entries: impl Iterator<Item = Mixed>) -> Option<Vec<Mixed>> {
    let (strides, offset) = ty.strides_and_offset()?;
    let typed = [&[offset], ty.dims()?, &strides].concat();
    Some(
        entries
            .zip(typed)
            .map(|(entry, typed)| if typed == DYNAMIC { entry.known(ir) } else { Mixed::Static(typed) })
            .collect(),
    )
}

fn extracted_layout(ir: &Ir, extract: Op) -> Option<Vec<Mixed>> {
    known_layout(ir, ir.operand_type(extract, 0), ir.results(extract)[1..].iter().copied().map(Mixed::Dynamic))
}

fn given_layout(ir: &Ir, op: Op) -> Option<Vec<Mixed>> {
    let Slice { offsets, sizes, strides } = Slice::of(ir, op)?;
    known_layout(ir, ir.result_type(op), [offsets, sizes, strides].into_iter().flatten())
}

fn reinterpret_metadata(r: &mut Rewriter, op: Op) -> Option<()> {
    let extract = r.defined_by(r.operand(op, 0), "memref.extract_strided_metadata")?;
    let buffer = r.operand(extract, 0);
    if extracted_layout(r, extract)? == given_layout(r, op)? {
        return shaped::replace_by_cast(r, op, buffer);
    }
    r.set_operand(op, 0, buffer);
    Some(())
}

fn reinterpret_constants(r: &mut Rewriter, op: Op) -> Option<()> {
    let old = Slice::of(r, op)?;
    let new = Slice { strides: Mixed::with_constants(r, &old.strides, |_| true), ..old.with_constants(r) };
    ensure(new != old)?;
    let ty = layout::strided(r.result_type(op), &numbers(&new.sizes), numbers(&new.strides), numbers(&new.offsets)[0]);
    attempt(r, op, |ir, op| {
        new.store(ir, op);
        ir.set_type(ir.result(op), ty);
        Some(())
    })
}

fn metadata_constants(r: &mut Rewriter, op: Op) -> Option<()> {
    let pairs = r.results(op)[1..].iter().copied().zip(extracted_layout(r, op)?);
    let known: Vec<_> =
        pairs.filter(|&(result, entry)| entry != Mixed::Dynamic(result) && !r.is_unused(result)).collect();
    for &(result, entry) in &known {
        let constant = entry.value(r);
        r.replace_uses(result, constant);
    }
    ensure(!known.is_empty())
}

fn merge_transposes(r: &mut Rewriter, op: Op) -> Option<()> {
    let earlier = r.defined_by(r.operand(op, 0), "memref.transpose")?;
    let [first, second] = [earlier, op].map(|op| r.attr(op, "permutation")?.as_map()?.projected_dims());
    let (first, source) = (first?, r.operand(earlier, 0));
    let both = AffineMap::projection(first.len(), second?.into_iter().map(|dim| first[dim]));
    attempt(r, op, |ir, op| {
        ir.set_operand(op, 0, source);
        ir.set_attr(op, "permutation", Attr::map(both));
        Some(())
    })
}
