//! Contractions and outer products of constants.

use super::arithmetic::combine;
use super::{Lanes, known_vector};
use crate::math::fold::compute;
use crate::support::rewriting::ensure;
use crate::support::scalar;
use crate::vector::combining::combiner;
use analysis::fold::{Coordinates, Fold, Folder, offset_of};
use ir::{Attr, Dense, Rounding, Scalar, Type};
use ops::vector::{Contract, Outerproduct};

/// `outerproduct dense<[1, 2]>, dense<[3, 4]>` → `dense<[[3, 4], [6, 8]]>`
pub fn outer_product(folder: &Folder, product: Outerproduct) -> Option<Fold> {
    let lhs = known_vector(folder, product.lhs(folder))?;
    let rhs = known_vector(folder, product.rhs(folder))?;
    let ty = product.result_type(folder);
    let multiply = combiner("mul", ty.element())?;
    let lanes = Lanes::of(folder, product.op)?;

    let Some(accumulator) = product.acc(folder) else {
        return folder.generate(ty, |at| combine(multiply, &lhs.at(&at[..1])?, &rhs.at(&at[1..])?)).map(Fold::computed);
    };
    let accumulator = known_vector(folder, accumulator)?;

    let kind = product.kind(folder)?;
    let is_fused = kind == "add" && ty.element().is_float();
    if is_fused {
        folder.choose("may or may not round its products before it adds them")?;
    }

    let value = folder.generate(ty, |at| match [lhs.at(&at[..1])?, rhs.at(&at[1..])?, accumulator.at(at)?] {
        [.., total] if !lanes.is_set(at) => Some(total),
        operands if is_fused => compute("fma", &operands),
        [left, right, total] => combine(combiner(&kind, ty.element())?, &combine(multiply, &left, &right)?, &total),
    });
    value.map(Fold::computed)
}

/// `contract dense<[1, 2]>, dense<[3, 4]>, 5` → `16`
pub fn contract(folder: &Folder, contract: Contract) -> Option<Fold> {
    let ty = contract.result_type(folder);
    let element = ty.element();
    let multiply = combiner("mul", element)?;
    let accumulate = combiner(&contract.kind(folder)?, element)?;
    let lanes = Lanes::of(folder, contract.op)?;

    let operands = [contract.lhs(folder), contract.rhs(folder), contract.acc(folder)];
    let operands: Vec<Dense> = operands.iter().map(|&operand| known_vector(folder, operand)).collect::<Option<_>>()?;
    let maps = contract.indexing_maps(folder)?.iter().map(|map| map.as_map()?.projected_dims());
    let maps: Vec<Vec<usize>> = maps.collect::<Option<_>>()?;

    let mut space = vec![0; contract.iterator_types(folder)?.len()];
    for (operand, map) in operands.iter().zip(&maps) {
        ensure(!operand.ty().is_scalable())?;
        map.iter().zip(operand.ty().dims()?).for_each(|(&iterator, &size)| space[iterator] = size);
    }
    folder.afford_steps(&space)?;

    let mut totals: Vec<Scalar> = operands[2].elements()?.collect();
    for at in Coordinates::new(&space).filter(|at| lanes.is_set(at)) {
        let position = |operand: usize| maps[operand].iter().map(|&iterator| at[iterator]).collect::<Vec<_>>();
        let factor = |operand: usize| widened(&operands[operand].at(&position(operand))?, element);

        let total = &mut totals[offset_of(operands[2].ty().dims()?, &position(2))];
        *total = combine(accumulate, total, &combine(multiply, &factor(0)?, &factor(1)?)?)?;
    }

    let result = if ty.is_vector() { Attr::dense(Dense::new(ty, totals)) } else { Attr::constant(ty, totals.pop()?) };
    Some(Fold::computed(result))
}

fn widened(value: &Scalar, ty: Type) -> Option<Scalar> {
    scalar::cast(if ty.is_float() { "extf" } else { "extsi" }, value, ty, Some(Rounding::NearestEven))
}
