//! Warnings about sizes that certainly do not fit, each with the chain of ops that proves it.

use super::shape_rules::{Shapes, Size, listed};
use crate::prelude::*;

/// The most links of one chain that are shown.
const MAX_LINKS: usize = 8;

/// One dim of a value.
pub type Place = (Value, usize);

pub fn register(registry: &mut Registry) {
    let by_trait = &mut registry.hooks.shapes.demands_by_trait;
    for name in ["SameOperandsAndResultShape", "SameOperandsAndResultType", "Elementwise"] {
        by_trait.push((name, same_shapes));
    }
}

fn name(s: &Shapes, value: Value) -> String {
    s.value_name(value).map_or("the result".into(), |name| format!("`{name}`"))
}

pub fn constant(s: &Shapes, (value, dim): Place) -> Option<i64> {
    s.dim(value, dim)?.as_constant()
}

fn is_stated(s: &Shapes, (value, dim): Place) -> bool {
    s.ty(value).dims().and_then(|dims| dims.get(dim)).is_some_and(|&size| size != DYNAMIC)
}

/// Adds where the dim's size comes from.
pub fn explained(s: &Shapes, mut finding: Finding, place: Place) -> Finding {
    let (op, size) = (finding.op, constant(s, place));
    let source = |&place: &Place| {
        let operands = s.operands(s.defining_op(place.0).filter(|_| !is_stated(s, place))?);
        let places = operands
            .iter()
            .flat_map(|&operand| (0..s.dims(operand).map_or(0, |dims| dims.len())).map(move |dim| (operand, dim)));
        places.filter(|&other| constant(s, other) == size).min_by_key(|other| other.1 != place.1)
    };
    for (value, dim) in std::iter::successors(Some(place), source).take(MAX_LINKS) {
        let note = format!("dim {dim} of {} is {}", name(s, value), size.unwrap_or_default());
        finding = finding.note(op, Anchor::Definition(value), note);
    }
    finding
}

/// The dims must all be equal, except those for which `stretches` holds.
pub fn agree_unless(s: &Shapes, op: Op, places: impl IntoIterator<Item = Place>, stretches: fn(i64) -> bool) -> Check {
    let mut sized =
        places.into_iter().filter_map(|place| Some((place, constant(s, place).filter(|&size| !stretches(size))?)));
    let Some((first, size)) = sized.next() else { return Ok(()) };
    // What the types show is the verifier's to judge.
    let Some((second, other)) =
        sized.find(|&(second, other)| other != size && !(is_stated(s, first) && is_stated(s, second)))
    else {
        return Ok(());
    };
    let message = format!(
        "dim {} of {} is {size} and dim {} of {} is {other}, but they must be equal",
        first.1,
        name(s, first.0),
        second.1,
        name(s, second.0)
    );
    Err(explained(s, explained(s, Finding::new(op, Code::HiddenMismatch, message), first), second))
}

pub fn agree(s: &Shapes, op: Op, places: impl IntoIterator<Item = Place>) -> Check {
    agree_unless(s, op, places, |_| false)
}

/// In each dim for which `counts` holds, the values must have one size.
pub fn agree_in(s: &Shapes, op: Op, values: &[Value], counts: impl Fn(usize) -> bool) -> Check {
    let ranked: Vec<_> = values.iter().filter_map(|&value| Some((value, s.dims(value)?.len()))).collect();
    let Some(&(first, rank)) = ranked.first() else { return Ok(()) };
    if let Some(&(second, other)) =
        ranked.iter().find(|&&(value, other)| other != rank && (s.ty(value).is_unranked() || s.ty(first).is_unranked()))
    {
        let message = format!(
            "{} has rank {rank} and {} has rank {other}, but they must be equal",
            name(s, first),
            name(s, second)
        );
        return Err(Finding::new(op, Code::HiddenMismatch, message).note(
            op,
            Anchor::Definition(first),
            format!("this has rank {rank}"),
        ));
    }
    (0..rank).filter(|&dim| counts(dim)).try_for_each(|dim| agree(s, op, ranked.iter().map(|&(value, _)| (value, dim))))
}

pub fn same_shapes(s: &Shapes, op: Op) -> Check {
    // On one condition, whole tensors and buffers of any two shapes can be chosen between.
    let chooses_whole = analysis::flow::flows(s, s.folder.hooks, op).is_some();
    agree_in(s, op, &[s.operands(op), s.results(op)].concat(), |_| !chooses_whole)
}

/// The first operand and the result must have as many elements as each other.
pub fn same_count(s: &Shapes, op: Op) -> Check {
    let (source, result) = (s.operand(op, 0), s.result(op));
    let count = |value: Value| Size::product(&*s.dims(value)?)?.as_constant();
    let is_hidden = !(s.ty(source).has_static_shape() && s.ty(result).has_static_shape());
    let Some((before, after)) = count(source).zip(count(result)).filter(|(before, after)| before != after && is_hidden)
    else {
        return Ok(());
    };
    let finding = Finding::new(
        op,
        Code::HiddenMismatch,
        format!("{} has {before} elements, but the new shape has {after}", name(s, source)),
    );
    let hidden =
        (0..s.dims(source).map_or(0, |dims| dims.len())).map(|dim| (source, dim)).filter(|&place| !is_stated(s, place));
    Err(hidden.fold(finding, |finding, place| explained(s, finding, place)))
}

/// The sizes in the `output_shape` of an expansion must be those that its result type states.
pub fn output_shape_fits_type(shapes: &Shapes, op: Op) -> Check {
    let ty = shapes.result_type(op);
    let sizes = listed(shapes, op, "static_output_shape", "output_shape").unwrap_or_default();

    for (dim, (size, &stated)) in sizes.iter().zip(ty.dims().unwrap_or_default()).enumerate() {
        if let Some(size) = size.as_constant()
            && !compatible_dim(size, stated)
        {
            let message = format!("`output_shape` gives dim {dim} the size {size}, but in `{ty}` it is {stated}");
            return Err(Finding::new(op, Code::Contradiction, message));
        }
    }
    Ok(())
}

fn within(s: &Shapes, op: Op, anchor: Anchor, place: Place, index: i64, what: &str) -> Check {
    let size = constant(s, place);
    if index >= 0 && size.is_none_or(|size| index < size) {
        return Ok(());
    }
    let limit = size.map_or(String::new(), |size| format!(", whose size is {size}"));
    let message = format!("{what} {index} is outside dim {} of {}{limit}", place.1, name(s, place.0));
    let finding = Finding::new(op, Code::OutOfBounds, message).at(anchor);
    Err(if size.is_some() && !is_stated(s, place) { explained(s, finding, place) } else { finding })
}

/// For an op with `indices` into the operand before them.
pub fn indices_within(s: &Shapes, op: Op) -> Check {
    let indices = s.operand_range(op, "indices");
    let Some(whole) = indices.start.checked_sub(1).map(|before| s.operand(op, before)) else { return Ok(()) };
    indices.enumerate().try_for_each(|(dim, operand)| {
        let index = s.index(s.operand(op, operand)).as_constant();
        index.map_or(Ok(()), |index| within(s, op, Anchor::Operand(operand), (whole, dim), index, "index"))
    })
}

/// For an op with offsets, sizes and strides into its `dest`, or else its `source`.
pub fn slice_within(s: &Shapes, op: Op) -> Check {
    let lists = crate::support::slice::LISTS.map(|(numbers, values)| listed(s, op, numbers, values));
    let ([Some(offsets), Some(sizes), Some(strides)], Some(whole)) =
        (lists, s.named(op, "dest").or(s.named(op, "source")))
    else {
        return Ok(());
    };
    for (dim, ((offset, size), stride)) in offsets.iter().zip(&sizes).zip(&strides).enumerate() {
        let last = || {
            offset
                .as_constant()?
                .checked_add((size.as_constant().filter(|&size| size > 0)? - 1).checked_mul(stride.as_constant()?)?)
        };
        last().map_or(Ok(()), |last| within(s, op, Anchor::Name, (whole, dim), last, "the slice's last index"))?;
    }
    Ok(())
}
