//! The ops that give one size.

use crate::shape::extents::stated_extents;
use crate::support::rewriting::{ensure, same_type, sides};
use crate::ub;
use analysis::fold::{Fold, FoldTable, Folder};
use ir::{Attr, DYNAMIC, Op, Value};
use num_integer::Integer;
use ops::TypedOp;
use ops::shape::{Add, Dim, Div, GetExtent, IndexToSize, Mul, NumElements, Rank, SizeToIndex};

type Operation = fn(i64, i64) -> Option<i64>;

const ARITHMETIC: [(&str, Operation); 3] =
    [(Add::NAME, i64::checked_add), (Mul::NAME, i64::checked_mul), (Div::NAME, checked_div_floor)];

pub fn register(folds: &mut FoldTable) {
    for (name, operation) in ARITHMETIC {
        folds.add(name, move |folder, op| fold_arithmetic(folder, op, operation));
    }
    folds.add_typed(fold_add_zero);
    folds.add([Add::NAME, Mul::NAME], ub::fold::propagate);

    folds.add_typed(fold_dim);
    folds.add_typed(fold_get_extent);
    folds.add_typed(fold_num_elements);
    folds.add_typed(fold_rank);

    folds.add_typed(fold_size_of_index_of_size);
    folds.add_typed(fold_index_of_size_of_index);
    folds.add([IndexToSize::NAME, SizeToIndex::NAME], fold_converted_constant);
    folds.add(SizeToIndex::NAME, same_type);
}

fn known_size(size: i64) -> Option<Fold> {
    ensure(size != DYNAMIC)?;
    Some(Fold::computed(Attr::index(size)))
}

fn checked_div_floor(dividend: i64, divisor: i64) -> Option<i64> {
    dividend.checked_div(divisor)?;
    Some(Integer::div_floor(&dividend, &divisor))
}

/// `2 + 3` → `5`
fn fold_arithmetic(folder: &Folder, op: Op, operation: Operation) -> Option<Fold> {
    let (left, right) = sides(folder, op);
    known_size(operation(folder.index(left)?, folder.index(right)?)?)
}

/// `x + 0` → `x`
fn fold_add_zero(folder: &Folder, add: Add) -> Option<Fold> {
    ensure(folder.index(add.rhs(folder))? == 0)?;
    Some(Fold::value(add.lhs(folder), "x + 0 = x"))
}

/// `dim(x : tensor<?x3xf32>, 1)` → `3`
fn fold_dim(folder: &Folder, dim: Dim) -> Option<Fold> {
    fold_extent_at(folder, dim.value_type(folder).dims()?, dim.index(folder))
}

/// `get_extent([2, 3], 1)` → `3`
fn fold_get_extent(folder: &Folder, get_extent: GetExtent) -> Option<Fold> {
    fold_extent_at(folder, &folder.ints(get_extent.shape(folder))?, get_extent.dim(folder))
}

fn fold_extent_at(folder: &Folder, extents: &[i64], index: Value) -> Option<Fold> {
    let index = usize::try_from(folder.index(index)?).ok()?;
    known_size(*extents.get(index)?)
}

/// `num_elements([2, 3])` → `6`
fn fold_num_elements(folder: &Folder, num_elements: NumElements) -> Option<Fold> {
    let extents = folder.ints(num_elements.shape(folder))?;
    known_size(extents.into_iter().try_fold(1, i64::checked_mul)?)
}

/// `rank(shape_of(x : tensor<?x3xf32>))` → `2`
fn fold_rank(folder: &Folder, rank: Rank) -> Option<Fold> {
    known_size(stated_extents(folder, rank.shape(folder))?.len() as i64)
}

/// `index_to_size(size_to_index(x))` → `x`
fn fold_size_of_index_of_size(folder: &Folder, outer: IndexToSize) -> Option<Fold> {
    let inner = SizeToIndex::defining(folder, outer.arg(folder))?;
    Some(Fold::value(inner.arg(folder), "the casts undo each other"))
}

/// `size_to_index(index_to_size(x))` → `x`
fn fold_index_of_size_of_index(folder: &Folder, outer: SizeToIndex) -> Option<Fold> {
    let inner = IndexToSize::defining(folder, outer.arg(folder))?;
    Some(Fold::value(inner.arg(folder), "the casts undo each other"))
}

/// `index_to_size(2)` → `2`
fn fold_converted_constant(folder: &Folder, op: Op) -> Option<Fold> {
    known_size(folder.index(folder.operand(op, 0))?)
}
