//! The ops that compute with the elements of constants.

use super::known_vector;
use crate::Registry;
use crate::math::fold::compute;
use crate::support::rewriting::{ensure, without};
use crate::support::scalar;
use crate::vector::combining::{AnyReduction, combiner};
use analysis::fold::{Coordinates, Fold, Folder, offset_of};
use ir::{Attr, Dense, Int, Op, Scalar, limits};
use ops::vector::{Bitcast, Fma, MultiReduction, Outerproduct, Reduction};

pub fn register(registry: &mut Registry) {
    let evaluators = &mut registry.hooks.folders.evaluators;

    evaluators.add_typed(bitcast);
    evaluators.add_typed(fma);
    evaluators.add_typed(outer_product);
    evaluators.add([Reduction::NAME, MultiReduction::NAME], reduce);
}

/// What the op of `arith` with that name gives for two elements.
fn combine(name: &str, lhs: &Scalar, rhs: &Scalar) -> Option<Scalar> {
    let (_, mnemonic) = name.split_once('.')?;
    scalar::binary(mnemonic, lhs, rhs)
}

/// `bitcast dense<[1.0, 2.0]>` → the same bits as integers
///
/// Which element holds the low bits of a wider one depends on the target, so only a splat can change its width.
pub fn bitcast(folder: &Folder, bitcast: Bitcast) -> Option<Fold> {
    let source = known_vector(folder, bitcast.source(folder))?;
    let ty = bitcast.result_type(folder);
    let from = source.ty().element();
    let to = ty.element();
    ensure(!from.is_index() && !to.is_index())?;

    let narrow = from.width()?;
    let wide = to.width()?;
    ensure(narrow > 0 && wide <= limits::FOLD_WIDTH && wide % narrow == 0)?;

    let repeated = |element: &Scalar| {
        let bits = scalar::bits(element)?.unsigned();
        let copies = (0..wide / narrow).map(|index| &bits << (index * narrow));
        scalar::from_bits(to, Int::from_big(wide, copies.sum()))
    };
    if let Some(splat) = source.splat_value() {
        return Some(Fold::computed(Attr::constant(ty, repeated(&splat)?)));
    }

    ensure(wide == narrow)?;
    folder.generate(ty, |at| repeated(&source.at(at)?)).map(Fold::computed)
}

/// `fma a, b, c` → `a * b + c`, rounded once
fn fma(folder: &Folder, fma: Fma) -> Option<Fold> {
    let operands = folder.operands(fma.op);
    folder.map(operands, fma.result_type(folder), |elements| compute("fma", elements)).map(Fold::computed)
}

/// `outerproduct dense<[1, 2]>, dense<[3, 4]>` → `dense<[[3, 4], [6, 8]]>`
fn outer_product(folder: &Folder, product: Outerproduct) -> Option<Fold> {
    // Whether adding to an accumulator is fused is the target's to choose.
    ensure(product.acc(folder).is_none())?;

    let lhs = known_vector(folder, product.lhs(folder))?;
    let rhs = known_vector(folder, product.rhs(folder))?;
    let ty = product.result_type(folder);
    let multiply = combiner("mul", ty.element())?;

    folder.generate(ty, |at| combine(multiply, &lhs.at(&at[..1])?, &rhs.at(&at[1..])?)).map(Fold::computed)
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
    for at in Coordinates::new(sizes) {
        let total = totals.get_mut(offset_of(&kept_sizes, &without(&at, &reduction.is_reduced)))?;
        let element = source.at(&at)?;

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
