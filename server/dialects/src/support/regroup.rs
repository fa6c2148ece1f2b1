//! Folds and patterns of `expand_shape` and `collapse_shape`, on tensors and buffers alike.

mod merge;

use super::index_list::{self, Mixed};
use super::reshape::{self, Groups};
use super::rewriting::{ensure, same_type};
use super::{layout, shaped};
use crate::Registry;
use analysis::fold::{Fold, Folder};
use ir::{Attr, DYNAMIC, Op, Type, Value};
use ods::{Defined, Ir};
use ops::{memref, tensor};
use std::ops::Range;
use transforms::Rewriter;

/// The attribute and the operands of an expansion's sizes.
pub const OUTPUT_SHAPE: (&str, &str) = (tensor::ExpandShape::STATIC_OUTPUT_SHAPE, tensor::ExpandShape::OUTPUT_SHAPE);

const EXPANSIONS: [&str; 2] = [tensor::ExpandShape::NAME, memref::ExpandShape::NAME];
const COLLAPSES: [&str; 2] = [tensor::CollapseShape::NAME, memref::CollapseShape::NAME];

pub fn register(registry: &mut Registry) {
    registry.hooks.folders.ops.add([EXPANSIONS, COLLAPSES], fold_reshape);

    let patterns = &mut registry.rewrites.patterns;
    patterns.add([EXPANSIONS, COLLAPSES], "Merge two reshapes", merge::merge_reshapes);
    patterns.add(COLLAPSES, "Collapse the source of the cast", collapse_source_of_cast);
    patterns.add_typed("Make the constant sizes static", make_expanded_sizes_static);
    patterns.add_typed("Expand the source of the cast", expand_source_of_cast);
}

/// A reshape, seen from its side with more dims.
struct Reshape {
    op: Op,
    source: Value,
    expands: bool,
    groups: Groups,
    /// The dims of that side.
    wide: &'static [i64],
}

impl Reshape {
    fn of(ir: &Ir, op: Op) -> Option<Reshape> {
        ensure(EXPANSIONS.iter().chain(&COLLAPSES).any(|name| ir.is(op, name)))?;

        let source = ir.named(op, tensor::ExpandShape::SRC)?;
        let expands = reshape::is_expansion(ir, op);
        let wide = if expands { ir.result_type(op) } else { ir.ty(source) };
        Some(Reshape { op, source, expands, groups: reshape::groups(ir, op)?, wide: wide.dims()? })
    }

    fn defining(ir: &Ir, value: Value) -> Option<Reshape> {
        Reshape::of(ir, ir.defining_op(value)?)
    }
}

pub fn output_shape(ir: &Ir, op: Op) -> Option<Vec<Mixed>> {
    let (numbers, values) = OUTPUT_SHAPE;
    index_list::mixed(ir, op, numbers, values)
}

fn dynamic_count(dims: &[i64]) -> usize {
    dims.iter().filter(|&&dim| dim == DYNAMIC).count()
}

/// A reshape of `source` to `ty`, which expands it to `sizes` if there are any.
pub fn create(
    rewriter: &mut Rewriter,
    source: Value,
    ty: Type,
    groups: &[Range<usize>],
    sizes: Option<&[Mixed]>,
) -> Value {
    let listed = |group: &Range<usize>| Attr::int_list(&group.clone().map(|dim| dim as i64).collect::<Vec<_>>());
    let reassociation = Attr::array(groups.iter().map(listed));

    let state = match sizes.map(Mixed::split) {
        None if ty.is_memref() => memref::CollapseShape::build(source, ty, reassociation),
        None => tensor::CollapseShape::build(source, ty, reassociation),
        Some((dims, values)) if ty.is_memref() => memref::ExpandShape::build(source, &values, ty, reassociation, &dims),
        Some((dims, values)) => tensor::ExpandShape::build(source, &values, ty, reassociation, &dims),
    };
    rewriter.insert_value(state)
}

/// `collapse(expand(x))` → `x` and the reverse; also a reshape of a constant, or to the same type.
fn fold_reshape(folder: &Folder, op: Op) -> Option<Fold> {
    let outer = Reshape::of(folder, op)?;
    let ty = folder.result_type(op);
    if folder.ty(outer.source) == ty {
        return same_type(folder, op);
    }

    if let Some(dense) = folder.dense(outer.source)
        && dense.ty().element_count() == ty.element_count()
    {
        return Some(Fold::computed(Attr::dense(dense.reshaped(ty))));
    }

    let inner = Reshape::defining(folder, outer.source)?;
    ensure(inner.expands != outer.expands)?;

    // With two dynamic dims in a group, equal types need not mean equal sizes.
    let is_determined = |group: &Range<usize>| !outer.expands || dynamic_count(&outer.wide[group.clone()]) < 2;
    let restores_groups = inner.groups == outer.groups && outer.groups.iter().all(is_determined);
    ensure(ty.dynamic_dim_count() < 2 || restores_groups)?;

    Some(Fold::value(inner.source, "the second reshape undoes the first"))
}

/// `collapse(cast(x))` → `cast(collapse(x))`
fn collapse_source_of_cast(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let source = shaped::uncast(rewriter, rewriter.operand(op, 0))?;
    let groups = reshape::groups(rewriter, op)?;

    let source_type = rewriter.ty(source);
    let ty = if source_type.is_memref() {
        layout::collapsed(source_type, &groups, false)?
    } else {
        rewriter.result_type(op).with_dims(&reshape::collapsed_dims(source_type.dims()?, &groups))
    };

    shaped::attempt(rewriter, op, |ir, op| {
        ir.set_operand(op, 0, source);
        ir.set_type(ir.result(op), ty);
        Some(())
    })
}

/// `expand(cast(x)) output_shape [%c2, %c4]` → `cast(expand(x) output_shape [2, 4])`
///
/// Sizes become static only where the source of the cast shows the size that they multiply to.
fn make_expanded_sizes_static(rewriter: &mut Rewriter, expand: tensor::ExpandShape) -> Option<()> {
    let source = expand.src(rewriter);
    let known_dims = rewriter.ty(shaped::uncast(rewriter, source)?).dims()?;
    let groups = reshape::groups(rewriter, expand.op)?;
    let old_sizes = output_shape(rewriter, expand.op)?;

    let mut sizes = Vec::new();
    for (group, &whole) in groups.iter().zip(known_dims) {
        sizes.extend(Mixed::with_constants(rewriter, &old_sizes[group.clone()], |part| whole != DYNAMIC && part >= 0));
    }
    ensure(sizes != old_sizes)?;

    let dims = index_list::numbers(&sizes);
    let source_type = rewriter.ty(source).with_dims(&reshape::collapsed_dims(&dims, &groups));
    let ty = expand.result_type(rewriter).with_dims(&dims);

    shaped::attempt(rewriter, expand.op, |ir, op| {
        let source = shaped::loose_cast(ir, source, source_type);
        set_expansion(ir, op, source, &sizes, ty);
        Some(())
    })
}

/// `expand(cast(x))` → `cast(expand(x))`
fn expand_source_of_cast(rewriter: &mut Rewriter, expand: memref::ExpandShape) -> Option<()> {
    let source = shaped::uncast(rewriter, expand.src(rewriter))?;
    let groups = reshape::groups(rewriter, expand.op)?;

    let sizes = Mixed::with_constants(rewriter, &output_shape(rewriter, expand.op)?, |size| size >= 0);
    let ty = layout::expanded(rewriter.ty(source), &index_list::numbers(&sizes), &groups)?;

    shaped::attempt(rewriter, expand.op, |ir, op| {
        set_expansion(ir, op, source, &sizes, ty);
        Some(())
    })
}

fn set_expansion(ir: &mut Ir, op: Op, source: Value, sizes: &[Mixed], ty: Type) {
    ir.set_operand(op, 0, source);
    index_list::store(ir, op, OUTPUT_SHAPE, sizes);
    ir.set_type(ir.result(op), ty);
}
