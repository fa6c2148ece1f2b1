//! `--tosa-layerwise-constant-fold`: computes whole layers on constants, where that does not add to the weights.

use super::fold::evaluate;
use super::{DIALECT, REDUCTIONS};
use crate::Registry;
use crate::support::rewriting::ensure;
use ir::Op;
use ops::tosa::{Reciprocal, Transpose};
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    let summary = "Compute TOSA transposes, reductions and reciprocals of constants";
    registry.rewrites.passes.add("tosa-layerwise-constant-fold", summary, fold_layers);
}

fn fold_layers(rewriter: &mut Rewriter, root: Op) {
    transforms::simplify(rewriter, root, &|rewriter, op| {
        ensure(rewriter.kind(op).dialect() == DIALECT)?;
        fold_layer(rewriter, op).or_else(|| transforms::apply_any_pattern(rewriter, op))
    });
}

/// `transpose(constant)` → a constant, if nothing else uses the old one
fn fold_layer(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let name = rewriter.name(op);

    // The order of a sum of floats is the target's to choose.
    let reduces_integers = REDUCTIONS.contains(&name) && rewriter.result_type(op).element().is_int();
    ensure(reduces_integers || matches!(name, Transpose::NAME | Reciprocal::NAME))?;

    let input = *rewriter.operands(op).first()?;
    ensure(rewriter.uses(input).len() == 1)?;

    let fold = evaluate(&rewriter.folder(), op)?;
    rewriter.apply_fold(op, &fold)
}
