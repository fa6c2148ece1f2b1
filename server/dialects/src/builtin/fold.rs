//! Conversion casts that convert nothing. The folder refuses these folds unless the types come out the same.

use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::fold::{Fold, Folder};
use ops::TypedOp;
use ops::builtin::UnrealizedConversionCast;

pub fn register(registry: &mut Registry) {
    let folds = &mut registry.hooks.folders.ops;

    folds.add_typed(fold_cast_to_same_types);
    folds.add_typed(fold_round_trip);
}

/// `cast(x : A to A)` → `x`
fn fold_cast_to_same_types(folder: &Folder, cast: UnrealizedConversionCast) -> Option<Fold> {
    Some(Fold::values(cast.inputs(folder), "the operands already have these types"))
}

/// `cast(cast(x : A to B) : B to A)` → `x`
fn fold_round_trip(folder: &Folder, outer: UnrealizedConversionCast) -> Option<Fold> {
    let inputs = outer.inputs(folder);
    let inner = UnrealizedConversionCast::defining(folder, *inputs.first()?)?;

    ensure(inner.outputs(folder) == inputs)?;
    Some(Fold::values(inner.inputs(folder), "the casts undo each other"))
}
