//! The rules of vector ops that compute or rearrange. `memory` has the ops that read and write.

mod memory;
mod products;

use crate::prelude::*;
use crate::support::view::{View, derived, rules};

pub fn register(registry: &mut Registry) {
    rules!(registry,
        "vector.extract" => |o| position(o, "source", "result"),
        "vector.insert" => |o| position(o, "dest", "valueToStore"),
        "vector.broadcast" => broadcast,
        "vector.shuffle" => shuffle,
        "vector.extract_strided_slice" => extract_slice,
        "vector.insert_strided_slice" => insert_slice,
        "vector.shape_cast" => shape_cast,
        "vector.bitcast" => bitcast,
        "vector.transpose" => transpose,
        "vector.constant_mask" => constant_mask,
        "vector.create_mask" => |o| o.has_length("operands", &o.types("operands"), o.verifier.result_type(o.op).rank().unwrap_or(0).max(1)),
        "vector.scalable.extract" => |o| aligned(o, "result"),
        "vector.scalable.insert" => |o| aligned(o, "valueToStore"),
        "vector.deinterleave" => deinterleave,
        "vector.print" => print,
    );
    memory::register(registry);
    products::register(registry);
}

/// A dim's size, and whether it is scalable.
type Dim = (i64, bool);

fn dims_of(ty: Type) -> Vec<Dim> {
    ty.dims().unwrap_or_default().iter().copied().zip(ty.scalable_dims().iter().copied()).collect()
}

fn vector_of(dims: impl IntoIterator<Item = Dim>, element: Type) -> Type {
    let (sizes, scalable): (Vec<_>, Vec<_>) = dims.into_iter().unzip();
    Type::vector(&sizes, &scalable, element)
}

/// As `vector_of`, but without dims it is the element.
fn vector_or_scalar(dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector_of(dims.iter().copied(), element) }
}

fn position(o: View, whole: &'static str, part: &'static str) -> Check {
    let (position, dims, ty) = (o.ints("static_position"), dims_of(o.ty(whole)), o.ty(whole));
    let dynamic = position.iter().filter(|&&index| index == DYNAMIC).count();
    o.has_length("dynamic_position", &o.types("dynamic_position"), dynamic)?;
    require!(
        position.len() <= dims.len(),
        o.op,
        ShapeMismatch,
        "the position has {}, but `{ty}` has rank {}",
        counted(position.len(), "item"),
        dims.len()
    );
    for (&index, &(size, _)) in position.iter().zip(&dims) {
        // -1 stands for poison.
        require!(
            index == DYNAMIC || (-1..size).contains(&index),
            o.op,
            ShapeMismatch,
            "position {index} is outside a dim of size {size}"
        );
    }
    let (rest, found) = (&dims[position.len()..], o.ty(part));
    if part == "valueToStore" {
        let fits = found.rank() != Some(0) && found.rank().filter(|_| found.is_vector()).unwrap_or(0) == rest.len();
        return if fits { Ok(()) } else { o.has_type(part, vector_or_scalar(rest, ty.element())) };
    }
    // A vector of one element may stand for that element.
    let is_single = rest.is_empty() && found.dims() == Some(&[1]) || rest == [(1, false)] && found == ty.element();
    if is_single { Ok(()) } else { o.has_type(part, vector_or_scalar(rest, ty.element())) }
}

fn broadcast(o: View) -> Check {
    let (source, result) = o.ends();
    o.same_element("source", "vector")?;
    let (from, to) = (dims_of(source), dims_of(result));
    let stretches = |(from, to): (&Dim, &Dim)| from == to || *from == (1, false);
    let fits = (source.is_vector() || source.shaped().is_none())
        && from.len() <= to.len()
        && from.iter().rev().zip(to.iter().rev()).all(stretches);
    require!(fits, o.op, ShapeMismatch, "`{source}` does not broadcast to `{result}`");
    Ok(())
}

fn shuffle(o: View) -> Check {
    o.same_rank("v1", "v2")?;
    let (first, second, mask) = (o.dims("v1"), o.dims("v2"), o.ints("mask"));
    require!(
        first.get(1..) == second.get(1..),
        o.op,
        ShapeMismatch,
        "`{}` and `{}` may differ in their first dim only",
        o.ty("v1"),
        o.ty("v2")
    );
    require!(!mask.is_empty(), o.op, InvalidAttribute, "the mask cannot be empty");
    let choices = first.first().unwrap_or(&1).saturating_add(*second.first().unwrap_or(&1));
    for index in &mask {
        require!((-1..choices).contains(index), o.op, ShapeMismatch, "the mask picks item {index} of {choices}");
    }
    o.has_type("vector", o.ty("v1").with_dims(&[&[mask.len() as i64], first.get(1..).unwrap_or_default()].concat()))
}

/// `size` elements from `offset` on lie in the dim, and are all of it if it is scalable.
fn window(o: View, index: usize, offset: i64, size: i64, (whole, scalable): Dim) -> Check {
    let fits = offset >= 0 && size >= 1 && offset.saturating_add(size) <= whole;
    require!(fits, o.op, ShapeMismatch, "{size} elements from offset {offset} do not fit dim {index}, of size {whole}");
    require!(!scalable || size == whole, o.op, ShapeMismatch, "a slice must take all of the scalable dim {index}");
    Ok(())
}

fn unit_strides(o: View, count: usize) -> Check {
    let strides = o.ints("strides");
    o.has_length("strides", &strides, count)?;
    require!(strides.iter().all(|&stride| stride == 1), o.op => Anchor::Attr("strides"), InvalidAttribute, "each stride must be 1");
    Ok(())
}

fn extract_slice(o: View) -> Check {
    let ((source, result), offsets, sizes) = (o.ends(), o.ints("offsets"), o.ints("sizes"));
    let mut dims = dims_of(source);
    o.has_length("sizes", &sizes, offsets.len())?;
    unit_strides(o, offsets.len())?;
    require!(
        offsets.len() <= dims.len(),
        o.op,
        ShapeMismatch,
        "`{source}` has too few dims for {}",
        counted(offsets.len(), "offset")
    );
    for (index, (offset, size)) in offsets.into_iter().zip(sizes).enumerate() {
        window(o, index, offset, size, dims[index])?;
        dims[index].0 = size;
    }
    let wanted = vector_of(dims, source.element());
    require!(result.may_equal(wanted), o.op, ShapeMismatch, "the slice is `{wanted}`, not `{result}`");
    Ok(())
}

fn insert_slice(o: View) -> Check {
    let (part, whole, offsets) = (dims_of(o.ty("valueToStore")), dims_of(o.ty("dest")), o.ints("offsets"));
    o.has_length("offsets", &offsets, whole.len())?;
    unit_strides(o, part.len())?;
    require!(
        part.len() <= whole.len(),
        o.op,
        ShapeMismatch,
        "`{}` has more dims than `{}`",
        o.ty("valueToStore"),
        o.ty("dest")
    );
    for (index, (offset, dim)) in offsets.into_iter().zip(&whole).enumerate() {
        let own = (index + part.len()).checked_sub(whole.len()).map(|at| part[at]);
        require!(
            own.is_none_or(|own| own.1 == dim.1),
            o.op,
            ShapeMismatch,
            "dim {index} must be scalable in both vectors or in neither"
        );
        window(o, index, offset, own.map_or(1, |own| own.0), (dim.0, own.is_some() && dim.1))?;
    }
    Ok(())
}

fn shape_cast(o: View) -> Check {
    let (source, result) = o.ends();
    o.same_element("source", "result")?;
    let size = |ty: Type| (ty.element_count(), ty.scalable_dims().iter().filter(|&&scalable| scalable).count());
    require!(
        size(source) == size(result),
        o.op,
        ShapeMismatch,
        "`{source}` and `{result}` must have as many elements and as many scalable dims"
    );
    Ok(())
}

fn bitcast(o: View) -> Check {
    let (source, result) = o.ends();
    let split = |ty: Type| {
        let (last, outer) = ty.dims()?.split_last().unwrap_or((&1, &[]));
        Some((outer, derived([*last, ty.element().width()?.into()], |[count, width]| count * width)))
    };
    let fits = split(source).zip(split(result)).is_none_or(|(from, to)| from == to);
    require!(
        fits,
        o.op,
        ShapeMismatch,
        "`{source}` and `{result}` must have the same outer dims, and as many bits in the last"
    );
    Ok(())
}

fn transpose(o: View) -> Check {
    o.same_element("vector", "result")?;
    o.transposes("permutation", "vector", "result")
}

fn constant_mask(o: View) -> Check {
    let (sizes, mut dims) = (o.ints("mask_dim_sizes"), dims_of(o.verifier.result_type(o.op)));
    dims.resize(dims.len().max(1), (1, false));
    o.has_length("mask_dim_sizes", &sizes, dims.len())?;
    for (&size, (whole, scalable)) in sizes.iter().zip(dims) {
        require!((0..=whole).contains(&size), o.op, ShapeMismatch, "the mask sets {size} of {whole} elements");
        require!(
            !scalable || size == 0 || size == whole,
            o.op,
            ShapeMismatch,
            "a mask sets none or all of a scalable dim"
        );
    }
    require!(
        !sizes.contains(&0) || sizes.iter().all(|&size| size == 0),
        o.op,
        InvalidAttribute,
        "if one size is 0, all must be"
    );
    Ok(())
}

fn aligned(o: View, part: &str) -> Check {
    let (position, size) = (o.int("pos"), o.dim(part, 0));
    require!(
        position % size == 0,
        o.op,
        ShapeMismatch,
        "the position must be a multiple of {size}, which {position} is not"
    );
    Ok(())
}

fn deinterleave(o: View) -> Check {
    let last = o.dims("source").last().unwrap_or(&0);
    require!(last % 2 == 0, o.op, ShapeMismatch, "the last dim must be even, but is {last}");
    Ok(())
}

fn print(o: View) -> Check {
    let has_punctuation = o.verifier.enum_keywords(o.op, "punctuation").is_some_and(|case| case != "newline");
    let fits = o.verifier.attr(o.op, "stringLiteral").is_none() || o.count("source") == 0 && !has_punctuation;
    require!(fits, o.op, InvalidOp, "a string is printed without a value and without punctuation");
    Ok(())
}
