//! Splitting and joining indices: sizes of one drop out, and a split and a join cancel where their sizes agree.

use crate::affine::basis::{self, Basis};
use crate::support::index_list::{self, Mixed};
use crate::support::rewriting::*;

const SPLIT: &str = "affine.delinearize_index";
const JOIN: &str = "affine.linearize_index";

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.rewrites.patterns;
    patterns.add(&format!("{SPLIT} {JOIN}"), "Make the constant sizes static", |r, op| {
        let old = index_list::mixed(r, op, basis::LIST.0, basis::LIST.1)?;
        let new = Mixed::with_constants(r, &old, |size| size > 0);
        (new != old).then(|| r.modify(op, |ir| index_list::store(ir, op, basis::LIST, &new)))
    });
    patterns.add(SPLIT, "Drop the sizes of one", split_without_units);
    patterns.add(SPLIT, "Reuse the last indices of the join", split_of_join);
    patterns.add(SPLIT, "Split the last index of the join on its own", split_last_index);
    patterns.add(JOIN, "Join what a split has taken apart", join_of_split);
    patterns.add(JOIN, "Drop the indices that add nothing", join_without_zeros);
}

fn is_disjoint(ir: &Ir, join: Op) -> bool {
    ir.attr(join, "disjoint").is_some()
}

fn is_unit(ir: &Ir, size: Option<Mixed>) -> bool {
    size.is_some_and(|size| size.is(ir, 1))
}

fn split_without_units(r: &mut Rewriter, op: Op) -> Option<()> {
    let sizes = Basis::of(r, op)?.sizes();
    let kept: Vec<_> = sizes.iter().copied().filter(|&size| !is_unit(r, size)).collect();
    ensure(kept.len() < sizes.len())?;
    let mut indices =
        if kept.is_empty() { Vec::new() } else { Basis::from_sizes(&kept).delinearize(r, r.operand(op, 0)) }
            .into_iter();
    let zero = r.index_constant(0);
    let results: Vec<Value> =
        sizes.iter().map(|&size| if is_unit(r, size) { zero } else { indices.next().unwrap_or(zero) }).collect();
    r.replace(op, &results);
    Some(())
}

/// The indices and sizes of the disjoint join that a split takes apart.
fn joined(ir: &Ir, split: Op) -> Option<(Vec<Value>, Vec<Option<Mixed>>)> {
    let join = ir.defined_by(ir.operand(split, 0), JOIN).filter(|&join| is_disjoint(ir, join))?;
    Some((ir.group(join, "multi_index").to_vec(), Basis::of(ir, join)?.sizes()))
        .filter(|(indices, _)| !indices.is_empty())
}

/// Joins the first indices again, and splits them by `sizes`.
fn resplit(r: &mut Rewriter, indices: &[Value], joined_sizes: &[Option<Mixed>], sizes: &[Option<Mixed>]) -> Vec<Value> {
    if sizes.is_empty() {
        return Vec::new();
    }
    let index = Basis::from_sizes(&joined_sizes[..indices.len()]).linearize(r, indices, true);
    Basis::from_sizes(sizes).delinearize(r, index)
}

fn split_of_join(r: &mut Rewriter, op: Op) -> Option<()> {
    let ((indices, joined_sizes), sizes) = (joined(r, op)?, Basis::of(r, op)?.sizes());
    let mut common =
        joined_sizes.iter().rev().zip(sizes.iter().rev()).take_while(|(a, b)| a.is_some() && a == b).count();
    // The first result of a split takes all that is left, so it stands for no one index if more are left.
    common -= usize::from(common == sizes.len() && common < indices.len());
    ensure(common > 0)?;
    let (head, tail) = indices.split_at(indices.len() - common);
    let results = resplit(r, head, &joined_sizes, &sizes[..sizes.len() - common]);
    r.replace(op, &[&results, tail].concat());
    Some(())
}

fn split_last_index(r: &mut Rewriter, op: Op) -> Option<()> {
    let ((indices, joined_sizes), sizes) = (joined(r, op)?, Basis::of(r, op)?.sizes());
    let number = |size: &Option<Mixed>| if let Some(Mixed::Static(size)) = size { Some(*size) } else { None };
    let whole = number(joined_sizes.last()?)?;
    let mut products = sizes
        .iter()
        .rev()
        .scan(1i64, |product, size| product.checked_mul(number(size)?).inspect(|next| *product = *next));
    let count = products
        .position(|product| product == whole)
        .map(|last| last + 1)
        .filter(|&count| count > 1 && count < sizes.len())?;
    let ((&last, head), (outer, inner)) = (indices.split_last()?, sizes.split_at(sizes.len() - count));
    let results = [resplit(r, head, &joined_sizes, outer), Basis::from_sizes(inner).delinearize(r, last)].concat();
    r.replace(op, &results);
    Some(())
}

fn join_without_zeros(r: &mut Rewriter, op: Op) -> Option<()> {
    let (indices, is_disjoint) = (r.group(op, "multi_index"), is_disjoint(r, op));
    let adds_nothing = |position: usize, index, size| match r.folder().index(index) {
        Some(0) => position == 0 || is_unit(r, size),
        _ => is_disjoint && is_unit(r, size),
    };
    let all = indices.iter().copied().zip(Basis::of(r, op)?.sizes()).enumerate();
    let (kept, sizes): (Vec<_>, Vec<_>) =
        all.filter(|&(position, (index, size))| !adds_nothing(position, index, size)).map(|(_, pair)| pair).unzip();
    ensure(kept.len() < indices.len())?;
    let index = Basis::from_sizes(&sizes).linearize(r, &kept, is_disjoint);
    r.replace(op, &[index]);
    Some(())
}

/// The product of sizes; none if the outermost is missing.
fn product(r: &mut Rewriter, sizes: &[Option<Mixed>]) -> Option<Mixed> {
    let sizes: Vec<Mixed> = sizes.iter().copied().collect::<Option<_>>()?;
    Some(crate::affine::apply::combined(r, AffineOp::Mul, &sizes))
}

/// Where a join takes neighbouring results of a split with their own sizes, the split need not take those apart.
fn join_of_split(r: &mut Rewriter, op: Op) -> Option<()> {
    let (mut indices, mut sizes, is_disjoint) =
        (r.group(op, "multi_index").to_vec(), Basis::of(r, op)?.sizes(), is_disjoint(r, op));
    let run_at = |start: usize| {
        let ValueDef::Result(split, first) = r.value_def(indices[start]) else { return None };
        let (first, split_sizes) = (first as usize, Basis::of(r, split).filter(|_| r.is(split, SPLIT))?.sizes());
        ensure(
            start == 0 && first == 0
                || sizes[start] == split_sizes[first]
                || is_disjoint && split_sizes[first].is_none(),
        )?;
        let ours = indices[start..].iter().zip(&sizes[start..]);
        let length = 1 + ours
            .zip(r.results(split)[first..].iter().zip(&split_sizes[first..]))
            .skip(1)
            .take_while(|(a, b)| a == b)
            .count();
        (length > 1).then_some((start..start + length, split, first..first + length, split_sizes))
    };
    let (run, split, taken, mut split_sizes) = (0..indices.len()).find_map(run_at)?;
    r.position = Position::Before(split);
    let parts = Basis::from_sizes(&split_sizes[taken.clone()]);
    let merged = product(r, &split_sizes[taken.clone()]);
    split_sizes.splice(taken.clone(), [merged]);
    let mut results = Basis::from_sizes(&split_sizes).delinearize(r, r.operand(split, 0));
    let whole = results[taken.start];
    results.splice(taken.start..=taken.start, parts.delinearize(r, whole));
    r.position = Position::Before(op);
    let merged = product(r, &sizes[run.clone()]);
    sizes.splice(run.clone(), [merged]);
    indices.splice(run, [whole]);
    let index = Basis::from_sizes(&sizes).linearize(r, &indices, is_disjoint);
    r.replace(op, &[index]);
    r.replace(split, &results);
    Some(())
}
