//! `vector.extract` of what other ops have made.

use super::{extract_at, replace_by_broadcast, replace_by_shape_cast, set_named_operand};
use crate::support::index_list::Mixed;
use crate::support::rewriting::{ensure, make_static, set_mixed};
use crate::vector::dims::{Dim, dims_of, have_same_length};
use crate::vector::position::{
    POISON_INDEX, Window, coordinate, extracted_at, has_exact_rank, inserted_at, position, row_major_offset,
};
use ir::{Attr, Op, Value, limits};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::vector::{
    Broadcast, Extract, ExtractStridedSlice, FromElements, Insert, InsertStridedSlice, ShapeCast, Shuffle, Transpose,
};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add([Extract::NAME, Insert::NAME], "Make the constant position static", make_position_static);
    patterns.add_typed("Merge two extractions", extract_of_extract);
    patterns.add_typed("Look through insertions and transposes", extract_through_insertions);
    patterns.add_typed("Extract before the broadcast", extract_of_broadcast);
    patterns.add_typed("Extract from the shuffled operand", extract_of_shuffle);
    patterns.add_typed("Extract before the shape cast", extract_of_shape_cast);
    patterns.add_typed("Extract before the slice", extract_of_strided_slice);
    patterns.add_typed("Extract from the inserted slice", extract_of_inserted_slice);
    patterns.add_typed("Use the elements directly", extract_of_elements);
}

/// Lets the op extract from another vector.
fn redirect(rewriter: &mut Rewriter, extract: Extract, source: Value, position: &[i64]) -> Option<()> {
    rewriter.set_operands(extract.op, &[source]);
    rewriter.set_attr(extract.op, Extract::STATIC_POSITION, Attr::i64_array(position));
    Some(())
}

/// `extract v[%c1]` → `extract v[1]`, and so for `insert`. A static index out of bounds would be invalid.
fn make_position_static(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let whole = rewriter.named_type(op, Extract::SOURCE).or_else(|| rewriter.named_type(op, Insert::DEST))?;
    let sizes = whole.dims()?;

    let is_allowed = |(dim, index): (usize, i64)| (POISON_INDEX..sizes[dim]).contains(&index);
    make_static(rewriter, op, Extract::STATIC_POSITION, Extract::DYNAMIC_POSITION, is_allowed)
}

/// `extract (extract v[1])[2]` → `extract v[1, 2]`
fn extract_of_extract(rewriter: &mut Rewriter, outer: Extract) -> Option<()> {
    let inner = Extract::defining(rewriter, outer.source(rewriter))?;
    ensure(inner.op != outer.op)?;

    let source = inner.source(rewriter);
    let position = [extracted_at(rewriter, inner)?, extracted_at(rewriter, outer)?].concat();
    redirect(rewriter, outer, source, &position)
}

/// The place of the extracted part in one vector of a chain.
struct Trace {
    vector: Value,
    /// An entry for each dim. One below zero labels a dim that the extraction keeps whole.
    at: Vec<i64>,
}

impl Trace {
    /// The same place in an operand of the op that makes the vector.
    fn step_back(&self, ir: &Ir) -> Option<Trace> {
        if let Some(transpose) = Transpose::defining(ir, self.vector) {
            let mut at = self.at.clone();
            for (&dim, &index) in transpose.permutation(ir)?.iter().zip(&self.at) {
                *at.get_mut(dim as usize)? = index;
            }
            return Some(Trace { vector: transpose.vector(ir), at });
        }

        let insert = Insert::defining(ir, self.vector)?;
        let inserted = inserted_at(ir, insert)?;
        if let Some(within) = self.at.strip_prefix(&inserted[..]) {
            return Some(Trace { vector: insert.value_to_store(ir), at: within.to_vec() });
        }

        let is_disjoint = inserted.iter().zip(&self.at).any(|(&written, &read)| read >= 0 && written != read);
        is_disjoint.then(|| Trace { vector: insert.dest(ir), at: self.at.clone() })
    }
}

/// `extract (insert x, v[1])[1]` → `x` and `extract (insert x, v[1])[0]` → `extract v[0]`, across transposes
fn extract_through_insertions(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let position = extracted_at(rewriter, extract)?;
    let ty = extract.result_type(rewriter);
    let kept_labels: Vec<i64> = (1..=dims_of(ty).len() as i64).map(|dim| -dim).collect();
    let start = Trace { vector: extract.source(rewriter), at: [&position[..], &kept_labels].concat() };

    // An extraction can start from any vector in which the kept dims are innermost and in order.
    let chain = std::iter::successors(start.step_back(rewriter), |trace| trace.step_back(rewriter));
    let earliest = chain.take(limits::CHAIN_LENGTH).filter(|trace| trace.at.ends_with(&kept_labels)).last()?;
    let position = earliest.at.strip_suffix(&kept_labels[..])?;

    let earliest_type = rewriter.ty(earliest.vector);
    if position.is_empty() && (earliest_type == ty || !earliest_type.is_vector()) {
        return replace_by_broadcast(rewriter, extract.op, earliest.vector);
    }
    redirect(rewriter, extract, earliest.vector, position)
}

/// The source of a broadcast, or of a shape cast that only adds leading dims of size one.
fn broadcast_source(ir: &Ir, vector: Value) -> Option<Value> {
    if let Some(broadcast) = Broadcast::defining(ir, vector) {
        return Some(broadcast.source(ir));
    }

    let cast = ShapeCast::defining(ir, vector)?;
    let dims = dims_of(cast.result_type(ir));
    let added = dims.strip_suffix(&dims_of(cast.source_type(ir))[..])?;

    ensure(added.iter().all(|&dim| dim == Dim::UNIT))?;
    Some(cast.source(ir))
}

/// `extract (broadcast v)[i, j]` → `extract v[j]`, `v` or `broadcast v`, by the rank that is left
fn extract_of_broadcast(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let source = broadcast_source(rewriter, extract.source(rewriter))?;
    let source_type = rewriter.ty(source);
    let result_type = extract.result_type(rewriter);
    ensure(has_exact_rank(rewriter, extract) || !source_type.is_vector())?;

    let source_dims = dims_of(source_type);
    let indexed_dims = match source_dims.strip_suffix(&dims_of(result_type)[..]) {
        Some(outer) if source_type.is_vector() && source_type != result_type => outer,
        _ => return replace_by_broadcast(rewriter, extract.op, source),
    };

    let position = position(rewriter, extract.op)?;
    let inner_indices = &position[position.len().checked_sub(indexed_dims.len())?..];
    let in_source = |(&index, &dim): (&Mixed, &Dim)| if dim == Dim::UNIT { Mixed::Static(0) } else { index };
    let position: Vec<Mixed> = inner_indices.iter().zip(indexed_dims).map(in_source).collect();

    set_named_operand(rewriter, extract.op, Extract::SOURCE, source);
    set_mixed(rewriter, extract.op, Extract::STATIC_POSITION, Extract::DYNAMIC_POSITION, &position);
    Some(())
}

/// `extract (shuffle a, b [3, 0])[0]` → `extract b[1]`
fn extract_of_shuffle(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let shuffle = Shuffle::defining(rewriter, extract.source(rewriter))?;
    let [lane] = extracted_at(rewriter, extract)?[..] else { return None };
    let &[first_length] = shuffle.v1_type(rewriter).dims()? else { return None };

    let first = shuffle.v1(rewriter);
    let second = shuffle.v2(rewriter);
    let picked = *shuffle.mask(rewriter)?.get(lane as usize)?;
    if picked < first_length {
        redirect(rewriter, extract, first, &[picked])
    } else {
        redirect(rewriter, extract, second, &[picked - first_length])
    }
}

/// `extract (shape_cast v)[4]` → `extract v[1, 1]`, or `shape_cast v` if every element is extracted
fn extract_of_shape_cast(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let cast = ShapeCast::defining(rewriter, extract.source(rewriter))?;
    let source = cast.source(rewriter);
    let source_type = cast.source_type(rewriter);
    let result_type = extract.result_type(rewriter);

    if let Some(position) = extracted_at(rewriter, extract)
        && let Some(outer) = dims_of(source_type).strip_suffix(&dims_of(result_type)[..])
        && outer.iter().all(|dim| !dim.is_scalable)
    {
        let indexed_sizes = &cast.result_type(rewriter).dims()?[..position.len()];
        let offset = row_major_offset(&position, indexed_sizes)?;
        return redirect(rewriter, extract, source, &coordinate(offset, &source_type.dims()?[..outer.len()]));
    }

    ensure(have_same_length(result_type, source_type))?;
    replace_by_shape_cast(rewriter, extract.op, source);
    Some(())
}

/// `extract (extract_strided_slice v from 2 on)[1]` → `extract v[3]`
fn extract_of_strided_slice(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let slice = ExtractStridedSlice::defining(rewriter, extract.source(rewriter))?;
    let window = Window::extracted(rewriter, slice)?;
    let mut position = extracted_at(rewriter, extract)?;

    // The dims that the extraction keeps must not be sliced.
    ensure(slice.source_type(rewriter).dims()?.get(position.len()..) == window.sizes.get(position.len()..))?;

    for (index, offset) in position.iter_mut().zip(window.offsets) {
        *index += offset;
    }
    let source = slice.source(rewriter);
    redirect(rewriter, extract, source, &position)
}

/// `extract (insert_strided_slice part, v at 2)[3]` → `extract part[1]`
fn extract_of_inserted_slice(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let position = extracted_at(rewriter, extract)?;
    let (part, within) = latest_slice_at(rewriter, extract.source(rewriter), &position)?;

    // The slice must hold all of the dims that the extraction keeps.
    let ty = extract.result_type(rewriter);
    let indexed_rank = dims_of(rewriter.ty(part)).strip_suffix(&dims_of(ty)[..])?.len();

    let value = extract_at(rewriter, part, &within[within.len().checked_sub(indexed_rank)?..], ty);
    rewriter.replace(extract.op, &[value]);
    Some(())
}

/// The last slice that was inserted at a position of the vector, and the position counted from the slice's start.
fn latest_slice_at(ir: &Ir, mut vector: Value, position: &[i64]) -> Option<(Value, Vec<i64>)> {
    for _ in 0..limits::CHAIN_LENGTH {
        let insert = InsertStridedSlice::defining(ir, vector)?;
        let window = Window::inserted(ir, insert)?;

        let within = window.relative(position);
        if within.iter().zip(window.sizes).all(|(index, size)| (0..size).contains(index)) {
            return Some((insert.value_to_store(ir), within));
        }
        vector = insert.dest(ir);
    }
    None
}

/// `extract (from_elements a, b, c, d)[1]` → `b`, or `from_elements c, d` for a row
fn extract_of_elements(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let from_elements = FromElements::defining(rewriter, extract.source(rewriter))?;
    let ty = extract.result_type(rewriter);

    let start = row_major_offset(&extracted_at(rewriter, extract)?, extract.source_type(rewriter).dims()?)? as usize;
    let length = ty.element_count().unwrap_or(1) as usize;
    let elements = from_elements.elements(rewriter).get(start..start + length)?.to_vec();

    let value = if ty.is_vector() { rewriter.insert_value(FromElements::build(&elements, ty)) } else { elements[0] };
    rewriter.replace(extract.op, &[value]);
    Some(())
}
