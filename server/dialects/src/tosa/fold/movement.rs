//! The values of the ops that move elements without changing them.

use super::evaluate::Layer;
use crate::support::rewriting::ensure;
use crate::tosa::axis_of;
use analysis::fold::Coordinates;
use ir::{Attr, Dense};
use ops::tosa::{Concat, Gather, Pad, Scatter, Slice, Tile, Transpose};
use rustc_hash::FxHashMap;

pub fn reshape(layer: &Layer) -> Option<Attr> {
    ensure(layer.elements.from == layer.elements.to)?;
    ensure(layer.input.ty().element_count() == layer.result_type.element_count())?;

    Some(Attr::dense(layer.input.reshaped(layer.result_type)))
}

pub fn transpose(layer: &Layer) -> Option<Attr> {
    let order = layer.typed::<Transpose>()?.perms(layer.folder)?;
    layer.folder.transposed(&layer.input, layer.result_type, order)
}

pub fn reverse(layer: &Layer) -> Option<Attr> {
    let axis = axis_of(layer.folder, layer.op)?;
    let dims = layer.input.ty().dims()?;

    layer.folder.gather(&layer.input, layer.result_type, |position| {
        let mut origin = position.to_vec();
        if let Some((index, size)) = origin.get_mut(axis).zip(dims.get(axis)) {
            *index = size - 1 - *index;
        }
        origin
    })
}

pub fn slice(layer: &Layer) -> Option<Attr> {
    let folder = layer.folder;
    let starts = folder.ints(layer.typed::<Slice>()?.start(folder))?;

    folder.gather(&layer.input, layer.result_type, |position| {
        position.iter().zip(&starts).map(|(index, &start)| index.saturating_add(start)).collect()
    })
}

pub fn tile(layer: &Layer) -> Option<Attr> {
    let dims = layer.typed::<Tile>()?.input1_type(layer.folder).dims()?;

    layer.folder.gather(&layer.input, layer.result_type, |position| {
        position.iter().zip(dims).map(|(index, &size)| index % size.max(1)).collect()
    })
}

pub fn pad(layer: &Layer) -> Option<Attr> {
    let folder = layer.folder;
    let pad: Pad = layer.typed()?;
    let filler = layer.scalar(pad.pad_const(folder))?;

    // A negative amount is one that is not known.
    let padding = folder.ints(pad.padding(folder))?;
    ensure(padding.iter().all(|&amount| amount >= 0))?;

    folder.generate(layer.result_type, |position| {
        let before = padding.iter().step_by(2);
        let origin: Vec<i64> = position.iter().zip(before).map(|(index, before)| index - before).collect();
        layer.input.at(&origin).or_else(|| Some(filler.clone()))
    })
}

pub fn concat(layer: &Layer) -> Option<Attr> {
    let folder = layer.folder;
    let axis = axis_of(folder, layer.op)?;
    let inputs = layer.typed::<Concat>()?.input1(folder);
    let parts: Vec<Dense> = inputs.iter().map(|&input| folder.dense(input)).collect::<Option<_>>()?;

    let mut starts = vec![0i64];
    for part in &parts {
        let length = *part.ty().dims()?.get(axis)?;
        starts.push(starts.last()?.checked_add(length)?);
    }

    folder.generate(layer.result_type, |position| {
        let along_axis = *position.get(axis)?;
        let part = starts.partition_point(|&start| start <= along_axis) - 1;

        let mut origin = position.to_vec();
        origin[axis] -= starts[part];
        parts.get(part)?.at(&origin)
    })
}

pub fn gather(layer: &Layer) -> Option<Attr> {
    let folder = layer.folder;
    let indices = folder.dense(layer.typed::<Gather>()?.indices(folder))?;

    folder.generate(layer.result_type, |position| {
        let &[batch, row, channel] = position else { return None };
        let index = indices.at(&[batch, row])?.as_int()?.to_i64()?;
        layer.input.at(&[batch, index, channel])
    })
}

/// No row may be written twice.
pub fn scatter(layer: &Layer) -> Option<Attr> {
    let folder = layer.folder;
    let scatter: Scatter = layer.typed()?;
    let indices = folder.dense(scatter.indices(folder))?;
    let updates = folder.dense(scatter.input(folder))?;
    let rows = *layer.input.ty().dims()?.get(1)?;
    folder.affordable(indices.ty())?;

    let mut update_rows = FxHashMap::default();
    for at in Coordinates::new(indices.ty().dims()?) {
        let &[batch, update_row] = at.as_slice() else { return None };
        let row = indices.at(&at)?.as_int()?.to_i64()?;
        ensure((0..rows).contains(&row) && update_rows.insert((batch, row), update_row).is_none())?;
    }

    folder.generate(layer.result_type, |position| {
        let &[batch, row, channel] = position else { return None };
        match update_rows.get(&(batch, row)) {
            Some(&update_row) => updates.at(&[batch, update_row, channel]),
            None => layer.input.at(position),
        }
    })
}
