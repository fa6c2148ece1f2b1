//! `tosa.slice`.

use crate::support::rewriting::ensure;
use crate::tosa::shape_type::shape_constant;
use crate::tosa::{OPEN_SIZE, axis_of};
use ir::{DYNAMIC, Value};
use ods::TypedOp;
use ops::tosa::{Concat, Pad, Slice};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Slice the one part of the concatenation", slice_part_of_concat);
    patterns.add_typed("Pad only as much as the slice keeps", shrink_pad_before_slice);
    patterns.add_typed("Take the sizes from the result type", take_sizes_from_result);
}

/// `slice(concat(a, b))` → `slice(b)`, if it lies within `b`
fn slice_part_of_concat(rewriter: &mut Rewriter, slice: Slice) -> Option<()> {
    let concat = Concat::defining(rewriter, slice.input1(rewriter))?;
    ensure(concat.output_type(rewriter).has_static_shape())?;

    let axis = axis_of(rewriter, concat.op)?;
    let mut starts = rewriter.folder().ints(slice.start(rewriter))?;
    let length = *rewriter.folder().ints(slice.size(rewriter))?.get(axis)?;
    ensure(length > 0)?;

    let parts = concat.input1(rewriter).to_vec();
    for part in parts {
        let part_type = rewriter.ty(part);
        let start = *starts.get(axis)?;
        ensure(part_type.has_static_shape() && start >= 0)?;

        let extent = *part_type.dims()?.get(axis)?;
        if start.checked_add(length)? <= extent {
            return redirect(rewriter, slice, part, &starts);
        }
        starts[axis] -= extent;
    }
    None
}

/// `slice(pad(x, [2, 2]), start = [1])` → `slice(pad(x, [1, 2]), start = [0])`
fn shrink_pad_before_slice(rewriter: &mut Rewriter, slice: Slice) -> Option<()> {
    let pad = Pad::defining(rewriter, slice.input1(rewriter))?;
    ensure(rewriter.uses(pad.output(rewriter)).len() == 1)?;

    let dims = pad.input1_type(rewriter).dims()?;
    let padded_type = pad.output_type(rewriter);
    let old_padding = rewriter.folder().ints(pad.padding(rewriter))?;
    let mut starts = rewriter.folder().ints(slice.start(rewriter))?;
    let sizes = rewriter.folder().ints(slice.size(rewriter))?;
    ensure([starts.len(), sizes.len(), old_padding.len() / 2, padded_type.rank()?] == [dims.len(); 4])?;
    ensure(old_padding.iter().all(|&amount| amount >= 0))?;

    let mut padding = old_padding.clone();
    let mut padded_dims = dims.to_vec();
    for (dim, &extent) in dims.iter().enumerate() {
        let start = starts[dim];
        if extent == DYNAMIC {
            ensure(start == 0 && sizes[dim] == OPEN_SIZE)?;
            continue;
        }
        ensure(start >= 0 && sizes[dim] > 0)?;

        let old_before = old_padding[2 * dim];
        let old_after = old_padding[2 * dim + 1];
        let end = start.checked_add(sizes[dim])?;
        let before = (old_before - start).max(0);
        let after = (end - old_before.checked_add(extent)?).clamp(0, old_after);

        padding[2 * dim] = before;
        padding[2 * dim + 1] = after;
        padded_dims[dim] = (before + extent).checked_add(after)?;
        starts[dim] = (start - old_before).max(0);
    }
    ensure(padding != old_padding)?;

    let padding = shape_constant(rewriter, &padding)?;
    let smaller_type = padded_type.with_dims(&padded_dims);
    let smaller = Pad::build(pad.input1(rewriter), padding, pad.pad_const(rewriter), smaller_type);
    let smaller = rewriter.insert_value(smaller);
    redirect(rewriter, slice, smaller, &starts)
}

/// `slice(x, size = [-1]) : 4xf32` → `slice(x, size = [4])`
fn take_sizes_from_result(rewriter: &mut Rewriter, slice: Slice) -> Option<()> {
    let sizes = rewriter.folder().ints(slice.size(rewriter))?;
    let dims = slice.output_type(rewriter).dims()?;

    let filled = |(&size, &dim): (&i64, &i64)| if size == OPEN_SIZE && dim != DYNAMIC { dim } else { size };
    let known: Vec<i64> = sizes.iter().zip(dims).map(filled).collect();
    ensure(known.len() == sizes.len() && known != sizes)?;

    let size = shape_constant(rewriter, &known)?;
    let operands = [slice.input1(rewriter), slice.start(rewriter), size];
    rewriter.set_operands(slice.op, &operands);
    Some(())
}

/// Lets the slice take its elements from another place.
fn redirect(rewriter: &mut Rewriter, slice: Slice, input: Value, starts: &[i64]) -> Option<()> {
    let start = shape_constant(rewriter, starts)?;

    let operands = [input, start, slice.size(rewriter)];
    rewriter.set_operands(slice.op, &operands);
    Some(())
}
