//! Selections whose choice is known, or makes no difference.

use crate::support::rewriting::{elementwise, ensure};
use crate::support::scalar;
use crate::ub::fold::is_poison;
use analysis::fold::{Fold, FoldTable, Folder};
use ir::Type;
use ops::TypedOp;
use ops::arith::{Cmpi, Select};

pub fn register(folds: &mut FoldTable) {
    folds.add_typed(fold_same_choices);
    folds.add_typed(fold_known_condition);
    folds.add_typed(fold_poison_choice);
    folds.add_typed(fold_true_or_false);
    folds.add_typed(fold_compared_choices);
    folds.add_typed(fold_constant_elements);
}

/// `select(c, x, x)` → `x`
fn fold_same_choices(folder: &Folder, select: Select) -> Option<Fold> {
    ensure(select.true_value(folder) == select.false_value(folder))?;
    Some(Fold::value(select.true_value(folder), "both choices are the same"))
}

/// `select(true, a, b)` → `a`
fn fold_known_condition(folder: &Folder, select: Select) -> Option<Fold> {
    let condition = folder.int(select.condition(folder))?;

    let chosen = if condition.is_zero() { select.false_value(folder) } else { select.true_value(folder) };
    Some(Fold::value(chosen, "the condition is known"))
}

/// `select(c, poison, x)` → `x`
fn fold_poison_choice(folder: &Folder, select: Select) -> Option<Fold> {
    let if_true = select.true_value(folder);
    let if_false = select.false_value(folder);

    let orders = [(if_true, if_false), (if_false, if_true)];
    let (_, other) = orders.into_iter().find(|&(choice, _)| is_poison(folder, choice))?;
    Some(Fold::value(other, "the other choice is poison"))
}

/// `select(c, true, false)` → `c`
fn fold_true_or_false(folder: &Folder, select: Select) -> Option<Fold> {
    ensure(select.result_type(folder) == Type::i1())?;
    ensure(folder.int(select.true_value(folder))?.is_one())?;
    ensure(folder.int(select.false_value(folder))?.is_zero())?;

    Some(Fold::value(select.condition(folder), "select(c, true, false) = c"))
}

/// `select(a == b, a, b)` → `b` and `select(a != b, a, b)` → `a`
fn fold_compared_choices(folder: &Folder, select: Select) -> Option<Fold> {
    let test = Cmpi::defining(folder, select.condition(folder))?;
    let if_true = select.true_value(folder);
    let if_false = select.false_value(folder);

    let compared = [test.lhs(folder), test.rhs(folder)];
    ensure(compared == [if_true, if_false] || compared == [if_false, if_true])?;

    let chosen = match test.predicate(folder)?.as_str() {
        "eq" => if_false,
        "ne" => if_true,
        _ => return None,
    };
    Some(Fold::value(chosen, "the choices differ only when it is chosen"))
}

/// `select([true, false], [1, 2], [3, 4])` → `[1, 4]`
fn fold_constant_elements(folder: &Folder, select: Select) -> Option<Fold> {
    elementwise(folder, select.op, scalar::select)
}
