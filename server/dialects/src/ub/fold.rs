//! Poison, which the folds of other dialects pass on.

use crate::Registry;
use crate::support::rewriting::ensure;
use analysis::fold::{Fold, Folder, Outcome};
use ir::{Attr, Attrs, DialectItem, Op, Type, Value};
use ods::OpState;
use ops::ub::Poison;

pub(super) fn register(registry: &mut Registry) {
    registry.hooks.folders.materializers.insert("ub", materialize);
}

/// `#ub.poison`, which has the name of the op that makes it.
pub fn poison() -> Attr {
    Attr::dialect(DialectItem::exact(Poison::NAME, Poison::NAME.to_owned(), Attrs::default()))
}

pub fn is_poison(folder: &Folder, value: Value) -> bool {
    folder.constant(value).is_some_and(|constant| constant == poison())
}

pub fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    ensure(*value == poison())?;
    Some(Poison::build(ty))
}

/// `f(x, poison)` → `poison`, for ops whose results are poison if any operand is
pub fn propagate(folder: &Folder, op: Op) -> Option<Fold> {
    ensure(folder.operands(op).iter().any(|&operand| is_poison(folder, operand)))?;

    let outcomes = folder.results(op).iter().map(|_| Outcome::Constant(poison()));
    Some(Fold::new(outcomes, "an operand is poison"))
}
