//! Splitting and joining indices: sizes of one drop out, and a split and a join cancel where their sizes agree.

use crate::affine::apply::combined;
use crate::affine::basis::{Size, insert_join, insert_split, sizes_of};
use crate::support::index_list::{self, Mixed};
use crate::support::rewriting::{ensure, set_mixed};
use ir::{AffineOp, Op, Position, Value, ValueDef};
use ods::Ir;
use ops::TypedOp;
use ops::affine::{DelinearizeIndex as Split, LinearizeIndex as Join};
use std::ops::Range;
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add([Split::NAME, Join::NAME], "Make the constant sizes static", make_sizes_static);

    patterns.add_typed("Drop the sizes of one", drop_unit_sizes);
    patterns.add_typed("Reuse the last indices of the join", reuse_joined_indices);
    patterns.add_typed("Split the last index of the join on its own", split_last_joined_index);

    patterns.add_typed("Join what a split has taken apart", rejoin_split_indices);
    patterns.add_typed("Drop the indices that add nothing", drop_zero_indices);
}

/// `delinearize x into (%c4, %n)` → `delinearize x into (4, %n)`
fn make_sizes_static(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let old = index_list::mixed(rewriter, op, Join::STATIC_BASIS, Join::DYNAMIC_BASIS)?;
    let new = Mixed::with_constants(rewriter, &old, |size| size > 0);
    ensure(new != old)?;

    set_mixed(rewriter, op, Join::STATIC_BASIS, Join::DYNAMIC_BASIS, &new);
    Some(())
}

fn is_unit(ir: &Ir, size: Size) -> bool {
    size.is_some_and(|size| size.is(ir, 1))
}

/// `a, b, c = delinearize x into (4, 1, 8)` → `a, c = delinearize x into (4, 8)` and `b = 0`
fn drop_unit_sizes(rewriter: &mut Rewriter, split: Split) -> Option<()> {
    let sizes = sizes_of(rewriter, split.op)?;
    let kept: Vec<Size> = sizes.iter().copied().filter(|&size| !is_unit(rewriter, size)).collect();
    ensure(kept.len() < sizes.len())?;

    let index = split.linear_index(rewriter);
    let mut results = insert_split(rewriter, index, &kept);
    let zero = rewriter.index_constant(0);
    for (position, &size) in sizes.iter().enumerate() {
        if is_unit(rewriter, size) {
            results.insert(position, zero);
        }
    }

    rewriter.replace(split.op, &results);
    Some(())
}

/// The operands of the disjoint join that a split takes apart.
struct Joined {
    indices: Vec<Value>,
    sizes: Vec<Size>,
}

impl Joined {
    fn before(ir: &Ir, split: Split) -> Option<Joined> {
        let join = Join::defining(ir, split.linear_index(ir))?;

        ensure(join.disjoint(ir) && !join.multi_index(ir).is_empty())?;
        Some(Joined { indices: join.multi_index(ir).to_vec(), sizes: sizes_of(ir, join.op)? })
    }

    /// Joins only the first `count` indices, and splits that by `sizes`.
    fn insert_resplit(&self, rewriter: &mut Rewriter, count: usize, sizes: &[Size]) -> Vec<Value> {
        if sizes.is_empty() {
            return Vec::new();
        }

        let index = insert_join(rewriter, &self.indices[..count], &self.sizes[..count], true);
        insert_split(rewriter, index, sizes)
    }
}

/// `delinearize(linearize [a, b] by (6, 8)) into (2, 3, 8)` → `delinearize a into (2, 3)` and `b`
fn reuse_joined_indices(rewriter: &mut Rewriter, split: Split) -> Option<()> {
    let joined = Joined::before(rewriter, split)?;
    let sizes = sizes_of(rewriter, split.op)?;

    let from_end = joined.sizes.iter().rev().zip(sizes.iter().rev());
    let mut reused = from_end.take_while(|(joined_size, size)| size.is_some() && joined_size == size).count();

    // The first result of a split takes all that is left, so it stands for no one index if more are left.
    if reused == sizes.len() && reused < joined.indices.len() {
        reused = reused.saturating_sub(1);
    }
    ensure(reused > 0)?;

    let head = joined.indices.len() - reused;
    let mut results = joined.insert_resplit(rewriter, head, &sizes[..sizes.len() - reused]);
    results.extend(&joined.indices[head..]);
    rewriter.replace(split.op, &results);
    Some(())
}

/// `delinearize(linearize [a, b] by (5, 32)) into (5, 4, 8)` → `a` and `delinearize b into (4, 8)`
fn split_last_joined_index(rewriter: &mut Rewriter, split: Split) -> Option<()> {
    let joined = Joined::before(rewriter, split)?;
    let sizes = sizes_of(rewriter, split.op)?;
    let (&last, head) = joined.indices.split_last()?;

    let count = last_factors(&sizes, static_size(*joined.sizes.last()?)?)?;
    ensure(count > 1 && count < sizes.len())?;
    let (outer, inner) = sizes.split_at(sizes.len() - count);

    let mut results = joined.insert_resplit(rewriter, head.len(), outer);
    results.extend(insert_split(rewriter, last, inner));
    rewriter.replace(split.op, &results);
    Some(())
}

fn static_size(size: Size) -> Option<i64> {
    let Mixed::Static(number) = size? else { return None };
    Some(number)
}

/// How many of the last sizes multiply to `whole`.
fn last_factors(sizes: &[Size], whole: i64) -> Option<usize> {
    let mut product = 1i64;

    for (count, &size) in (1..).zip(sizes.iter().rev()) {
        product = product.checked_mul(static_size(size)?)?;
        if product == whole {
            return Some(count);
        }
    }
    None
}

/// `linearize [0, a, b] by (4, 8, 2)` → `linearize [a, b] by (8, 2)`, also for an index whose size is one
fn drop_zero_indices(rewriter: &mut Rewriter, join: Join) -> Option<()> {
    let is_disjoint = join.disjoint(rewriter);
    let all_indices = join.multi_index(rewriter);

    let mut indices = Vec::new();
    let mut sizes = Vec::new();
    for (position, (&index, size)) in all_indices.iter().zip(sizes_of(rewriter, join.op)?).enumerate() {
        // In a disjoint join each index is below its size.
        let is_zero = rewriter.folder().index(index) == Some(0) || is_disjoint && is_unit(rewriter, size);
        let scales_nothing = position == 0 || is_unit(rewriter, size);

        if !(is_zero && scales_nothing) {
            indices.push(index);
            sizes.push(size);
        }
    }
    ensure(indices.len() < all_indices.len())?;

    let index = insert_join(rewriter, &indices, &sizes, is_disjoint);
    rewriter.replace(join.op, &[index]);
    Some(())
}

/// Neighbouring results of a split, which a join takes in their order and with their own sizes.
struct Run {
    split: Split,
    split_sizes: Vec<Size>,
    in_split: Range<usize>,
    in_join: Range<usize>,
}

impl Run {
    fn starting_at(ir: &Ir, join: Join, join_sizes: &[Size], start: usize) -> Option<Run> {
        let indices = join.multi_index(ir);
        let ValueDef::Result(producer, first) = ir.value_def(indices[start]) else { return None };
        let split = Split::cast(ir, producer)?;
        let split_sizes = sizes_of(ir, producer)?;
        let first = first as usize;

        // The first size must agree too, unless it is outermost in both ops, or the join vouches for a missing one.
        let is_outermost = start == 0 && first == 0;
        let is_vouched_for = join.disjoint(ir) && split_sizes[first].is_none();
        ensure(join_sizes[start] == split_sizes[first] || is_outermost || is_vouched_for)?;

        let joined = indices.iter().zip(join_sizes).skip(start + 1);
        let produced = split.multi_index(ir).iter().zip(&split_sizes).skip(first + 1);
        let length = 1 + joined.zip(produced).take_while(|(joined, produced)| joined == produced).count();
        ensure(length > 1)?;

        Some(Run { split, split_sizes, in_split: first..first + length, in_join: start..start + length })
    }
}

/// `a, b, c = delinearize x into (2, 3, 4); linearize [y, b, c] by (5, 3, 4)` → `linearize [y, bc] by (5, 12)`
fn rejoin_split_indices(rewriter: &mut Rewriter, join: Join) -> Option<()> {
    let mut indices = join.multi_index(rewriter).to_vec();
    let sizes = sizes_of(rewriter, join.op)?;
    let run = (0..indices.len()).find_map(|start| Run::starting_at(rewriter, join, &sizes, start))?;

    // The split now takes the run as one index, and a second split takes that apart for the other users.
    rewriter.position = Position::Before(run.split.op);
    let source = run.split.linear_index(rewriter);
    let coarse_sizes = with_product(rewriter, &run.split_sizes, run.in_split.clone());
    let mut split_results = insert_split(rewriter, source, &coarse_sizes);

    let place = run.in_split.start;
    let whole = split_results[place];
    split_results.splice(place..=place, insert_split(rewriter, whole, &run.split_sizes[run.in_split]));

    rewriter.position = Position::Before(join.op);
    let is_disjoint = join.disjoint(rewriter);
    let sizes = with_product(rewriter, &sizes, run.in_join.clone());
    indices.splice(run.in_join, [whole]);
    let index = insert_join(rewriter, &indices, &sizes, is_disjoint);

    rewriter.replace(join.op, &[index]);
    rewriter.replace(run.split.op, &split_results);
    Some(())
}

/// The sizes, with their product in the place of those in `range`. It is missing if the outermost size is.
fn with_product(rewriter: &mut Rewriter, sizes: &[Size], range: Range<usize>) -> Vec<Size> {
    let factors: Option<Vec<Mixed>> = sizes[range.clone()].iter().copied().collect();
    let product = factors.map(|factors| combined(rewriter, AffineOp::Mul, &factors));

    let mut sizes = sizes.to_vec();
    sizes.splice(range, [product]);
    sizes
}
