//! Comparisons whose outcome is known.

use super::fold::ensure_either_width;
use super::{NARROW, WIDE};
use crate::Registry;
use crate::support::rewriting::ensure;
use crate::support::scalar::{holds, holds_for_ints};
use analysis::fold::{Fold, Folder};
use ir::{Attr, Int, Value};
use ops::index::{Cmp, Maxs, Maxu, Mins, Minu};
use std::cmp::Ordering;

pub fn register(registry: &mut Registry) {
    let folds = &mut registry.hooks.folders.ops;

    folds.add_typed(fold_cmp_of_same);
    folds.add_typed(fold_cmp_with_constant);
}

/// `x <= x` → `true`
fn fold_cmp_of_same(folder: &Folder, cmp: Cmp) -> Option<Fold> {
    ensure(cmp.lhs(folder) == cmp.rhs(folder))?;

    let outcome = holds(&cmp.pred(folder)?, Ordering::Equal);
    Some(Fold::constant(Attr::bool(outcome), "a value is compared with itself"))
}

/// `2 < 3` → `true` and `maxs(x, 4) > 3` → `true`
fn fold_cmp_with_constant(folder: &Folder, cmp: Cmp) -> Option<Fold> {
    let outcome = outcome_at(folder, cmp, WIDE)?;

    ensure_either_width(folder, outcome_at(folder, cmp, NARROW)? == outcome)?;
    Some(Fold::constant(Attr::bool(outcome), "it holds for every value that the operands can have"))
}

fn outcome_at(folder: &Folder, cmp: Cmp, width: u32) -> Option<bool> {
    let predicate = cmp.pred(folder)?;
    let right = folder.int(cmp.rhs(folder))?.resize_signed(width);

    match folder.int(cmp.lhs(folder)) {
        Some(left) => Some(holds_for_ints(&predicate, &left.resize_signed(width), &right)),
        None => Range::of(folder, cmp.lhs(folder), width)?.outcome(&predicate, &right),
    }
}

/// The values that the maximum or the minimum of a constant and anything else can have.
struct Range {
    /// The letter that starts the predicates in whose order the values lie between the ends.
    sign: char,
    ends: [Int; 2],
}

impl Range {
    fn of(folder: &Folder, value: Value, width: u32) -> Option<Range> {
        let op = folder.defining_op(value)?;
        let &[_, limit] = folder.operands(op) else { return None };
        let limit = folder.int(limit)?.resize_signed(width);

        Some(match folder.name(op) {
            Maxs::NAME => Range { sign: 's', ends: [limit, Int::signed_max(width)] },
            Mins::NAME => Range { sign: 's', ends: [Int::signed_min(width), limit] },
            Maxu::NAME => Range { sign: 'u', ends: [limit, Int::new(width, -1)] },
            Minu::NAME => Range { sign: 'u', ends: [Int::new(width, 0), limit] },
            _ => return None,
        })
    }

    /// The outcome of comparing with `right`, if it is the same for every value.
    fn outcome(&self, predicate: &str, right: &Int) -> Option<bool> {
        let at_ends = |predicate: &str| self.ends.each_ref().map(|end| holds_for_ints(predicate, end, right));

        if predicate.starts_with(self.sign) {
            let [at_least, at_greatest] = at_ends(predicate);
            return (at_least == at_greatest).then_some(at_least);
        }

        let holds_throughout = |relation| at_ends(&format!("{}{relation}", self.sign)) == [true, true];
        ensure(holds_throughout("lt") || holds_throughout("gt"))?;
        match predicate {
            "eq" => Some(false),
            "ne" => Some(true),
            _ => None,
        }
    }
}
