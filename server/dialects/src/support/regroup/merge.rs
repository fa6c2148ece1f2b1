//! Makes one reshape of two.

use super::{Reshape, create, dynamic_count, output_shape};
use crate::support::index_list::Mixed;
use crate::support::reshape::{self, Groups};
use crate::support::rewriting::ensure;
use crate::support::shaped;
use ir::{DYNAMIC, Op, Type};
use ops::arith::Muli;
use std::cmp::Ordering;
use std::ops::Range;
use transforms::Rewriter;

/// `reshape(reshape(x))` → `reshape(x)`, or `cast(x)` if the rank ends as it began.
pub(super) fn merge_reshapes(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let outer = Reshape::of(rewriter, op)?;
    let inner = Reshape::defining(rewriter, outer.source)?;

    let from = rewriter.ty(inner.source);
    let to = rewriter.result_type(op);
    let is_contiguous = |ty: Type| ty.is_tensor() || ty.layout().is_none();
    ensure([from, rewriter.ty(outer.source), to].into_iter().all(is_contiguous))?;

    let (groups, wide, narrow) = match from.rank().cmp(&to.rank()) {
        Ordering::Greater => (merged_groups(&inner, &outer, to, inner.expands)?, from, to),
        Ordering::Less => (merged_groups(&outer, &inner, from, inner.expands)?, to, from),
        Ordering::Equal => {
            // After a collapse, the expansion is free to choose other sizes.
            ensure(inner.expands && !outer.expands)?;
            nested_groups(&outer.groups, &inner.groups)?;
            return shaped::replace_by_cast(rewriter, op, inner.source);
        }
    };
    ensure(groups.last().is_none_or(|last| Some(last.end) == wide.rank()))?;
    ensure(reshape::collapsed_dims(wide.dims()?, &groups) == narrow.dims()?)?;

    let expands = to.rank() > from.rank();
    let sizes = if expands { Some(result_sizes(rewriter, &inner, &outer)?) } else { None };

    let merged = create(rewriter, inner.source, to, &groups, sizes.as_deref());
    rewriter.replace(op, &[merged]);
    Some(())
}

/// `fine` is the reshape at the end of the pair that has more dims, and `coarse` that at the end of type `narrow`.
fn merged_groups(fine: &Reshape, coarse: &Reshape, narrow: Type, expansion_comes_first: bool) -> Option<Groups> {
    if narrow.rank() == Some(0) {
        return Some(Groups::new());
    }

    if fine.expands == coarse.expands {
        let joined =
            |group: &Range<usize>| Some(fine.groups.get(group.start)?.start..fine.groups.get(group.end - 1)?.end);
        return coarse.groups.iter().map(joined).collect();
    }

    if expansion_comes_first {
        return nested_groups(&fine.groups, &coarse.groups);
    }

    // All dims are 1 on the way through rank 0, so the last dim can take the spare ones.
    if fine.groups.is_empty() {
        let last = coarse.wide.len() - 1;
        let mut groups: Groups = (0..last).map(|dim| dim..dim + 1).collect();
        groups.push(last..fine.wide.len());
        return Some(groups);
    }

    matched_groups(fine, coarse)
}

fn result_sizes(rewriter: &mut Rewriter, inner: &Reshape, outer: &Reshape) -> Option<Vec<Mixed>> {
    if outer.expands {
        return output_shape(rewriter, outer.op);
    }

    let sizes = output_shape(rewriter, inner.op)?;
    Some(outer.groups.iter().map(|group| product(rewriter, &sizes[group.clone()])).collect())
}

fn product(rewriter: &mut Rewriter, factors: &[Mixed]) -> Mixed {
    let factors = Mixed::with_constants(rewriter, factors, |_| true);
    let constant = factors.iter().filter_map(|factor| factor.as_static()).fold(1, i64::wrapping_mul);

    let mut values: Vec<_> = factors.iter().filter_map(|factor| factor.as_dynamic()).collect();
    if constant != 1 && !values.is_empty() {
        values.push(rewriter.index_constant(constant));
    }

    let product =
        values.into_iter().reduce(|left, right| rewriter.insert_value(Muli::build(left, right, Type::index())));
    product.map_or(Mixed::Static(constant), Mixed::Dynamic)
}

/// For two groupings of the same dims: which of the `fine` groups make up each `coarse` one.
fn nested_groups(fine: &[Range<usize>], coarse: &[Range<usize>]) -> Option<Groups> {
    let parts = |group: &Range<usize>| {
        let first = fine.binary_search_by_key(&group.start, |part| part.start).ok()?;
        let last = fine.binary_search_by_key(&group.end, |part| part.end).ok()?;
        Some(first..last + 1)
    };
    coarse.iter().map(parts).collect()
}

/// For two ways to split the same dims: which dims of `fine` make up each dim of `coarse`.
fn matched_groups(fine: &Reshape, coarse: &Reshape) -> Option<Groups> {
    let mut groups = Groups::new();

    for (parts, wholes) in fine.groups.iter().zip(&coarse.groups) {
        groups.extend(match_dims(fine.wide, parts.clone(), &coarse.wide[wholes.clone()])?);
    }
    Some(groups)
}

/// Splits the positions `rest` among `dims` into a run for each of `wholes`, whose sizes multiply to it.
fn match_dims(dims: &[i64], mut rest: Range<usize>, wholes: &[i64]) -> Option<Groups> {
    ensure(dynamic_count(wholes) < 2)?;

    // Static dims are matched from both ends, and a dynamic one takes what is left between.
    let middle = wholes.iter().position(|&dim| dim == DYNAMIC).unwrap_or(wholes.len() - 1);

    let mut leading = Groups::new();
    for &whole in &wholes[..middle] {
        let end = rest.start + factor_count(dims[rest.clone()].iter(), whole)?;
        leading.push(rest.start..end);
        rest.start = end;
    }

    let mut trailing = Groups::new();
    for &whole in wholes[middle + 1..].iter().rev() {
        let start = rest.end - factor_count(dims[rest.clone()].iter().rev(), whole)?;
        trailing.push(start..rest.end);
        rest.end = start;
    }
    trailing.reverse();

    ensure(!rest.is_empty())?;
    Some([leading, vec![rest], trailing].concat())
}

/// How many of the first factors multiply to `whole`.
fn factor_count<'a>(factors: impl Iterator<Item = &'a i64>, whole: i64) -> Option<usize> {
    let mut product = 1;

    for (count, &factor) in (1..).zip(factors) {
        product = reshape::product(&[product, factor]);
        if product == whole {
            return Some(count);
        }
    }
    None
}
