//! Poison, which the folds of other dialects pass on.

use crate::support::rewriting::*;

const POISON: &str = "ub.poison";

pub fn poison() -> Attr {
    Attr::dialect(DialectItem::exact(POISON, POISON.to_owned(), Attrs::default()))
}

pub fn is_poison(f: &Folder, value: Value) -> bool {
    f.constant(value) == Some(poison())
}

pub fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    (*value == poison())
        .then(|| OpState { result_types: [ty][..].into(), ..OpState::new(ods::built_in().op_kind(POISON)) })
}

/// For ops whose results are poison if any operand is.
pub fn propagate(f: &Folder, op: Op) -> Option<Fold> {
    ensure(f.operands(op).iter().any(|&operand| is_poison(f, operand)))?;
    let outcomes = f.results(op).iter().map(|_| Outcome::Constant(poison())).collect();
    Some(Fold { outcomes, rule: "an operand is poison" })
}

pub fn register(registry: &mut Registry) {
    registry.hooks.folders.materializers.insert("ub", materialize);
}
