//! Every op's maps take in the constants and the `affine.apply`s among their operands.

mod indices;

use super::apply::Applied;
use super::linear;
use super::ranges::{self, BOUNDS};
use super::syntax::loops::PARALLEL_BOUNDS;
use crate::support::rewriting::*;
use crate::support::shaped;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    let (extremes, simplify) = ("affine.min affine.max", "Compose and simplify the map");
    patterns.add(extremes, "Replace the choice of one value by `affine.apply`", single_choice);
    patterns.add(extremes, "Drop the repeated results", drop_repeats);
    patterns.add(extremes, "Merge the nested choices", merge_choices);
    patterns.add(&format!("affine.apply {extremes}"), simplify, |r, op| simplify_map(r, op, 0));
    patterns.add(extremes, "Order the results", order_results);
    patterns.add("affine.load affine.vector_load affine.prefetch", simplify, |r, op| simplify_map(r, op, 1));
    patterns.add("affine.store affine.vector_store", simplify, |r, op| simplify_map(r, op, 2));
    patterns.add("affine.for", "Compose and simplify the bounds", for_bounds);
    patterns.add("affine.parallel", "Compose and simplify the bounds", parallel_bounds);
    patterns.add("affine.if", "Compose and simplify the condition", condition);
    patterns.add("affine.if", "Remove the empty `else`", empty_else);
    patterns.add("affine.if", "Keep only the branch that is taken", constant_condition);
    indices::register(registry);
}

/// For an op whose `map` takes the operands after the first `skipped`.
fn store(r: &mut Rewriter, op: Op, skipped: usize, applied: &Applied) {
    let operands = [&r.operands(op)[..skipped], &applied.operands()].concat();
    r.modify(op, |ir| {
        ir.set_operands(op, &operands);
        ir.set_attr(op, "map", Attr::map(applied.map()));
    });
}

fn simplify_map(r: &mut Rewriter, op: Op, skipped: usize) -> Option<()> {
    let old = Applied::new(r.attr(op, "map")?.as_map()?, &r.operands(op)[skipped..]).filter(Applied::is_small)?;
    let new = ranges::simplified(r, old.clone().composed(r, op).tidied(r, op));
    (new != old && (!r.is(op, "affine.apply") || new.has_valid_symbols(r, op))).then(|| store(r, op, skipped, &new))
}

fn single_choice(r: &mut Rewriter, op: Op) -> Option<()> {
    let applied = Applied::of(r, op).filter(|applied| applied.results.len() == 1)?.tidied(r, op);
    ensure(applied.has_valid_symbols(r, op))?;
    r.replace_by(op, "affine.apply", &applied.operands(), &[("map", Attr::map(applied.map()))]);
    Some(())
}

fn drop_repeats(r: &mut Rewriter, op: Op) -> Option<()> {
    let (mut applied, mut seen) = (Applied::of(r, op)?, rustc_hash::FxHashSet::default());
    let count = applied.results.len();
    applied.results.retain(|result| seen.insert(result.clone()));
    (applied.results.len() < count).then(|| store(r, op, 0, &applied))
}

fn merge_choices(r: &mut Rewriter, op: Op) -> Option<()> {
    let old = Applied::of(r, op)?;
    let nested = |result: &AffineExpr| {
        Applied::of(r, r.defined_by(old.operand(result)?, r.name(op)).filter(|&inner| inner != op)?)
    };
    let mut new = old.clone();
    new.results.retain(|result| nested(result).is_none());
    for inner in old.results.iter().filter_map(nested) {
        let results = new.absorb(&inner);
        new.results.extend(results);
    }
    (new != old && new.is_small()).then(|| store(r, op, 0, &new))
}

fn order_results(r: &mut Rewriter, op: Op) -> Option<()> {
    let mut applied = Applied::of(r, op).filter(Applied::is_small)?;
    let map = applied.map();
    let mut keyed: Vec<_> =
        map.results.iter().map(|result| Some((linear::factors(result, &map)?, result))).collect::<Option<_>>()?;
    ensure(!keyed.is_sorted_by_key(|(factors, _)| factors.clone()))?;
    keyed.sort();
    applied.results = keyed.into_iter().map(|(_, result)| linear::simplified(result)).collect();
    store(r, op, 0, &applied);
    Some(())
}

fn for_bounds(r: &mut Rewriter, op: Op) -> Option<()> {
    let changed = |(name, group): (&'static str, &'static str)| {
        let old = Applied::new(r.attr(op, name)?.as_map()?, r.group(op, group)).filter(Applied::is_small)?;
        let new = ranges::extremes(r, old.clone().composed(r, op).tidied(r, op), name == BOUNDS[0].0);
        Some((name, group, ranges::simplified(r, new))).filter(|(.., new)| *new != old)
    };
    let (name, group, new) = BOUNDS.into_iter().find_map(changed)?;
    r.modify(op, |ir| {
        ir.set_group(op, group, &new.operands());
        ir.set_attr(op, name, Attr::map(new.map()));
    });
    Some(())
}

fn parallel_bounds(r: &mut Rewriter, op: Op) -> Option<()> {
    let [lower, upper] = PARALLEL_BOUNDS.map(|[name, ..]| r.attr(op, name).and_then(Attr::as_map));
    let (lower_operands, upper_operands) = r.operands(op).split_at_checked(lower?.inputs())?;
    let old = [Applied::new(lower?, lower_operands)?, Applied::new(upper?, upper_operands)?];
    ensure(old.iter().all(Applied::is_small))?;
    let new = old.clone().map(|bounds| bounds.composed(r, op));
    ensure(new != old)?;
    r.modify(op, |ir| {
        ir.set_operands(op, &new.each_ref().map(Applied::operands).concat());
        PARALLEL_BOUNDS.iter().zip(new).for_each(|([name, ..], bounds)| ir.set_attr(op, name, Attr::map(bounds.map())));
    });
    Some(())
}

fn condition(r: &mut Rewriter, op: Op) -> Option<()> {
    let set = r.attr(op, "condition")?.as_set()?.clone();
    let old = Applied::new(&set.map, r.operands(op)).filter(Applied::is_small)?;
    let has_applies = r.operands(op).iter().any(|&operand| r.defined_by(operand, "affine.apply").is_some());
    let new = if has_applies { old.clone().composed(r, op) } else { old.clone() }.tidied(r, op);
    ensure(new != old)?;
    r.modify(op, |ir| {
        ir.set_operands(op, &new.operands());
        ir.set_attr(op, "condition", Attr::set(IntegerSet { map: new.map(), ..set }));
    });
    Some(())
}

fn empty_else(r: &mut Rewriter, op: Op) -> Option<()> {
    let block = r.body(op, 1).filter(|&block| r.results(op).is_empty() && r.first_op(block) == r.last_op(block))?;
    r.modify(op, |ir| {
        ir.set_blocks(ir.regions(op)[1], &[]);
        ir.erase_block(block);
    });
    Some(())
}

fn constant_condition(r: &mut Rewriter, op: Op) -> Option<()> {
    let set = r.attr(op, "condition")?.as_set()?;
    let ([only], [true]) = (&set.map.results[..], &set.equalities[..]) else { return None };
    match r.body(op, usize::try_from(only.as_constant()?).ok().filter(|&branch| branch < 2)?) {
        Some(block) => shaped::inline_body(r, op, block),
        None => {
            r.erase(op);
            Some(())
        }
    }
}
