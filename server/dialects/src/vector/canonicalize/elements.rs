//! Ops that put a vector together from its elements, or take it apart.

use super::{extract_at, replace_by_broadcast, replace_by_shape_cast, set_named_operand};
use crate::support::rewriting::{ensure, sides};
use crate::vector::dims::{broadcast_origin, have_same_length};
use crate::vector::fold::splat_source;
use crate::vector::position::{coordinate, extracted_at, inserted_at, position, row_major_offset};
use analysis::fold::{Coordinates, offset_of};
use ir::{Op, Type, Value, limits};
use ods::Ir;
use ops::TypedOp;
use ops::vector::{Broadcast, Extract, FromElements, Insert, Interleave, Shuffle, ToElements, Transpose};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Skip the insertion that this one overwrites", skip_overwritten_insertion);
    patterns.add_typed("Broadcast, since nothing of the destination is left", broadcast_whole_insertion);
    patterns.add([Insert::NAME, Shuffle::NAME], "Broadcast the one scalar", merge_equal_splats);
    patterns.add_typed("Build the vector from its elements", merge_insertions);
    patterns.add_typed("Broadcast the one element", broadcast_repeated_element);
    patterns.add_typed("Reshape the vector that the elements come from", reshape_consecutive_elements);
    patterns.add_typed("Build the vector in its new order", transpose_elements);
    patterns.add_typed("Take the elements before the broadcast", elements_of_broadcast);
    patterns.add_typed("Interleave the operands", shuffle_to_interleave);
    patterns.add_typed("Broadcast the chosen operand", shuffle_to_broadcast);
}

/// `insert b, (insert a, v[i])[i]` → `insert b, v[i]`
fn skip_overwritten_insertion(rewriter: &mut Rewriter, insert: Insert) -> Option<()> {
    let earlier = Insert::defining(rewriter, insert.dest(rewriter))?;
    ensure(earlier.op != insert.op && position(rewriter, earlier.op) == position(rewriter, insert.op))?;

    let dest = earlier.dest(rewriter);
    set_named_operand(rewriter, insert.op, Insert::DEST, dest);
    Some(())
}

/// `insert row, v[0] : vector<4xT> into vector<1x4xT>` → `broadcast row`
fn broadcast_whole_insertion(rewriter: &mut Rewriter, insert: Insert) -> Option<()> {
    let part = insert.value_to_store(rewriter);

    ensure(have_same_length(rewriter.ty(part), insert.result_type(rewriter)))?;
    replace_by_broadcast(rewriter, insert.op, part)
}

/// `insert` or `shuffle` of `broadcast(x), broadcast(x)` → `broadcast(x)`
fn merge_equal_splats(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let (first, second) = sides(rewriter, op);
    let scalar = splat_source(rewriter, first)?;

    ensure(splat_source(rewriter, second) == Some(scalar))?;
    replace_by_broadcast(rewriter, op, scalar)
}

fn split_into_elements(rewriter: &mut Rewriter, vector: Value) -> Option<Vec<Value>> {
    let ty = rewriter.ty(vector);
    let element_types = vec![ty.element(); ty.element_count()? as usize];

    let op = rewriter.insert(ToElements::build(vector, &element_types));
    Some(rewriter.results(op).to_vec())
}

/// A scalar or a vector, and the row-major offset at which it is inserted.
struct Part {
    value: Value,
    start: usize,
}

/// `insert b, (insert a, v[0])[1] : vector<2xT>` → `from_elements a, b`
fn merge_insertions(rewriter: &mut Rewriter, last: Insert) -> Option<()> {
    let ty = last.result_type(rewriter);
    let count = ty.element_count()? as usize;
    ensure(count <= limits::MERGED_OPERANDS && !ty.is_scalable())?;

    // Only the end of a chain is rewritten.
    let result = last.result(rewriter);
    let continues_chain = |user: Op| Insert::cast(rewriter, user).is_some_and(|next| next.dest(rewriter) == result);
    ensure(!rewriter.users(result).any(continues_chain))?;

    let parts = covering_parts(rewriter, last, count)?;
    let mut elements = vec![None; count];
    for Part { value, start } in parts.into_iter().rev() {
        let values = if rewriter.ty(value).is_vector() { split_into_elements(rewriter, value)? } else { vec![value] };
        for (element, value) in elements[start..].iter_mut().zip(values) {
            *element = Some(value);
        }
    }

    let elements: Vec<Value> = elements.into_iter().flatten().collect();
    rewriter.replace_with(last.op, FromElements::build(&elements, ty));
    Some(())
}

/// What a chain of insertions puts in, latest first, if that covers all `count` elements.
fn covering_parts(ir: &Ir, last: Insert, count: usize) -> Option<Vec<Part>> {
    let sizes = last.result_type(ir).dims()?;
    let mut is_set = vec![false; count];
    let mut parts = Vec::new();
    let mut insert = last;

    loop {
        let value = insert.value_to_store(ir);
        let start = row_major_offset(&inserted_at(ir, insert)?, sizes)? as usize;
        let length = ir.ty(value).element_count().unwrap_or(1) as usize;

        is_set.get_mut(start..start + length)?.fill(true);
        parts.push(Part { value, start });
        if !is_set.contains(&false) {
            return Some(parts);
        }

        insert = Insert::defining(ir, insert.dest(ir))?;
        ensure(ir.uses(insert.result(ir)).len() == 1 && insert.op != last.op)?;
    }
}

/// `from_elements x, x` → `broadcast x`
fn broadcast_repeated_element(rewriter: &mut Rewriter, from_elements: FromElements) -> Option<()> {
    let (&first, others) = from_elements.elements(rewriter).split_first()?;

    ensure(others.iter().all(|&other| other == first))?;
    replace_by_broadcast(rewriter, from_elements.op, first)
}

/// `from_elements v[1, 0], v[1, 1]` → `shape_cast(extract v[1])`
fn reshape_consecutive_elements(rewriter: &mut Rewriter, from_elements: FromElements) -> Option<()> {
    let elements = from_elements.elements(rewriter);
    let source = Extract::defining(rewriter, *elements.first()?)?.source(rewriter);
    let source_type = rewriter.ty(source);
    let sizes = source_type.dims()?;
    ensure(!source_type.is_scalable())?;

    let offset_in_source = |element: Value| {
        let extract = Extract::defining(rewriter, element)?;
        ensure(extract.source(rewriter) == source)?;
        row_major_offset(&extracted_at(rewriter, extract)?, sizes)
    };
    let start = offset_in_source(elements[0])?;
    ensure(elements.iter().zip(start..).all(|(&element, wanted)| offset_in_source(element) == Some(wanted)))?;

    // The elements must be all that one position holds.
    let count = elements.len() as i64;
    let length_from = |dim: usize| sizes[dim..].iter().try_fold(1i64, |length, &size| length.checked_mul(size));
    let outer_rank = (0..sizes.len()).rev().find(|&dim| length_from(dim) == Some(count))?;
    ensure(start % count == 0)?;

    let part_type = Type::vector(&sizes[outer_rank..], &[], source_type.element());
    let part = extract_at(rewriter, source, &coordinate(start, sizes)[..outer_rank], part_type);
    replace_by_shape_cast(rewriter, from_elements.op, part);
    Some(())
}

/// `transpose(from_elements a, b, c, d)` → `from_elements a, c, b, d`
fn transpose_elements(rewriter: &mut Rewriter, transpose: Transpose) -> Option<()> {
    let from_elements = FromElements::defining(rewriter, transpose.vector(rewriter))?;
    let permutation = transpose.permutation(rewriter)?;
    let source_sizes = transpose.vector_type(rewriter).dims()?;
    let ty = transpose.result_type(rewriter);

    let mut elements = Vec::new();
    for at in Coordinates::new(ty.dims()?) {
        let mut origin = vec![0; at.len()];
        for (&dim, &index) in permutation.iter().zip(&at) {
            origin[dim as usize] = index;
        }
        elements.push(*from_elements.elements(rewriter).get(offset_of(source_sizes, &origin))?);
    }

    rewriter.replace_with(transpose.op, FromElements::build(&elements, ty));
    Some(())
}

/// `to_elements(broadcast v)` → the results of `to_elements v`, repeated
fn elements_of_broadcast(rewriter: &mut Rewriter, to_elements: ToElements) -> Option<()> {
    let broadcast = Broadcast::defining(rewriter, to_elements.source(rewriter))?;
    let source = broadcast.source(rewriter);
    let source_sizes = broadcast.source_type(rewriter).dims()?;
    let sizes = broadcast.vector_type(rewriter).dims()?;

    let elements = split_into_elements(rewriter, source)?;
    let element_at = |at: &[i64]| elements[offset_of(source_sizes, &broadcast_origin(source_sizes, at))];
    let repeated: Vec<Value> = Coordinates::new(sizes).map(|at| element_at(&at)).collect();

    rewriter.replace(to_elements.op, &repeated);
    Some(())
}

/// `shuffle a, b [0, 2, 1, 3]` → `interleave a, b`
fn shuffle_to_interleave(rewriter: &mut Rewriter, shuffle: Shuffle) -> Option<()> {
    let ty = shuffle.v1_type(rewriter);
    ensure(ty == shuffle.v2_type(rewriter) && ty.rank()? <= 1)?;

    let length = ty.element_count()?;
    let alternating = (0..length).flat_map(|index| [index, length + index]);
    ensure(shuffle.mask(rewriter)?.iter().copied().eq(alternating))?;

    let interleave = Interleave::build(shuffle.v1(rewriter), shuffle.v2(rewriter), shuffle.vector_type(rewriter));
    rewriter.replace_with(shuffle.op, interleave);
    Some(())
}

/// `shuffle a, b [1] : vector<T>, vector<T>` → `broadcast b`
fn shuffle_to_broadcast(rewriter: &mut Rewriter, shuffle: Shuffle) -> Option<()> {
    ensure(shuffle.v1_type(rewriter).rank()? == 0)?;

    let chosen = match shuffle.mask(rewriter)? {
        [0] => shuffle.v1(rewriter),
        [1] => shuffle.v2(rewriter),
        _ => return None,
    };
    replace_by_broadcast(rewriter, shuffle.op, chosen)
}
