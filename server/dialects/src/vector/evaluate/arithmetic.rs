//! The ops that compute with the elements of constants.

use super::{Lanes, known_vector};
use crate::Registry;
use crate::math::fold::compute;
use crate::support::hazards::breaks_fast_math;
use crate::support::rewriting::{ensure, without};
use crate::support::scalar;
use crate::vector::combining::{AnyReduction, combiner};
use analysis::fold::{Coordinates, Fold, Folder, offset_of};
use ir::{Attr, Dense, Int, Op, Scalar, limits};
use ops::vector::{Bitcast, Fma, MultiReduction, Reduction, Scan};

pub fn register(registry: &mut Registry) {
    let evaluators = &mut registry.hooks.folders.evaluators;

    evaluators.add_typed(bitcast);
    evaluators.add_typed(fma);
    evaluators.add_typed(scan);
    evaluators.add([Reduction::NAME, MultiReduction::NAME], reduce);
}

/// What the op of `arith` with that name gives for two elements.
pub fn combine(name: &str, lhs: &Scalar, rhs: &Scalar) -> Option<Scalar> {
    let (_, mnemonic) = name.split_once('.')?;
    scalar::binary(mnemonic, lhs, rhs)
}

/// `bitcast dense<[1.0, 2.0]>` → the same bits as integers
///
/// Which element holds the low bits of a wider one depends on the target, so outside a run only a splat can widen.
pub fn bitcast(folder: &Folder, bitcast: Bitcast) -> Option<Fold> {
    let source = known_vector(folder, bitcast.source(folder))?;
    let ty = bitcast.result_type(folder);
    let from = source.ty().element();
    let to = ty.element();
    ensure(!from.is_index() && !to.is_index())?;

    let narrow = from.width()?;
    let wide = to.width()?;
    ensure(narrow > 0 && wide <= limits::FOLD_WIDTH)?;

    if let Some(splat) = source.splat_value().filter(|_| wide % narrow == 0) {
        let bits = scalar::bits(&splat)?.unsigned();
        let copies = (0..wide / narrow).map(|index| &bits << (index * narrow));
        return Some(Fold::computed(Attr::constant(ty, scalar::from_bits(to, Int::from_big(wide, copies.sum()))?)));
    }
    scalar::reinterpreted(folder, &Attr::dense(source), ty).map(Fold::computed)
}

/// `fma a, b, c` → `a * b + c`, rounded once
fn fma(folder: &Folder, fma: Fma) -> Option<Fold> {
    let operands = folder.operands(fma.op);
    folder.map(operands, fma.result_type(folder), |elements| compute("fma", elements)).map(Fold::computed)
}

/// `scan <add>, dense<[1, 2, 3]>, dense<0>` → `dense<[1, 3, 6]>, dense<6>`
fn scan(folder: &Folder, scan: Scan) -> Option<Fold> {
    let source = known_vector(folder, scan.source(folder))?;
    let initial = known_vector(folder, scan.initial_value(folder))?;
    let combiner = combiner(&scan.kind(folder)?, source.ty().element())?;
    let axis = scan.reduction_dim(folder)? as usize;
    let is_inclusive = scan.inclusive(folder)?;

    // An inclusive scan starts from its first element, and an exclusive one from the initial value.
    let mut totals: Vec<Scalar> = initial.elements()?.collect();
    let scanned = folder.generate(source.ty(), |at| {
        let total = totals.get_mut(offset_of(initial.ty().dims()?, &[&at[..axis], &at[axis + 1..]].concat()))?;
        let mut last = at.to_vec();
        last[axis] -= i64::from(!is_inclusive);

        match at[axis] {
            0 if is_inclusive => *total = source.at(at)?,
            0 => {}
            _ => *total = combine(combiner, total, &source.at(&last)?)?,
        }
        Some(total.clone())
    })?;
    Some(Fold::all_computed([scanned, Attr::dense(Dense::new(initial.ty(), totals))]))
}

/// `reduction <add>, dense<[1, 2, 3]>` → `6`
fn reduce(folder: &Folder, op: Op) -> Option<Fold> {
    let reduction = AnyReduction::of(folder, op)?;
    let source = known_vector(folder, reduction.source)?;
    ensure(!source.ty().is_scalable())?;
    folder.affordable(source.ty())?;

    let mut totals: Vec<Option<Scalar>> = match reduction.accumulator {
        Some(accumulator) => known_vector(folder, accumulator)?.elements()?.map(Some).collect(),
        None => vec![None],
    };

    let sizes = source.ty().dims()?;
    let kept_sizes = without(sizes, &reduction.is_reduced);
    let lanes = Lanes::of(folder, op)?;
    for at in Coordinates::new(sizes).filter(|at| lanes.is_set(at)) {
        let total = totals.get_mut(offset_of(&kept_sizes, &without(&at, &reduction.is_reduced)))?;
        let element = source.at(&at)?;

        let operands = Vec::from_iter(total.iter().cloned().chain([element.clone()]));
        if breaks_fast_math(folder, op, "", &operands) {
            return folder.poison();
        }

        *total = Some(match total {
            Some(so_far) => combine(reduction.combiner, so_far, &element)?,
            None => element,
        });
    }

    let ty = folder.result_type(op);
    let mut totals = totals.into_iter().flatten();
    let result = if ty.is_vector() { Attr::dense(Dense::new(ty, totals)) } else { Attr::constant(ty, totals.next()?) };
    Some(Fold::computed(result))
}
