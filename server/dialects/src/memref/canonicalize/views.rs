//! Views take in the constants, casts and views before them.

use crate::support::index_list::{Mixed, numbers};
use crate::support::layout;
use crate::support::rewriting::{ensure, skip_same_producer, without};
use crate::support::shaped::{self, attempt, skip_buffer_casts};
use crate::support::slice::Slice;
use ir::{AffineMap, Attr, DYNAMIC, Type, Value};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::memref::{Cast, ExtractStridedMetadata, MemorySpaceCast, ReinterpretCast, Subview, Transpose, View};
use transforms::{Patterns, Rewriter};

const MAKE_STATIC: &str = "Make the constant offsets, sizes and strides static";

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Merge two casts", merge_casts);
    patterns.add(MemorySpaceCast::NAME, "Merge two casts", skip_same_producer);

    patterns.add_typed(MAKE_STATIC, make_subview_static);
    patterns.add_typed("View the source of the cast", subview_of_cast);
    patterns.add_typed("Replace the view of the whole buffer by a cast", whole_subview_to_cast);

    patterns.add_typed("Reinterpret the underlying buffer", reinterpret_underlying_buffer);
    patterns.add_typed("Use the buffer whose metadata this is", reinterpret_of_metadata);
    patterns.add_typed(MAKE_STATIC, make_reinterpretation_static);

    patterns.add_typed("Use the static sizes, strides and offset", use_static_metadata);
    patterns.add(ExtractStridedMetadata::NAME, "Use the source of the cast", skip_buffer_casts);
    patterns.add_typed("Merge two transposes", merge_transposes);
    patterns.add(View::NAME, "View the source of the cast", skip_buffer_casts);
}

/// `cast(cast m)` → `cast m`
fn merge_casts(rewriter: &mut Rewriter, outer: Cast) -> Option<()> {
    let source = Cast::defining(rewriter, outer.source(rewriter))?.source(rewriter);
    ensure(!rewriter.ty(source).is_unranked())?;

    attempt(rewriter, outer.op, |ir, trial| {
        ir.set_operands(trial, &[source]);
        Some(())
    })
}

/// `subview m[%c0] [%c4] [%c1]` → `cast(subview m[0] [4] [1])`
fn make_subview_static(rewriter: &mut Rewriter, subview: Subview) -> Option<()> {
    let written = Slice::of(rewriter, subview.op)?;
    let slice = written.with_constants(rewriter);
    ensure(slice != written)?;

    let source = subview.source(rewriter);
    reslice(rewriter, subview, source, &slice)
}

/// `subview (cast m)[s]` → `cast(subview m[s])`
fn subview_of_cast(rewriter: &mut Rewriter, subview: Subview) -> Option<()> {
    let source = shaped::uncast(rewriter, subview.source(rewriter))?;
    let slice = Slice::of(rewriter, subview.op)?;

    reslice(rewriter, subview, source, &slice)
}

/// Gives a subview another source and slice, and the type that follows from them with the same dims dropped.
fn reslice(rewriter: &mut Rewriter, subview: Subview, source: Value, slice: &Slice) -> Option<()> {
    let old_full_type = layout::sliced(subview.source_type(rewriter), &Slice::of(rewriter, subview.op)?)?;
    let is_dropped = layout::dropped_dims(old_full_type, subview.result_type(rewriter))?;

    let full_type = layout::sliced(rewriter.ty(source), slice)?;
    let (strides, offset) = full_type.strides_and_offset()?;
    let sizes = without(full_type.dims()?, &is_dropped);
    let ty = layout::strided(full_type, &sizes, without(&strides, &is_dropped), offset);

    attempt(rewriter, subview.op, |ir, trial| {
        ir.set_group(trial, Subview::SOURCE, &[source]);
        slice.store(ir, trial);
        ir.set_type(ir.result(trial), ty);
        Some(())
    })
}

/// `subview m[0] [4] [1] : memref<4xT, …>` → `cast m`
fn whole_subview_to_cast(rewriter: &mut Rewriter, subview: Subview) -> Option<()> {
    let source = subview.source(rewriter);

    ensure(Slice::of(rewriter, subview.op)?.is_whole(rewriter, rewriter.ty(source)))?;
    shaped::replace_by_cast(rewriter, subview.op, source)
}

/// `reinterpret_cast(view of m)` → `reinterpret_cast m`, for a cast, a reinterpretation or a subview at offset 0
fn reinterpret_underlying_buffer(rewriter: &mut Rewriter, cast: ReinterpretCast) -> Option<()> {
    let view = cast.source(rewriter);
    ensure(view != cast.result(rewriter))?;

    let buffer = underlying_buffer(rewriter, view)?;
    rewriter.modify(cast.op, |ir| ir.set_group(cast.op, ReinterpretCast::SOURCE, &[buffer]));
    Some(())
}

fn underlying_buffer(ir: &Ir, view: Value) -> Option<Value> {
    if let Some(cast) = ReinterpretCast::defining(ir, view) {
        return Some(cast.source(ir));
    }
    if let Some(cast) = Cast::defining(ir, view) {
        return Some(cast.source(ir));
    }

    let subview = Subview::defining(ir, view)?;
    ensure(Slice::of(ir, subview.op)?.offsets.iter().all(|offset| offset.is(ir, 0)))?;
    Some(subview.source(ir))
}

/// The offset, sizes and strides in `entries`, static wherever the type or a constant tells them.
fn known_layout(ir: &Ir, ty: Type, entries: impl Iterator<Item = Mixed>) -> Option<Vec<Mixed>> {
    let (strides, offset) = ty.strides_and_offset()?;
    let stated = [&[offset], ty.dims()?, &strides].concat();

    let best = |(entry, stated): (Mixed, i64)| if stated == DYNAMIC { entry.known(ir) } else { Mixed::Static(stated) };
    Some(entries.zip(stated).map(best).collect())
}

/// The results that hold the offset, sizes and strides.
fn layout_results(ir: &Ir, metadata: ExtractStridedMetadata) -> Vec<Value> {
    [&[metadata.offset(ir)], metadata.sizes(ir), metadata.strides(ir)].concat()
}

fn extracted_layout(ir: &Ir, metadata: ExtractStridedMetadata) -> Option<Vec<Mixed>> {
    known_layout(ir, metadata.source_type(ir), layout_results(ir, metadata).into_iter().map(Mixed::Dynamic))
}

fn given_layout(ir: &Ir, cast: ReinterpretCast) -> Option<Vec<Mixed>> {
    let Slice { offsets, sizes, strides } = Slice::of(ir, cast.op)?;
    known_layout(ir, cast.result_type(ir), [offsets, sizes, strides].into_iter().flatten())
}

/// `reinterpret_cast(base of m)` → `cast m` with the layout of `m`, or else `reinterpret_cast m`
fn reinterpret_of_metadata(rewriter: &mut Rewriter, cast: ReinterpretCast) -> Option<()> {
    let metadata = ExtractStridedMetadata::defining(rewriter, cast.source(rewriter))?;
    let buffer = metadata.source(rewriter);

    if extracted_layout(rewriter, metadata)? == given_layout(rewriter, cast)? {
        return shaped::replace_by_cast(rewriter, cast.op, buffer);
    }

    rewriter.modify(cast.op, |ir| ir.set_group(cast.op, ReinterpretCast::SOURCE, &[buffer]));
    Some(())
}

/// `reinterpret_cast m to sizes: [%c4]` → `cast(reinterpret_cast m to sizes: [4])`
fn make_reinterpretation_static(rewriter: &mut Rewriter, cast: ReinterpretCast) -> Option<()> {
    let written = Slice::of(rewriter, cast.op)?;

    // Unlike a slice, it may have a stride of 0.
    let strides = Mixed::with_constants(rewriter, &written.strides, |_| true);
    let slice = Slice { strides, ..written.with_constants(rewriter) };
    ensure(slice != written)?;

    let offset = *numbers(&slice.offsets).first()?;
    let ty = layout::strided(cast.result_type(rewriter), &numbers(&slice.sizes), numbers(&slice.strides), offset);
    attempt(rewriter, cast.op, |ir, trial| {
        slice.store(ir, trial);
        ir.set_type(ir.result(trial), ty);
        Some(())
    })
}

/// A result of `extract_strided_metadata m : memref<4xT>` → the constant that the type states
fn use_static_metadata(rewriter: &mut Rewriter, metadata: ExtractStridedMetadata) -> Option<()> {
    let results = layout_results(rewriter, metadata);
    let layout = extracted_layout(rewriter, metadata)?;

    let mut has_changed = false;
    for (result, entry) in results.into_iter().zip(layout) {
        if let Mixed::Static(number) = entry
            && !rewriter.is_unused(result)
        {
            let constant = rewriter.index_constant(number);
            rewriter.replace_uses(result, constant);
            has_changed = true;
        }
    }
    ensure(has_changed)
}

/// `transpose(transpose m)` → `transpose m`
fn merge_transposes(rewriter: &mut Rewriter, outer: Transpose) -> Option<()> {
    let inner = Transpose::defining(rewriter, outer.r#in(rewriter))?;
    let source = inner.r#in(rewriter);

    let first = inner.permutation(rewriter)?.projected_dims()?;
    let second = outer.permutation(rewriter)?.projected_dims()?;
    let both: Vec<usize> = second.into_iter().map(|dim| first.get(dim).copied()).collect::<Option<_>>()?;

    attempt(rewriter, outer.op, |ir, trial| {
        ir.set_operands(trial, &[source]);
        ir.set_attr(trial, Transpose::PERMUTATION, Attr::map(AffineMap::projection(first.len(), both)));
        Some(())
    })
}
