//! Tests on shapes, constraints, and the witnesses that they give.

use crate::shape::extents::{broadcast, constant_extents, stated_extents};
use crate::support::rewriting::ensure;
use analysis::fold::{Fold, Folder, Folders};
use ir::{Attr, Value};
use ops::shape::{AssumingAll, CstrBroadcastable, CstrEq, CstrRequire, IsBroadcastable, ShapeEq};

pub fn register(folders: &mut Folders) {
    let folds = &mut folders.ops;
    folds.add_typed(fold_shape_eq);
    folds.add_typed(fold_is_broadcastable);
    folds.add_typed(fold_cstr_require);
    folds.add_typed(fold_cstr_eq);
    folds.add_typed(fold_cstr_broadcastable);
    folds.add_typed(fold_assuming_all);

    folders.evaluators.add_typed(evaluate_is_broadcastable);
}

fn known_truth(truth: bool) -> Fold {
    Fold::computed(Attr::bool(truth))
}

fn are_all_equal<T: PartialEq>(items: &[T]) -> bool {
    items.windows(2).all(|pair| pair[0] == pair[1])
}

/// `shape_eq([2], [3])` → `false`
fn fold_shape_eq(folder: &Folder, test: ShapeEq) -> Option<Fold> {
    Some(known_truth(are_all_equal(&constant_extents(folder, test.shapes(folder))?)))
}

/// `is_broadcastable(x)` → `true`
fn fold_is_broadcastable(folder: &Folder, test: IsBroadcastable) -> Option<Fold> {
    ensure(test.shapes(folder).len() < 2)?;
    Some(known_truth(true))
}

/// `is_broadcastable([2], [3])` → `false`
fn evaluate_is_broadcastable(folder: &Folder, test: IsBroadcastable) -> Option<Fold> {
    let shapes = constant_extents(folder, test.shapes(folder))?;
    Some(known_truth(broadcast(&shapes).is_some()))
}

/// `cstr_require(true)` → a passing witness
fn fold_cstr_require(folder: &Folder, constraint: CstrRequire) -> Option<Fold> {
    Some(known_truth(folder.constant(constraint.pred(folder))?.as_bool()?))
}

/// `cstr_eq(x, x)` → a passing witness. One that fails stays, since it reports the failure at run time.
fn fold_cstr_eq(folder: &Folder, constraint: CstrEq) -> Option<Fold> {
    let shapes = constraint.shapes(folder);

    ensure(are_all_equal(shapes) || are_all_equal(&constant_extents(folder, shapes)?))?;
    Some(known_truth(true))
}

/// `cstr_broadcastable([2, 1], [3])` → a passing witness. One that fails stays here too.
fn fold_cstr_broadcastable(folder: &Folder, constraint: CstrBroadcastable) -> Option<Fold> {
    let shapes = constraint.shapes(folder);

    ensure(are_all_equal(shapes) || always_broadcast(folder, shapes))?;
    Some(known_truth(true))
}

fn always_broadcast(folder: &Folder, shapes: &[Value]) -> bool {
    let mut extents: Vec<Option<Vec<i64>>> = shapes.iter().map(|&shape| stated_extents(folder, shape)).collect();

    // The shape of a scalar broadcasts with any other, even an unknown one.
    extents.retain(|extents| !extents.as_ref().is_some_and(Vec::is_empty));
    if extents.len() < 2 {
        return true;
    }

    let known: Option<Vec<Vec<i64>>> = extents.into_iter().collect();
    known.is_some_and(|known| broadcast(&known).is_some())
}

/// `assuming_all(true, true)` → `true`, `assuming_all(w, false)` → `false` and `assuming_all(w)` → `w`
fn fold_assuming_all(folder: &Folder, all: AssumingAll) -> Option<Fold> {
    let witnesses = all.inputs(folder);

    // The op is commutative, so the constants have been moved to the end.
    let mut truths = witnesses.iter().map(|&witness| folder.constant(witness)?.as_bool());
    let Some(last_in_doubt) = truths.rfind(|&truth| truth != Some(true)) else { return Some(known_truth(true)) };
    if last_in_doubt == Some(false) {
        return Some(known_truth(false));
    }

    let &[only] = witnesses else { return None };
    Some(Fold::value(only, "there is one witness"))
}
