//! Runs the ops that give another view of an allocation.

use crate::support::execution::{index_data, numbers, pass_on, sizes, slice_of};
use crate::support::rewriting::without;
use crate::support::scalar::BYTE_ORDER;
use crate::support::slice::{Slice, dropped_dims};
use crate::support::{index_list, regroup, reshape};
use analysis::HookTable;
use analysis::execution::{Buffer, Datum, Execute, Machine, Run, Stop, Supported};
use ir::{DYNAMIC, Type, compatible_dim, compatible_dims, join};
use ops::memref::{
    AssumeAlignment, Cast, CollapseShape, DistinctObjects, ExpandShape, ExtractAlignedPointerAsIndex,
    ExtractStridedMetadata, MemorySpaceCast, ReinterpretCast, Reshape, Subview, Transpose, View,
};

pub fn register(executors: &mut HookTable<Execute>) {
    executors.add([AssumeAlignment::NAME, DistinctObjects::NAME, MemorySpaceCast::NAME], pass_on);
    executors.add_typed(cast);
    executors.add_typed(subview);
    executors.add_typed(reinterpret);
    executors.add_typed(reshape);
    executors.add_typed(collapse);
    executors.add_typed(expand);
    executors.add_typed(transpose);
    executors.add_typed(view_bytes);
    executors.add_typed(strided_metadata);
    executors.add_typed(address);
}

fn cast(machine: &mut Machine, cast: Cast) -> Run<Vec<Datum>> {
    let buffer = machine.buffer(cast.source(machine.ir))?;
    let ty = cast.dest_type(machine.ir);

    if !fits(&buffer, ty) {
        let Buffer { sizes, strides, offset, .. } = &*buffer;
        let layout = format!("sizes [{}], strides [{}] and offset {offset}", join(sizes, ", "), join(strides, ", "));
        return Err(Stop::undefined(format!("casts a buffer with {layout} to `{ty}`")));
    }
    Ok(vec![Datum::Buffer(buffer)])
}

/// A stride counts only where it leads to another element.
fn fits(buffer: &Buffer, ty: Type) -> bool {
    if ty.dims().is_some_and(|dims| !compatible_dims(dims, &buffer.sizes)) {
        return false;
    }
    let Some((strides, offset)) = ty.strides_and_offset() else { return true };

    let has_stride = |dim: usize| buffer.sizes[dim] == 1 || compatible_dim(strides[dim], buffer.strides[dim]);
    buffer.sizes.contains(&0) || compatible_dim(offset, buffer.offset) && (0..strides.len()).all(has_stride)
}

fn subview(machine: &mut Machine, subview: Subview) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let part = slice_of(machine, subview.op, &*machine.buffer(subview.source(ir))?)?;

    let stated_sizes = index_list::numbers(&Slice::of(ir, subview.op).supported()?.sizes);
    let dropped = dropped_dims(&stated_sizes, subview.result_type(ir).dims().supported()?).supported()?;
    Ok(vec![part.view(part.offset, without(&part.sizes, &dropped), without(&part.strides, &dropped)).into()])
}

fn reinterpret(machine: &mut Machine, cast: ReinterpretCast) -> Run<Vec<Datum>> {
    let buffer = machine.buffer(cast.source(machine.ir))?;
    let slice = Slice::of(machine.ir, cast.op).supported()?;

    let offset = *numbers(machine, &slice.offsets)?.first().supported()?;
    let sizes = numbers(machine, &slice.sizes)?;
    machine.element_count(&sizes)?;
    Ok(vec![buffer.view(offset, sizes, numbers(machine, &slice.strides)?).into()])
}

fn check_same_count(machine: &Machine, from: &[i64], to: &[i64]) -> Run<()> {
    if machine.element_count(from)? == machine.element_count(to)? {
        return Ok(());
    }
    Err(Stop::undefined(reshape::count_mismatch(from, to)))
}

fn reshape(machine: &mut Machine, reshape: Reshape) -> Run<Vec<Datum>> {
    let buffer = machine.buffer(reshape.source(machine.ir))?;
    let shape = machine.buffer(reshape.shape(machine.ir))?.contents()?;

    let sizes = shape.constant()?.to_ints().supported()?;
    check_same_count(machine, &buffer.sizes, &sizes)?;

    let strides = Type::contiguous_strides(&sizes);
    Ok(vec![buffer.view(buffer.offset, sizes, strides).into()])
}

fn collapse(machine: &mut Machine, collapse: CollapseShape) -> Run<Vec<Datum>> {
    let buffer = machine.buffer(collapse.src(machine.ir))?;
    let groups = reshape::groups(machine.ir, collapse.op).supported()?;

    let mut strides = Vec::new();
    for group in &groups {
        let long_dims: Vec<usize> = group.clone().filter(|&dim| buffer.sizes[dim] > 1).collect();
        let adjoin = |pair: &[usize]| {
            buffer.strides[pair[1]].checked_mul(buffer.sizes[pair[1]]) == Some(buffer.strides[pair[0]])
        };
        if !buffer.sizes.contains(&0) && !long_dims.windows(2).all(adjoin) {
            return Err(Stop::undefined("collapses dims that are not contiguous"));
        }
        strides.push(buffer.strides[*long_dims.last().unwrap_or(&(group.end - 1))]);
    }

    Ok(vec![buffer.view(buffer.offset, reshape::collapsed_dims(&buffer.sizes, &groups), strides).into()])
}

fn expand(machine: &mut Machine, expand: ExpandShape) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    let buffer = machine.buffer(expand.src(ir))?;
    let sizes = numbers(machine, &regroup::output_shape(ir, expand.op).supported()?)?;
    check_same_count(machine, &buffer.sizes, &sizes)?;

    let mut strides = vec![1; sizes.len()];
    for (group, &innermost) in reshape::groups(ir, expand.op).supported()?.into_iter().zip(&buffer.strides) {
        let mut stride = innermost;
        for dim in group.rev() {
            strides[dim] = stride;
            stride = stride.wrapping_mul(sizes[dim]);
        }
    }
    Ok(vec![buffer.view(buffer.offset, sizes, strides).into()])
}

fn transpose(machine: &mut Machine, transpose: Transpose) -> Run<Vec<Datum>> {
    let buffer = machine.buffer(transpose.r#in(machine.ir))?;
    let order = transpose.permutation(machine.ir).supported()?.projected_dims().supported()?;

    let permuted = |list: &[i64]| order.iter().map(|&dim| list[dim]).collect();
    Ok(vec![buffer.view(buffer.offset, permuted(&buffer.sizes), permuted(&buffer.strides)).into()])
}

/// The low byte of an element comes first.
fn view_bytes(machine: &mut Machine, view: View) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    machine.choose(BYTE_ORDER)?;

    let bytes = machine.buffer(view.source(ir))?;
    let ty = view.result_type(ir);
    let sizes = sizes(machine, ty, view.sizes(ir))?;
    machine.element_count(&sizes)?;

    let strides = Type::contiguous_strides(&sizes);
    let mut buffer = bytes.view(0, sizes, strides);
    buffer.base = bytes.base.saturating_add(bytes.offset).saturating_add(machine.index(view.byte_shift(ir))?);
    buffer.element_type = ty.element();
    Ok(vec![buffer.into()])
}

fn strided_metadata(machine: &mut Machine, extract: ExtractStridedMetadata) -> Run<Vec<Datum>> {
    let buffer = machine.buffer(extract.source(machine.ir))?;

    // The stride of a unit dim may be any, so what the type states wins.
    let (stated, _) = extract.source_type(machine.ir).strides_and_offset().supported()?;
    let stride = |(&stated, &own): (&i64, &i64)| if stated == DYNAMIC { own } else { stated };
    let strides: Vec<i64> = stated.iter().zip(&buffer.strides).map(stride).collect();

    let mut results = vec![buffer.view(0, Vec::new(), Vec::new()).into()];
    results.extend(index_data(&[&[buffer.offset], &buffer.sizes[..], &strides].concat()));
    Ok(results)
}

fn address(machine: &mut Machine, extract: ExtractAlignedPointerAsIndex) -> Run<Vec<Datum>> {
    machine.choose("gives an address")?;
    Ok(vec![Datum::index(machine.buffer(extract.source(machine.ir))?.address())])
}
