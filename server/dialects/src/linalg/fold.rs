//! Structured ops whose result is already there.

use super::structured;
use crate::support::rewriting::*;
use crate::tensor::fold::of_splat;

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    let ops = &mut folders.ops;
    ops.add("linalg.index", |f, op| {
        let holder = f.parent(op)?;
        let sizes = structured::loop_sizes(f, holder, &structured::indexing_maps(f, holder)?)?;
        (sizes.get(f.int_attr(op, "dim")? as usize) == Some(&1))
            .then(|| Fold::constant(Attr::index(0), "the loop runs once"))
    });
    ops.add("linalg.transpose", |f, op| {
        f.ints_attr(op, "permutation")?.is_sorted().then(|| Fold::value(f.operand(op, 0), "the dims stay in order"))
    });
    ops.add("linalg.pack linalg.unpack", |f, op| {
        let source = f.dense(f.operand(op, 0))?.splat_value()?;
        let pads_alike = f
            .named(op, "padding_value")
            .is_none_or(|value| f.constant(value).and_then(|value| value.as_uniform()) == Some(source));
        of_splat(f, op).filter(|_| pads_alike)
    });
    folders.evaluators.add("linalg.fill", |f, op| {
        let ty = f
            .result_types(op)
            .first()
            .copied()
            .filter(|ty| ty.element_count().is_some() && ty.element() == f.operand_type(op, 0))?;
        Some(Fold::computed(Attr::constant(ty, f.constant(f.operand(op, 0))?.as_uniform()?)))
    });
    folders.evaluators.add("linalg.transpose linalg.broadcast", |f, op| {
        let (source, read) = (f.dense(f.operand(op, 0))?, structured::indexing_maps(f, op)?.first()?.projected_dims()?);
        f.gather(&source, *f.result_types(op).first()?, |at| read.iter().map(|&dim| at[dim]).collect())
            .map(Fold::computed)
    });
}
