//! The ops that compute an index by a map, or access a buffer through one.

use crate::affine::applied::Applied;
use crate::affine::{ACCESSES, APPLYING, linear, ranges};
use crate::support::rewriting::ensure;
use ir::{Attr, Op};
use ods::{Defined, Ir};
use ops::affine::{Apply, Load, Max, Min};
use rustc_hash::FxHashSet;
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    let choices = [Min::NAME, Max::NAME];
    patterns.add(choices, "Replace the choice of one value by `affine.apply`", replace_single_choice);
    patterns.add(choices, "Drop the repeated results", drop_repeated_results);
    patterns.add(choices, "Merge the nested choices", merge_nested_choices);
    patterns.add(APPLYING, "Compose and simplify the map", simplify_applied_map);
    patterns.add(choices, "Order the results", order_results);

    patterns.add(ACCESSES, "Compose and simplify the map", simplify_access);
}

/// For an op whose operands are all inputs of its `map`.
fn set_map(rewriter: &mut Rewriter, op: Op, applied: &Applied) {
    rewriter.modify(op, |ir| {
        ir.set_operands(op, &applied.operands());
        ir.set_attr(op, Apply::MAP, Attr::map(applied.map()));
    });
}

/// `min (d0) -> (d0 + 1)` → `apply (d0) -> (d0 + 1)`
fn replace_single_choice(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let applied = Applied::of(rewriter, op)?;
    ensure(applied.results.len() == 1)?;

    let tidy = applied.tidied(rewriter, op);
    ensure(tidy.has_valid_symbols(rewriter, op))?;

    rewriter.replace_with(op, tidy.to_apply());
    Some(())
}

/// `min (d0) -> (d0, 4, d0)` → `min (d0) -> (d0, 4)`
fn drop_repeated_results(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let mut applied = Applied::of(rewriter, op)?;
    let count = applied.results.len();

    let mut seen = FxHashSet::default();
    applied.results.retain(|result| seen.insert(result.clone()));
    ensure(applied.results.len() < count)?;

    set_map(rewriter, op, &applied);
    Some(())
}

/// `min(min(a, b), c)` → `min(c, a, b)`
fn merge_nested_choices(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let outer = Applied::of(rewriter, op)?;

    let mut merged = Applied { results: Vec::new(), ..outer.clone() };
    let mut absorbed = Vec::new();
    for result in &outer.results {
        let producer = outer.operand(result).and_then(|value| rewriter.defined_by(value, rewriter.name(op)));

        // In a graph region an op can feed itself.
        match producer.filter(|&producer| producer != op) {
            Some(inner) => absorbed.extend(merged.absorb(&Applied::of(rewriter, inner)?)),
            None => merged.results.push(result.clone()),
        }
    }
    ensure(!absorbed.is_empty())?;

    merged.results.extend(absorbed);
    ensure(merged.is_small())?;

    set_map(rewriter, op, &merged);
    Some(())
}

/// `apply (d0) -> (d0 * 2) (apply (d0) -> (d0 + 1) (x))` → `apply (d0) -> (d0 * 2 + 2) (x)`
fn simplify_applied_map(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let simpler = simpler_map(rewriter, op, &Applied::of(rewriter, op)?)?;
    ensure(!rewriter.is(op, Apply::NAME) || simpler.has_valid_symbols(rewriter, op))?;

    set_map(rewriter, op, &simpler);
    Some(())
}

/// `load m[apply (d0) -> (d0 + 1) (i)]` → `load m[i + 1]`
fn simplify_access(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let map = rewriter.attr(op, Load::MAP)?.as_map()?;
    let simpler = simpler_map(rewriter, op, &Applied::new(map, rewriter.group(op, Load::INDICES))?)?;

    rewriter.modify(op, |ir| {
        ir.set_group(op, Load::INDICES, &simpler.operands());
        ir.set_attr(op, Load::MAP, Attr::map(simpler.map()));
    });
    Some(())
}

/// `None` if the map stays as it is.
fn simpler_map(ir: &Ir, user: Op, old: &Applied) -> Option<Applied> {
    ensure(old.is_small())?;

    // Composing may cancel the last use of an operand, so the map is tidied again.
    let new = ranges::simplified(ir, old.composed(ir, user).tidied(ir, user));
    (new != *old).then_some(new)
}

/// `min (d0) -> (d0, 4)` → `min (d0) -> (4, d0)`, by the factors of the inputs, so that equal choices look alike
fn order_results(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let mut applied = Applied::of(rewriter, op)?;
    ensure(applied.is_small())?;

    let map = applied.map();
    let mut by_factors = Vec::new();
    for result in &map.results {
        by_factors.push((linear::factors(result, &map)?, result));
    }
    ensure(!by_factors.iter().map(|(factors, _)| factors).is_sorted())?;

    by_factors.sort();
    applied.results = by_factors.into_iter().map(|(_, result)| linear::simplified(result)).collect();
    set_map(rewriter, op, &applied);
    Some(())
}
