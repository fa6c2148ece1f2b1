//! Casts of `quant` that undo each other. Quantizing rounds, so `dcast(qcast(x))` is not `x` and stays.

use crate::Registry;
use analysis::fold::{Fold, Folder};
use ops::TypedOp;
use ops::quant::{Dcast, Qcast, Scast};

pub fn register(registry: &mut Registry) {
    let folds = &mut registry.hooks.folders.ops;

    folds.add_typed(fold_qcast_of_dcast);
    folds.add_typed(fold_scast_of_scast);
}

/// `qcast(dcast(x))` → `x`
fn fold_qcast_of_dcast(folder: &Folder, outer: Qcast) -> Option<Fold> {
    let inner = Dcast::defining(folder, outer.input(folder))?;
    Some(Fold::value(inner.input(folder), "the casts undo each other"))
}

/// `scast(scast(x))` → `x`
fn fold_scast_of_scast(folder: &Folder, outer: Scast) -> Option<Fold> {
    let inner = Scast::defining(folder, outer.input(folder))?;
    Some(Fold::value(inner.input(folder), "the casts undo each other"))
}
