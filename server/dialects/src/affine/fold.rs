//! Maps over constants, loops that do nothing, and indices that split or join by a constant basis.

use super::APPLYING;
use super::applied::Applied;
use super::basis::sizes_of;
use super::bounds::{constant_lower_bound, constant_upper_bound};
use crate::support::execution::FAULTY_MAP;
use crate::support::index_list::Mixed;
use crate::support::rewriting::ensure;
use crate::{Registry, memref};
use analysis::execution::Hazard;
use analysis::fold::{Fold, Folder};
use ir::{AffineExpr, AffineOp, Attr, Op, Scalar, Value};
use ods::{Ir, TypedOp};
use ops::affine::{DelinearizeIndex, For, LinearizeIndex, Load, Max};

pub fn register(registry: &mut Registry) {
    let folds = &mut registry.hooks.folders.ops;

    folds.add(APPLYING, fold_map_to_operand);
    folds.add(APPLYING, fold_map_of_constants);
    folds.add_typed(fold_load_of_global);
    folds.add_typed(fold_loop_that_never_runs);
    folds.add_typed(fold_loop_that_only_yields);
    folds.add_typed(fold_delinearize);
    folds.add_typed(fold_linearize);

    registry.hooks.semantics.hazards.add(LinearizeIndex::NAME, overlapping_indices);
}

/// `apply (d0, d1) -> (d1) (a, b)` → `b`
fn fold_map_to_operand(folder: &Folder, op: Op) -> Option<Fold> {
    let applied = Applied::of(folder, op)?;
    let [only] = &applied.results[..] else { return None };

    Some(Fold::value(applied.operand(only)?, "the map gives this operand"))
}

/// `min (d0) -> (d0 + 1, 7) (4)` → `5`
fn fold_map_of_constants(folder: &Folder, op: Op) -> Option<Fold> {
    let results = evaluated(folder, &Applied::of(folder, op)?)?.into_iter();

    let chosen = if folder.is(op, Max::NAME) { results.max() } else { results.min() };
    Some(Fold::computed(Attr::index(chosen?)))
}

/// The results, if the operands that they use are constants.
fn evaluated(folder: &Folder, applied: &Applied) -> Option<Vec<i64>> {
    let mut is_unknown = |part: &AffineExpr| applied.operand(part).is_some_and(|value| folder.index(value).is_none());
    ensure(!applied.results.iter().any(|result| result.any(&mut is_unknown)))?;

    // An unknown operand is not used, so any number can stand for it.
    let number = |&value: &Value| folder.index(value).unwrap_or_default();
    let inputs: Vec<i64> = applied.operands().iter().map(number).collect();
    applied.map().evaluate(&inputs).or_else(|| folder.undefined(FAULTY_MAP))
}

/// `load(get_global @constant, 1)` → that element
fn fold_load_of_global(folder: &Folder, load: Load) -> Option<Fold> {
    let position = || evaluated(folder, &Applied::new(load.map(folder)?, load.indices(folder))?);
    memref::fold::load_of_global(folder, load.op, position)
}

fn trip_count(ir: &Ir, for_loop: For) -> Option<i64> {
    let distance = constant_upper_bound(ir, for_loop)?.checked_sub(constant_lower_bound(ir, for_loop)?)?;
    AffineOp::CeilDiv.apply(distance.max(0), for_loop.step(ir)?)
}

/// `for i = 4 to 4 iter_args(a = x) {…}` → `x`
fn fold_loop_that_never_runs(folder: &Folder, for_loop: For) -> Option<Fold> {
    let inits = for_loop.inits(folder);

    ensure(!inits.is_empty() && trip_count(folder, for_loop)? == 0)?;
    Some(Fold::values(inits, "the loop never runs"))
}

/// `for i = 0 to 4 iter_args(a = x, b = y) { yield a, z }` → `x, z`
fn fold_loop_that_only_yields(folder: &Folder, for_loop: For) -> Option<Fold> {
    let inits = for_loop.inits(folder);
    let body = folder.entry(for_loop.region(folder))?;
    let terminator = folder.first_op(body)?;
    ensure(!inits.is_empty() && folder.next(terminator).is_none())?;

    let (&counter, arguments) = folder.args(body).split_first()?;
    let trips = trip_count(folder, for_loop);

    let mut results = Vec::new();
    for (index, &yielded) in folder.operands(terminator).iter().enumerate() {
        let origin = folder.origin(yielded);
        ensure(origin != counter)?;

        if let Some(position) = arguments.iter().position(|&argument| argument == origin) {
            // An argument that changes its place moves on with each trip.
            ensure(position == index || trips == Some(1))?;
            results.push(*inits.get(position)?);
        } else {
            // A value from outside is the result only if the loop runs at all.
            ensure(trips? > 0)?;
            results.push(yielded);
        }
    }
    Some(Fold::values(&results, "the loop only passes values on"))
}

/// The sizes after the outermost one, if they are constants above zero.
fn inner_sizes(folder: &Folder, op: Op) -> Option<Vec<i64>> {
    let mut numbers = Vec::new();
    for size in sizes_of(folder, op)?.into_iter().skip(1) {
        let number = match size? {
            Mixed::Static(number) => number,
            Mixed::Dynamic(value) => folder.index(value)?,
        };

        if number <= 0 {
            return folder.undefined(format!("has the size {number} in its basis"));
        }
        numbers.push(number);
    }
    Some(numbers)
}

/// `delinearize_index 11 into (3, 4)` → `2, 3`
fn fold_delinearize(folder: &Folder, split: DelinearizeIndex) -> Option<Fold> {
    if split.multi_index(folder).len() == 1 {
        return Some(Fold::value(split.linear_index(folder), "there is only one index"));
    }

    let mut rest = folder.index(split.linear_index(folder))?;
    let mut indices = Vec::new();
    for size in inner_sizes(folder, split.op)?.into_iter().rev() {
        indices.push(rest.rem_euclid(size));
        rest = rest.div_euclid(size);
    }
    indices.push(rest);

    Some(Fold::all_computed(indices.into_iter().rev().map(Attr::index)))
}

/// `linearize_index [2, 3] by (3, 4)` → `11`
fn fold_linearize(folder: &Folder, join: LinearizeIndex) -> Option<Fold> {
    let Some((&first, rest)) = join.multi_index(folder).split_first() else {
        return Some(Fold::constant(Attr::index(0), "there is no index"));
    };
    if rest.is_empty() {
        return Some(Fold::value(first, "there is only one index"));
    }

    let mut linear = folder.index(first)?;
    for (&index, size) in rest.iter().zip(inner_sizes(folder, join.op)?) {
        linear = linear.checked_mul(size)?.checked_add(folder.index(index)?)?;
    }
    Some(Fold::computed(Attr::index(linear)))
}

/// A disjoint join promises that each index is below its size.
fn overlapping_indices(ir: &Ir, op: Op, operands: &[Scalar]) -> Option<Hazard> {
    ensure(LinearizeIndex::cast(ir, op)?.disjoint(ir))?;

    let number = |position: usize| operands.get(position)?.as_int()?.to_i64();
    let mut within = Vec::new();
    for (position, size) in sizes_of(ir, op)?.into_iter().enumerate() {
        let size = match size {
            Some(Mixed::Static(size)) => size,
            Some(Mixed::Dynamic(value)) => number(ir.operands(op).iter().position(|&operand| operand == value)?)?,
            None => continue,
        };
        within.push((0..size).contains(&number(position)?));
    }
    within.contains(&false).then_some(Hazard::Poison)
}
