//! The ops that give another view of a buffer: their shapes, layouts and memory spaces.

use crate::Registry;
use crate::support::index_list::{Mixed, numbers};
use crate::support::slice::Slice;
use crate::support::view::{View, shape_text};
use crate::support::{layout, reshape, rules};
use crate::tensor::verify::verify_reshape;
use analysis::require;
use analysis::verify::{Check, Finding};
use ir::{AttrKind, Code, DYNAMIC, Op, Shaped, Type, join};
use ops::memref::{
    self, Cast, CollapseShape, ExpandShape, ExtractStridedMetadata, MemorySpaceCast, ReinterpretCast, Reshape, Subview,
    Transpose,
};

pub fn register(registry: &mut Registry) {
    registry.verifier(
        [Cast::NAME, Subview::NAME, ReinterpretCast::NAME, Transpose::NAME, ExpandShape::NAME, CollapseShape::NAME],
        verify_same_contents,
    );
    registry.verifier(Cast::NAME, verify_cast);
    registry.verifier(MemorySpaceCast::NAME, verify_memory_space_cast);
    registry.verifier(Subview::NAME, verify_subview);
    registry.verifier(ReinterpretCast::NAME, verify_reinterpret_cast);
    registry.typed_verifier(verify_transpose);
    registry.verifier([ExpandShape::NAME, CollapseShape::NAME], verify_regrouping);
    registry.verifier(Reshape::NAME, verify_plain_reshape);
    registry.verifier(memref::View::NAME, verify_byte_view);
    registry.typed_verifier(verify_metadata);
}

fn verify_same_contents(view: View) -> Check {
    let (source, result) = view.ends();

    rules::same_element(view.op, source, result)?;
    rules::same_memory_space(view.op, source, result)
}

pub fn verify_identity_layouts(op: Op, source: Type, result: Type) -> Check {
    for ty in [source, result] {
        require!(may_be_identity(ty), op, TypeConstraint, "expected a memref without a layout, found `{ty}`");
    }
    Ok(())
}

/// A strided layout of a single unit stride counts as no layout.
fn may_be_identity(ty: Type) -> bool {
    match ty.layout().map(|layout| layout.kind()) {
        Some(AttrKind::Map(map)) => map.is_identity(),
        Some(AttrKind::Strided { strides, offset }) => *offset == 0 && matches!(strides[..], [] | [1]),
        _ => true,
    }
}

/// A dialect's layout may be strided in a way that we cannot tell.
fn has_unknown_layout(view: View) -> bool {
    let (source, result) = view.ends();
    [source, result].iter().any(|ty| ty.layout().is_some_and(|layout| layout.as_dialect().is_some()))
}

/// For a type of the op whose strides we could not find.
fn verify_may_be_strided(view: View, ty: Type) -> Check {
    require!(has_unknown_layout(view), view.op, TypeConstraint, "the layout of `{ty}` has no strides");
    Ok(())
}

fn verify_cast(view: View) -> Check {
    let (from, to) = view.ends();
    require!(!from.is_unranked() || !to.is_unranked(), view.op, ShapeMismatch, "one side of a cast must have a rank");

    let may_succeed = has_unknown_layout(view) || layout::can_cast(from, to, true);
    require!(may_succeed, view.op, ShapeMismatch, "`{from}` and `{to}` cannot have the same shape, strides and offset");
    Ok(())
}

fn verify_memory_space_cast(view: View) -> Check {
    let (from, to) = view.ends();
    let Some(shaped) = from.shaped() else { return Ok(()) };

    let moved = Shaped { memory_space: to.memory_space().cloned(), ..shaped.clone() }.finish();
    require!(moved.may_equal(to), view.op, TypeMismatch, "`{from}` and `{to}` may differ only in their memory space");
    Ok(())
}

fn verify_subview(view: View) -> Check {
    let (source, result) = view.ends();
    let slice = Slice::verify_part(view.verifier, view.op, source, result)?;
    let Some(full) = layout::sliced(source, &slice) else { return verify_may_be_strided(view, source) };

    let fits = has_unknown_layout(view) || layout::dropped_dims(full, result).is_some();
    require!(fits, view.op, ShapeMismatch, "the slice is `{full}`, less any dims of size 1, not `{result}`");
    Ok(())
}

fn verify_reinterpret_cast(view: View) -> Check {
    let result = view.ty(ReinterpretCast::RESULT);
    let sizes = view.dims(ReinterpretCast::RESULT);
    let slice = Slice::verify(view.verifier, view.op, [1, sizes.len(), sizes.len()])?;
    let Some((strides, offset)) = result.strides_and_offset() else { return verify_may_be_strided(view, result) };

    let verify_list = |keyword: &str, given: &[Mixed], stated: &[i64]| {
        let repeats = numbers(given).iter().zip(stated).all(|(&given, &stated)| stated == DYNAMIC || stated == given);
        require!(repeats, view.op, ShapeMismatch, "`{keyword}` must repeat the static numbers of `{result}`");
        Ok(())
    };
    verify_list("sizes", &slice.sizes, sizes)?;
    verify_list("strides", &slice.strides, &strides)?;
    verify_list("offset", &slice.offsets, &[offset])
}

fn verify_transpose(view: View, transpose: Transpose) -> Check {
    let (source, result) = view.ends();
    let Some(map) = transpose.permutation(view.ir()) else { return Ok(()) };

    let permutes = map.is_permutation() && Some(map.dims) == source.rank();
    require!(permutes, view.op, ShapeMismatch, "the map must be a permutation of the dims of `{source}`");

    let Some(wanted) = map.projected_dims().and_then(|order| layout::transposed(source, &order)) else { return Ok(()) };
    let layouts_agree = has_unknown_layout(view) || wanted.strides_and_offset() == result.strides_and_offset();
    let fits = wanted.dims() == result.dims() && layouts_agree;
    require!(fits, view.op, ShapeMismatch, "the transposed view is `{wanted}`, not `{result}`");

    // MLIR takes a type without a layout for the strided one only if the strides are static, and not at rank 1.
    let Some((strides, _)) = result.strides_and_offset() else { return Ok(()) };
    let lacks_layout = result.layout().is_none() && (strides.len() == 1 || strides.contains(&DYNAMIC));
    require!(
        !lacks_layout || has_unknown_layout(view),
        view.op,
        ShapeMismatch,
        "the result must state its layout, `strided<{}>`",
        shape_text(&strides)
    );
    Ok(())
}

fn verify_regrouping(view: View) -> Check {
    let (source, result) = view.ends();
    let groups = reshape::verify(view.verifier, view.op)?;

    if groups.is_empty() {
        let mut sizes = [source, result].into_iter().flat_map(|ty| ty.dims().unwrap_or_default());
        require!(sizes.all(|&size| size == 1), view.op, ShapeMismatch, "only dims of size 1 can stand for rank 0");
    }
    if has_unknown_layout(view) {
        return Ok(());
    }

    let wanted = if view.name() == ExpandShape::NAME {
        layout::expanded(source, result.dims().unwrap_or_default(), &groups)
    } else {
        layout::collapsed(source, &groups, false)
    };
    let Some(wanted) = wanted else {
        let message = format!("in `{source}` the dims of a group do not follow each other in memory");
        return Err(Finding::new(view.op, Code::ShapeMismatch, message));
    };

    let fits = wanted.may_equal(result) || may_be_identity(source) && result.layout().is_none();
    require!(fits, view.op, ShapeMismatch, "the reshaped view is `{wanted}`, not `{result}`");
    Ok(())
}

fn verify_plain_reshape(view: View) -> Check {
    let (source, result) = view.ends();

    verify_identity_layouts(view.op, source, result)?;
    verify_reshape(view)
}

fn verify_byte_view(view: View) -> Check {
    let (source, result) = view.ends();

    verify_identity_layouts(view.op, source, result)?;
    rules::same_memory_space(view.op, source, result)?;
    rules::dynamic_sizes(view.verifier, view.op, memref::View::SIZES)
}

fn verify_metadata(view: View, metadata: ExtractStridedMetadata) -> Check {
    let source = metadata.source_type(view.ir());
    let Some(shaped) = source.shaped() else { return Ok(()) };

    // The base buffer and the offset, then a size and a stride for each dim.
    let base_buffer = Shaped { dims: Some(Vec::new()), layout: None, ..shaped.clone() }.finish();
    let mut wanted = vec![base_buffer, Type::index()];
    wanted.extend(vec![Type::index(); 2 * source.rank().unwrap_or(0)]);

    let found = view.ir().result_types(view.op);
    require!(
        Type::all_may_equal(&wanted, &found),
        view.op,
        TypeMismatch,
        "the results must be ({}), not ({})",
        join(&wanted, ", "),
        join(&found, ", ")
    );
    Ok(())
}
