//! Warnings about sizes that certainly do not fit, each with the chain of ops that proves it.

use super::shape_rules::{SAME_SHAPE_TRAITS, listed};
use super::slice;
use crate::Registry;
use analysis::shapes::{Shapes, Size};
use analysis::verify::{Anchor, Check, Finding};
use ir::{Code, DYNAMIC, Op, Value, compatible_dim};
use ods::Defined;
use ops::tensor::{ExpandShape, InsertSlice};

/// The most links of one chain that are shown.
const MAX_LINKS: usize = 8;

/// One dim of a value.
pub type Place = (Value, usize);

pub fn register(registry: &mut Registry) {
    for name in SAME_SHAPE_TRAITS {
        registry.hooks.shapes.demands_by_trait.push((name, same_shapes));
    }
}

pub(super) fn name_of(shapes: &Shapes, value: Value) -> String {
    shapes.value_name(value).map_or("the result".into(), |name| format!("`{name}`"))
}

/// As in "dim 1 of `%x`".
pub(super) fn describe(shapes: &Shapes, (value, dim): Place) -> String {
    format!("dim {dim} of {}", name_of(shapes, value))
}

pub fn constant(shapes: &Shapes, (value, dim): Place) -> Option<i64> {
    shapes.dim(value, dim)?.as_constant()
}

/// Whether the value's type shows the size.
fn is_stated(shapes: &Shapes, (value, dim): Place) -> bool {
    let size = shapes.ty(value).dims().and_then(|dims| dims.get(dim));
    size.is_some_and(|&size| size != DYNAMIC)
}

fn places_of(shapes: &Shapes, value: Value) -> impl Iterator<Item = Place> + use<> {
    let rank = shapes.dims(value).map_or(0, |dims| dims.len());
    (0..rank).map(move |dim| (value, dim))
}

/// The dim of an operand from which the place most likely has its size.
fn source_of_size(shapes: &Shapes, place: Place) -> Option<Place> {
    if is_stated(shapes, place) {
        return None;
    }

    let (value, dim) = place;
    let size = constant(shapes, place);
    let operands = shapes.operands(shapes.defining_op(value)?);

    let candidates = operands.iter().flat_map(|&operand| places_of(shapes, operand));
    candidates.filter(|&other| constant(shapes, other) == size).min_by_key(|&(_, other_dim)| other_dim != dim)
}

/// Adds where the dim's size comes from.
pub fn explained(shapes: &Shapes, mut finding: Finding, place: Place) -> Finding {
    let op = finding.op;
    let size = constant(shapes, place).unwrap_or_default();

    let chain = std::iter::successors(Some(place), |&link| source_of_size(shapes, link));
    for link @ (value, _) in chain.take(MAX_LINKS) {
        let note = format!("{} is {size}", describe(shapes, link));
        finding = finding.note(op, Anchor::Definition(value), note);
    }

    finding
}

/// The dims must all be equal, except those for which `stretches` holds.
pub fn agree_unless(
    shapes: &Shapes,
    op: Op,
    places: impl IntoIterator<Item = Place>,
    stretches: fn(i64) -> bool,
) -> Check {
    let known = places.into_iter().filter_map(|place| Some((place, constant(shapes, place)?)));
    let mut binding = known.filter(|&(_, size)| !stretches(size));
    let Some((first, first_size)) = binding.next() else { return Ok(()) };

    for (second, second_size) in binding {
        // What the types show is the verifier's to judge.
        let is_shown = is_stated(shapes, first) && is_stated(shapes, second);
        if second_size == first_size || is_shown {
            continue;
        }

        let message = format!(
            "{} is {first_size} and {} is {second_size}, but they must be equal",
            describe(shapes, first),
            describe(shapes, second)
        );
        let finding = explained(shapes, Finding::new(op, Code::HiddenMismatch, message), first);
        return Err(explained(shapes, finding, second));
    }

    Ok(())
}

pub fn agree(shapes: &Shapes, op: Op, places: impl IntoIterator<Item = Place>) -> Check {
    agree_unless(shapes, op, places, |_| false)
}

/// In each dim for which `counts` holds, the values must have one size.
pub fn agree_in(shapes: &Shapes, op: Op, values: &[Value], counts: impl Fn(usize) -> bool) -> Check {
    let ranked: Vec<_> = values.iter().filter_map(|&value| Some((value, shapes.dims(value)?.len()))).collect();
    let Some(&(first, rank)) = ranked.first() else { return Ok(()) };

    for &(second, second_rank) in &ranked {
        let is_hidden = shapes.ty(first).is_unranked() || shapes.ty(second).is_unranked();
        if second_rank != rank && is_hidden {
            let message = format!(
                "{} has rank {rank} and {} has rank {second_rank}, but they must be equal",
                name_of(shapes, first),
                name_of(shapes, second)
            );
            let finding = Finding::new(op, Code::HiddenMismatch, message);
            return Err(finding.note(op, Anchor::Definition(first), format!("this has rank {rank}")));
        }
    }

    for dim in (0..rank).filter(|&dim| counts(dim)) {
        agree(shapes, op, ranked.iter().map(|&(value, _)| (value, dim)))?;
    }
    Ok(())
}

pub fn same_shapes(shapes: &Shapes, op: Op) -> Check {
    // On one condition, whole tensors and buffers of any two shapes can be chosen between.
    let chooses_whole = analysis::flow::flows(shapes, shapes.folder.hooks, op).is_some();

    let values = [shapes.operands(op), shapes.results(op)].concat();
    agree_in(shapes, op, &values, |_| !chooses_whole)
}

/// The first operand and the result must have as many elements as each other.
pub fn same_count(shapes: &Shapes, op: Op) -> Check {
    let source = shapes.operand(op, 0);
    let result = shapes.result(op);

    let element_count = |value: Value| Size::product(&*shapes.dims(value)?)?.as_constant();
    let Some((before, after)) = element_count(source).zip(element_count(result)) else { return Ok(()) };

    let is_shown = shapes.ty(source).has_static_shape() && shapes.ty(result).has_static_shape();
    if before == after || is_shown {
        return Ok(());
    }

    let message = format!("{} has {before} elements, but the new shape has {after}", name_of(shapes, source));
    let mut finding = Finding::new(op, Code::HiddenMismatch, message);
    for place in places_of(shapes, source).filter(|&place| !is_stated(shapes, place)) {
        finding = explained(shapes, finding, place);
    }
    Err(finding)
}

/// The sizes in the `output_shape` of an expansion must be those that its result type states.
pub fn output_shape_fits_type(shapes: &Shapes, op: Op) -> Check {
    let ty = shapes.result_type(op);
    let sizes = listed(shapes, op, ExpandShape::STATIC_OUTPUT_SHAPE, ExpandShape::OUTPUT_SHAPE).unwrap_or_default();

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

/// `what` names the index, as in "the slice's last index".
pub(super) fn index_within(shapes: &Shapes, op: Op, anchor: Anchor, place: Place, index: i64, what: &str) -> Check {
    let size = constant(shapes, place);
    if index >= 0 && size.is_none_or(|size| index < size) {
        return Ok(());
    }

    let limit = size.map_or(String::new(), |size| format!(", whose size is {size}"));
    let message = format!("{what} {index} is outside {}{limit}", describe(shapes, place));
    let finding = Finding::new(op, Code::OutOfBounds, message).at(anchor);

    let is_inferred = size.is_some() && !is_stated(shapes, place);
    Err(if is_inferred { explained(shapes, finding, place) } else { finding })
}

/// For an op with offsets, sizes and strides into its `dest`, or else its `source`.
pub fn slice_within(shapes: &Shapes, op: Op) -> Check {
    let lists = slice::LISTS.map(|(numbers, values)| listed(shapes, op, numbers, values));
    let [Some(offsets), Some(sizes), Some(strides)] = lists else { return Ok(()) };

    let whole = shapes.named(op, InsertSlice::DEST).or(shapes.named(op, InsertSlice::SOURCE));
    let Some(whole) = whole else { return Ok(()) };

    for (dim, ((offset, size), stride)) in offsets.iter().zip(&sizes).zip(&strides).enumerate() {
        if let Some(last) = last_index(offset, size, stride) {
            index_within(shapes, op, Anchor::Name, (whole, dim), last, "the slice's last index")?;
        }
    }
    Ok(())
}

/// `None` for a slice that is empty, or not constant.
fn last_index(offset: &Size, size: &Size, stride: &Size) -> Option<i64> {
    let size = size.as_constant().filter(|&size| size > 0)?;
    let distance = (size - 1).checked_mul(stride.as_constant()?)?;
    offset.as_constant()?.checked_add(distance)
}
