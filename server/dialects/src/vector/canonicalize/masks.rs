//! Masks, and `vector.mask`.

use crate::support::index_list::Mixed;
use crate::support::rewriting::ensure;
use crate::support::scalar::holds;
use crate::vector::dims::{Dim, dims_of};
use crate::vector::position::{Window, has_exact_rank, position};
use analysis::fold::{Fold, Folder, literal, uniform};
use ir::{Op, Type, Value};
use ods::Ir;
use ops::vector::{ConstantMask, CreateMask, Extract, ExtractStridedSlice, Mask, ShapeCast, Step, Transpose, Vscale};
use ops::{TypedOp, arith};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Make the mask a constant", make_mask_constant);
    patterns.add_typed("Make the mask in its new order", transpose_of_mask);
    patterns.add_typed("Make the mask without its trailing unit dims", shape_cast_of_mask);
    patterns.add_typed("Make only the slice of the mask", slice_of_mask);
    patterns.add_typed("Make only the row of the mask", row_of_mask);
    patterns.add_typed("Remove the mask that changes nothing", remove_masking);
    patterns.add_typed("Fold the comparison that holds alike for every step", compare_steps);
}

/// How many leading lanes of each dim a mask op sets.
fn bounds_of(ir: &Ir, mask: Value) -> Option<Vec<Mixed>> {
    if let Some(create) = CreateMask::defining(ir, mask) {
        return Some(create.operands(ir).iter().copied().map(Mixed::Dynamic).collect());
    }

    let sizes = ConstantMask::defining(ir, mask)?.mask_dim_sizes(ir)?;
    Some(sizes.iter().copied().map(Mixed::Static).collect())
}

fn known(ir: &Ir, bound: Mixed) -> Option<i64> {
    match bound {
        Mixed::Static(bound) => Some(bound),
        Mixed::Dynamic(value) => literal(ir, value)?.as_i64(),
    }
}

pub fn sets_every_lane(folder: &Folder, mask: Value) -> bool {
    folder.int(mask).is_some_and(|lane| !lane.is_zero())
}

pub fn sets_no_lane(folder: &Folder, mask: Value) -> bool {
    if let Some(lane) = folder.int(mask) {
        return lane.is_zero();
    }

    let bounds = bounds_of(folder, mask).unwrap_or_default();
    bounds.into_iter().filter_map(|bound| known(folder, bound)).any(|bound| bound <= 0)
}

/// The bounds are all static or all values.
fn replace_by_mask(rewriter: &mut Rewriter, op: Op, bounds: &[Mixed]) -> Option<()> {
    let ty = rewriter.result_type(op);
    let (mut sizes, values) = Mixed::split(bounds);
    if !values.is_empty() {
        rewriter.replace_with(op, CreateMask::build(&values, ty));
        return Some(());
    }

    // An empty constant mask is valid only with zeros throughout.
    if sizes.contains(&0) {
        sizes.fill(0);
    }
    rewriter.replace_with(op, ConstantMask::build(ty, &sizes));
    Some(())
}

/// `create_mask %c3` → `constant_mask [3]`
fn make_mask_constant(rewriter: &mut Rewriter, mask: CreateMask) -> Option<()> {
    // A mask without dims still has one bound.
    let dims = dims_of(mask.result_type(rewriter)).into_iter().chain([Dim::UNIT]);

    let mut bounds = Vec::new();
    for (&bound, dim) in mask.operands(rewriter).iter().zip(dims) {
        bounds.push(Mixed::Static(constant_bound(&rewriter.folder(), bound, dim)?));
    }
    replace_by_mask(rewriter, mask.op, &bounds)
}

/// A constant mask sets none or all of a scalable dim.
fn constant_bound(folder: &Folder, bound: Value, dim: Dim) -> Option<i64> {
    if let Some(number) = folder.index(bound) {
        ensure(!dim.is_scalable || number <= 0)?;
        return Some(number.clamp(0, dim.size));
    }

    ensure(vscale_multiple(folder, bound)? >= dim.size)?;
    Some(dim.size)
}

/// `n`, if the value is `vscale * n`.
fn vscale_multiple(ir: &Ir, value: Value) -> Option<i64> {
    if Vscale::defining(ir, value).is_some() {
        return Some(1);
    }

    let product = arith::Muli::defining(ir, value)?;
    Vscale::defining(ir, product.lhs(ir))?;
    literal(ir, product.rhs(ir))?.as_i64()
}

/// `transpose(create_mask a, b)` → `create_mask b, a`
fn transpose_of_mask(rewriter: &mut Rewriter, transpose: Transpose) -> Option<()> {
    let bounds = bounds_of(rewriter, transpose.vector(rewriter))?;
    let permutation = transpose.permutation(rewriter)?;
    ensure(!permutation.is_empty())?;

    let permuted = permutation.iter().map(|&dim| bounds.get(dim as usize).copied());
    let permuted: Vec<Mixed> = permuted.collect::<Option<_>>()?;
    replace_by_mask(rewriter, transpose.op, &permuted)
}

/// `shape_cast(create_mask a, 1 : vector<4x1xi1>)` → `create_mask a : vector<4xi1>`
fn shape_cast_of_mask(rewriter: &mut Rewriter, cast: ShapeCast) -> Option<()> {
    let bounds = bounds_of(rewriter, cast.source(rewriter))?;
    let source_dims = dims_of(cast.source_type(rewriter));
    let kept_dims = dims_of(cast.result_type(rewriter));

    let dropped_dims = source_dims.strip_prefix(&kept_dims[..])?;
    ensure(!kept_dims.is_empty() && dropped_dims.iter().all(|&dim| dim == Dim::UNIT))?;

    let (kept_bounds, dropped_bounds) = bounds.split_at_checked(kept_dims.len())?;
    ensure(dropped_bounds.iter().all(|&bound| known(rewriter, bound) == Some(1)))?;
    replace_by_mask(rewriter, cast.op, kept_bounds)
}

/// `extract_strided_slice(create_mask a)` from 2 on → `create_mask a - 2`
fn slice_of_mask(rewriter: &mut Rewriter, slice: ExtractStridedSlice) -> Option<()> {
    let mut bounds = bounds_of(rewriter, slice.source(rewriter))?;
    let window = Window::extracted(rewriter, slice)?;

    for ((bound, size), offset) in bounds.iter_mut().zip(window.sizes).zip(window.offsets) {
        *bound = match *bound {
            Mixed::Static(number) => Mixed::Static((number - offset).clamp(0, size)),
            Mixed::Dynamic(value) => {
                let offset = rewriter.index_constant(offset);
                Mixed::Dynamic(rewriter.insert_value(arith::Subi::build(value, offset, Type::index())))
            }
        };
    }
    replace_by_mask(rewriter, slice.op, &bounds)
}

/// `extract (create_mask 2, b)[1]` → `create_mask b`, and at `[2]` → `dense<false>`
fn row_of_mask(rewriter: &mut Rewriter, extract: Extract) -> Option<()> {
    let mask = CreateMask::defining(rewriter, extract.source(rewriter))?.result(rewriter);
    let ty = extract.result_type(rewriter);
    ensure(ty.rank()? > 0 && has_exact_rank(rewriter, extract))?;

    let position = position(rewriter, extract.op)?;
    let bounds = bounds_of(rewriter, mask)?;
    let indexed = position.iter().zip(&bounds).zip(dims_of(rewriter.ty(mask)));
    let are_set: Vec<Option<bool>> =
        indexed.map(|((&index, &bound), dim)| is_below(index, known(rewriter, bound)?, dim)).collect();

    if sets_no_lane(&rewriter.folder(), mask) || are_set.contains(&Some(false)) {
        return rewriter.apply_fold(extract.op, &Fold::computed(uniform(ty, 0)?));
    }

    ensure(!are_set.contains(&None))?;
    replace_by_mask(rewriter, extract.op, bounds.get(position.len()..)?)
}

/// Whether an index into the dim is below the bound; `None` if that is not known.
fn is_below(index: Mixed, bound: i64, dim: Dim) -> Option<bool> {
    match index {
        Mixed::Static(index) => Some(index < bound),
        Mixed::Dynamic(_) => (bound >= dim.size && !dim.is_scalable).then_some(true),
    }
}

/// `mask true { op }` → `op`, `mask m { yield v }` → `v` and `mask m, p { yield v }` → `select m, v, p`
fn remove_masking(rewriter: &mut Rewriter, masking: Mask) -> Option<()> {
    let body = rewriter.entry(masking.mask_region(rewriter))?;
    let terminator = rewriter.last_op(body)?;
    let masks_no_op = rewriter.previous(terminator).is_none();
    let mask = masking.mask(rewriter);
    let passthru = masking.passthru(rewriter);

    if sets_every_lane(&rewriter.folder(), mask) || masks_no_op && passthru.is_none() {
        rewriter.replace_by_block(masking.op, body, &[]);
        return Some(());
    }

    let &[yielded] = rewriter.operands(terminator) else { return None };
    let ty = rewriter.ty(yielded);
    ensure(masks_no_op && ty.with_element(Type::i1()) == rewriter.ty(mask))?;

    rewriter.replace_with(masking.op, arith::Select::build(mask, yielded, passthru?, ty));
    Some(())
}

/// `cmpi ult, step : vector<4xindex>, dense<4>` → `dense<true>`
fn compare_steps(rewriter: &mut Rewriter, compare: arith::Cmpi) -> Option<()> {
    let steps = Step::defining(rewriter, compare.lhs(rewriter))?.result_type(rewriter);
    ensure(!steps.is_scalable())?;

    let last_step = steps.element_count()? as u64 - 1;
    let bound = rewriter.folder().int(compare.rhs(rewriter))?.to_u64()?;
    let predicate = compare.predicate(rewriter)?;

    // The first and the last step decide for all, unless one between them may equal the bound.
    let is_unsigned_order = predicate.starts_with('u');
    let is_equality = predicate == "eq" || predicate == "ne";
    ensure(is_unsigned_order || is_equality && bound > last_step)?;

    let outcome = holds(&predicate, 0.cmp(&bound));
    ensure(outcome == holds(&predicate, last_step.cmp(&bound)))?;

    let constant = uniform(compare.result_type(rewriter), outcome.into())?;
    rewriter.apply_fold(compare.op, &Fold::computed(constant))
}
