//! The ops that give another view of a buffer: their shapes, layouts and memory spaces.

use crate::prelude::*;
use crate::support::index_list::numbers;
use crate::support::layout;
use crate::support::slice::Slice;
use crate::support::{reshape, rules};

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.verifiers.ops;
    ops.add(
        "memref.cast memref.subview memref.reinterpret_cast memref.transpose memref.expand_shape memref.collapse_shape",
        |v, op| {
            rules::same_element(op, v.operand_type(op, 0), v.result_type(op))?;
            rules::same_memory_space(op, v.operand_type(op, 0), v.result_type(op))
        },
    );
    ops.add("memref.cast", cast);
    ops.add("memref.memory_space_cast", memory_space_cast);
    ops.add("memref.subview", subview);
    ops.add("memref.reinterpret_cast", reinterpret_cast);
    ops.add("memref.transpose", transpose);
    ops.add("memref.expand_shape memref.collapse_shape", regrouped);
    ops.add("memref.reshape memref.view", |v, op| identity_layouts(op, &[v.operand_type(op, 0), v.result_type(op)]));
    ops.add("memref.reshape", crate::tensor::verify::reshape_by_operand);
    ops.add("memref.view", |v, op| {
        rules::same_memory_space(op, v.operand_type(op, 0), v.result_type(op))?;
        rules::dynamic_sizes(v, op, "sizes")
    });
    ops.add("memref.extract_strided_metadata", metadata);
}

pub fn identity_layouts(op: Op, types: &[Type]) -> Check {
    for ty in types {
        let is_identity = ty.layout().is_none_or(|layout| match layout.kind() {
            AttrKind::Map(map) => map.is_identity(),
            AttrKind::Strided { strides, offset } => *offset == 0 && matches!(strides[..], [] | [1]),
            _ => true,
        });
        require!(is_identity, op, TypeConstraint, "expected a memref without a layout, found `{ty}`");
    }
    Ok(())
}

/// A dialect's layout may be strided in a way that we cannot tell.
fn has_unknown_layout(v: &Verifier, op: Op) -> bool {
    [v.operand_type(op, 0), v.result_type(op)]
        .iter()
        .any(|ty| ty.layout().is_some_and(|layout| layout.as_dialect().is_some()))
}

fn cast(v: &Verifier, op: Op) -> Check {
    let (from, to) = (v.operand_type(op, 0), v.result_type(op));
    require!(!(from.is_unranked() && to.is_unranked()), op, ShapeMismatch, "one side of a cast must have a rank");
    require!(
        has_unknown_layout(v, op) || layout::can_cast(from, to, true),
        op,
        ShapeMismatch,
        "`{from}` and `{to}` cannot have the same shape, strides and offset"
    );
    Ok(())
}

fn memory_space_cast(v: &Verifier, op: Op) -> Check {
    let (from, to) = (v.operand_type(op, 0), v.result_type(op));
    let moved =
        from.shaped().map(|shaped| Shaped { memory_space: to.memory_space().cloned(), ..shaped.clone() }.finish());
    require!(
        moved.is_none_or(|moved| moved.may_equal(to)),
        op,
        TypeMismatch,
        "`{from}` and `{to}` may differ only in their memory space"
    );
    Ok(())
}

fn subview(v: &Verifier, op: Op) -> Check {
    let (source, result) = (v.operand_type(op, 0), v.result_type(op));
    let slice = Slice::verify_part(v, op, source, result)?;
    let Some(full) = layout::sliced(source, &slice) else {
        require!(has_unknown_layout(v, op), op, TypeConstraint, "the layout of `{source}` has no strides");
        return Ok(());
    };
    let fits = has_unknown_layout(v, op) || layout::dropped_dims(full, result).is_some();
    require!(fits, op, ShapeMismatch, "the slice is `{full}`, less any dims of size 1, not `{result}`");
    Ok(())
}

fn reinterpret_cast(v: &Verifier, op: Op) -> Check {
    let result = v.result_type(op);
    let dims = result.dims().unwrap_or_default();
    let slice = Slice::verify(v, op, [1, dims.len(), dims.len()])?;
    let Some((strides, offset)) = result.strides_and_offset() else {
        require!(has_unknown_layout(v, op), op, TypeConstraint, "the layout of `{result}` has no strides");
        return Ok(());
    };
    for (name, given, typed) in
        [("sizes", &slice.sizes, dims), ("strides", &slice.strides, &strides), ("offset", &slice.offsets, &[offset])]
    {
        let fits = numbers(given).into_iter().zip(typed).all(|(given, &typed)| typed == DYNAMIC || typed == given);
        require!(fits, op, ShapeMismatch, "`{name}` must repeat the static numbers of `{result}`");
    }
    Ok(())
}

fn transpose(v: &Verifier, op: Op) -> Check {
    let (source, result) = (v.operand_type(op, 0), v.result_type(op));
    let map = v
        .attr(op, "permutation")
        .and_then(Attr::as_map)
        .filter(|map| map.is_permutation() && Some(map.dims) == source.rank());
    require!(map.is_some(), op, ShapeMismatch, "the map must be a permutation of the dims of `{source}`");
    let Some(wanted) = map.and_then(|map| layout::transposed(source, &map.projected_dims()?)) else { return Ok(()) };
    let fits = wanted.dims() == result.dims()
        && (has_unknown_layout(v, op) || wanted.strides_and_offset() == result.strides_and_offset());
    require!(fits, op, ShapeMismatch, "the transposed view is `{wanted}`, not `{result}`");
    Ok(())
}

fn regrouped(v: &Verifier, op: Op) -> Check {
    let (source, result, groups) = (v.operand_type(op, 0), v.result_type(op), reshape::verify(v, op)?);
    let is_unit = |ty: &Type| ty.dims().is_none_or(|dims| dims.iter().all(|&dim| dim == 1));
    require!(
        !groups.is_empty() || [source, result].iter().all(is_unit),
        op,
        ShapeMismatch,
        "only dims of size 1 can stand for rank 0"
    );
    if has_unknown_layout(v, op) {
        return Ok(());
    }
    let wanted = match reshape::is_expansion(v, op) {
        true => layout::expanded(source, result.dims().unwrap_or_default(), &groups),
        false => layout::collapsed(source, &groups, false),
    };
    require!(
        wanted.is_some(),
        op,
        ShapeMismatch,
        "in `{source}` the dims of a group do not follow each other in memory"
    );
    let wanted = wanted.unwrap_or(result);
    // A strided layout of a single unit stride counts as no layout.
    let is_plain = identity_layouts(op, &[source]).is_ok() && result.layout().is_none();
    require!(
        wanted.may_equal(result) || is_plain,
        op,
        ShapeMismatch,
        "the reshaped view is `{wanted}`, not `{result}`"
    );
    Ok(())
}

fn metadata(v: &Verifier, op: Op) -> Check {
    let Some(source) = v.operand_type(op, 0).shaped() else { return Ok(()) };
    let mut wanted = vec![Type::index(); 2 + 2 * source.dims.as_ref().map_or(0, Vec::len)];
    wanted[0] = Shaped { dims: Some(Vec::new()), layout: None, ..source.clone() }.finish();
    let found = v.result_types(op);
    require!(
        Type::all_may_equal(&wanted, &found),
        op,
        TypeMismatch,
        "the results must be ({}), not ({})",
        join(&wanted, ", "),
        join(&found, ", ")
    );
    Ok(())
}
