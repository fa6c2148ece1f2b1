//! `tosa.slice`.

use super::shape_constant;
use crate::support::rewriting::*;
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    patterns.add("tosa.slice", "Slice the one part of the concatenation", of_concat);
    patterns.add("tosa.slice", "Pad only as much as the slice keeps", of_pad);
    patterns.add("tosa.slice", "Take the sizes from the result type", |r, op| {
        let (sizes, dims) = (r.folder().ints(r.operand(op, 2))?, r.result_type(op).dims()?);
        let known: Vec<i64> =
            sizes.iter().zip(dims).map(|(&size, &dim)| if size == -1 { dim.max(-1) } else { size }).collect();
        ensure(known != sizes)?;
        set_shape(r, op, 2, &known)
    });
}

fn set_shape(r: &mut Rewriter, op: Op, index: usize, values: &[i64]) -> Option<()> {
    let shape = shape_constant(r, r.operand_type(op, index), values)?;
    r.set_operand(op, index, shape);
    Some(())
}

fn start_and_size(r: &Rewriter, op: Op) -> Option<(Vec<i64>, Vec<i64>)> {
    Some((r.folder().ints(r.operand(op, 1))?, r.folder().ints(r.operand(op, 2))?))
}

fn of_concat(r: &mut Rewriter, op: Op) -> Option<()> {
    let concat = r.producer(op, 0, "tosa.concat").filter(|&concat| r.result_type(concat).has_static_shape())?;
    let (axis, (mut start, size)) = (r.int_attr(concat, "axis")? as usize, start_and_size(r, op)?);
    let length = *size.get(axis).filter(|&&length| length > 0)?;
    for part in r.operands(concat).to_vec() {
        let extent = *r.ty(part).dims().filter(|dims| !dims.contains(&DYNAMIC))?.get(axis)?;
        if start.get(axis).filter(|&&start| start >= 0)?.checked_add(length)? <= extent {
            r.set_operand(op, 0, part);
            return set_shape(r, op, 1, &start);
        }
        start[axis] -= extent;
    }
    None
}

fn of_pad(r: &mut Rewriter, op: Op) -> Option<()> {
    let pad = r.producer(op, 0, "tosa.pad").filter(|&pad| r.uses(r.result(pad)).len() == 1)?;
    let (dims, padded) = (r.operand_type(pad, 0).dims()?, r.result_type(pad));
    let (old, (mut start, size)) = (r.folder().ints(r.operand(pad, 1))?, start_and_size(r, op)?);
    ensure(
        [start.len(), size.len(), old.len() / 2, padded.rank()?] == [dims.len(); 4] && old.iter().all(|&pad| pad >= 0),
    )?;
    let (mut padding, mut new_dims) = (old.clone(), dims.to_vec());
    for (dim, &extent) in dims.iter().enumerate() {
        if extent == DYNAMIC {
            ensure(start[dim] == 0 && size[dim] == -1)?;
            continue;
        }
        let (low, high, end) = (old[2 * dim], old[2 * dim + 1], start[dim].checked_add(size[dim])?);
        ensure(start[dim] >= 0 && size[dim] > 0)?;
        let (new_low, new_high) = ((low - start[dim]).max(0), (end - low.checked_add(extent)?).clamp(0, high));
        (padding[2 * dim], padding[2 * dim + 1]) = (new_low, new_high);
        new_dims[dim] = (new_low + extent).checked_add(new_high)?;
        start[dim] = (start[dim] - low).max(0);
    }
    ensure(padding != old)?;
    let shape = shape_constant(r, r.operand_type(pad, 1), &padding)?;
    let smaller = r.value("tosa.pad", &[r.operand(pad, 0), shape, r.operand(pad, 2)], padded.with_dims(&new_dims), &[]);
    r.set_operand(op, 0, smaller);
    set_shape(r, op, 1, &start)
}
