//! The values of `tosa.resize` and of the Fourier transforms.

use super::evaluate::Layer;
use crate::support::fourier::{Parts, transform};
use crate::support::rewriting::ensure;
use crate::support::scalar::exact;
use analysis::fold::{Fold, Folder, offset_of};
use ir::{Attr, Float, Op, Scalar};
use num_bigint::BigInt;
use ops::tosa::{Fft2d, Resize};

/// Where an index of the result lies between two of the input.
struct Between {
    neighbours: [i64; 2],
    /// Their shares, which add up to the numerator of the scale.
    weights: [i64; 2],
}

pub fn resize(layer: &Layer) -> Option<Attr> {
    let folder = layer.folder;
    let resize: Resize = layer.typed()?;
    let scale = folder.ints(resize.scale(folder))?;
    let offsets = folder.ints(resize.offset(folder))?;
    let is_bilinear = resize.mode(folder)? == "BILINEAR";
    let dims = layer.input.ty().dims()?;

    let between = |axis: usize, index: i64| {
        let numerator = scale.get(2 * axis).copied().filter(|&numerator| numerator > 0)?;
        let place = index.checked_mul(*scale.get(2 * axis + 1)?)?.checked_add(*offsets.get(axis)?)?;

        let (before, rest) = (place.div_euclid(numerator), place.rem_euclid(numerator));
        let last = dims.get(axis + 1)? - 1;
        Some(Between {
            neighbours: [before, before + 1].map(|index| index.min(last).max(0)),
            weights: [numerator - rest, rest],
        })
    };

    folder.generate(layer.result_type, |position| {
        let &[batch, row, column, channel] = position else { return None };
        let (rows, columns) = (between(0, row)?, between(1, column)?);
        let corner = |y: usize, x: usize| layer.input.at(&[batch, rows.neighbours[y], columns.neighbours[x], channel]);

        if !is_bilinear {
            let nearest = |between: &Between| usize::from(between.weights[1] >= between.weights[0]);
            return corner(nearest(&rows), nearest(&columns));
        }

        let mut terms = Vec::new();
        for (y, x) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            terms.push((corner(y, x)?, rows.weights[y].checked_mul(columns.weights[x])?));
        }

        // An infinity that has no share must not spoil the sum.
        terms.retain(|(_, weight)| *weight != 0);

        // Integers keep the factor of the scale, which a later rescale takes out.
        let Some(format) = layer.elements.to.float_format() else {
            let products = terms.iter().map(|(value, weight)| Some(value.as_int()?.signed() * weight));
            return exact(layer.elements.to, products.sum::<Option<BigInt>>()?);
        };
        let products = terms.iter().map(|(value, weight)| Some(value.as_float()?.to_f64() * *weight as f64));
        let whole = scale[0] as f64 * scale[2] as f64;
        Float::from_f64(format, products.sum::<Option<f64>>()? / whole).map(Scalar::Float)
    })
}

/// The operands and the results are the real and the imaginary parts. The real transform has no imaginary operand,
/// and gives only the first half of each row.
pub fn fourier_transform(folder: &Folder, op: Op) -> Option<Fold> {
    let parts: Vec<_> = folder.operands(op).iter().map(|&operand| folder.dense(operand)).collect::<Option<_>>()?;
    let dims = parts.first()?.ty().dims()?;
    let &[batches, height, width] = dims else { return None };
    folder.afford_steps(&[batches, height, width, height.checked_add(width)?])?;

    let number = |part: usize, offset: usize| match parts.get(part) {
        Some(part) => Some(part.get(offset)?.as_float()?.to_f64()),
        None => Some(0.0),
    };
    let values: Option<Vec<Parts>> =
        (0..parts[0].len()).map(|offset| number(0, offset).zip(number(1, offset))).collect();

    let is_inverse = folder.attr(op, Fft2d::INVERSE).and_then(Attr::as_bool) == Some(true);
    let spectrum = [1, 2].into_iter().fold(values?, |values, axis| transform(&values, dims, axis, is_inverse));

    let result = |index: usize| {
        let ty = *folder.result_types(op).get(index)?;
        ensure(ty.rank() == Some(dims.len()))?;

        folder.generate(ty, |at| {
            let (real, imaginary) = *spectrum.get(offset_of(dims, at))?;
            Float::from_f64(ty.element().float_format()?, [real, imaginary][index]).map(Scalar::Float)
        })
    };
    Some(Fold::all_computed([result(0)?, result(1)?]))
}
