//! Rewrites a `dim` of a result into constants, dims of the sources and `affine.apply`.

mod computation;

use crate::dead::erase_if_dead;
use analysis::effects;
use analysis::shapes::{Atom, ShapeCache, Shapes, Size};
use computation::{Reusable, is_in_affine_op};
use dialects::Registry;
use ir::{Op, Position, Traits};
use ods::Ir;
use ops::{memref, tensor};
use rustc_hash::FxHashMap;
use transforms::Rewriter;

const DIM_OPS: [&str; 2] = [tensor::Dim::NAME, memref::Dim::NAME];

/// What the size of a linalg result rests on when it is taken from an index such as `d0 + d1`.
macro_rules! assumption {
    () => {
        "a linalg init has the size that its indexing map gives for the loops' sizes"
    };
}

pub fn register(registry: &mut Registry) {
    let summary = "Rewrite each dim of a result into constants, dims of the sources and affine.apply";
    registry.rewrites.passes.add("resolve-shaped-type-result-dims", summary, resolve_all);

    let assists = &mut registry.rewrites.assists;
    assists.add(DIM_OPS, "Resolve dim", |rewriter, op| {
        let certain = resolved_sizes(rewriter, &[op], Certainty::Certain);
        resolve_one(rewriter, op, certain)
    });
    assists.add(DIM_OPS, concat!("Resolve dim, assuming that ", assumption!()), |rewriter, op| {
        let assumed = resolved_sizes(rewriter, &[op], Certainty::Assumed);
        if assumed == resolved_sizes(rewriter, &[op], Certainty::Certain) {
            return None;
        }
        resolve_one(rewriter, op, assumed)
    });
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    Certain,
    Assumed,
}

fn resolve_all(rewriter: &mut Rewriter, root: Op) {
    let dims: Vec<Op> = rewriter.walk(root).filter(|&op| is_dim(rewriter, op)).collect();
    let certain = resolved_sizes(rewriter, &dims, Certainty::Certain);
    let assumed = resolved_sizes(rewriter, &dims, Certainty::Assumed);

    for dim in dims {
        if assumed.get(&dim).is_some_and(|size| certain.get(&dim) != Some(size)) {
            let remark = format!("`{}` is resolved assuming that {}", rewriter.name(dim), assumption!());
            rewriter.remarks.push((dim, remark));
        }
    }

    replace_dims(rewriter, root, assumed);
}

fn resolve_one(rewriter: &mut Rewriter, dim: Op, sizes: FxHashMap<Op, Size>) -> Option<()> {
    let changes = rewriter.changes;
    replace_dims(rewriter, rewriter.enclosing(dim, Traits::ISOLATED)?, sizes);
    (rewriter.changes > changes).then_some(())
}

fn is_dim(ir: &Ir, op: Op) -> bool {
    DIM_OPS.iter().any(|name| ir.is(op, name))
}

/// The size that `dim` gives, if that is simpler to compute and can be computed where the op stands.
fn resolved(shapes: &Shapes, dim: Op) -> Option<Size> {
    let size = shapes.traced(&shapes.index(shapes.result(dim)));
    if is_in_affine_op(shapes, dim) && !size.is_linear() {
        return None;
    }

    let is_simpler = |leaf: &Atom| {
        let Some(value) = leaf.value() else { return false };
        let ty = shapes.ty(value);

        let is_at_hand = if matches!(leaf, Atom::Dim(..)) { ty.is_tensor() || ty.is_memref() } else { ty.is_index() };
        is_at_hand && value != shapes.operand(dim, 0) && value != shapes.result(dim)
    };
    size.leaves().iter().all(is_simpler).then_some(size)
}

/// The size of each of the `dims` that can be resolved.
fn resolved_sizes(rewriter: &Rewriter, dims: &[Op], certainty: Certainty) -> FxHashMap<Op, Size> {
    let mut cache = ShapeCache::default();
    let mut shapes = Shapes::new(rewriter.folder(), &|_| true, &mut cache);
    shapes.may_assume = certainty == Certainty::Assumed;

    let rewritable = dims.iter().copied().filter(|&dim| rewriter.may_rewrite(dim));
    rewritable.filter_map(|dim| Some((dim, resolved(&shapes, dim)?))).collect()
}

/// Replaces each dim op in `sizes` by the computation of its size.
fn replace_dims(rewriter: &mut Rewriter, root: Op, mut sizes: FxHashMap<Op, Size>) {
    let mut reusable = Reusable::default();
    let mut unneeded = Vec::new();

    for op in rewriter.walk(root).collect::<Vec<_>>() {
        let Some(size) = sizes.remove(&op) else {
            reusable.note(rewriter, op);
            continue;
        };

        rewriter.position = Position::Before(op);
        if let Some(value) = reusable.size(rewriter, op, &size) {
            rewriter.replace_uses(rewriter.result(op), value);
            unneeded.push(op);
        }
    }

    // Only now, since a later size may need what an earlier one has left unused.
    erase_if_dead(rewriter, unneeded, |rewriter, op| effects::is_dead(rewriter, rewriter.hooks, op));
}
