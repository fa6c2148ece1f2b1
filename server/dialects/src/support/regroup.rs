//! Folds and patterns of `expand_shape` and `collapse_shape`, on tensors and buffers alike.

use super::index_list::{self, Mixed};
use super::reshape::{self, Groups};
use super::rewriting::*;
use super::shaped;
use std::cmp::Ordering;
use std::ops::Range;

pub const OUTPUT_SHAPE: (&str, &str) = ("static_output_shape", "output_shape");
const NAMES: &str = "tensor.expand_shape tensor.collapse_shape memref.expand_shape memref.collapse_shape";

pub fn register(registry: &mut Registry) {
    let Registry { hooks, rewrites, .. } = registry;
    hooks.folders.ops.add(NAMES, undone);
    rewrites.patterns.add(NAMES, "Merge two reshapes", merge);
    rewrites.patterns.add(
        "tensor.collapse_shape memref.collapse_shape",
        "Collapse the source of the cast",
        collapse_of_cast,
    );
    rewrites.patterns.add("tensor.expand_shape", "Make the constant sizes static", expand_of_cast);
    rewrites.patterns.add("memref.expand_shape", "Expand the source of the cast", expand_of_buffer_cast);
}

/// A reshape, seen from its side with more dims.
struct Reshape {
    source: Value,
    expands: bool,
    groups: Groups,
    wide: &'static [i64],
}

impl Reshape {
    fn of(ir: &Ir, op: Op) -> Option<Reshape> {
        ensure(matches!(mnemonic(ir, op), "expand_shape" | "collapse_shape") && ir.named(op, "src").is_some())?;
        let (source, expands) = (ir.operand(op, 0), reshape::is_expansion(ir, op));
        let wide = if expands { ir.result_type(op) } else { ir.ty(source) }.dims()?;
        Some(Reshape { source, expands, groups: reshape::groups(ir, op)?, wide })
    }
}

pub fn output_shape(ir: &Ir, op: Op) -> Option<Vec<Mixed>> {
    index_list::mixed(ir, op, OUTPUT_SHAPE.0, OUTPUT_SHAPE.1)
}

fn dynamic_count(dims: &[i64]) -> usize {
    dims.iter().filter(|&&dim| dim == DYNAMIC).count()
}

fn undone(f: &Folder, op: Op) -> Option<Fold> {
    let (outer, ty) = (Reshape::of(f, op)?, f.result_type(op));
    if f.ty(outer.source) == ty {
        return same_type(f, op);
    }
    if let Some(dense) = f.dense(outer.source).filter(|dense| ty.element_count() == dense.ty().element_count()) {
        return Some(Fold::computed(Attr::dense(dense.reshaped(ty))));
    }
    let inner = Reshape::of(f, f.defining_op(outer.source)?).filter(|inner| inner.expands != outer.expands)?;
    // With two dynamic dims in a group, equal types need not mean equal sizes.
    let is_determined = |group: &Range<usize>| !outer.expands || dynamic_count(&outer.wide[group.clone()]) < 2;
    let is_same = ty.dynamic_dim_count() < 2 || inner.groups == outer.groups && outer.groups.iter().all(is_determined);
    is_same.then(|| Fold::value(inner.source, "the second reshape undoes the first"))
}

/// A reshape of `source` to `ty`, which expands it to `sizes` if there are any.
pub fn create(r: &mut Rewriter, source: Value, ty: Type, groups: &[Range<usize>], sizes: Option<&[Mixed]>) -> Value {
    let listed = |group: &Range<usize>| Attr::int_list(&group.clone().map(|dim| dim as i64).collect::<Vec<_>>());
    let mut attrs = vec![("reassociation", Attr::array(groups.iter().map(listed)))];
    let (numbers, operands) = Mixed::split(sizes.unwrap_or_default());
    attrs.extend(sizes.map(|_| (OUTPUT_SHAPE.0, Attr::i64_array(&numbers))));
    let name = shaped::op_for(ty, if sizes.is_some() { "expand_shape" } else { "collapse_shape" });
    r.value(&name, &[&[source], &operands[..]].concat(), ty, &attrs)
}

fn merge(r: &mut Rewriter, op: Op) -> Option<()> {
    let (outer, ty) = (Reshape::of(r, op)?, r.result_type(op));
    let producer = r.defining_op(outer.source)?;
    let inner = Reshape::of(r, producer)?;
    let from = r.ty(inner.source);
    ensure([from, r.ty(outer.source), ty].iter().all(|ty| ty.is_tensor() || ty.layout().is_none()))?;
    let order = from.rank().cmp(&ty.rank());
    let (fine, coarse) = if order == Ordering::Greater { (&inner, &outer) } else { (&outer, &inner) };
    let groups = match (inner.expands, outer.expands) {
        _ if ty.rank() == Some(0) && order.is_gt() || from.rank() == Some(0) && order.is_lt() => Groups::new(),
        // All dims are 1 on the way through rank 0, so the last dim can take the spare ones.
        (false, true) if inner.groups.is_empty() && order.is_ne() => {
            let last = coarse.wide.len() - 1;
            (0..last).map(|dim| dim..dim + 1).chain(std::iter::once(last..fine.wide.len())).collect()
        }
        (true, false) => nested_groups(&fine.groups, &coarse.groups)?,
        (false, true) => matched_groups(fine, coarse).filter(|_| order.is_ne())?,
        _ => coarse
            .groups
            .iter()
            .map(|group| Some(fine.groups.get(group.start)?.start..fine.groups.get(group.end - 1)?.end))
            .collect::<Option<_>>()?,
    };
    let (wide, narrow) = if order.is_gt() { (from, ty) } else { (ty, from) };
    if order.is_eq() {
        return shaped::replace_by_cast(r, op, inner.source);
    }
    ensure(groups.last().is_none_or(|last| Some(last.end) == wide.rank()))?;
    ensure(reshape::collapsed_dims(wide.dims()?, &groups) == narrow.dims()?)?;
    let sizes = match (order, outer.expands) {
        (Ordering::Greater, _) => None,
        (_, true) => Some(output_shape(r, op)?),
        (_, false) => {
            let sizes = output_shape(r, producer)?;
            Some(outer.groups.iter().map(|group| product(r, &sizes[group.clone()])).collect())
        }
    };
    let merged = create(r, inner.source, ty, &groups, sizes.as_deref());
    r.replace(op, &[merged]);
    Some(())
}

fn product(r: &mut Rewriter, factors: &[Mixed]) -> Mixed {
    let (mut numbers, mut values) = Mixed::split(&Mixed::with_constants(r, factors, |_| true));
    numbers.retain(|&number| number != DYNAMIC);
    let constant = numbers.into_iter().fold(1, i64::wrapping_mul);
    if constant != 1 && !values.is_empty() {
        values.push(r.index_constant(constant));
    }
    let product = values.into_iter().reduce(|a, b| r.value("arith.muli", &[a, b], Type::index(), &[]));
    product.map_or(Mixed::Static(constant), Mixed::Dynamic)
}

/// For two groupings of the same dims: which of the `fine` groups make up each `coarse` one.
fn nested_groups(fine: &[Range<usize>], coarse: &[Range<usize>]) -> Option<Groups> {
    let position = |group: &Range<usize>| {
        let first = fine.binary_search_by_key(&group.start, |inner| inner.start).ok()?;
        Some(first..fine.binary_search_by_key(&group.end, |inner| inner.end).ok()? + 1)
    };
    coarse.iter().map(position).collect()
}

/// For two ways to split the same dims: which dims of `fine` make up each dim of `coarse`.
fn matched_groups(fine: &Reshape, coarse: &Reshape) -> Option<Groups> {
    let mut groups = Groups::new();
    for (many, few) in fine.groups.iter().zip(&coarse.groups) {
        let (parts, wholes) = (&fine.wide[many.clone()], &coarse.wide[few.clone()]);
        ensure(dynamic_count(wholes) < 2)?;
        // Static dims are matched from both ends, and a dynamic one takes what is left between.
        let middle = wholes.iter().position(|&dim| dim == DYNAMIC).unwrap_or(wholes.len() - 1);
        let length = |parts: &mut dyn Iterator<Item = &i64>, whole: i64| {
            let mut products = parts
                .scan(1, |product, &part| Some(reshape::product(&[*product, part])).inspect(|next| *product = *next));
            products.position(|product| product == whole).map(|last| last + 1)
        };
        let (mut rest, mut tail) = (0..parts.len(), Groups::new());
        for &whole in &wholes[..middle] {
            let end = rest.start + length(&mut parts[rest.clone()].iter(), whole)?;
            groups.push(many.start + std::mem::replace(&mut rest.start, end)..many.start + end);
        }
        for &whole in wholes[middle + 1..].iter().rev() {
            let start = rest.end - length(&mut parts[rest.clone()].iter().rev(), whole)?;
            tail.push(many.start + start..many.start + std::mem::replace(&mut rest.end, start));
        }
        ensure(!rest.is_empty())?;
        groups.push(many.start + rest.start..many.start + rest.end);
        groups.extend(tail.into_iter().rev());
    }
    Some(groups)
}

fn collapse_of_cast(r: &mut Rewriter, op: Op) -> Option<()> {
    let (source, groups) = (shaped::uncast(r, r.operand(op, 0))?, reshape::groups(r, op)?);
    let ty = match r.ty(source) {
        from if from.is_memref() => crate::support::layout::collapsed(from, &groups, false)?,
        from => r.result_type(op).with_dims(&reshape::collapsed_dims(from.dims()?, &groups)),
    };
    shaped::attempt(r, op, |ir, op| {
        ir.set_operand(op, 0, source);
        ir.set_type(ir.result(op), ty);
        Some(())
    })
}

/// Sizes become static only where the source of the cast shows the size that they multiply to.
fn expand_of_cast(r: &mut Rewriter, op: Op) -> Option<()> {
    let (source, groups) = (r.operand(op, 0), reshape::groups(r, op)?);
    let known = r.ty(shaped::uncast(r, source)?).dims()?;
    let (old, ty) = (output_shape(r, op)?, r.result_type(op));
    let in_group = |(group, &size): (&Range<usize>, &i64)| {
        Mixed::with_constants(r, &old[group.clone()], |part| size != DYNAMIC && part >= 0)
    };
    let sizes: Vec<Mixed> = groups.iter().zip(known).flat_map(in_group).collect();
    ensure(sizes != old)?;
    shaped::attempt(r, op, |ir, op| {
        let dims = index_list::numbers(&sizes);
        let source = shaped::loose_cast(ir, source, ir.ty(source).with_dims(&reshape::collapsed_dims(&dims, &groups)));
        ir.set_operand(op, 0, source);
        index_list::store(ir, op, OUTPUT_SHAPE, &sizes);
        ir.set_type(ir.result(op), ty.with_dims(&dims));
        Some(())
    })
}

fn expand_of_buffer_cast(r: &mut Rewriter, op: Op) -> Option<()> {
    let (source, groups) = (shaped::uncast(r, r.operand(op, 0))?, reshape::groups(r, op)?);
    let sizes = Mixed::with_constants(r, &output_shape(r, op)?, |size| size >= 0);
    let ty = crate::support::layout::expanded(r.ty(source), &index_list::numbers(&sizes), &groups)?;
    shaped::attempt(r, op, |ir, op| {
        ir.set_operand(op, 0, source);
        index_list::store(ir, op, OUTPUT_SHAPE, &sizes);
        ir.set_type(ir.result(op), ty);
        Some(())
    })
}
